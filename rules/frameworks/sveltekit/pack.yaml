name: SvelteKit
language: typescript
imports: ["@sveltejs/kit"]
files: (^|/)(svelte\.config\.[cm]?[jt]s|\+(page|layout|error)[^/]*|src/hooks\.(server|client)\.[jt]s)$
---
aliases:
  # Vite's file counts only if it imports SvelteKit's plug-in, since the header does not list it.
  - {files: '(^|/)(svelte|vite)\.config\.[cm]?[jt]s$', options: [alias], given: {$lib: [src/lib]}}
pages:
  - {files: '.*?\broutes/(?:(?P<url>.*)/)?\+page(@[^/]*)?\.svelte', exports: [default], label: "page {url}"}
  - {files: '.*?\broutes/(?:(?P<url>.*)/)?\+page\.[jt]s', exports: [load], label: "load {url}"}
  - {files: '.*?\broutes/(?:(?P<url>.*)/)?\+layout(@[^/]*)?\.svelte', exports: [default], label: "layout {url}"}
  - {files: '.*?\broutes/(?:(?P<url>.*)/)?\+layout(\.server)?\.[jt]s', exports: [load], label: "load layout {url}"}
  - files: (?P<root>.*?)src/hooks\.(server|client)\.[jt]s
    exports: [handle, handleFetch, handleError, init]
    beside: [svelte.config.js, svelte.config.ts]
