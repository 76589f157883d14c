"""Overrides in local and anonymous classes. Nothing inside a function is a symbol, so the graph does not have them.

Renaming `Task.run` must also change the `run` of `new Task() { void run() {} }`.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from tree_sitter import Node as Syntax

from gate.explore.rename.document import Document, Mention
from gate.explore.rename.kin import holder_of
from gate.facts import exprs as x
from gate.languages.renaming import Spot, spot_of
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Class, Instance, Site, Value, instances


def class_around(document: Document, spot: Spot) -> Syntax | None:
    """The class or object literal that defines a member with the word at `spot`, if one does."""
    token, *around = document.ancestors(spot)
    member = around[0] if around else token
    syntax = document.renaming.local_classes
    if member.type not in syntax.members or member.child_by_field_name(syntax.members[member.type]) != token:
        return None
    holder = next((node for node in around[1:] if node.type not in syntax.wrappers), None)
    return holder if holder and holder.type in (*syntax.classes, *syntax.literals) else None


def local_overrides(
    document: Document, resolver: Resolver, mentions: Mapping[Spot, Sequence[Mention]], group: Collection[str], old: str
) -> Iterator[Spot]:
    """Where local classes override a member of `group`, and the references to those overrides."""
    renaming = document.renaming
    holders = {holder_of(id_) for id_ in group if "::" in holder_of(id_)}
    if not holders:
        return

    def inherits(value: Value) -> bool:
        types = [each.type for each in instances(value.instance if type(value) is Class else value)]
        bases = [base for type_ in types for base in inheritance.lineage(resolver, type_) if type(base) is Instance]
        return any(decl.id in holders for base in bases for decl in base.type.decls)

    defined = {place for symbol in document.facts.symbols if symbol.name == old for place in document.places(symbol)}
    for spot in document.spots(old) - defined:
        holder = class_around(document, spot)
        if holder is not None and holder.type in renaming.local_classes.classes and not renaming.is_overloaded(group):
            start, end = spot_of(holder), spot_of(holder.children[-1])
            for ref in document.facts.refs:
                if start <= (ref.line, ref.column) < end and not _is_argument(document, holder, (ref.line, ref.column)):
                    base = ref.expr.callee if type(ref.expr) is x.Call and ref.expr.new else ref.expr
                    found = document.meaning(resolver, base, ref.scope)
                    if found is not None and inherits(found.value):
                        yield spot
    for spot, each in mentions.items():
        for target in (target for mention in each if mention.found for target in mention.found.targets):
            scope = target.decl.scope
            if not target.decl.symbol and scope.this is not None:
                this = resolver.value(scope.this, Site(target.decl.path, scope.parent or scope))
                if inherits(this):
                    yield spot


def _is_argument(document: Document, holder: Syntax, spot: Spot) -> bool:
    """Whether a word in a class's header is passed to its base, and is not a base itself."""
    for node in document.ancestors(spot):
        if node == holder:
            return False
        if document.renaming.is_base_argument(node, holder):
            return True
    return False
