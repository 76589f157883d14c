# Nuxt's server, Nitro. `boats.post.ts` answers only that method.
languages: [typescript]
folders:
  - files: (?P<root>(?:.*/)?)server/(?:routes/|(?=api/))(?P<url>.*?)(?:/?\bindex)?(?:\.(?P<verb>get|post|put|patch|delete|head|options))?\.[jt]s
    exports: {default: ""}
    beside: [nuxt.config.ts, nuxt.config.js]
    calls: [defineEventHandler, eventHandler, defineCachedEventHandler]
