languages: [typescript]
packages: [supertest, superagent]
calls:
  - {does: client, names: [default, <module>, supertest, agent]}
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0], reads: [body]}
