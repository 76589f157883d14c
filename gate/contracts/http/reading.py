"""Reads what one file says about HTTP: runs its sketch, and finds the rule for each call and decorator.

pieces = read_pieces(resolver, "boats.py", facts)
pieces.declared.endpoints      # [Endpoint("boats.py#1", "/{key}", ("GET",), "boats.py::show", ...)]

Like resolving, it reads other files only through the view.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gate.contracts.http import clients, holes, servers
from gate.contracts.http.decorators import Decorated, Decorator
from gate.contracts.http.folders import folder_routes
from gate.contracts.http.interpreter import Interpreter
from gate.contracts.http.meanings import Meaning, Meanings
from gate.contracts.http.packs import VERBS, Pack, Rule, Rules, packs_of
from gate.contracts.http.pieces import Declared, Pieces, Send
from gate.contracts.http.values import Closure, Held, Mention, Outcome, Parameter, Text, Value
from gate.facts import sketch
from gate.facts.file import ABSTRACT, Facts
from gate.languages import is_test_path
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.view import TooDeep

_ACTIONS = servers.ACTIONS | clients.ACTIONS
_ENDS_IN_PARAMETER = lazy(r"(?:^|[^?])\x01#[^\x02]*\x02/?(?:\?.*|\x01\x02)?$")


def read_pieces(resolver: Resolver, path: str, facts: Facts) -> Pieces:
    declared, sends = Declared(), list[Send]()
    if facts.sketch:
        run = Interpreter(Meanings(resolver, path, facts), _Frameworks, is_test_path(path))
        declared, sends = run.declared, run.sends
        try:
            run.run(sketch.decode(facts.sketch))
        except (TooDeep, RecursionError):
            declared.is_incomplete = True
        run.close()
    if is_test_path(path):
        for mount in declared.mounts:
            mount.in_test = True
    else:
        declared.endpoints += folder_routes(resolver, packs_of(resolver.semantics.family), path, facts)
    declared.wrappers = [replace(each, line=0, reads=[]) for each in sends if _is_wrapper(each)]
    return Pieces(declared, sends)


def _is_wrapper(send: Send) -> bool:
    urls = send.arguments.values() if send.through else [send.url]
    return any(_ENDS_IN_PARAMETER.search(each.partition("?")[0]) for each in urls)


class _Frameworks:
    def __init__(self, run: Interpreter) -> None:
        self._run, self._packs = run, packs_of(run.meanings.resolver.semantics.family)
        self._decorated = Decorated(run)

    def called(self, call: Outcome) -> Value:
        run = self._run
        for pack, rule in self._rules_for(call, self._packs.calls):
            if rule.does in _ACTIONS and (result := _ACTIONS[rule.does](run, call, pack, rule)) is not None:
                return result
        servers.pass_routers(run, call)
        result = clients.described(run, call) or clients.passed_on(run, call)
        if result is None and type(call.receiver) is Held and not run.meaning(call.callee).function:
            return call.receiver  # `group.RequireAuthorization()` is still the group.
        return result or call

    def defined(self, closure: Closure, symbol: str, decorators: Sequence[Outcome]) -> None:
        found = [(call, next(self._rules_for(call, self._packs.decorators), None)) for call in decorators]
        if known := [Decorator(call, *rule) for call, rule in found if rule is not None]:
            self._decorated.add(closure, symbol, known)

    def assigned(self, target: Mention, value: Value) -> None:
        """`axios.defaults.baseURL = "/api"`, or a setting such as `LOGIN_URL = "login"`."""
        for pack, rule in self._packs.calls.get(target.term.name, ()):
            if rule.does == "base":
                clients.set_base(self._run, self._run.node(target.base) or pack.id, value)
            elif rule.does == "target" and type(target.term) is sketch.Word:
                clients.ACTIONS["link"](self._run, Outcome(target, [value], {}), pack, rule)

    def _rules_for(self, call: Outcome, rules: Rules) -> Iterator[tuple[Pack, Rule]]:
        """Those of the pack that the callee comes from. If that is not known, the loose rules that the call fits."""
        run, callee = self._run, call.callee
        if type(callee) is not Mention:
            return
        is_word = type(callee.term) is sketch.Word
        if type(held := call.receiver) is Held:
            named = rules.get("()" if is_word and sketch.RECEIVER not in call.keywords else call.name, ())
            yield from (each for each in named if each[0] is held.pack or _shares_package(each[0], held.pack))
            return
        if not is_word and call.name not in rules:
            return
        meaning = run.meaning(callee)
        # A method of an interface, such as `type router interface { GET(...) }`, may be the framework's.
        if meaning.function and not all(decl.flags & ABSTRACT for decl in meaning.decls):
            return
        if not self._packs.ignored.isdisjoint(part for each in meaning.outside for part in each.split(".")):
            return
        # An import may give a function another name.
        names = dict.fromkeys([call.name, *[each.rpartition(".")[2] for each in meaning.outside]])
        named = [each for name in names for each in rules.get(name, ())]
        owned = [(pack, rule) for pack, rule in named if self._is_from(pack, meaning, is_word)]
        # A name such as `new` or `get` says too little, even in a package.
        owned = [(pack, rule) for pack, rule in owned if rule.loose or not rule.receivers or _is_usual(call, rule)]
        yield from owned or (each for each in named if each[1].loose and self._fits(call, each[1], meaning))

    def _is_from(self, pack: Pack, meaning: Meaning, is_word: bool) -> bool:
        if any(map(pack.owns, meaning.outside)):
            return True
        is_unplaced = not meaning.decls and not (is_word and any("." in each for each in meaning.outside))
        return is_unplaced and (pack.implicit or (is_word and any(map(pack.owns, self._run.meanings.wildcards))))

    def _fits(self, call: Outcome, rule: Rule, meaning: Meaning) -> bool:
        """Whether a call on a value of unknown origin looks like what a rule describes."""
        run, receiver = self._run, call.receiver
        is_usual = _is_usual(call, rule)
        if rule.does in ("link", "reply", "app_prefix"):
            return is_usual or not rule.receivers
        given = call.at(rule.path)
        is_url = any(holes.looks_like_url(each) for each in run.texts(given)) if given is not None else False
        if rule.does == "request":
            has_callback = type(call.at((-1,))) is Closure
            if is_usual:
                return is_url or type(given) is not Text or (not meaning.is_standard and "/" in given.options[0])
            # `Page.objects.get(url="https://example.org")` is no request, though it stands in a test.
            is_own = is_url and call.place(rule.path) == 0 and not run.texts(given)[0].startswith("http")
            return not has_callback and is_own and run.is_test and not meaning.is_standard
        is_foreign = any("." in each.rpartition(".")[0] for each in meaning.outside) or meaning.is_standard
        if is_foreign or receiver is None:
            return False
        if rule.does == "route" and rule.handler:
            handler = servers.handler_of(run, call.at(rule.handler), next(iter(self._packs.by_id.values())))
            if self._may_be_payload(call, call.at(rule.handler), handler):
                return False
            is_path = run.texts(given)[0].startswith(("/", *VERBS)) and (is_usual or not rule.receivers)
            return is_path and (type(handler) is Closure or (type(handler) is Meaning and bool(handler.function)))
        return is_url or is_usual

    def _may_be_payload(self, call: Outcome, given: Value, handler: Meaning | Closure | None) -> bool:
        """In `api.post("/boats", load())` the receiver is named like a client too, and `load` may make the body."""
        is_made = type(given) is Outcome and handler == self._run.meaning(given.callee)
        sending = (rule for _, rule in self._packs.calls.get(call.name, ()) if rule.does == "request")
        return is_made and any(_is_usual(call, rule) for rule in sending)


def _is_usual(call: Outcome, rule: Rule) -> bool:
    """Whether the last name before the dot is one of the rule's `receivers`."""
    receiver = call.receiver.callee if type(call.receiver) is Outcome else call.receiver
    spelled = receiver.name if type(receiver) is Parameter else receiver.term.name if type(receiver) is Mention else ""
    return bool(rule.receivers and re.fullmatch(rule.receivers, spelled, re.IGNORECASE))


def _shares_package(pack: Pack, other: Pack) -> bool:
    """A pack that extends a framework lists that framework's package too."""
    return any(map(other.owns, pack.packages))
