name: unplugin-auto-import
language: typescript
imports: [unplugin-auto-import]
---
automatic_imports:
  - {files: '\.config\.[cm]?[jt]s$', folders: ["{dirs}"], globs: ["*.[jt]s", .]}
