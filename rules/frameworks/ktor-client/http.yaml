# Ktor's client, which its test host uses too.
languages: [java]
cues: >-
  [cC]lient\.(?:get|post|put|patch|delete|head|options)\(
packages: [io.ktor.client]
calls:
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0, urlString], reads: [body()], loose: true, receivers: .*client}
