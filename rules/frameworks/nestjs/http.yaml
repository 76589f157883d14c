languages: [typescript]
cues: >-
  @(?:Controller|Get|Post|Put|Patch|Delete|Head|Options|All)\(|setGlobalPrefix
packages: ["@nestjs"]
drops_slash: true
ignores_case: true
calls:
  - {does: app_prefix, names: [setGlobalPrefix], path: [0], loose: true}
decorators:
  - {does: path, names: [Controller], path: ["0.path", 0]}
  - {does: route, names: [Get, Post, Put, Patch, Delete, Head, Options, All], path: [0]}
