languages: [go]
cues: >-
  chi\.(?:NewRouter|NewMux|Router|Mux)
packages: [github.com/go-chi/chi]
drops_slash: true
calls:
  - {does: router, names: [NewRouter, NewMux]}
  - {does: group, names: [Route], path: [0], handler: [1]}
  - {does: group, names: [Group], handler: [0]}
  - {does: group, names: [With]}
  - {does: mount, names: [Mount], path: [0], router: [1]}
  - {does: route, names: [Get, Post, Put, Patch, Delete, Head, Options, Handle, HandleFunc], path: [0], handler: [1], loose: true}
  - {does: route, names: [Method, MethodFunc], verbs: [0], path: [1], handler: [2]}
