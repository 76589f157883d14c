"""The routes that decorators, annotations and attributes state.

`@RequestMapping("/boats")` on a class makes it a router, and `@GetMapping("/{key}")` on its method adds a route.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gate.contracts.http import servers
from gate.contracts.http.interpreter import Interpreter
from gate.contracts.http.packs import Pack, Rule
from gate.contracts.http.pieces import Endpoint, Fields, Mount, Send
from gate.contracts.http.responses import fields_of
from gate.contracts.http.values import Closure, Outcome
from gate.facts import exprs as x
from gate.facts import sketch as s
from gate.model import name_of
from gate.resolve.link import targets_of
from gate.resolve.values import Class, Found, Instance


class Decorator(NamedTuple):
    call: Outcome
    pack: Pack
    rule: Rule


class Decorated:
    """The definitions of one file."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._prefixes: dict[str, list[str]] = {}
        """By class."""
        self._remote: dict[str, str] = {}
        """The path of each class that describes another service's routes, as a Feign client does."""

    def add(self, closure: Closure, symbol: str, decorators: Sequence[Decorator]) -> None:
        run = self._run
        found = run.meanings.declaration(symbol) if symbol else None
        stated = [
            path for call, _, rule in decorators if rule.does == "path" for path in servers.paths(run, call, rule)
        ]
        routes = [each for each in decorators if each.rule.does == "route"]
        if closure.routine.is_class:
            self._class(symbol, found, decorators)
            routes = [each for each in routes if run.node(each.call.receiver)]
        elif not routes:
            routes = [each for each in decorators if each.rule.does == "path" and each.rule.default_verbs == ("ANY",)]
        for each in routes:
            self._route(each, closure, symbol, found, stated)
        for each in decorators:
            if each.rule.does == "action" and run.holder:
                self._action(each, closure.routine.name, symbol)

    def _class(self, symbol: str, found: Found | None, decorators: Sequence[Decorator]) -> None:
        run = self._run
        for call, pack, rule in decorators:
            listed = servers.paths(run, call, rule)
            if rule.does == "app_prefix":
                servers.app_prefix(run, call, pack, rule)
            elif rule.does == "remote":
                self._remote[symbol] = "".join(listed[:1])
            elif rule.does == "path" or (rule.does == "route" and not run.node(call.receiver)):
                self._prefixes[symbol] = listed or [""]
                run.declared.mounts += [Mount(pack.id, symbol, each, symbol) for each in listed or [""]]

    def _router_of_class(self, pack: Pack, rule: Rule) -> str:
        """A class without a path of its own has that of its base."""
        run, holder = self._run, self._run.holder
        if holder not in self._prefixes:
            self._prefixes[holder] = []
            found = run.meanings.declaration(holder)
            lineage = run.meanings.lineage(found.value)[1:] if found is not None else []
            bases = [each.type.decls[0] for each in lineage if type(each) is Instance and not each.type.standard]
            base = next((each.id for each in bases if each.decorators), "")
            run.declared.mounts.append(Mount(base or pack.id, holder, "", holder))
            if base:
                self._prefixes[holder] = [""]
        return holder

    def _route(self, each: Decorator, closure: Closure, symbol: str, found: Found | None, stated: list[str]) -> None:
        run, (call, pack, rule) = self._run, each
        verbs = tuple([verb for verb in servers.verbs(run, call, rule) if verb != "ANY"])
        listed = servers.paths(run, call, rule) or stated
        if run.holder in self._remote:
            prefix = self._remote[run.holder] + "".join(self._prefixes.get(run.holder, [])[:1])
            run.sends += [
                Send(symbol, call.line, f"{prefix}/{path.lstrip('/')}", "".join(verbs[:1])) for path in listed
            ]
            return
        # Without a receiver or a class, the function is its own router: Rocket mounts a list of functions.
        router = run.node(call.receiver) or (self._router_of_class(pack, rule) if run.holder else run.owner)
        name = servers.text_at(run, call, rule.name) or servers.default_name(rule, closure.routine.name)
        fields = self._fields(each, found, closure) or (closure.replies if not symbol else {})
        is_conventional = not listed and run.holder and not self._prefixes.get(run.holder)
        for path in listed or [rule.default_path if is_conventional else ""]:
            is_absolute = pack.slash_is_root and path.startswith(("/", "~/"))
            route = Endpoint(pack.id if is_absolute else router, path.lstrip("~"), verbs, run.owner, run.owner, pack.id)
            route.name, route.fields = name, fields
            if pack.slash_is_root:
                holder = name_of(run.holder).rpartition(".")[2].removesuffix("Controller")
                route.tokens = {"[controller]": holder, "[action]": closure.routine.name.removesuffix("Async")}
            if found is not None and type(found.value) is Class:
                servers.add(run, servers.class_routes(run, route, symbol, found.value, pack))
            else:
                servers.add(run, [route])

    def _fields(self, each: Decorator, found: Found | None, closure: Closure) -> Fields:
        """FastAPI's `response_model` comes before what the function returns."""
        run = self._run
        ref, place = run.meaning(each.call.callee).ref, each.call.place(each.rule.body)
        if ref is not None and type(call := ref.expr) is x.Call and place in call.keywords:
            model = call.args[call.keywords.index(str(place)) - len(call.keywords)]
            # As an argument, `list[Boat]` is a call that indexes `list`, and `Boat | None` a call on `Boat`.
            while type(model) is x.Call and type(model.callee) is x.Attr and len(model.args) == 1:
                base = run.meanings.find(model.callee.base, ref)
                model = model.callee.base if targets_of(base) or type(model.args[0]) is x.Null else model.args[0]
            return {"": fields_of(run.meanings, run.meanings.find(model, ref).value)}
        if found is None or not found.targets:
            return {}
        return servers.declared_fields(run, found.targets[0].decl, _returns_literals(closure.routine.body))

    def _action(self, each: Decorator, function: str, symbol: str) -> None:
        """`@action(detail=True)` adds a route to whatever router its class is registered with."""
        run, (call, pack, rule) = self._run, each
        path = next(iter(servers.paths(run, call, rule)), function)
        is_detail = servers.text_at(run, call, pack.settings["detail"]) == "true"
        name = servers.text_at(run, call, rule.name) or function.replace("_", "-")
        path = f"{'{[lookup]}/' * is_detail}{path}[slash]"
        verbs = servers.verbs(run, call, rule)
        servers.add(
            run, [Endpoint(run.holder, path, verbs, symbol, symbol, pack.id, name, run.holder, needs_mount=True)]
        )


def _returns_literals(body: s.Term) -> bool:
    """Whether every result is a dictionary that is written out, perhaps with a status after it."""
    if type(body) is s.Return:
        value = body.value
        return type(value.items[0] if type(value) is s.Items and value.items else value) is s.Entries
    steps = body.steps if type(body) is s.Block else (body.body,) if type(body) is s.Branch else ()
    return all(map(_returns_literals, steps))
