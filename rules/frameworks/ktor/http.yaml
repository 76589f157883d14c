# Ktor's routing. It is written in Kotlin, which is of Java's family.
languages: [java]
cues: >-
  \brouting\s*\{|\b(?:Route|Routing)\.\w+\(|:\s*(?:Route|Routing)\b
packages: [io.ktor.server, io.ktor.routing]
calls:
  - {does: app, names: [routing], handler: [-1]}
  - {does: group, names: [route], path: [0, path], handler: [-1]}
  - {does: route, names: [get, post, put, patch, delete, head, options], path: [0, path], handler: [-1]}
  - {does: route, names: [webSocket, sse], path: [0, path], handler: [-1], default_verbs: [GET]}
