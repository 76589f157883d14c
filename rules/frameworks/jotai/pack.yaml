name: Jotai
language: typescript
imports: [jotai]
