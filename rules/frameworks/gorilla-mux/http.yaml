languages: [go]
cues: >-
  mux\.(?:NewRouter|Router)
packages: [github.com/gorilla/mux]
calls:
  - {does: router, names: [NewRouter]}
  - {does: group, names: [PathPrefix], path: [0]}
  - {does: route, names: [Handle, HandleFunc], path: [0], handler: [1]}
  - {does: verbs, names: [Methods], verbs: [0]}
