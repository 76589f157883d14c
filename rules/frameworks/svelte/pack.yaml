name: Svelte
language: typescript
imports: [svelte]
