# Where processes start in Rust. docs/extending.md explains the keys.
- {at: function, kind: main, names: [main]}
# Actix Web, Rocket, Poem, Salvo
- {at: decorator, kind: route, names: [get, post, put, patch, delete, head, options, route, oai], label: path}
- {at: decorator, kind: route, names: [handler, endpoint]}
# axum, Actix Web, Poem, Tide
- {at: call, kind: route, names: [route, at], label: path}
- {at: call, kind: route, names: [to], receivers: [get, post, put, patch, delete, head, resource]}
# Tauri, poise
- {at: decorator, kind: command, names: [command]}
# AWS Lambda, Celery, Cloudflare Workers
- {at: call, kind: task, names: [service_fn, handler_fn]}
- {at: decorator, kind: task, names: [task, job, event]}
