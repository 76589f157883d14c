"""Print the routes of a running Django, Flask or FastAPI application. routes.py runs it with the application's Python.

    python served_routes.py django:shop.settings
    python served_routes.py flask:shop:create_app
    python served_routes.py fastapi:shop.main:app

The last line is JSON: [method, path, the file of the handler] for each route. The method is "" if it takes any.
"""

import importlib
import inspect
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

Row = tuple[str, str, Any]
IMPLIED = {"HEAD", "OPTIONS"}


def django_routes(settings: str) -> Iterator[Row]:
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    importlib.import_module("django").setup()
    simplify = importlib.import_module("django.contrib.admindocs.views").simplify_regex

    def below(patterns: list[Any], prefix: str) -> Iterator[Row]:
        for each in patterns:
            path = prefix + str(each.pattern).removeprefix("^")
            if hasattr(each, "url_patterns"):
                yield from below(each.url_patterns, path)
                continue
            view = each.callback
            handler = getattr(view, "cls", None) or getattr(view, "view_class", None) or view
            yield from ((verb.upper(), simplify(path), handler) for verb in getattr(view, "actions", None) or [""])

    return below(importlib.import_module("django.urls").get_resolver().url_patterns, "")


def flask_routes(module: str, name: str) -> Iterator[Row]:
    app = getattr(importlib.import_module(module), name)
    app = app if hasattr(app, "url_map") else app()
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        yield from ((verb, rule.rule, getattr(view, "view_class", view)) for verb in rule.methods - IMPLIED)


def fastapi_routes(module: str, name: str) -> Iterator[Row]:
    """Newer releases keep an included router as one entry of `routes`, and have a function that lists it."""
    app = getattr(importlib.import_module(module), name)
    listed = getattr(importlib.import_module("fastapi.routing"), "iter_route_contexts", iter)(app.routes)
    for route in listed:
        verbs = set(getattr(route, "methods", None) or [""]) - IMPLIED
        yield from ((verb, route.path, getattr(route, "endpoint", route)) for verb in verbs)


def file_of(handler: Any) -> str:
    handler = inspect.unwrap(handler)
    module = sys.modules[getattr(handler, "__module__", type(handler).__module__)]
    return os.path.abspath(module.__file__ or "")


if __name__ == "__main__":
    sys.path[0] = os.getcwd()
    framework, *where = sys.argv[1].split(":")
    rows = globals()[f"{framework}_routes"](*where)
    print("\n" + json.dumps([(verb, path, file_of(handler)) for verb, path, handler in rows]))
