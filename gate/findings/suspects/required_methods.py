"""Types that lack a method which this change makes required, where an outside base could have it.

`class Stay extends Row implements Billable` after `Billable` gained `invoiceLine()`, where `Row` is from a library.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.diff.outlines import Item
from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, CALLS, CONFORMS, FUNCTION_KINDS
from gate.findings.breakage import Finding
from gate.findings.subtypes import subtypes
from gate.findings.suspects.context import Context, File, Use
from gate.findings.suspects.distinctive import is_distinctive
from gate.model import path_of
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import inheritance
from gate.resolve.values import Instance, TypeDef, instances


def find(context: Context) -> Iterator[Finding]:
    for need in _new_requirements(context):
        family, name = need.version.source.dialect.family, need.symbol.name
        resolver = context.head.resolver(family)
        for type_ in subtypes(context.head, family, need.parent.id) if not resolver.semantics.proofs.structural else ():
            outside = [each for each in inheritance.lineage(resolver, type_) if type(each) is not Instance]
            has_it = any(not decl.flags & ABSTRACT for decl, _ in inheritance.candidates(resolver, type_, name))
            for use in _sites(context, family, type_) if outside and not has_it else ():
                subject = type_.decls[0].id
                fault = Fault(use.symbol, use.ref.line, faults.MISSING_METHOD, name, False, subject, need.id)
                if not context.excuses.is_supplied(fault, None, family):
                    yield Finding(fault, None, "an outside base may supply it")


def _new_requirements(context: Context) -> Iterator[Item]:
    """Abstract methods that a type of the base gains. A common name, such as `close`, may well be the library's."""
    for edit in context.diff.edits.values():
        item = edit.new
        if item is None or edit.kind == "body" or not item.symbol.parent or item.symbol.kind not in FUNCTION_KINDS:
            continue
        is_new = _is_abstract(item) and not (edit.old and _is_abstract(edit.old) and edit.old.name == item.name)
        if is_new and item.parent.id in context.drift.predecessor and is_distinctive(item.symbol.name):
            yield item


def _is_abstract(item: Item) -> bool:
    return any(decl.flags & ABSTRACT for decl in item.version.facts.decls if decl.symbol == item.symbol.qualified)


def _sites(context: Context, family: str, type_: TypeDef) -> Iterator[Use]:
    """Where the language demands that a type be whole: at its header, or where it is instantiated."""
    decl = type_.decls[0]
    if context.head.resolver(family).semantics.proofs.abstract_fails_at_call:
        callers = [link.source for link in context.head.links(context.drift.floor, targets=[decl.id])]
        for file in context.files(map(path_of, callers)):
            for use in context.uses(file, type_.name):
                if use.ref.kind == CALLS and not use.ref.guarded and _is_of(use, use.ref.expr, type_):
                    yield use
    else:
        for file in context.files([decl.path]):
            yield from _headers(context, file, type_)


def _headers(context: Context, file: File, type_: TypeDef) -> Iterator[Use]:
    for ref in file.facts.refs:
        if ref.kind == CONFORMS and not ref.guarded and type(ref.expr) is x.Row:
            use = context.resolve(file, ref)
            if use is not None and _is_of(use, ref.expr.items[0], type_):
                yield use


def _is_of(use: Use, value: x.Expr, type_: TypeDef) -> bool:
    return any(each.type == type_ for each in instances(use.resolver.value(value, use.site)))
