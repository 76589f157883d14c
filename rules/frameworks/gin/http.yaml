languages: [go]
cues: >-
  gin\.(?:New|Default|Engine|RouterGroup|IRouter)|\.JSON\(|\.(?:GET|POST|PUT|PATCH|DELETE|Group)\(
packages: [github.com/gin-gonic/gin]
calls:
  - {does: app, names: [New, Default]}
  - {does: group, names: [Group], path: [0], loose: true}
  - {does: route, names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any], path: [0], handler: [-1], loose: true}
  - {does: route, names: [Handle, Match], verbs: [0], path: [1], handler: [-1]}
  - {does: reply, names: [JSON, IndentedJSON], status: [0], body: [1]}
