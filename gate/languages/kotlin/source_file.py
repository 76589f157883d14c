"""Reads a Kotlin file as a whole: its package, its imports, and the class that Java sees it as.

`import shop.total as sum` publishes the alias `sum`, and makes the file depend on those that declare `total`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.file import BINDS, FILE, IMPORTS, Scope
from gate.languages.java import packages
from gate.languages.kotlin import names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.flags import EXPECT
from gate.languages.kotlin.syntax import name_of
from gate.languages.nominal.blocks import read_in_block
from gate.languages.nominal.declarations import publish_namespace
from gate.languages.nominal.recovery import declare_unread_types, type_headers
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, nth, text

_JVM_NAME = lazy(r'\bJvmName\s*\(\s*(?:name\s*=\s*)?"([^"]+)"')


def read_file(cx: KotlinContext) -> None:
    package = _dotted(child(child(cx.root, "package_header"), "qualified_identifier"))
    if not cx.is_prelude:
        cx.package = packages.table(package)
        cx.scope = Scope(FILE, Scope(cx.package, Scope(packages.ON_DEMAND)))
    # Several files may share one `@JvmName`, and then one class.
    jvm_name = _JVM_NAME.findall("".join(map(text, all_of(cx.root, "file_annotation"))))[:1]
    cx.file_class = f"{cx.package} {jvm_name[0]}" if jvm_name else FILE + names.FILE_CLASS
    while package:
        publish_namespace(cx, packages.INDEX, package)
        package = package.rpartition(".")[0]
    if b'"INVISIBLE_' in cx.source:
        cx.declare(names.SEES_EVERYTHING, "marker")
    read_in_block(cx, cx.root)
    for decl, symbol in list(zip(cx.decls, cx.declared_symbols, strict=True)):
        if decl.flags & EXPECT and decl.table == cx.package:
            cx.declare(decl.name, "variable", symbol, table=names.expected_table(cx.package))
    if any(decl.table == cx.file_class for decl in cx.decls):
        cx.declare(names.FILE_CLASS, "marker", data=[cx.package, cx.file_class, *jvm_name])
    if cx.root.has_error:
        declare_unread_types(cx, cx.package, [each.name for each in type_headers(cx.source)])
    used = tuple([x.Name(name) for name in sorted({x.last_name(ref.expr) for ref in cx.refs})] if cx.on_demand else ())
    for spec, node in cx.on_demand:
        cx.refer(x.Intrinsic(packages.FILES, used, spec), node, IMPORTS)
    bounded: dict[int, Scope] = {}
    for decl in cx.decls:
        decl.scope = _bounded(decl.scope, bounded)


def _bounded(scope: Scope, known: dict[int, Scope]) -> Scope:
    """A lambda's receiver holds the whole call around it, which is too much to publish with a local class."""
    if scope.parent is None:
        return scope
    if id(scope) not in known:
        parent, receiver = _bounded(scope.parent, known), scope.receiver and x.bounded(scope.receiver)
        is_same = parent is scope.parent and receiver is scope.receiver
        known[id(scope)] = scope if is_same else Scope(scope.table, parent, scope.this, receiver=receiver)
    return known[id(scope)]


def _dotted(path: Node | None) -> str:
    return ".".join(map(name_of, all_of(path, "identifier")))


@handles("package_header")
def read_package_header(cx: KotlinContext, node: Node) -> None:
    """Its names are no references."""


@handles("import")
def read_import(cx: KotlinContext, node: Node) -> None:
    cx.outline.ignore(node)
    path = child(node, "qualified_identifier")
    if path is None:
        return
    spec, last = _dotted(path), nth(path, -1) or path
    prefix, _, name = spec.rpartition(".")
    if child(node, "*") is None:
        value = x.Attr(x.Module(spec, packages.HOLDER_OF), name)
        cx.alias(name_of(child(node, "identifier")) or name, value)
        if not packages.is_standard(spec):
            cx.refer(x.Module(spec, packages.FILE_OF), path, IMPORTS)
            cx.refer(value, last, BINDS)
    elif packages.is_standard(spec):
        cx.declare(packages.PLATFORM, "marker", table=packages.ON_DEMAND, data=[spec])
        cx.star(x.Module(spec), table=packages.OUTSIDE)
    else:
        cx.star(x.Module(spec), table=packages.ON_DEMAND)
        cx.on_demand.append((spec, path))
        if name[:1].isupper():
            cx.refer(x.Attr(x.Module(prefix), name), last, BINDS)
