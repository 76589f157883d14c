# requests, httpx and aiohttp. The loose rule is also that of test clients, which mostly come from a fixture or a base.
languages: [python]
cues: >-
  ["'}]/[\w{<"']|requests\.|httpx\.|(?:client|session|http)\.(?:get|post|put|patch|delete|request)\(|["']https?://(?:localhost|127)
packages: [requests, httpx, aiohttp, django.test, rest_framework.test]
# These build a request and send nothing.
ignores: [RequestFactory, AsyncRequestFactory, APIRequestFactory]
calls:
  - {does: client, names: [Session, Client, AsyncClient, ClientSession, APIClient], path: [base_url]}
  - does: request
    names: [get, post, put, patch, delete, head, options]
    path: [0, url, path]
    reads: [json(), json, get_json(), data]
    loose: true
    receivers: .*(client|http|api)
  - {does: request, names: [assertRedirects], path: [1, expected_url], default_verbs: [GET], loose: true, receivers: self}
  - {does: request, names: [open, websocket_connect], path: [0], verbs: [method], loose: true, receivers: .*client}
  - {does: request, names: [request, stream], verbs: [0, method], path: [1, url], reads: [json()], loose: true, receivers: .*client}
