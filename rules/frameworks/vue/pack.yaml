name: Vue
language: typescript
imports: [vue]
