languages: [typescript]
cues: >-
  \bjson\(\{
packages: ["@sveltejs/kit"]
calls:
  - {does: reply, names: [json], body: [0], status: ["1.status"]}
folders:
  - files: (?P<root>(?:.*?/)??)routes/(?:(?P<url>.*)/)?\+server\.[jt]s
    exports: {GET: GET, POST: POST, PUT: PUT, PATCH: PATCH, DELETE: DELETE, HEAD: HEAD, OPTIONS: OPTIONS, fallback: ""}
  - files: (?P<root>(?:.*?/)??)routes/(?:(?P<url>.*)/)?\+page\.server\.[jt]s
    exports: {load: GET, actions: POST}
