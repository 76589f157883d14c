# Rocket. `#[macro_use] extern crate rocket` brings its attributes into every file.
languages: [rust]
cues: >-
  routes(?:!|\(\))|\.mount\(|(?:(?<=#\[)|rocket::)(?:get|post|put|patch|delete|head|options)\(
packages: [rocket]
implicit: true
drops_slash: true
calls:
  - {does: app, names: [build, custom], receivers: rocket}
  - {does: mount, names: [mount], path: [0], router: [1]}
  - {does: request, names: [get, post, put, patch, delete], path: [0], reads: [body], receivers: .*client}
decorators:
  - {does: route, names: [get, post, put, patch, delete, head, options], path: [0]}
