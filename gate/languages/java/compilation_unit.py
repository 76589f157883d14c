"""Reads a Java file as a whole: its package, its imports and its module declaration.

`import shop.Cart;` publishes the alias `Cart`, and makes the file depend on the one that declares it.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.file import BINDS, FILE, IMPORTS, Scope
from gate.languages.java import packages
from gate.languages.java.context import JavaContext
from gate.languages.java.matches import list_implied_permits
from gate.languages.java.types import ANNOTATIONS, read_type_name
from gate.languages.nominal.blocks import read_in_block
from gate.languages.nominal.declarations import publish_namespace, type_names_used
from gate.languages.nominal.recovery import declare_unread_types, type_headers
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth, squeezed

_MODULE_IMPORT = lazy(rb"(?m)^\s*import\s+module\s+([\w.]+)\s*;")


def read_file(cx: JavaContext) -> None:
    header = child(cx.root, "package_declaration")
    package = squeezed(child(header, "identifier", "scoped_identifier"))
    cx.package = FILE if cx.is_prelude else packages.table(package)
    if not cx.is_prelude:
        cx.scope = Scope(FILE, Scope(cx.package, Scope(packages.ON_DEMAND)))
    while package:
        publish_namespace(cx, packages.INDEX, package)
        package = package.rpartition(".")[0]
    for module in _MODULE_IMPORT.findall(cx.source):
        cx.leave_open(packages.ON_DEMAND)
        cx.star(x.Module(module.decode()), table=packages.OUTSIDE)
    read_in_block(cx, cx.root)
    list_implied_permits(cx)
    if cx.root.has_error:
        declare_unread_types(cx, cx.package, [each.name for each in type_headers(cx.source)])
    used = type_names_used(cx) if cx.on_demand else ()
    for spec, node in cx.on_demand:
        cx.refer(x.Intrinsic(packages.FILES, used, spec), node, IMPORTS)


@handles("package_declaration")
def read_package_declaration(cx: JavaContext, node: Node) -> None:
    for annotation in all_of(node, *ANNOTATIONS):
        cx.expr(annotation)


@handles("import_declaration")
def read_import_declaration(cx: JavaContext, node: Node) -> None:
    cx.outline.ignore(node)
    path = child(node, "identifier", "scoped_identifier")
    if path is None:
        return
    spec = squeezed(path)
    prefix, _, name = spec.rpartition(".")
    standard = packages.is_standard(spec)
    if child(node, "asterisk") is None:
        value = x.Attr(x.Module(spec, packages.HOLDER_OF), name)
        cx.alias(name, value)
        cx.imported[name] = spec
        if not standard:
            cx.refer(x.Module(spec, packages.FILE_OF), path, IMPORTS)
            cx.refer(value, nth(path, -1) or path, BINDS)
    elif standard and child(node, "static") is None:
        cx.declare(packages.PLATFORM, "marker", table=packages.ON_DEMAND, data=[spec])
        cx.star(x.Module(spec), table=packages.OUTSIDE)
    else:
        cx.star(x.Module(spec), table=packages.ON_DEMAND)
        if not standard:
            cx.on_demand.append((spec, path))
            if name[:1].isupper():
                cx.refer(x.Attr(x.Module(prefix), name), nth(path, -1) or path, BINDS)


@handles("module_declaration")
def read_module_declaration(cx: JavaContext, node: Node) -> None:
    for directive in children(node.child_by_field_name("body")):
        if directive.type in ("provides_module_directive", "uses_module_directive"):
            for name in children(directive):
                read_type_name(cx, name)
