"""Runs a file's sketch once, from top to bottom, and keeps track of strings, lists, routers and responses.

After `url = BASE + "/boats"`, the local `url` is a Text that starts with a hole for `BASE`.

It knows no framework. Each call and each definition is shown to a `Frameworks`, which adds to `declared` and `sends`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, product
from typing import Any, Protocol

from gate.contracts.http import holes
from gate.contracts.http.meanings import NO_MEANING, Meaning, Meanings
from gate.contracts.http.pieces import Declared, Fields, Mount, Read, Send
from gate.contracts.http.values import Closure, Held, Many, Mention, Outcome, Parameter, Reply, Table, Text, Value, flat
from gate.facts import sketch as s
from gate.regex import lazy
from gate.resolve.literals import texts_of

_PLACEHOLDER = lazy(r"%[-+#\d.]*[sdvq]|\{(\w*)(?::[^{}]*)?\}")
_ADDS = ("append", "extend", "push", "insert")
_VISITS = ("then", "map", "forEach", "filter", "find", "some", "every", "flatMap", "subscribe")
"""Methods that hand a response, or each item of it, to a callback."""
_SAME_TEXT = ("toString", "to_string", "to_owned", "as_str")
_MAX_ITEMS = 2_000
_MAX_LENGTH = 2_000
"""A list or a string that doubles on every line stops growing here."""


class Frameworks(Protocol):
    def called(self, call: Outcome) -> Value:
        """The call's result."""

    def defined(self, closure: Closure, symbol: str, decorators: Sequence[Outcome]) -> None: ...

    def assigned(self, target: Mention, value: Value) -> None: ...


