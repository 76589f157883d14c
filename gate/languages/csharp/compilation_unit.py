"""Reads a C# file as a whole: its top-level statements, namespaces and using directives.

`namespace Shop.Model;` publishes `Shop` and `Model`, and puts the types after it in the table of the second.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ARITY, Expr
from gate.facts.file import BINDS, FILE, IMPORTS, Scope
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.context import CSharpContext, Using
from gate.languages.csharp.methods import read_method_declaration
from gate.languages.csharp.names import read_type
from gate.languages.csharp.syntax import identifier
from gate.languages.nominal.declarations import publish_namespace, type_names_used
from gate.languages.nominal.recovery import declare_unread_types, type_headers
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

_NAMESPACE = lazy(r"^\s*namespace\s+([\w.]+)", re.MULTILINE)


def read_file(cx: CSharpContext) -> None:
    if not cx.is_prelude:
        cx.scope = Scope(namespaces.ROOT, Scope(FILE))
        cx.star(x.Module("", namespaces.GLOBAL), table=FILE)
    statements = [each for listed in all_of(cx.root, "global_statement") for each in children(listed)]
    # A script with `#:sdk` or `#:package` lines may get any name from those.
    with cx.locals.block(), cx.guard(any(tokens[1:2] == [b":"] for tokens in cx.prepared.lines.values())):
        for statement in statements:
            if statement.type == "local_function_statement":
                read_method_declaration(cx, statement)
            else:
                cx.expr(statement)
    if statements:
        cx.entry_point("function", "Main")
    with cx.locals.block():
        _read_declarations(cx, [each for each in children(cx.root) if each.type != "global_statement"])
    if cx.root.has_error:
        _recover(cx)
    used = type_names_used(cx) if cx.usings else ()
    for spec, node, scope in cx.usings:
        with cx.inside(scope=scope):
            cx.refer(x.Intrinsic(namespaces.FILES, used, spec), node, IMPORTS)
    branches = cx.prepared.branches
    conditional = {line for each in branches for line in range(each.first_line, each.last_line)}
    for ref in cx.refs if conditional else ():
        ref.guarded = ref.guarded or ref.line in conditional


def _recover(cx: CSharpContext) -> None:
    """A syntax error can swallow a whole namespace or type, which other files must still find."""
    spelled = [
        (each.is_partial, each.name + f"{ARITY}{each.arity}" * bool(each.arity)) for each in type_headers(cx.source)
    ]
    for namespace in dict.fromkeys(_NAMESPACE.findall(cx.source.decode(errors="ignore")) or [""]):
        parts = namespace.split(".") if namespace else []
        for at, part in enumerate(parts):
            publish_namespace(
                cx, namespaces.table(".".join(parts[:at])), part, namespaces.table(".".join(parts[: at + 1]))
            )
        declare_unread_types(cx, namespaces.table(namespace), [name for partial, name in spelled if not partial])
        for name in [name for partial, name in spelled if partial]:
            cx.leave_open(f"{namespaces.PARTIAL_TYPES}{namespace}.{name}")


def _read_declarations(cx: CSharpContext, nodes: Sequence[Node]) -> None:
    for at, node in enumerate(nodes):
        if node.type == "file_scoped_namespace_declaration":
            _read_namespace(cx, node, [*children(node)[1:], *nodes[at + 1 :]])
            return
        cx.expr(node)


@handles("namespace_declaration")
def read_namespace_declaration(cx: CSharpContext, node: Node) -> None:
    _read_namespace(cx, node, children(node.child_by_field_name("body")))


def _read_namespace(cx: CSharpContext, node: Node, inside: Sequence[Node]) -> None:
    before, scope = cx.namespace, cx.scope
    parts = squeezed(node.child_by_field_name("name")).replace("@", "").split(".")
    for at, part in enumerate(parts):
        outer, cx.namespace = cx.namespace, f"{cx.namespace}.{part}".lstrip(".")
        publish_namespace(cx, namespaces.table(outer), part, namespaces.table(cx.namespace))
        if at == len(parts) - 1 and any(each.type == "using_directive" for each in inside):
            scope = Scope(f"{FILE}using {cx.namespace}", scope)
        scope = Scope(namespaces.table(cx.namespace), scope)
    with cx.inside(scope=scope):
        _read_declarations(cx, inside)
    cx.namespace = before


@handles("extern_alias_directive")
def read_extern_alias_directive(cx: CSharpContext, node: Node) -> None:
    cx.alias(text(nth(node, 0)), x.Table(namespaces.ROOT), table=FILE)


@handles("using_directive")
def read_using_directive(cx: CSharpContext, node: Node) -> None:
    target, usings = children(node)[-1], cx.scope.parent or cx.scope
    is_global, alias = child(node, "global") is not None, nth(node, 0) if child(node, "=") else None
    if not is_global:
        cx.outline.ignore(node)
    spec = squeezed(target).replace("@", "")
    # `using B = A.B;` does not see a `using A = ...;` beside it.
    with cx.inside(scope=Scope(cx.scope.table, usings.parent)):
        value: Expr = x.Module(spec, namespaces.USING)
        if alias is not None or child(node, "static") is not None:
            first = len(cx.refs)
            value = read_type(cx, target)
            for ref in cx.refs[first:]:
                ref.kind = BINDS
            if type(value) is x.Of:
                cx.refer(x.Intrinsic(namespaces.FILE_OF, (value.type,), spec), target, IMPORTS)
            value = value.type if type(value) is x.Of and not value.args else x.TypeOf(value)
        elif not namespaces.is_standard(spec):
            cx.usings.append(Using(spec, target, cx.scope))
        if alias is not None:
            cx.alias(identifier(alias), value, table=projects.ASSEMBLY if is_global else usings.table)
        elif is_global:
            cx.alias(namespaces.GLOBAL_USING, value, table=projects.ASSEMBLY)
        else:
            cx.star(value, table=usings.table)


@handles("global_attribute")
def read_global_attribute(cx: CSharpContext, node: Node) -> None:
    if "InternalsVisibleTo" in text(node):
        cx.declare(projects.SHARES_INTERNALS, "marker", table=projects.ASSEMBLY)
    cx.descend(node)
