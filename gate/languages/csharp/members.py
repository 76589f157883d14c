"""What every member of a C# type has: flags, a symbol and a key among its overloads.

`protected virtual void Put(ref Shop.Item item)` is `PROTECTED | VIRTUAL`, with the key `Item&`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import (
    ABSTRACT,
    CONDITIONAL,
    FINAL,
    INTERNAL,
    NO_FLAGS,
    OVERRIDE,
    PRIVATE,
    PROTECTED,
    READ_ONLY,
    RECEIVER,
    SIGNATURE_UNKNOWN,
    STATIC,
    Decl,
    Flags,
    Kind,
    Param,
    extension_table,
)
from gate.languages.csharp.calls import ATTRIBUTE
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.flags import EXPLICIT, VIRTUAL
from gate.languages.csharp.syntax import Parameter, modifiers
from gate.languages.nominal.declarations import show_as
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, squeezed, text

BY_NAME = "<outside>"
"""Stands for a type name in the extension table that lists every extension method."""

_QUALIFIER = lazy(r"\w+(\.|::)")


def attribute_names(node: Node) -> list[tuple[str, Node]]:
    """The attributes on a declaration, by their short names."""
    found = [each for listed in all_of(node, "attribute_list") for each in all_of(listed, "attribute")]
    names = [text(each.child_by_field_name("name")).partition("<")[0].rpartition(".")[2] for each in found]
    return [(name.removesuffix(ATTRIBUTE), each) for name, each in zip(names, found, strict=True)]


def flags_of(cx: CSharpContext, node: Node, default: Flags = PRIVATE) -> Flags:
    """The flags that a declaration's modifiers give it. `default` is its visibility if they state none."""
    words = modifiers(node)
    flags = STATIC * bool(words & {"static", "const"}) | ABSTRACT * ("abstract" in words)
    flags |= PROTECTED * ("protected" in words) | INTERNAL * ("internal" in words)
    flags |= VIRTUAL * bool(words & {"virtual", "abstract", "override"})
    flags |= OVERRIDE * ("override" in words) | FINAL * ({"sealed", "override"} <= words)
    flags |= READ_ONLY * (node.type == "field_declaration" and bool(words & {"readonly", "const"}))
    flags |= condition_flag(cx, node)
    if child(node, "explicit_interface_specifier") is not None:
        flags |= EXPLICIT
    elif "private" in words and "protected" not in words:
        flags |= PRIVATE
    elif not words & {"public", "protected", "internal", "partial"} and not cx.is_prelude:
        flags |= default if cx.enclosing is None or cx.enclosing.kind != "interface" else NO_FLAGS
    return flags


def condition_flag(cx: CSharpContext, node: Node) -> Flags:
    return CONDITIONAL * bool(cx.prepared.branches and _conditions_around(cx, node))


def _conditions_around(cx: CSharpContext, node: Node) -> list[str]:
    """The conditions under which a declaration is compiled."""
    return [
        each.condition for each in cx.prepared.branches if each.start <= node.start_byte and node.end_byte <= each.end
    ]


def member_symbol(
    cx: CSharpContext,
    name: Node | str,
    kind: Kind,
    node: Node,
    body: Node | None,
    flags: Flags,
    key: str = "",
    distinct: str = "",
) -> int:
    """The symbol of a declaration. Its conditions are part of its signature."""
    distinct += squeezed(child(node, "explicit_interface_specifier")).rstrip(".")
    symbol = cx.symbol(name, kind, node, body, flags=flags, key=key, distinct=distinct)
    for condition in _conditions_around(cx, node):
        cx.outline.note(symbol, condition)
    if node.type != "local_function_statement":
        # Passing the edge of a namespace or an `extension` block, or a `#nullable` line, gives it another meaning.
        cx.outline.pin(symbol)
    if symbol > 0 and (listed := all_of(node, "attribute_list")):
        show_as(cx, symbol, listed[-1].end_byte, body.start_byte if body is not None else node.end_byte)
    return symbol


def member_flags(cx: CSharpContext, node: Node, flags: Flags, has_body: bool) -> Flags:
    """Add ABSTRACT to an interface member with no body, or SIGNATURE_UNKNOWN if an `#if` touches the header."""
    if cx.enclosing is not None and cx.enclosing.kind == "interface" and not has_body and not flags & STATIC:
        flags |= ABSTRACT
    end = body.start_byte if (body := node.child_by_field_name("body")) is not None else node.end_byte
    if any(each.start <= end and node.start_byte <= each.end for each in cx.prepared.branches):
        return flags & ~ABSTRACT | SIGNATURE_UNKNOWN
    return flags


def overload_key(cx: CSharpContext, name: str, listed: Sequence[Parameter], variables: Sequence[x.Var] = ()) -> str:
    """What an override shares with the method that it overrides, and an overload does not."""
    exact = ",".join(_QUALIFIER.sub("", each.written) + "&" * bool(each.passing) for each in listed)
    exact = f"<{len(variables)}>{exact}" if variables else exact
    # `Put(string?)` overrides `Put(string)`, so `?` counts only where a type has both: `Put(int)`, `Put(int?)`.
    plain = exact.replace("?", "")
    return plain if cx.overload_keys.setdefault((cx.member_table, name, plain), exact) == exact else f"{exact}!"


def publish_extension(cx: CSharpContext, decl: Decl, symbol: int, receiver: Param, params: Sequence[Param]) -> None:
    """Publish a member again, for the type that it extends."""
    if cx.extended is None or not decl.flags & STATIC:
        params = [Param(receiver.name, receiver.type, RECEIVER), *params]
    for extended in (*_extended_names(receiver.type), BY_NAME):
        table = extension_table(cx.extractor.family, extended)
        cx.declare(
            decl.name, decl.kind, symbol, decl.value, table=table, params=params,
            flags=decl.flags, type_params=decl.type_params, key=f"this {decl.key}", receiver=receiver.type,
            data=[cx.member_table], decorators=decl.decorators,
        )  # fmt: skip


def _extended_names(receiver: Expr) -> list[str]:
    """The names of the types whose values an extension method may be called on."""
    if type(receiver) is x.Intrinsic:
        return [*_extended_names(receiver.args[0]), "Nullable"]
    if type(receiver) is x.Of and receiver.args and x.last_name(receiver) == "Expression":
        return _extended_names(receiver.args[0])
    if type(receiver) is x.Var:
        return ["*"] if receiver.bound is UNKNOWN else _extended_names(receiver.bound)
    return _extended_names(receiver.options[0]) if type(receiver) is x.Either else [x.last_name(receiver)]
