# axum. `get(list)` is a router with one route, which `route` mounts at a path.
languages: [rust]
cues: >-
  Router|"/[\w{:"]|\}/\w
packages: [axum, http]
drops_slash: true
calls:
  - {does: router, names: [new], receivers: Router}
  - {does: mount, names: [route, nest], path: [0], router: [1], loose: true}
  - {does: mount, names: [merge], router: [0]}
  - {does: route, names: [get, post, put, patch, delete, head, options, any], handler: [0]}
  - {does: request, names: [uri], path: [0], reads: [body], loose: true, receivers: builder|method}
