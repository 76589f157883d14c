languages: [typescript]
cues: >-
  axios
packages: [axios, redaxios]
calls:
  - {does: client, names: [create], path: ["0.baseURL"]}
  - {does: base, names: [baseURL]}
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0], reads: [data]}
  - {does: request, names: [axios, default, request, ()], path: ["0.url", 0], verbs: ["0.method", "1.method"], default_verbs: [GET], reads: [data]}
