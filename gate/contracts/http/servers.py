"""What the calls of a server's framework do: make routers, mount them, and add routes.

`api := engine.Group("/api")` makes a node that is mounted on `engine`, and `api.GET("/boats", list)` adds to it.

Each action gives the call's result, or None if the call is not what the rule means.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from gate.contracts.http import holes, patterns
from gate.contracts.http.interpreter import Interpreter
from gate.contracts.http.meanings import Meaning
from gate.contracts.http.packs import VERBS, Action, Pack, Places, Rule, verb_in
from gate.contracts.http.pieces import Endpoint, Mount, Router
from gate.contracts.http.responses import MORE, fields_of
from gate.contracts.http.values import Closure, Held, Many, Mention, Outcome, Parameter, Table, Text, Value, flat
from gate.facts import exprs as x
from gate.facts import sketch as s
from gate.facts.file import FUNCTION_KINDS, Decl
from gate.frameworks.property_paths import held_type
from gate.model import name_of
from gate.regex import lazy
from gate.resolve import values as resolved
from gate.resolve.link import targets_of
from gate.resolve.literals import texts_of
from gate.text import snake_case

_ALL_KEYWORDS = "**"
"""As a place of a body: the call's keywords are its fields, as in `jsonify(berth=1)`."""
_FIRST_ERROR_STATUS = 400
_PATH_NAME = lazy(r"(?i:path|prefix|url|base)$|^[A-Z_\d]+$")
_PROPERTY = lazy(r"\$\{[\w.-]+(?::([^{}]*))?\}")
"""Spring fills `${api.base:/api}` from its configuration, or else with what follows the colon."""


def paths(run: Interpreter, call: Outcome, rule: Rule) -> list[str]:
    """Empty if the argument is missing or is something else, such as a handler."""
    given = flat(call.at(rule.path)) if call.place(rule.path) is not None else []
    found = [
        holes.forget(text, holes.PARAMETER) for each in given if _may_be_text(run, each) for text in run.texts(each)
    ]
    found = [_PROPERTY.sub(lambda each: holes.UNKNOWN if each[1] is None else each[1], path) for path in found]
    return [patterns.of_regex(each) for each in found] if rule.regex else found


def _may_be_text(run: Interpreter, value: Value) -> bool:
    return not isinstance(value, Closure | Held) and not run.meaning(value).function


def text_at(run: Interpreter, call: Outcome, places: Places) -> str:
    """An argument that is one whole string, else ""."""
    text = run.texts(call.at(places))[0]
    return "" if holes.has(text) else text


def verbs(run: Interpreter, call: Outcome, rule: Rule) -> tuple[str, ...]:
    """Those that an argument lists, as `["GET"]` or `RequestMethod.GET`; else the one in the called name."""
    if call.place(rule.verbs) is None:
        return (verb,) if (verb := verb_in(call.name)) else rule.default_verbs
    listed = flat(call.at(rule.verbs))
    words = [each.term.name if type(each) is Mention else run.texts(each)[0] for each in listed]
    return tuple(map(verb_in, words)) if all(map(verb_in, words)) else ()


def _receiver(run: Interpreter, call: Outcome) -> str:
    """A function such as Django's `path` has none, and makes a node of its own."""
    return run.node(call.receiver) or run.new_node()


