# ASP.NET Core's controllers and minimal APIs, and HttpClient. A web project imports their namespaces implicitly.
languages: [csharp]
cues: >-
  \[(?:Http[A-Z]|Route)|\.Map[A-Z]|"/[\w{"]|"api/|(?:Get|Post|Put|Patch|Delete)\w*Async(?:<[^()]*>)?\(\$?"|Json\w*Async
packages: [Microsoft.AspNetCore, System.Net.Http]
implicit: true
drops_slash: true
ignores_case: true
slash_is_root: true
camel_case: true
settings:
  renames: [JsonPropertyNameAttribute, JsonPropertyAttribute]
calls:
  - {does: app, names: [Build, Create], receivers: .*builder|WebApplication}
  - {does: group, names: [MapGroup], path: [0]}
  - {does: route, names: [MapGet, MapPost, MapPut, MapPatch, MapDelete], path: [0, pattern], handler: [1, handler]}
  - {does: route, names: [MapMethods], path: [0], verbs: [1], handler: [2]}
  - {does: reply, names: [Ok, Json], body: [0]}
  - does: request
    names: [GetAsync, GetStringAsync, GetStreamAsync, GetFromJsonAsync, PostAsync, PostAsJsonAsync, PutAsync,
            PutAsJsonAsync, PatchAsync, PatchAsJsonAsync, DeleteAsync]
    path: [0, requestUri]
    reads: [Content]
    receivers: .*(client|http)
  - {does: request, names: [HttpRequestMessage], verbs: [0], path: [1], reads: [Content]}
decorators:
  - {does: path, names: [Route], path: [0, template], default_verbs: [ANY]}
  - does: route
    names: [HttpGet, HttpPost, HttpPut, HttpPatch, HttpDelete, HttpHead, HttpOptions]
    path: [0, template]
    default_path: "[controller]/[action]"
