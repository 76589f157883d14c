languages: [typescript]
cues: >-
  Hono[(<]
packages: [hono, "@hono"]
drops_slash: true
calls:
  - {does: app, names: [Hono, OpenAPIHono]}
  - {does: prefix, names: [basePath], path: [0]}
  - {does: mount, names: [route], path: [0], router: [1]}
  - {does: route, names: [get, post, put, patch, delete, options, all], path: [0], handler: [-1]}
  - {does: route, names: ["on"], verbs: [0], path: [1], handler: [-1]}
  - {does: request, names: [request], path: [0], verbs: ["1.method"], default_verbs: [GET], reads: [json()]}
