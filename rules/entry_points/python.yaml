# Where processes start in Python. docs/extending.md explains the keys.
- {at: function, kind: main, names: [main]}
- {at: function, kind: task, names: [lambda_handler]}
# Flask, FastAPI, Sanic, aiohttp, Bottle, Litestar
- {at: decorator, kind: route, names: [route, api_route, websocket], label: text}
- {at: decorator, kind: route, names: [get, post, put, patch, delete, head, options], label: path}
- {at: call, kind: route, names: [add_url_rule, add_api_route, add_route, add_get, add_post, Route], label: path}
# Django and its REST framework
- {at: call, kind: route, names: [path, re_path, url], label: text}
- {at: decorator, kind: route, names: [api_view]}
- at: method
  kind: route
  names: [get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy]
  receivers: [View, ViewSet, Resource, RequestHandler]
- {at: method, kind: command, names: [handle], receivers: [Command], typed_as: file}
# click, Typer, Flask's command line
- {at: decorator, kind: command, names: [command, group], typed_as: dashes}
- {at: call, kind: command, names: [run], receivers: [typer]}
# argparse
- {at: call, kind: command, names: [set_defaults], named_by: [add_parser]}
# Celery, Dramatiq, Huey, RQ, APScheduler
- {at: decorator, kind: task, names: [task, shared_task, periodic_task, actor, job, scheduled_job]}
- {at: call, kind: task, names: [add_job]}
