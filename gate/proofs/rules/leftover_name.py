"""A name that is gone, and is still written where no reference can be followed.

`parcel.customs_label()` on an untyped `parcel`, in a template or in a string, once nothing has a `customs_label`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gate.proofs import causes, openings, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.distinctive import can_be_mocked, is_standard_member
from gate.proofs.edits import gone
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.rules import missing_member, missing_name

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item


class LeftoverNameRule(Rule):
    name = "leftover-name"
    explanation = (
        "A name that this change removed or renamed is still written where no reference can be followed: on a value of"
        " unknown type, in a string, in a template, in configuration or in a file that is not analysed. Use the new"
        " name, remove the use, or restore the symbol."
    )
    standard_of_proof = (
        "It is always a suspect, and never broken. The name must be distinctive, and nothing else in the repository may"
        " define it; or a dotted path or an import must spell out the symbol's old place. Comments, docs, changelogs,"
        " migrations, lock files and translations are not searched."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        if not gone(change) and change.diff.old_files.keys() <= change.diff.new_files.keys():
            return
        from gate.proofs.text.leftovers import leftovers  # Most changes remove nothing, and need not load it.

        imports: set[tuple[str, str]] = set()  # (path, name). An import stands for its file's bare uses.
        for mention, before, doubt, importer in leftovers(change, _orphans(change)):
            if mention.place in change.reported or (before and _is_replaced(change, change.diff.edits[before].item)):
                continue
            if mention.receiver is None and not mention.is_quoted and (mention.path, mention.name) in imports:
                continue
            if mention.is_import:
                imports.add((mention.path, mention.name))
            change.reported.add(mention.place)
            file = change.head.file(mention.path)
            symbol = file.symbol_at(mention.line) if file else mention.path
            yield Finding(Fault(symbol, mention.line, self.name, mention.name, module=importer), before, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        return causes.what_became_of(cause) or (
            f"`{fault.module}` no longer imports `{fault.name}`;"
            " name the module that has it now, or restore the import."
        )


RULE = LeftoverNameRule()


def _orphans(change: Change) -> Mapping[str, Sequence[Item]]:
    """The names that are gone and that no symbol has any more, with their last bearers."""
    bearers = gone(change)
    names = {name for name in bearers if re.fullmatch(r"\w+", name) and not is_standard_member(name)}
    mockable = {name for name in names if all(map(can_be_mocked, bearers[name]))}
    for path, pair in change.diff.new_files.items():
        # Members that an annotation generates, such as a getter, are declared without being symbols.
        assert pair.new is not None
        declared = {decl.name for decl in pair.new.facts.decls if decl.kind != "alias"}
        names -= declared - mockable if change.is_test(path) else declared
    names -= {
        name
        for name in change.head.declared(names)
        if not (name in mockable and _only_tests_declare(change, bearers[name][0]))
    }
    return {name: bearers[name] for name in names if not any(_has_a_successor(change, item) for item in bearers[name])}


def _only_tests_declare(change: Change, old: Item) -> bool:
    """A test's fake keeps the name of a method, and does not give it back to production code."""
    paths = change.head.paths_declaring(old.version.source.dialect.family, old.symbol.name)
    return bool(paths) and all(map(change.is_test, paths))


def _has_a_successor(change: Change, old: Item) -> bool:
    """Whether a base, a new `__getattr__` or a library is likely to supply the name now."""
    return (
        openings.is_likely_inherited(change, old)
        or openings.owner_gains_an_opening(change, old)
        or _may_be_replaced_by_a_library(change, old)
    )


def _may_be_replaced_by_a_library(change: Change, member: Item) -> bool:
    """Whether a member went with its whole type in a change that edits dependencies: a library may have its place."""
    is_type_gone = bool(member.symbol.parent) and change.diff.at_head(member.parent.id) is None
    return is_type_gone and stand_ins.is_dependency_edited(change)


def _is_replaced(change: Change, item: Item) -> bool:
    """Whether generated code or a new dependency stands in for a symbol, or for the type or file that held it."""
    if item.id in change.replaced:
        return True
    if not item.at:
        return change.diff.at_head(item.id) is None and bool(change.tree.ignored([item.id]))
    # Ask the rule for such a name whether it would excuse a use at the top of the symbol's own file.
    owner = item.parent.id if item.symbol.parent else ""
    rule = missing_member.RULE if owner else missing_name.RULE
    if rule.is_excused(Fault(item.version.path, 1, rule.name, item.symbol.name, owner=owner), item.id, change):
        return True
    return change.diff.at_head(item.parent.id) is None and _is_replaced(change, item.parent)
