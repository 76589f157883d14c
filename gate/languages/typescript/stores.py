"""Finds the literals that say what a store has, so that each is read as a type and a lost member can be missed.

In `const useCart = defineStore("cart", { actions: { add() {} } })`, the value of `actions` has the member `add`.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.objects import is_function, split_member
from gate.languages.typescript.syntax import bare, key_of, last_word, unbracketed
from gate.regex import lazy
from gate.syntax.nodes import all_of, children, nth

_MAKES_A_STORE = lazy(r"create|createWithEqualityFn|createSlice|(create|define)Store")
_PARTS = ("state", "getters", "actions", "initialState", "reducers")


def note_store(cx: TypeScriptContext, name: str, given: Node | None) -> None:
    """`given` is the value of the module's variable `name`."""
    if given is None or given.type != "call_expression" or not _MAKES_A_STORE.fullmatch(word := last_word(given)):
        return
    # In Pinia's options, `this` and a getter's parameter are the store.
    store = x.Call(x.Name(name, x.VALUE)) if word == "defineStore" else UNKNOWN
    if word == "defineStore" or given.child_by_field_name("type_arguments") is None:
        cx.store_literals.update({node.id: (this, function) for node, this, function in _literals(given, store)})


def _literals(call: Node, store: Expr) -> Iterator[tuple[Node, Expr, Expr]]:
    """Each with the `this` of its methods, and what its functions are expected to be."""
    for arg in children(call.child_by_field_name("arguments")):
        if arg.type == "call_expression":  # A middleware.
            yield from _literals(arg, UNKNOWN)
        for member in children(arg) if arg.type == "object" else ():
            key, value = split_member(member)
            if key_of(key) in _PARTS and value is not None:
                function = x.Func((store,), UNKNOWN) if key_of(key) == "getters" and store is not UNKNOWN else UNKNOWN
                yield from ((each, store, function) for each in _results(value))
        yield from ((each, UNKNOWN, UNKNOWN) for each in (_results(arg) if is_function(arg) else ()))


def _results(node: Node) -> list[Node]:
    """A literal itself, or those that a function without a stated result returns."""
    if is_function(node) and node.child_by_field_name("return_type") is None:
        body = node.child_by_field_name("body")
        returned = [nth(each, 0) for each in all_of(body, "return_statement")] or [body]
        found = [unbracketed(each) for each in returned if each is not None]
    else:
        found = [node] if node == bare(node) else []
    return [each for each in found if each.type == "object"]
