name: Vite
language: typescript
imports: [vite, vitest]
files: (^|/)(vite|vitest|astro|electron\.vite)(\.\w+)?\.config(\.\w+)?\.[cm]?[jt]s$
---
aliases:
  - {files: '(^|/)(vite|vitest|astro|electron\.vite)(\.\w+)?\.config(\.\w+)?\.[cm]?[jt]s$', options: [alias]}
