# Where processes start in Go. docs/extending.md explains the keys.
# A `call` rule also matches a field that a struct literal sets; its receiver is then the struct.
- {at: function, kind: main, names: [main]}
# net/http, gorilla/mux, httprouter, Gin, Echo, chi, Fiber
- at: call
  kind: route
  names: [Handle, HandleFunc, GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any, Get, Post, Put, Patch, Delete, Head, Options, All]
  label: path
# gRPC: the exported methods of a struct that embeds Unimplemented…Server
- {at: method, kind: route, names: ["*"], receivers: [Server]}
# Cobra, urfave/cli, ffcli
- {at: call, kind: command, names: [Run, RunE, Action, Exec], receivers: [Command, App]}
# robfig/cron, Asynq, gocron, AWS Lambda, Temporal
- {at: call, kind: task, names: [AddFunc], label: text}
- {at: call, kind: task, names: [HandleFunc], receivers: [mux]}
- {at: call, kind: task, names: [NewTask], receivers: [gocron]}
- {at: call, kind: task, names: [Start], receivers: [lambda]}
- {at: call, kind: task, names: [RegisterWorkflow, RegisterActivity]}
