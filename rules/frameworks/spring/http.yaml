# Spring's controllers, its clients, and MockMvc.
languages: [java]
cues: >-
  Mapping\b|FeignClient|["+ ]"/[\w{"]|\("/|\.perform\(
packages: [org.springframework]
settings:
  renames: [JsonProperty, SerializedName, JsonbProperty]
  getters: [get, is]
calls:
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0], reads: [body]}
  - {does: request, names: [multipart], path: [0], default_verbs: [POST], reads: [body]}
  - {does: request, names: [getForObject, getForEntity, postForObject, postForEntity, postForLocation], path: [0], reads: [body], loose: true, receivers: .*}
  - {does: request, names: [exchange], path: [0], verbs: [1], reads: [body], loose: true, receivers: .*template}
  - {does: request, names: [uri], path: [0], reads: [body], loose: true, receivers: get|post|put|patch|delete}
decorators:
  - {does: remote, names: [FeignClient], path: [path]}
  - {does: route, names: [RequestMapping], path: [0, value, path], verbs: [method]}
  - {does: route, names: [GetMapping, PostMapping, PutMapping, PatchMapping, DeleteMapping], path: [0, value, path]}
