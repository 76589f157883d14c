name: TanStack Table
language: typescript
imports: ["@tanstack/react-table"]