class Interpreter:
    def __init__(self, meanings: Meanings, frameworks: Callable[[Interpreter], Frameworks], is_test: bool) -> None:
        self.meanings, self.is_test = meanings, is_test
        self.declared = Declared()
        self.sends: list[Send] = []
        self.owner = meanings.path
        """The symbol whose code is running."""
        self.holder = ""
        """The class around it."""
        self.verb = ""
        """The HTTP method that the enclosing branch is for."""
        self.replies: Fields = {}
        """What the running function answers."""
        self._scopes: list[dict[str, Value]] = [{}]
        self._returns: list[Value] | None = None
        """None outside functions."""
        self._nodes: Counter[str] = Counter()
        self._variables: dict[str, Value] = {}
        self._waiting: list[tuple[Closure, str]] = []
        self._frameworks = frameworks(self)

    def run(self, sketch: s.Term) -> None:
        """The file's own statements come first, so that functions see the variables that they set."""
        self.value(sketch)
        for symbol, value in self._variables.items():
            self.owner = symbol
            self._publish(symbol, value)
        for closure, symbol in self._waiting:
            self.owner = symbol
            params = enumerate(closure.routine.params)
            result = self.call(closure, [Parameter(self.owner, at, getattr(each, "name", "")) for at, each in params])
            self._publish(f"{self.owner}()", result)
            if closure.replies and not self.is_test:
                self.declared.replies[self.owner] = closure.replies
            for send in result.sends if type(result) is Reply else ():
                send.returned = result.steps if type(result) is Reply else None

    def close(self) -> None:
        """The frameworks refer back to this, and that cycle would keep the file's facts while the collector rests."""
        del self._frameworks

    def _publish(self, node: str, value: Value) -> None:
        """Let other files know what a symbol holds or returns."""
        if type(value) is Text and any("/" in each or holes.has(each, holes.NAMED) for each in value.options):
            self.declared.constants += [(node, holes.forget(each, holes.PARAMETER)) for each in value.options]
        elif type(value) is Held and (value.is_client or not node.endswith("()")):
            self.declared.aliases.append((node, value.node))
        elif type(value) is Outcome and not node.endswith("()") and (made := self.node(value)):
            self.declared.aliases.append((node, made))
        elif isinstance(value, Held | Many | Outcome):
            self.declared.mounts += [Mount(node, each, "", self.owner) for each in map(self.node, flat(value)) if each]

    # What values are

    def meaning(self, value: Value) -> Meaning:
        return self.meanings.of(value.term) if type(value) is Mention else NO_MEANING

    def new_node(self) -> str:
        self._nodes[self.owner] += 1
        return f"{self.owner}#{self._nodes[self.owner]}"

    def node(self, value: Value) -> str:
        """The name of a value as a router or a client. `router.urls` and `group.Use(auth)` stand for their receiver."""
        if type(value) is Held:
            return value.node
        if type(value) is Parameter:
            return f"{value.owner}({value.position})"
        if type(value) is Mention:
            return self.meaning(value).symbol or self.node(value.base)
        if type(value) is not Outcome:
            return ""
        if not value.node and (function := self.meaning(value.callee).function):
            value.node = self.new_node()
            self.declared.mounts.append(Mount(value.node, f"{function}()", "", self.owner))
        return value.node or self.node(value.receiver)

    def texts(self, value: Value) -> tuple[str, ...]:
        """The strings that a value may be, with holes for what this file does not show."""
        if type(value) is Text:
            return value.options
        if type(value) is Many:
            # The variable of `for url in ["/boats", "/crew"]` holds the list.
            listed = [text for each in value.items if type(each) is Text for text in each.options]
            is_known = all(type(each) is Text for each in value.items) and 0 < len(listed) <= holes.MAX_OPTIONS
            return tuple(listed) if is_known else (holes.UNKNOWN,)
        if type(value) is Parameter:
            return (holes.parameter(f"{value.position}:{value.name}:{value.key}"),)
        if type(value) is Mention:
            meaning = self.meaning(value)
            if known := texts_of(meaning.value):
                return tuple(map(holes.literal, sorted(known)[: holes.MAX_OPTIONS]))
            if type(base := value.base) is Parameter and not base.key:
                return self.texts(Parameter(base.owner, base.position, base.name, value.term.name))
            return (holes.symbol(meaning.symbol) if meaning.symbol else holes.UNKNOWN,)
        function = self.meaning(value.callee).function if type(value) is Outcome else ""
        return (holes.symbol(f"{function}()") if function else holes.UNKNOWN,)

    # Running

    def value(self, term: s.Term) -> Value:
        value: Value = _RUN[type(term)](self, term)
        return value

    def call(self, closure: Closure, args: Sequence[Value] = ()) -> Value:
        """Run a function's body, unless that has been done."""
        if not closure.has_run:
            closure.has_run = True
            saved = self._scopes, self._returns, self.replies
            returns: list[Value] = []
            self._scopes, self._returns, self.replies = [*closure.scopes, {}], returns, closure.replies
            for at, param in enumerate(closure.routine.params):
                self._bind(param, args[at] if at < len(args) else None)
            self.value(closure.routine.body)
            self._scopes, self._returns, self.replies = saved
            closure.result = self._any_of(returns)
        return closure.result

    def _routine(self, term: s.Routine) -> Value:
        closure = Closure(term, self._scopes)
        is_outermost = self._returns is None
        symbol = self.meanings.symbol_named(term.name, term.line) if is_outermost else ""
        if not symbol and not term.name:
            return closure
        saved = self.owner, self.holder, self._scopes
        self.owner = symbol or self.owner
        self._frameworks.defined(closure, symbol, [self._call_of(each) for each in term.decorators])
        if term.is_class:
            self.holder, self._scopes = symbol, [*self._scopes, {}]
            self.value(term.body)
        elif symbol:
            self._waiting.append((closure, symbol))
        else:
            self._scopes[-1][term.name] = closure
            self.call(closure)
        self.owner, self.holder, self._scopes = saved
        return None if symbol else closure

    def _call_of(self, term: s.Term) -> Outcome:
        """A decorator without parentheses is a call without arguments."""
        if type(term) is not s.Invoke:
            return Outcome(self.value(term), [], {})
        callee = self._mention(term.callee) if type(term.callee) is s.Member else self.value(term.callee)
        if type(term.callee) is s.Word and type(callee) is not Mention:
            callee = Mention(term.callee, callee if type(callee) is Held else None)
        args, plain = [self.value(each) for each in term.args], len(term.args) - len(term.keywords)
        return Outcome(callee, args[:plain], dict(zip(term.keywords, args[plain:], strict=True)))

    def _mention(self, term: s.Member) -> Mention:
        return Mention(term, self.value(term.base))

    def _invoke(self, term: s.Invoke) -> Value:
        call = self._call_of(term)
        receiver = call.receiver
        if type(receiver) is Reply:
            result = self._on_reply(receiver, call)
        elif type(receiver) is Many and call.name in _ADDS:
            receiver.items += [each for arg in call.args[-1:] for each in flat(arg)][:_MAX_ITEMS]
            result = None
        elif type(receiver) is Text and call.name in _SAME_TEXT:
            result = receiver
        else:
            result = self._frameworks.called(call)
        for arg in (*call.args, *call.keywords.values()):
            self._run_callbacks(arg)
        return result

    def _run_callbacks(self, value: Value) -> None:
        if type(value) is Closure:
            self.call(value)

    def _on_reply(self, reply: Reply, call: Outcome) -> Value:
        first = call.at((0,))
        if type(first) is Closure and call.name in _VISITS:
            result = self.call(first, [reply])
            return result if call.name == "then" else reply if call.name in ("filter", "find") else None
        if call.name == "get" and type(first) is Text and reply.steps:
            return self._read(reply, first.options[0], call.line)
        # `post(url).send(form).expect(200)` is still the response.
        return reply if call.args or call.name == "catch" else Reply(reply.sends, (*reply.steps, f"{call.name}()"))

    def _read(self, reply: Reply, name: str, line: int) -> Reply:
        read = Read((*reply.steps, name), line)
        for send in reply.sends:
            send.reads.append(read)
        return Reply(reply.sends, read.steps)

    def _word(self, term: s.Word) -> Value:
        for scope in reversed(self._scopes):
            if term.name in scope:
                return scope[term.name] or Mention(term)
        return Mention(term)

    def _member(self, term: s.Member) -> Value:
        return self._member_of(self.value(term.base), term)

    def _member_of(self, base: Value, term: s.Member) -> Value:
        if type(base) is Reply:
            return self._read(base, term.name, term.line)
        if type(base) is Table and base.entries.get(term.name) is not None:
            return base.entries[term.name]
        if type(base) is Text and term.name == "href":
            return base
        if type(base) is Many and base.items and not term.is_key:
            # `module.router` in `for module in (boats, crew)`.
            members = [self.meanings.of_module(each.term, term.name) for each in base.items if type(each) is Mention]
            if len(members) == len(base.items) and all(members):
                return Many([Mention(each) for each in members if each])
        return None if term.is_key else Mention(term, base)

    def _assign(self, term: s.Assign) -> Value:
        target, saved = term.target, self.owner
        is_outermost = self._returns is None and isinstance(target, s.Word | s.Member)
        symbol = self.meanings.symbol_named(getattr(target, "name", ""), getattr(target, "line", 0)) * is_outermost
        self.owner = symbol or saved
        value = self.value(term.value)
        if symbol and type(value) is Closure:
            self._waiting.append((value, symbol))
        elif symbol:
            self._variables[symbol] = value
            if type(target) is s.Word:
                self._frameworks.assigned(Mention(target), value)
            self._bind(target, value if isinstance(value, Text | Many | Table | Held) else None)
        else:
            self._run_callbacks(value)
            self._bind(target, value)
        self.owner = saved
        return value

    def _bind(self, target: s.Term, value: Value) -> None:
        if type(target) is s.Word:
            self._scopes[-1][target.name] = value
            if len(self._scopes) == 1 and (symbol := self.meanings.of(target).symbol) in self._variables:
                self._variables[symbol] = value
        elif type(target) is s.Member:
            mention = self._mention(target)
            self._frameworks.assigned(mention, value)
            if isinstance(value, Text | Held) and (symbol := self.meaning(mention).symbol):
                self._publish(symbol, value)
        elif type(target) is s.Items:
            given = value.items if type(value) is Many else [value if type(value) is not Text else None]
            for at, each in enumerate(target.items):
                self._bind(each, given[at] if at < len(given) else None)
        elif type(target) is s.Entries:
            for key, each in zip(target.keys, target.values, strict=True):
                if type(value) is Parameter:
                    self._bind(each, Parameter(value.owner, value.position, "", key))
                else:
                    part = s.Member(s.NOTHING, key, _line_of(each), -1, is_key=True)
                    self._bind(each, self._member_of(value, part) if key else None)

    def _join(self, term: s.Join) -> Value:
        parts = [self.value(each) for each in term.parts]
        if any(type(each) is Many for each in parts) and not any(type(each) is Text for each in parts):
            return Many([each for part in parts for each in flat(part)][:_MAX_ITEMS])
        return _joined([self.texts(each) for each in parts])

    def _format(self, term: s.Format) -> Value:
        template, args = self.texts(self.value(term.template))[0], [self.value(each) for each in term.args]
        parts: list[tuple[str, ...]] = []
        done = 0
        for found in _PLACEHOLDER.finditer(template):
            local = next((scope[found[1]] for scope in reversed(self._scopes) if found[1] in scope), None)
            parts += [(template[done : found.start()],), self.texts(local or (args.pop(0) if args else None))]
            done = found.end()
        return _joined([*parts, (template[done:],)])

    def _any_of(self, values: Sequence[Value]) -> Value:
        """All the strings, if one is a string. Else the last value that says most."""
        known = [each for each in values if each is not None]
        if any(type(each) is Text for each in known):
            options = dict.fromkeys(text for each in known for text in self.texts(each))
            return Text(tuple(options)[: holes.MAX_OPTIONS])
        followed = [each for each in known if isinstance(each, Held | Reply | Many)]
        return (followed or known)[-1] if known else None

    def _branch(self, term: s.Branch) -> None:
        scope, verb = self._scopes[-1], self.verb
        before = {name: value for name, value in scope.items() if isinstance(value, Text | Parameter)}
        self.verb = term.verb or verb
        self.value(term.body)
        self.verb = verb
        for name, old in before.items():
            if scope[name] is not old:
                # After `if (!options) options = {...}`, the caller's options still count.
                scope[name] = self._any_of([scope[name], old])

    def _block(self, term: s.Block) -> None:
        for step in term.steps:
            self._run_callbacks(self.value(step))

    def _entries(self, term: s.Entries) -> Value:
        values = [self.value(each) for each in term.values]
        table = Table({}, [])
        for key, value in zip(term.keys, values, strict=True):
            self._run_callbacks(value)
            if key:
                table.entries[key] = value
            elif type(value) is Table:
                table.entries |= value.entries
                table.spreads += value.spreads[:_MAX_ITEMS]
            else:
                table.spreads.append(value)
        return table

    def _return(self, term: s.Return) -> None:
        value = self.value(term.value)
        self._run_callbacks(value)
        if self._returns is not None:
            self._returns.append(value)


def _line_of(pattern: s.Term) -> int:
    while type(pattern) is s.Entries and pattern.values:
        pattern = pattern.values[0]
    return pattern.line if type(pattern) is s.Word else 0


def _joined(parts: Sequence[Sequence[str]]) -> Text | None:
    options = tuple(map("".join, islice(product(*parts), holes.MAX_OPTIONS)))
    return Text(options) if max(map(len, options)) < _MAX_LENGTH else None


_RUN: dict[type, Callable[[Interpreter, Any], Value]] = {
    s.Str: lambda run, term: Text((holes.literal(term.text),), term.is_string),
    s.Items: lambda run, term: Many([run.value(each) for each in term.items]),
    s.Choice: lambda run, term: run._any_of([run.value(each) for each in term.options]),
    s.Join: Interpreter._join,
    s.Format: Interpreter._format,
    s.Word: Interpreter._word,
    s.Member: Interpreter._member,
    s.Invoke: Interpreter._invoke,
    s.Entries: Interpreter._entries,
    s.Block: Interpreter._block,
    s.Branch: Interpreter._branch,
    s.Assign: Interpreter._assign,
    s.Return: Interpreter._return,
    s.Routine: Interpreter._routine,
}
