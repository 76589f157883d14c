# JAX-RS. The loose rule is for REST Assured and similar test clients.
languages: [java]
cues: >-
  @(?:Path|ApplicationPath|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b
packages: [jakarta.ws.rs, javax.ws.rs, org.eclipse.microprofile.rest]
drops_slash: true
calls:
  - {does: request, names: [get, post, put, patch, delete], path: [0], reads: [body], loose: true}
decorators:
  - {does: app_prefix, names: [ApplicationPath], path: [0, value]}
  - {does: remote, names: [RegisterRestClient]}
  - {does: path, names: [Path], path: [0, value]}
  - {does: route, names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS]}
