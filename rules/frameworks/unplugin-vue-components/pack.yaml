name: unplugin-vue-components
language: typescript
imports: [unplugin-vue-components]
---
automatic_imports:
  - {files: '\.config\.[cm]?[jt]s$', folders: [src/components, "{dirs}"], globs: ["**/*.vue"], named_by: file}
