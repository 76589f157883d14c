name: webpack
language: typescript
imports: [webpack, "@rspack/core", "@vue/cli-service"]
files: (^|/)(webpack[\w.-]*|(rspack|rsbuild|craco|vue|babel|jest)\.config|\.babelrc)\.[cm]?[jt]s$
---
aliases:
  - files: ^(?P<root>(.*?/)??)((build|configs?|scripts|webpack)/)*webpack[\w.-]*\.[cm]?[jt]s$
    options: [alias]
  - {files: '(^|/)((rspack|rsbuild|craco|babel)\.config|\.babelrc)\.[cm]?[jt]s$', options: [alias]}
  - {files: '(^|/)jest\.config\.[cm]?[jt]s$', options: [moduleNameMapper]}
  - {files: '(^|/)vue\.config\.[cm]?js$', options: [alias], given: {"@": [src]}}
