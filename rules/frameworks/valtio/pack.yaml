name: Valtio
language: typescript
imports: [valtio]
