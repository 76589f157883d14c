# ky and got.
languages: [typescript]
cues: >-
  \bky[.(]|prefixUrl
packages: [ky, got]
calls:
  - {does: client, names: [create, extend], path: ["0.prefixUrl", "0.prefix", "0.baseUrl"]}
  - {does: request, names: [get, post, put, patch, delete, head], path: [0], reads: [json()]}
  - {does: request, names: [ky, got, default, ()], path: [0], verbs: ["1.method"], default_verbs: [GET], reads: [json()]}
