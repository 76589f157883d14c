"""What the calls of a client do: send requests, set base URLs, and build URLs from the names of routes.

`axios.create({ baseURL: "/api" })` gives a client, and its `get("/boats")` is a Send whose result is a Reply.

Each action gives the call's result, or None if the call is not what the rule means.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from gate.contracts.http import holes
from gate.contracts.http.interpreter import Interpreter
from gate.contracts.http.packs import VERBS, Action, Pack, Rule, verb_in
from gate.contracts.http.pieces import Send
from gate.contracts.http.values import Closure, Held, Mention, Outcome, Parameter, Reply, Table, Text, Value
from gate.facts.sketch import Word
from gate.regex import lazy

_URL_NAME = lazy(r"(?i)url|uri|path|endpoint|route")
_URL_KEYS = ("url", "path")
_LOOKS_UP = lazy(r"^(match|find|lookup|resolve|add|push|route|register|mock|stub|intercept|expect|to[A-Z])")
"""`router.match({ method, path })` describes a request, and sends none."""


def _client(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    client = Held(run.new_node(), pack, is_client=True)
    if call.place(rule.path) is not None:
        set_base(run, client.node, call.at(rule.path))
    elif parent := run.node(call.receiver):
        run.declared.aliases.append((client.node, parent))
    return client


def set_base(run: Interpreter, client: str, base: Value) -> None:
    run.declared.bases += [(client, holes.forget(each, holes.PARAMETER)) for each in run.texts(base)]


def _request(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    url = call.at(rule.path)
    if call.place(rule.path) is None or isinstance(url, Table | Closure | Held | Reply):
        return None
    is_client = type(call.receiver) is Held or type(getattr(call.receiver, "term", None)) is Word or not call.receiver
    if not is_client and type(url) is Text and not any("/" in each or holes.has(each) for each in url.options):
        return None  # `response.headers.get("etag")`
    verb, client = _verb(run, call, rule), run.node(call.receiver) or pack.id
    return _sent(run, [Send(run.owner, call.line, each, verb, client, body=rule.reads) for each in run.texts(url)])


def _verb(run: Interpreter, call: Outcome, rule: Rule) -> str:
    """Empty if it is not known. A hole for a parameter is followed by the method that holds without an argument."""
    default = verb_in(call.name) or "".join(rule.default_verbs)
    if call.place(rule.verbs) is not None:
        return _verb_of(run, call.at(rule.verbs))
    for position, _, key in (place.partition(".") for place in rule.verbs if isinstance(place, str) and "." in place):
        options = call.at((int(position),))
        for each in options.spreads if type(options) is Table else call.args[int(position) :][:1]:
            if type(each) is Parameter:
                return run.texts(Parameter(each.owner, each.position, each.name, key))[0] + default
            if type(each) is not Text:
                return ""
    return default


def _verb_of(run: Interpreter, value: Value) -> str:
    texts = run.texts(value)
    if len(texts) == 1 and (texts[0].upper() in VERBS or holes.has(texts[0], holes.PARAMETER)):
        return texts[0] if holes.has(texts[0]) else texts[0].upper()
    return verb_in(value.term.name) if type(value) is Mention else ""


def _sent(run: Interpreter, sends: list[Send]) -> Reply:
    for send in sends:
        send.in_test = run.is_test
    run.sends += sends
    return Reply(sends)


def _link(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`redirect` takes a URL as well as a name. Flask's `.index` is a route of the current blueprint."""
    given = run.texts(call.at(rule.name))
    urls = [holes.named(each) for each in given if each and not holes.has(each) and "/" not in each and each.strip(".")]
    urls += [each for each in given if rule.path and each.startswith("/")]
    _sent(run, [Send(run.owner, call.line, each, is_link=True) for each in urls])
    return Text(tuple(urls)) if urls else None


def _url(run: Interpreter, call: Outcome, pack: Pack, rule: Rule) -> Value:
    """`new URL("/boats", base)` keeps only the base's host."""
    given = run.texts(call.at(rule.path))
    if call.place(rule.base) is None:
        return Text(given)
    hosts = (re.match(r"https?://[^/]*", each) for each in run.texts(call.at(rule.base)))
    base = next((each[0] for each in hosts if each), holes.UNKNOWN)
    return Text(tuple([base + each if each.startswith("/") else each for each in given]))


def described(run: Interpreter, call: Outcome) -> Value:
    """A generated client describes a request to its own plumbing: `send({ method: "GET", url: "/boats/{key}" })`."""
    for table in call.args:
        if type(table) is Table and "handler" not in table.entries:
            urls = [text for key in _URL_KEYS for text in run.texts(table.entries.get(key)) if text.startswith("/")]
            verb = _verb_of(run, table.entries.get("method")) or (call.name.upper() if "url" in table.entries else "")
            if urls and verb in VERBS and not _LOOKS_UP.search(call.name):
                client = run.node(call.receiver)
                return _sent(run, [Send(run.owner, call.line, each, verb, client, body=("data",)) for each in urls])
    return None


def passed_on(run: Interpreter, call: Outcome) -> Value:
    """A URL is handed to a function of the repository. Whether that sends it is known once all files are read."""
    given = [*[(str(at), each) for at, each in enumerate(call.args)], *call.keywords.items()]
    given += [
        (f"{at}.{key}", each) for at, table in given if type(table) is Table for key, each in table.entries.items()
    ]
    urls = [(place, url) for place, each in given for url in _urls(run, each, call.name)]
    function = run.meaning(call.callee).function if urls else ""
    if not function:
        return None
    arguments = {place: "" if type(each) is Table else _brief(run, each) for place, each in given}
    sends = [Send(run.owner, call.line, through=function, arguments=arguments | {at: url}) for at, url in urls]
    return _sent(run, sends[: holes.MAX_OPTIONS])


def _urls(run: Interpreter, value: Value, callee: str) -> Iterator[str]:
    if type(value) is Text:
        is_relative = bool(verb_in(callee)) and callee.upper() in VERBS
        yield from (each for each in value.options if is_relative or "/" in each or holes.has(each, holes.NAMED))
    elif isinstance(value, Parameter | Mention):
        name = (
            value.key or value.name if type(value) is Parameter else value.term.name if type(value) is Mention else ""
        )
        if _URL_NAME.search(name) or name.isupper():
            yield from (each for each in run.texts(value) if each != holes.UNKNOWN)


def _brief(run: Interpreter, value: Value) -> str:
    """Beside a URL only a method matters, or a part of the URL."""
    texts = run.texts(value) if isinstance(value, Text | Parameter) else (_verb_of(run, value) or holes.UNKNOWN,)
    return texts[0] if len(texts) == 1 else holes.UNKNOWN


ACTIONS: dict[Action, Callable[[Interpreter, Outcome, Pack, Rule], Value]] = {
    "client": _client,
    "request": _request,
    "link": _link,
    "url": _url,
}
