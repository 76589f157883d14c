# Express. Its loose rules also serve a router that arrives as a parameter without a type.
languages: [typescript]
cues: >-
  express\(|Router\(|\.json\(
packages: [express]
drops_slash: true
ignores_case: true
calls:
  - {does: app, names: [express, default, <module>]}
  - {does: router, names: [Router]}
  - {does: mount, names: [use], path: [0], loose: true, receivers: .*(app|router|server)}
  - {does: group, names: [route], path: [0]}
  - {does: route, names: [get, post, put, patch, delete, head, options, all], path: [0], handler: [-1], loose: true,
     receivers: ".*(app|router|routes?|api|server|fastify|instance)|r"}
  - {does: reply, names: [json], body: [0], status: [1, "1.status"], loose: true, receivers: res|response|reply|c|ctx|status|(next)?response}
