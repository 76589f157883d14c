# Echo. Middleware follows the handler.
languages: [go]
cues: >-
  echo\.(?:New|Echo|Group)\b
packages: [github.com/labstack/echo]
calls:
  - {does: app, names: [New]}
  - {does: group, names: [Group], path: [0]}
  - {does: route, names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any], path: [0], handler: [1]}
  - {does: route, names: [Add, Match], verbs: [0], path: [1], handler: [2]}
  - {does: reply, names: [JSON], status: [0], body: [1]}
