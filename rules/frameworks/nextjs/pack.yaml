name: Next.js
language: typescript
imports: [next]
files: (^|/)(next\.config\.[cm]?[jt]s|(pages/.*|app/(.*/)?(page|layout)|middleware|proxy)\.[jt]sx?)$
---
aliases:
  - {files: '(^|/)next\.config\.[cm]?[jt]s$', options: [alias, resolveAlias]}
pages:
  - files: (?P<root>(?:.*?/)??)(?:src/)?app/(?:(?P<url>.*)/)?page\.[jt]sx?
    exports: [default]
    label: page {url}
  - files: (?P<root>(?:.*?/)??)(?:src/)?app/(?:(?P<url>.*)/)?layout\.[jt]sx?
    exports: [default]
    beside: &next [next.config.js, next.config.mjs, next.config.ts, next-env.d.ts]
    label: layout {url}
  - files: (?P<root>(?:.*?/)??)(?:src/)?pages/(?!api/|_)(?P<url>[^.]*(?:\.\.\.[^.]*)?)\.[jt]sx?
    exports: [default]
    beside: *next
    label: page {url}
  - files: (?P<root>(?:.*?/)??)(?:src/)?pages/(?P<url>.*)\.[jt]sx?
    exports: [getStaticProps]
    beside: *next
    label: build {url}
    kind: task
  - files: (?P<root>(?:.*?/)??)(?:src/)?(middleware|proxy)\.[jt]s
    exports: [default, middleware, proxy]
    beside: *next
    label: middleware
