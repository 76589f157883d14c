"""Publishes a Kotlin declaration a second time, as Java sees it.

`var total: Int` in a class is `getTotal()` and `setTotal(int)`. At the top of `Prices.kt`, they are static methods of
`PricesKt`. Each leads to the symbol of the Kotlin declaration.
"""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import ABSTRACT, OVERRIDE, PRIVATE, READ_ONLY, RECEIVER, STATIC, Decl, Flags, Param
from gate.languages.java.builtin_types import VOID
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.flags import EXPECT, FOR_JAVA, FOR_KOTLIN
from gate.languages.kotlin.syntax import annotation_text, modifiers_of
from gate.syntax.nodes import child

_ONLY_OF_THE_ORIGINAL = FOR_KOTLIN | ABSTRACT | OVERRIDE | READ_ONLY


def publish_function(cx: KotlinContext, decl: Decl, symbol: int, node: Node) -> None:
    name = annotation_text(node, "JvmName") or decl.name
    is_hidden = annotation_text(node, "JvmSynthetic") is not None
    is_static = annotation_text(node, "JvmStatic") is not None
    is_moved = cx.enclosing is None or (is_static and "companion" not in cx.enclosing.modifiers)
    if is_hidden or is_moved or name != decl.name or decl.receiver is not None:
        decl.flags |= FOR_KOTLIN
    if not is_hidden:
        _publish(cx, replace(decl, name=name, kind="method"), symbol, is_static, again=bool(decl.flags & FOR_KOTLIN))


def publish_property(cx: KotlinContext, decl: Decl, symbol: int, node: Node, key: str) -> None:
    """`key` is that of its type, which is its setter's."""
    words = modifiers_of(node)
    is_field = "const" in words or annotation_text(node, "JvmField") is not None
    type_ = cx.enclosing
    is_static = type_ is None or type_.is_object
    if is_static or not (is_field or "lateinit" in words):
        decl.flags |= FOR_KOTLIN
    if is_static and (is_field or "lateinit" in words):
        _publish(
            cx, replace(decl, kind="field"), symbol, True, again=type_ is None or "companion" not in type_.modifiers
        )
    if is_field:
        return
    is_static = annotation_text(node, "JvmStatic") is not None
    is_flag = decl.name.startswith("is") and not decl.name[2:3].islower() and len(decl.name) > 2
    stem = decl.name[2:] if is_flag else decl.name[:1].upper() + decl.name[1:]
    getter = replace(decl, name=_jvm_name(node, "get") or (decl.name if is_flag else f"get{stem}"), kind="method")
    _publish(cx, getter, symbol, is_static or _is_static(node, "get"))
    if not decl.flags & READ_ONLY:
        params, keys = (*decl.params, Param("value", decl.value)), ",".join(filter(None, (decl.key, key)))
        setter = replace(getter, name=_jvm_name(node, "set") or f"set{stem}", value=VOID, params=params, key=keys)
        _publish(cx, setter, symbol, is_static or _is_static(node, "set"))


def publish_object(cx: KotlinContext, name: str, table: str, named: Expr) -> None:
    """The field that holds an object: its own `INSTANCE`, or the `Companion` of the class around it."""
    cx.declare(name, "constant", value=x.Of(named), table=table, flags=STATIC | FOR_JAVA)


def _jvm_name(node: Node, accessor: str) -> str | None:
    return annotation_text(node, "JvmName", accessor) or annotation_text(child(node, f"{accessor}ter"), "JvmName")


def _is_static(node: Node, accessor: str) -> bool:
    own = annotation_text(child(node, f"{accessor}ter"), "JvmStatic")
    return own is not None or annotation_text(node, "JvmStatic", accessor) is not None


def _publish(cx: KotlinContext, decl: Decl, symbol: int, is_static: bool, again: bool = True) -> None:
    """With `again`, in its own type or its file's class. What is static in a companion is in the outer class too."""
    type_ = cx.enclosing
    if cx.is_prelude or decl.flags & (EXPECT | FOR_JAVA) or (decl.flags & PRIVATE and type_ is None):
        return
    is_companion = type_ is not None and "companion" in type_.modifiers
    places: list[tuple[str, Flags]] = []
    if type_ is None:
        places.append((cx.file_class, STATIC))
    elif again:
        places.append((type_.members, STATIC * (is_static and not is_companion)))
    if type_ is not None and type_.outer is not None and is_companion and is_static:
        places.append((type_.outer.members, STATIC))
    params = tuple([replace(each, flags=each.flags & ~RECEIVER) for each in decl.params])
    for table, added in places:
        flags = decl.flags & ~_ONLY_OF_THE_ORIGINAL | added | FOR_JAVA
        cx.decls.append(replace(decl, table=table, flags=flags, params=params, receiver=None, decorators=()))
        cx.declared_symbols.append(symbol)
