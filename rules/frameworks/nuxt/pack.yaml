name: Nuxt
language: typescript
imports: [nuxt, nitropack]
files: (^|/)((nuxt|nitro)\.config\.[cm]?[jt]s|pages/.*\.vue|(middleware|plugins)/[^/]*\.[jt]s)$
---
# Nuxt 4 keeps the application in `app/`, and Nuxt 3 at the root.
aliases:
  - files: &config (^|/)nuxt\.config\.[cm]?[jt]s$
    options: [alias]
    given:
      "~": ["{srcDir}", app, .]
      "@": ["{srcDir}", app, .]
      "~~": [.]
      "@@": [.]
      "#shared": [shared]
      "#server": [server]
  - {files: &nitro '(^|/)nitro\.config\.[cm]?[jt]s$', options: [alias], given: {"~": ["{srcDir}", .]}}
automatic_imports:
  - files: *config
    folders: &sources ["{srcDir}", app, ., layers/*, layers/*/app]
    globs: [composables/*, composables/*/index.*, utils/*, stores/*, shared/utils/*, shared/types/*, server/utils/**]
    modules: [nuxt/app, vue, pinia]
    offered_by: ["#imports", "#app"]
  - {files: *config, folders: ["{dirs}", "app/{dirs}"], globs: ["*", .], offered_by: ["#imports"]}
  - files: *config
    folders: *sources
    globs: [components/**/*.vue, components/global/**/*.vue, components/islands/**/*.vue]
    named_by: path
    prefixes: [Lazy]
    offered_by: ["#components"]
  - files: *config
    when: {pathPrefix: "false"}
    folders: *sources
    globs: [components/**/*.vue]
    named_by: file
    prefixes: [Lazy]
  - {files: *nitro, folders: ["{srcDir}", .], globs: [utils/**], offered_by: ["#imports"]}
pages:
  - files: (?P<root>(?:.*?/)??)(?:app/|src/)?pages/(?P<url>.*)\.vue
    exports: [default]
    beside: &nuxt [nuxt.config.ts, nuxt.config.js]
    label: page {url}
  - files: (?P<root>(?:.*?/)??)(?:app/|src/|server/)?middleware/(?P<url>[^/.]*)[^/]*\.[jt]s
    exports: [default]
    beside: *nuxt
    label: middleware {url}
  - files: (?P<root>(?:.*?/)??)(?:app/|src/|server/)?plugins/(?P<url>[^/.]*)[^/]*\.[jt]s
    exports: [default]
    beside: *nuxt
    kind: task
    label: plug-in {url}
