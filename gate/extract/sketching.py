"""Makes a file's sketch from its syntax tree. A language gives a table from its types of node to the readers here.

SKETCH = {"call": call("function", "arguments"), "identifier": word, "list": items}

A node without a reader is a Block of its children. A definition that holds no cue of any framework is left out.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from tree_sitter import Node

from gate.extract.http_packs import cues
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.regex import lazy
from gate.syntax.nodes import children, nth, operator_chain, text

Reader: TypeAlias = Callable[["Sketcher", Node], Term]
Readers: TypeAlias = Mapping[str, Reader]

_MAX_TEXT = 300
"""A longer string is no URL."""
_SHORT_LAMBDA = 200
"""Bytes. `boats.map(boat => boat.berth)` has no cue, and may read a response."""
_MAX_DEPTH = 150
"""Code that is nested deeper is left out, so that storing and running a sketch never run out of stack."""
_TESTED_VERB = lazy(r"""(?i:method)\b[^"']{0,8}==+\s*["']([A-Z]+)["']|^["']([A-Z]+)["']$""")
"""`req.method === "GET"`, or the label of `case "GET":`."""


def sketch_of(family: str, readers: Readers, source: bytes, root: Node) -> bytes:
    """Empty for a file without cues."""
    places = [found.start() for found in cues(family).finditer(source)] if readers else []
    return s.encode(Sketcher(readers, places).block(children(root))) if places else b""


class Sketcher:
    def __init__(self, readers: Readers, cue_places: Sequence[int]) -> None:
        self._readers, self._cue_places = readers, cue_places
        self._depth = 0

    def term(self, node: Node | None) -> Term:
        if node is None or self._depth > _MAX_DEPTH:
            return NOTHING
        reader = self._readers.get(node.type)
        self._depth += 1
        term = self.block(children(node)) if reader is None else reader(self, node)
        self._depth -= 1
        return term

    def field(self, node: Node, name: str) -> Term:
        return self.term(node.child_by_field_name(name))

    def terms(self, nodes: Iterable[Node]) -> tuple[Term, ...]:
        return tuple([self.term(node) for node in nodes])

    def block(self, nodes: Iterable[Node]) -> Term:
        steps: list[Term] = []
        for term in self.terms(nodes):
            if type(term) is s.Block:
                steps += term.steps
            elif type(term) is not s.Word and type(term) is not s.Str:
                steps.append(term)
        return s.Block(tuple(steps)) if steps else NOTHING

    def has_cue(self, node: Node) -> bool:
        at = bisect_left(self._cue_places, node.start_byte)
        return at < len(self._cue_places) and self._cue_places[at] < node.end_byte

    def invoke(self, callee: Term, arguments: Iterable[Node]) -> Term:
        """An argument that its reader makes an assignment to a name is a keyword argument."""
        plain: list[Term] = []
        named: dict[str, Term] = {}
        for term in self.terms(arguments):
            if type(term) is s.Assign and type(term.target) is s.Word:
                named[term.target.name] = term.value
            else:
                plain.append(term)
        return s.Invoke(callee, (*plain, *named.values()), tuple(named))

    def routine(
        self,
        node: Node,
        params: Iterable[Term],
        decorators: Sequence[Node] = (),
        *,
        is_class: bool = False,
        returns_last: bool = False,
    ) -> Term:
        """A definition with the fields `name` and `body`. With `returns_last`, its last expression is its result."""
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        # In `fetch(url).then(reply => ...)` the cue is in the call around the lambda.
        around = node if name is not None else _call_around(node)
        is_short = name is None and node.end_byte - node.start_byte < _SHORT_LAMBDA
        if not (is_short or self.has_cue(around) or any(map(self.has_cue, decorators))):
            return NOTHING if name is not None else s.Routine("", node.start_point[0] + 1, (), NOTHING)
        if not returns_last:
            steps = self.term(body)
        elif body is not None and "block" in body.type:
            steps = s.Block((self.block(children(body)[:-1]), s.Return(self.term(nth(body, -1)))))
        else:
            steps = s.Return(self.term(body))
        line = (name or node).start_point[0] + 1
        return s.Routine(text(name), line, tuple(params), steps, self.terms(decorators), is_class)


def _call_around(node: Node) -> Node:
    parent = node.parent
    return (parent.parent or node) if parent is not None and "argument" in parent.type else node


# Readers


def ignored(sk: Sketcher, node: Node) -> Term:
    return NOTHING


def word(sk: Sketcher, node: Node | None) -> Term:
    return NOTHING if node is None else s.Word(text(node), node.start_point[0] + 1, node.start_point[1])


def constant(sk: Sketcher, node: Node) -> Term:
    """A number or a truth value."""
    return s.Str(text(node).lower()[:_MAX_TEXT], is_string=False)


def string(sk: Sketcher, node: Node) -> Term:
    """A literal or a template. Grammars agree on the words in the types of its parts."""
    if node.end_byte - node.start_byte > _MAX_TEXT:
        return NOTHING
    parts: list[Term] = []
    for part in node.named_children:
        if part.type.endswith(("content", "fragment", "escape_sequence")):
            parts.append(s.Str(text(part)))
        elif part.type.endswith(("interpolation", "substitution")):
            parts.append(sk.term(next((each for each in children(part) if "brace" not in each.type), None)))
    if all(type(part) is s.Str for part in parts):
        return s.Str("".join([part.text for part in parts if type(part) is s.Str]))
    return s.Join((s.Str(""), *parts))


def first(sk: Sketcher, node: Node) -> Term:
    """What only wraps a value: parentheses, `await`, a cast."""
    return sk.term(nth(node, 0))


def last(sk: Sketcher, node: Node) -> Term:
    return sk.term(nth(node, -1))


def items(sk: Sketcher, node: Node) -> Term:
    return s.Items(sk.terms(children(node)))


def returned(sk: Sketcher, node: Node) -> Term:
    return s.Return(sk.term(nth(node, 0)))


def binary(sk: Sketcher, node: Node) -> Term:
    start, operations = operator_chain(node)
    left = sk.term(start)
    for operation in operations:
        operator, right = text(operation.child_by_field_name("operator")), sk.field(operation, "right")
        if operator == "+":
            left = s.Join((*(left.parts if type(left) is s.Join else (left,)), right))
        elif operator in ("??", "||", "or"):
            left = s.Choice((*(left.options if type(left) is s.Choice else (left,)), right))
        elif operator == "%" and type(left) is s.Str:
            left = s.Format(left, right.items if type(right) is s.Items else (right,))
        else:
            left = s.Block((*(left.steps if type(left) is s.Block else (left,)), right))
    return left


def ternary(sk: Sketcher, node: Node) -> Term:
    return s.Choice((sk.field(node, "consequence"), sk.field(node, "alternative")))


def conditional(sk: Sketcher, node: Node) -> Term:
    """An `if` with its alternatives."""
    test = node.child_by_field_name("condition")
    steps = []
    for part in children(node):
        term = sk.term(part)
        if part == node.child_by_field_name("consequence"):
            term = s.Branch(term, _verb_in(test))
        elif part in node.children_by_field_name("alternative"):
            term = s.Branch(term)
        steps.append(term)
    return s.Block(tuple(steps))


def case(sk: Sketcher, node: Node) -> Term:
    return s.Branch(sk.block(children(node)), _verb_in(nth(node, 0)))


def _verb_in(test: Node | None) -> str:
    found = _TESTED_VERB.findall(text(test))
    return "".join(found[0]) if len(found) == 1 else ""


def member_of(base: Term, name: Node | None) -> Term:
    return NOTHING if name is None else s.Member(base, text(name), name.start_point[0] + 1, name.start_point[1])


def member(base: str, name: str) -> Reader:
    return lambda sk, node: member_of(sk.field(node, base), node.child_by_field_name(name))


def subscript(base: str, index: str) -> Reader:
    """`boat["berth"]` is a member. An item of a list stands for the list, since a response's lists are seen through."""

    def read(sk: Sketcher, node: Node) -> Term:
        holder, key = sk.field(node, base), sk.field(node, index)
        if type(key) is not s.Str:
            return s.Block((holder, key))
        row, column = node.end_point
        return s.Member(holder, key.text, row + 1, column, is_key=True) if key.is_string else holder

    return read


def call(callee: str, arguments: str) -> Reader:
    return lambda sk, node: sk.invoke(sk.field(node, callee), children(node.child_by_field_name(arguments)))


def assignment(target: str, value: str) -> Reader:
    """Also `url += "/x"`, and a keyword argument."""

    def read(sk: Sketcher, node: Node) -> Term:
        left, right = sk.field(node, target), sk.field(node, value)
        is_added = text(node.child_by_field_name("operator")) == "+="
        return s.Assign(left, s.Join((left, right)) if is_added else right)

    return read


def entries(pairs: Iterable[tuple[Term, Term]]) -> Term:
    """From the terms of keys and values. A key that is neither a name nor a string counts as a spread."""
    listed = [(k.name if type(k) is s.Word else k.text if type(k) is s.Str else "", value) for k, value in pairs]
    return s.Entries(tuple([key for key, _ in listed]), tuple([value for _, value in listed]))


def formatted(term: Term, functions: Iterable[str]) -> Term:
    """A call of one of `functions`, such as `Sprintf("/boats/%d", key)` or `"/boats/{}".format(key)`, as a Format."""
    if type(term) is not s.Invoke or type(term.callee) is not s.Member or term.callee.name not in functions:
        return term
    if isinstance(term.callee.base, s.Str | s.Join):
        return s.Format(term.callee.base, term.args)
    return s.Format(term.args[0], term.args[1:]) if term.args else term
