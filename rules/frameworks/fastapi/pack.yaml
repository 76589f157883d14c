# Routes are in http.yaml, and what they take and give is in Pydantic's pack.
name: FastAPI
language: python
imports: [fastapi, starlette]
---
modules:
  fastapi.param_functions: fastapi

decorators:
  # Each registers the function, and gives it back as it is.
  - keep: [signature]
    names: [fastapi.APIRouter.*, fastapi.FastAPI.*, fastapi.routing.APIRouter.*]

deferred_calls:
  - calls: [fastapi.BackgroundTasks.add_task, starlette.background.BackgroundTask, starlette.background.BackgroundTasks.add_task]
    function: [argument.0]
    after: 1

hooks:
  - {bases: [starlette.middleware.base.BaseHTTPMiddleware], members: [dispatch]}
  - {bases: [fastapi.routing.APIRoute], members: [get_route_handler]}
  - {bases: [fastapi.security.*, fastapi.security.*.*], members: [__call__]}
  - {bases: [fastapi.Response, fastapi.responses.*, starlette.responses.*], members: [render, media_type]}
  - {bases: [starlette.authentication.AuthenticationBackend], members: [authenticate]}
  - {bases: [starlette.endpoints.WebSocketEndpoint], members: [on_*]}