def _make_router(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    node, name = run.new_node(), text_at(run, call, rule.name)
    prefix = next(iter(paths(run, call, rule)), rule.default_path.format(name))
    named = rule.name_format.format(name) if name else ""
    lacks_slash = text_at(run, call, pack.settings.get("slash", ())) == "false"
    tokens = {"[slash]": ""} if lacks_slash else {}
    run.declared.routers.append(Router(node, run.owner, prefix, named, rule.does == "app", tokens))
    if rule.member:
        add(run, [Endpoint(node, "", ("GET",), "", run.owner, pack.id, rule.member)])  # It lists the router's routes.
    if parent := run.node(call.receiver if rule.nests else call.at(rule.router)):
        run.declared.mounts.append(Mount(parent, node, "", run.owner))
    run.declared.mounts += [
        Mount(node, each, "", run.owner) for each in map(run.node, flat(call.at(rule.routes))) if each
    ]
    if type(body := call.at(rule.handler)) is Closure:
        run.call(body, [Held(node, pack)])
    return Held(node, pack)


def _group(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    group, parent = Held(run.new_node(), pack), _receiver(run, call)
    run.declared.mounts += [Mount(parent, group.node, each, run.owner) for each in paths(run, call, rule) or [""]]
    body = call.at(rule.handler)
    if type(body) is Closure:
        run.call(body, [group])
    elif function := run.meaning(body).function:
        run.declared.mounts.append(Mount(group.node, f"{function}(0)", "", run.owner))
    return group


def _prefix(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`new Hono().basePath("/api")` is one router. On a router that has a name, it is a group."""
    term = call.callee.term if type(call.callee) is Mention else None
    if type(term) is not s.Member or type(term.base) is not s.Invoke or type(call.receiver) is not Held:
        return _group(run, call, pack, rule)
    run.declared.routers += [Router(call.receiver.node, run.owner, each) for each in paths(run, call, rule)]
    return call.receiver


def app_prefix(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """One for all the classes that the framework finds by itself."""
    run.declared.routers += [Router(pack.id, run.owner, each, is_app=True) for each in paths(run, call, rule)]
    return call


def _mount(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """Without a place for the router, every argument may be one: `app.use("/api", auth, boats)`."""
    given = call.at(rule.path)
    has_path = bool(rule.router) or isinstance(given, Text | Many) or _is_constant_path(run, given, call)
    prefixes = paths(run, call, rule) if has_path else []
    children = [call.at(rule.router)] if rule.router else call.args[has_path:]
    parent, name = _receiver(run, call), text_at(run, call, rule.name)
    named, replaces = rule.name_format.format(name) if name else "", rule.replaces and bool(prefixes)
    nodes = [run.node(each) for each in flat(Many(children))]
    for child in filter(None, nodes if all(nodes) else dict.fromkeys([*nodes, *_imported(run, call)])):
        run.declared.mounts += [Mount(parent, child, each, run.owner, named, replaces) for each in prefixes or [""]]
    return Held(parent, pack)


def _is_constant_path(run: Interpreter, given: Value, call: Outcome) -> bool:
    """The first argument of `app.use(API, boats)` is a path, and that of `app.use(limiter, boats)` is not."""
    meaning = run.meaning(given)
    if texts_of(meaning.value):
        return True
    if type(given) is not Mention or len(call.args) < 2 or not meaning.decls or meaning.function:
        return False
    return meaning.decls[0].kind == "enum_member" or bool(_PATH_NAME.search(given.term.name))


def _imported(run: Interpreter, call: Outcome) -> list[str]:
    """The symbols among a call's arguments that only the resolver sees, as in `app.use(require("./boats"))`."""
    ref = run.meaning(call.callee).ref
    args = ref.expr.args if ref is not None and type(ref.expr) is x.Call else ()
    found = (run.meanings.find(each, ref) for each in args if ref is not None and type(each) is x.Attr)
    return [target.decl.id for each in found for target in targets_of(each)]


def _join(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`api.init_app(app)` mounts its receiver on its argument."""
    if parent := run.node(call.at(rule.router)):
        run.declared.mounts.append(Mount(parent, _receiver(run, call), "", run.owner))
    return call


def _wrap(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`http.StripPrefix("/api", mux)` is a new router, if what it wraps is one."""
    inner = call.at(rule.router)
    if type(inner) is not Held and not (type(inner) is Outcome and run.meaning(inner.callee).function):
        return None
    node, child = run.new_node(), run.node(inner)
    run.declared.mounts += [Mount(node, child, each, run.owner) for each in paths(run, call, rule)]
    return Held(node, pack)


def _include(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """Django's `include` takes a list, the name of a module that has one, or either with a namespace."""
    included, name, ref = call.at(rule.router), text_at(run, call, rule.name), run.meaning(call.callee).ref
    pair = included.items if type(included) is Many else []
    if len(pair) == 2 and type(namespace := pair[1]) is Text:
        included, name = pair[0], name or namespace.options[0]
    module: x.Expr | None = None
    if type(included) is Text:
        module = x.Module(included.options[0], rule.member)
    elif type(run.meaning(included).value) is resolved.Namespace and (named := run.meaning(included).ref):
        module = named.expr
    if module is not None and ref is not None:
        children = [each.decl.id for each in targets_of(run.meanings.find(x.Attr(module, rule.member), ref))]
        own = (run.meanings.find(x.Attr(module, each), ref).value for each in pack.settings["namespace"])
        name = name or next((text for value in own for text in texts_of(value)), "")
    else:
        children = [node for node in map(run.node, flat(included)) if node]
    node, prefix = run.new_node(), rule.name_format.format(name) if name else ""
    run.declared.mounts += [Mount(node, child, "", run.owner, prefix) for child in dict.fromkeys(children)]
    return Held(node, pack)


def _route(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    handler, listed = call.at(rule.handler), paths(run, call, rule)
    if call.place(rule.handler) is None or type(handler) is Text:
        return None
    if len(call.args) == 1 and call.place(rule.path) == 0 and isinstance(call.place(rule.handler), int):
        if type(call.receiver) is not Held:
            return None  # `request.get(header)`
        listed = []  # `router.route("/boats").get(list)`
    parent = _receiver(run, call)
    if type(handler) is Held:
        prefixes = listed if rule.nests else [""]
        run.declared.mounts += [Mount(parent, handler.node, each, run.owner) for each in prefixes]
        return Held(parent, pack)
    if listing := _listing_method(run, handler, pack):
        run.declared.mounts += [Mount(parent, f"{listing}()", each, run.owner) for each in listed]
    name, added = text_at(run, call, rule.name), list[Endpoint]()
    for path in listed or [""]:
        verb, _, rest = path.partition(" ")  # Go's `GET /boats`
        path, methods = (rest.strip(), (verb,)) if verb in VERBS else (path, verbs(run, call, rule))
        path += "{...}" if pack.slash_takes_rest and path.endswith("/") else ""
        added += _with_handlers(run, Endpoint(parent, path, methods, "", run.owner, pack.id, name), handler, pack, rule)
    add(run, added)
    return Held(parent, pack, endpoints=added)


def _listing_method(run: Interpreter, handler: Value, pack: Pack) -> str:
    """Django's `site.urls` holds the routes that the site's `get_urls` returns."""
    holder = run.meaning(handler.base).value if type(handler) is Mention else resolved.OPAQUE
    methods = (run.meanings.member(holder, name) for name in pack.settings.get("lists_routes", ()))
    return next((each.id for each in methods if each is not None), "")


def add(run: Interpreter, endpoints: Iterable[Endpoint]) -> None:
    for endpoint in endpoints:
        endpoint.in_test = run.is_test
        run.declared.endpoints.append(endpoint)


def _with_handlers(run: Interpreter, route: Endpoint, handler: Value, pack: Pack, rule: Rule) -> list[Endpoint]:
    meaning = handler_of(run, handler, pack)
    if type(meaning) is Closure:
        run.call(meaning)
        route.handler, route.fields = run.owner, meaning.replies
    elif type(meaning) is Meaning:
        route.name = route.name or default_name(rule, meaning.symbol)
        actions = (
            handler.at((0,)) if type(handler) is Outcome and handler.name in pack.settings.get("views", ()) else None
        )
        if type(actions) is Table:
            return list(_action_routes(run, route, meaning, actions))
        if type(meaning.value) is resolved.Class:
            return list(class_routes(run, route, meaning.symbol, meaning.value, pack))
        route.handler = meaning.function or meaning.symbol
        route.fields = declared_fields(run, meaning.decls[-1])
    return [route]


def _action_routes(run: Interpreter, route: Endpoint, view: Meaning, actions: Table) -> Iterator[Endpoint]:
    """`Boats.as_view({"post": "hoist"})` names the method for each HTTP method."""
    for verb, action in actions.entries.items():
        own = run.meanings.member(view.value, run.texts(action)[0])
        yield replace(route, verbs=(verb.upper(),), handler=view.symbol if own is None else own.id, view=view.symbol)


def default_name(rule: Rule, symbol: str) -> str:
    """A route that is given no name has its function's, or its class's in lower case with underscores."""
    if rule.name_format == "{snake}":
        return snake_case(name_of(symbol).rpartition(".")[2])
    return name_of(symbol) if rule.name_format == "{handler}" else ""


def handler_of(run: Interpreter, value: Value, pack: Pack) -> Meaning | Closure | None:
    """In `require_login(show)` the handler is the one inside, and in `Boats.as_view()` the class."""
    if type(value) is Closure:
        return value
    if type(value) is not Outcome:
        meaning = run.meaning(value)
        is_data = bool(meaning.decls) and meaning.decls[0].kind == "field" and not meaning.function
        return meaning if meaning.decls and not is_data else None
    if value.name in ("bind", *pack.settings.get("views", ())):
        return handler_of(run, value.receiver, pack)
    inner = (handler_of(run, each, pack) for each in reversed(value.args))
    wrapped = next((each for each in inner if type(each) is Closure or (type(each) is Meaning and _runs(each))), None)
    return wrapped or handler_of(run, value.callee, pack)


def _runs(meaning: Meaning) -> bool:
    return bool(meaning.function) or type(meaning.value) is resolved.Class


def declared_fields(run: Interpreter, handler: Decl, returns_literals: bool = False) -> dict[str, tuple[str, ...]]:
    """What a handler's result shows, where a framework sends that as the body."""
    if handler.kind not in FUNCTION_KINDS:
        return {}
    # A decorator may replace a function's result, so the facts add an unknown one. A route's decorator does not.
    results = handler.value.options if type(handler.value) is x.Either else (handler.value,)
    known = [each for each in results if type(each) is not x.Unknown]
    is_whole = returns_literals or all(isinstance(each, x.Of | x.Null) for each in known)
    values = [run.meanings.resolver.declared(handler, each).value for each in (known if is_whole else results)]
    fields = fields_of(run.meanings, resolved.union(values))
    return {"": fields} if set(fields) - {MORE} else {}


def class_routes(run: Interpreter, route: Endpoint, view: str, value: resolved.Value, pack: Pack) -> Iterator[Endpoint]:
    """One for each method such as `get`. A base from outside may answer more, and then the class is the handler."""
    own = {verb: decl for verb in route.verbs or VERBS if (decl := run.meanings.member(value, verb.lower()))}
    for verb, decl in own.items():
        yield replace(route, verbs=(verb,), handler=decl.id, view=view, fields=declared_fields(run, decl))

    plain = pack.settings.get("plain_views", ())
    if not own or any(base.rpartition(".")[2] not in plain for base in run.meanings.outside_bases(value)):
        yield replace(route, handler=view, view=view)


def _verbs(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`HandleFunc("/boats", list).Methods("GET")`"""
    for endpoint in call.receiver.endpoints if type(call.receiver) is Held else ():
        endpoint.verbs = verbs(run, Outcome(None, [Many(call.args)], {}), rule)
    return call.receiver


def _resource(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`router.register("boats", BoatViewSet)` adds the pack's `resources`, and the routes of the class's actions."""
    view, meanings = run.meaning(call.at(rule.handler)), run.meanings
    if type(view.value) is not resolved.Class:
        return None

    def setting(key: str) -> list[Decl]:
        return [decl for name in pack.settings[key] if (decl := meanings.member(view.value, name))]

    lookups = (
        text for each in setting("lookup") for text in texts_of(meanings.resolver.declared(each, each.value).value)
    )
    models = (held_type(meanings.resolver.declared(each, each.value).value, 0) for each in setting("model"))
    spelled = (x.spelling(each.value)[0] for each in setting("model"))  # A model from outside, such as `User`.
    model = next((each.type.name for each in models if each is not None), "") or next(spelled, "")
    name = text_at(run, call, rule.name) or model.lower()
    node, parent = run.new_node(), _receiver(run, call)
    tokens = {"[lookup]": next(lookups, pack.settings["default_lookup"][0])}
    run.declared.routers.append(Router(node, run.owner, "", rule.name_format.format(name), tokens=tokens))
    for path in paths(run, call, rule):
        run.declared.mounts.append(Mount(parent, node, f"{patterns.of_regex(path)}[slash]" if path else "", run.owner))
    for ancestor in meanings.lineage(view.value):
        if type(ancestor) is resolved.Instance and not ancestor.type.standard:
            run.declared.mounts.append(Mount(node, ancestor.type.decls[0].id, "", run.owner))
    bases = {each.rpartition(".")[2] for each in meanings.outside_bases(view.value)}
    for action, each in pack.resources.items():
        own = meanings.member(view.value, action)
        if own is not None or not bases.isdisjoint(each.bases):
            handler = view.symbol if own is None else own.id
            add(run, [Endpoint(node, each.path, (each.verb,), handler, run.owner, pack.id, each.name, view.symbol)])
    return call


def _reply(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`res.json({ berth })` says what the running function answers, unless its status is an error's."""
    ref, place = run.meaning(call.callee).ref, call.place(rule.body)
    if ref is None or type(ref.expr) is not x.Call or run.is_test:
        return None
    if isinstance(place, int):
        body = run.meanings.find(ref.expr.args[place], ref).value
    elif _ALL_KEYWORDS in rule.body and (names := ref.expr.keywords):
        values = tuple([run.meanings.find(each, ref).value for each in ref.expr.args[-len(names) :]])
        body = resolved.Record(names, values, complete=not ref.expr.spread)
    else:
        return None
    before = call.receiver.at((0,)) if type(call.receiver) is Outcome else None  # `res.status(404).json(...)`
    if not any(_is_error(run, each) for each in (call.at(rule.status), before)):
        found = fields_of(run.meanings, body)
        run.replies[run.verb] = tuple(sorted({*run.replies.get(run.verb, ()), *found}))
    return call


def _is_error(run: Interpreter, status: Value) -> bool:
    if type(status) is Mention:
        return bool(re.search(r"[45]\d\d|Bad|NotFound|Error|Unauthori|Forbidden|Conflict|Unprocess", status.term.name))
    return type(status) is Text and status.options[0].isdecimal() and int(status.options[0]) >= _FIRST_ERROR_STATUS


def pass_routers(run: Interpreter, call: Outcome) -> None:
    """In `register(group)`, the routes that the function adds to its parameter are the group's."""
    given = [(at, each) for at, each in enumerate(call.args) if _may_be_router(run, each)]
    extended = _may_be_router(run, call.receiver) and type(call.receiver) is not Mention
    meaning = run.meaning(call.callee) if given or extended else None
    for decl in meaning.decls if meaning else ():
        if decl.kind in FUNCTION_KINDS:
            # The first parameter of an extension method is what it is called on.
            is_extension = extended and decl.receiver is not None and len(decl.params) > len(call.args)
            passed = [(0, call.receiver)] * is_extension + [(at + is_extension, each) for at, each in given]
            for at, each in passed:
                if parent := run.node(each):
                    run.declared.mounts.append(Mount(parent, f"{decl.id}({at})", "", run.owner))


def _may_be_router(run: Interpreter, value: Value) -> bool:
    if type(value) is Held:
        return not value.is_client
    name = value.name if type(value) is Parameter else value.term.name if type(value) is Mention else ""
    return not run.is_test and bool(_ROUTER_NAME.search(name))


_ROUTER_NAME = lazy(r"(?i)(app|api|router|routes|group|mux|engine|server|echo|endpoints|builder|bp)$|^(r|g|e|rg|v\d)$")
"""A parameter or variable that is passed on is followed only if it is called as routers are."""

ACTIONS: dict[Action, Callable[[Interpreter, Outcome, Pack, Rule], Value]] = {
    "app": _make_router,
    "router": _make_router,
    "group": _group,
    "prefix": _prefix,
    "app_prefix": app_prefix,
    "mount": _mount,
    "join": _join,
    "wrap": _wrap,
    "include": _include,
    "route": _route,
    "verbs": _verbs,
    "resource": _resource,
    "reply": _reply,
}
