"""Overrides in local and anonymous classes. Nothing inside a function is a symbol, so the graph does not have them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from tree_sitter import Node as Syntax

from gate.explore.rename.document import Document, Mention, Spot, spot_of
from gate.explore.rename.kin import holder_of
from gate.facts import exprs as x
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Class, Instance, Site, Value, instances

_METHODS = ("function_definition", "method_definition", "method_declaration", "public_field_definition")
_CLASSES = ("class_definition", "class_declaration", "class", "object_creation_expression")
_BODIES = ("block", "class_body")


def class_around(document: Document, spot: Spot) -> Syntax | None:
    """The class or object literal that defines a member with the word at `spot`, if one does."""
    token, *around = document.ancestors(spot)
    member = around[0] if around else token
    named = member.child_by_field_name("name" if member.type in _METHODS else "left")
    if named != token or member.type not in (*_METHODS, "assignment"):
        return None
    holders = [
        node for node in around[1:] if node.type not in (*_BODIES, "decorated_definition", "expression_statement")
    ]
    return holders[0] if holders and holders[0].type in (*_CLASSES, "object") else None


def local_overrides(
    document: Document, resolver: Resolver, mentions: Mapping[Spot, Sequence[Mention]], group: Collection[str], old: str
) -> Iterator[Spot]:
    """Their definitions, and the references to them."""
    holders = {holder_of(id_) for id_ in group if "::" in holder_of(id_)}
    if not holders:
        return

    def inherits(value: Value) -> bool:
        types = [each.type for each in instances(value.instance if type(value) is Class else value)]
        line = [base for type_ in types for base in inheritance.lineage(resolver, type_) if type(base) is Instance]
        return any(decl.id in holders for base in line for decl in base.type.decls)

    defined = {place for symbol in document.facts.symbols if symbol.name == old for place in document.places(symbol)}
    for spot in document.spots(old) - defined:
        holder = class_around(document, spot)
        if holder is not None and holder.type in _CLASSES and not _is_overloaded(document, group):
            start, end = spot_of(holder), spot_of(holder.children[-1])
            for ref in document.facts.refs:
                if start <= (ref.line, ref.column) < end and not _is_argument(document, holder, (ref.line, ref.column)):
                    base = ref.expr.callee if type(ref.expr) is x.Call and ref.expr.new else ref.expr
                    found = document.meaning(resolver, base, ref.scope)
                    yield from [spot] * (found is not None and inherits(found.value))
    for spot, each in mentions.items():
        for target in (target for mention in each if mention.found for target in mention.found.targets):
            scope = target.decl.scope
            if not target.decl.symbol and scope.this is not None:
                yield from [spot] * inherits(resolver.value(scope.this, Site(target.decl.path, scope.parent or scope)))


def _is_overloaded(document: Document, group: Collection[str]) -> bool:
    """Then the name alone does not say which method is overridden."""
    return document.source.dialect.family == "java" and any("(" in id_ for id_ in group)


def _is_argument(document: Document, holder: Syntax, spot: Spot) -> bool:
    """Whether a word in a class's header is passed to its base, and is not a base itself."""
    for node in document.ancestors(spot):
        if node == holder:
            return False
        if node.type in ("type_arguments", "keyword_argument", "decorator", "type_parameters"):
            return True
        if node.parent is not None and node.parent.type == "subscript" and node != node.parent.children[0]:
            return True
        if node.type == "argument_list" and holder.type == "object_creation_expression":
            return True
    return False
