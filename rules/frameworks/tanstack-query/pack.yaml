name: TanStack Query
language: typescript
imports: ["@tanstack/react-query"]
