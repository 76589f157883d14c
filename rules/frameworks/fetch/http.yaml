# The global `fetch` and what imitates it. The loose rule for verbs is that of any client of unknown origin.
languages: [typescript]
cues: >-
  ["'`}]/[\w$:{"'`]|[fF]etch(?:<[^()]*>)?\(|\.(?:get|post|put|patch|delete)(?:<[^()]*>)?\(
packages: [fetch, $fetch, useFetch, useLazyFetch, globalThis, window, EventSource, Request, URL, swr, node-fetch, cross-fetch, undici, ofetch, nuxt/app]
calls:
  - {does: request, names: [fetch, default], path: [0], verbs: ["1.method"], default_verbs: [GET], reads: [json()], loose: true, receivers: .*}
  - {does: request, names: [$fetch, ofetch], path: [0], verbs: ["1.method"], default_verbs: [GET]}
  - {does: request, names: [useFetch, useLazyFetch], path: [0], verbs: ["1.method"], default_verbs: [GET], reads: [data]}
  - {does: request, names: [Request], path: [0], verbs: ["1.method"], default_verbs: [GET]}
  - {does: request, names: [useSWR], path: [0], default_verbs: [GET], reads: [data], loose: true, receivers: .*}
  - {does: url, names: [URL], path: [0], base: [1]}
  - {does: request, names: [EventSource], path: [0], default_verbs: [GET], reads: [data]}
  - does: request
    names: [get, post, put, patch, delete, head, GET, POST, PUT, PATCH, DELETE]
    path: [0]
    reads: [data, body, json()]
    loose: true
    receivers: .*(client|http|api|axios|request|agent|instance)|\$|jQuery
  - {does: request, names: [request], path: [0], verbs: ["1.method"], default_verbs: [GET], reads: [json()], loose: true}
