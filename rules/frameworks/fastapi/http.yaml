# FastAPI, and Starlette below it.
languages: [python]
cues: >-
  APIRouter|FastAPI\(|Starlette\(|include_router|@\w+\.(?:get|post|put|patch|delete)\(|url_path_for\(
packages: [fastapi, starlette]
settings:
  plain_views: [HTTPEndpoint]
  computed: [computed_field]
  configuration: [model_config, Config]
  camel_case_by: [alias_generator]
calls:
  - {does: app, names: [FastAPI, Starlette], routes: [routes]}
  - {does: router, names: [APIRouter, Router], path: [prefix], routes: [routes]}
  - {does: router, names: [Mount], path: [0, path], routes: [1, app, routes]}
  - {does: mount, names: [include_router], router: [0, router], path: [prefix], loose: true, receivers: .*}
  - {does: mount, names: [mount], router: [1, app], path: [0, path]}
  - does: route
    names: [add_api_route, add_route, Route, APIRoute]
    path: [0, path]
    handler: [1, endpoint, route]
    verbs: [methods]
    default_verbs: [GET]
    name: [name]
    name_format: "{handler}"
  - {does: link, names: [url_path_for, url_for], name: [0]}
  - {does: client, names: [TestClient], path: [base_url]}
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0, url], reads: [json()], receivers: .*client}
  - {does: reply, names: [JSONResponse], body: [0], status: [1, status_code]}
decorators:
  - does: route
    names: [get, post, put, patch, delete, head, options, api_route, route]
    path: [0, path]
    verbs: [methods]
    default_verbs: [GET]
    name: [name]
    name_format: "{handler}"
    body: [response_model]
  - {does: route, names: [websocket], path: [0, path]}
