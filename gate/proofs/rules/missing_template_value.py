"""A value that a template still reads, and that its renderer no longer passes.

`{{ parcel.label }}` after `render(request, "sheet.html", {"parcel": parcel})` came to pass `{"item": parcel}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import symbol_id
from gate.languages import may_be_template
from gate.languages.proofs import Use
from gate.languages.templates import keys, lookup
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.edits import per_change
from gate.proofs.faults import Fault, Finding
from gate.proofs.file_kinds import PROSE_ENDINGS
from gate.proofs.rule import Rule
from gate.resolve.values import FOUND, Site

if TYPE_CHECKING:
    from gate.proofs.change import Change, Version

_DOUBT = "something else may add it to the template's values"


class MissingTemplateValueRule(Rule):
    name = "missing-template-value"
    explanation = (
        "A template reads a value that the code which renders it passed at the base, and passes no more. The page is"
        " blank there, or fails. Pass the value again, or use its new name in the template."
    )
    standard_of_proof = (
        "It is always a suspect, and never broken. No other renderer of the template may pass the value, no changed"
        " file may still have its name as a key, and the template must not test for it."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        dropped = {name: by for pair in change.diff.pairs if pair.old for name, by in _dropped(change, pair.old)}
        paths = change.head.paths_matching(sorted(dropped), PROSE_ENDINGS) if dropped else []
        for file in change.head.files(filter(may_be_template, paths)):
            for name, renderer in sorted(dropped.items()):
                uses = [use for use in file.uses(name) if use.named == lookup.value(name) and _is_lost(change, use)]
                if uses and not _is_tested(change.head.text(file.path), name):
                    fault = Fault(file.path, min(use.ref.line for use in uses), self.name, name, target=renderer)
                    yield Finding(fault, renderer, _DOUBT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return Cause(finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        renderer = causes.quoted(cause.id or "")
        return f"{renderer} no longer passes `{fault.name}` to this template; pass it again, or stop using it here."


RULE = MissingTemplateValueRule()


def _dropped(change: Change, old: Version) -> Iterator[tuple[str, str]]:
    """Each key that a call of this file gave to a template and that is gone, with the id of its symbol."""
    family = old.source.dialect.family
    for ref in old.facts.refs:
        args = ref.expr.args if type(ref.expr) is x.Call else ()
        for template in [text for arg in args if type(arg) is x.Text for text in arg.texts if may_be_template(text)]:
            for decl in change.base.resolver(family).view.every(keys.values_table(family, template)):
                if decl.path == old.path and decl.name.isidentifier() and not _is_still_a_key(change, decl.name):
                    yield decl.name, symbol_id(old.path, old.facts.symbols[ref.owner].qualified)


@per_change
def _is_still_a_key(change: Change, name: str) -> bool:
    """As in `context["parcel"] = parcel` or `update(parcel=parcel)`, which are not followed."""
    key = re.compile(rf"""["']{name}["']\s*[:\],]|[(,]\s*{name}=""")
    return any(name in text and key.search(text) for text in _changed_code(change))


@per_change
def _changed_code(change: Change) -> list[str]:
    return [change.head.text(path) for path in change.diff.new_files if not may_be_template(path)]


def _is_lost(change: Change, use: Use) -> bool:
    site = Site(change.at_base(use.site.path) or use.site.path, use.site.scope)
    return use.found.state != FOUND and change.base.resolver(use.family).find(use.named, site).state == FOUND


def _is_tested(template: str, name: str) -> bool:
    return re.search(rf"\b(?:if|elif|and|or)\s+(?:not\s+)?{name}\b|\b{name}\s*\|\s*default\b", template) is not None
