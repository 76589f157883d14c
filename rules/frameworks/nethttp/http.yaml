# Go's net/http and httptest. A pattern that ends in a slash takes all that is below it.
languages: [go]
cues: >-
  ["` ]/[\w{:*"]|%[sv]/|http\.NewServeMux|NewRequest|NewEncoder\(|http\.(?:Get|Post|Head)
packages: [net/http]
slash_takes_rest: true
settings:
  renames: [json]
calls:
  - {does: router, names: [NewServeMux]}
  - {does: route, names: [Handle, HandleFunc], path: [0], handler: [1], loose: true}
  - {does: wrap, names: [StripPrefix], path: [0], router: [1]}
  - {does: request, names: [NewRequest], verbs: [0], path: [1], reads: [Body]}
  - {does: request, names: [NewRequestWithContext], verbs: [1], path: [2], reads: [Body]}
  - {does: request, names: [Get, Post, PostForm, Head], path: [0], reads: [Body], loose: true, receivers: client}
  - {does: reply, names: [Encode], body: [0], loose: true, receivers: NewEncoder}
