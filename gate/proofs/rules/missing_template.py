"""A template or a component that is asked for by a name which nothing answers to any more.

`render(request, "sheet.html")` after `templates/sheet.html` was deleted, or `<Clock />` without `Clock.razor`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import BINDS, IMPORTS
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve.values import FOUND

if TYPE_CHECKING:
    from gate.proofs.change import Change

_DOUBT = "an installed package may supply one of that name"


class MissingTemplateRule(Rule):
    name = "missing-template"
    explanation = (
        "A template or a component is rendered, extended, included or used by a name that this change took away: its"
        " file was deleted or renamed, or its selector changed. Use the new name, or restore the file."
    )
    standard_of_proof = (
        "It is always a suspect, and never broken, because an installed package may have a template of that name. The"
        " name must have led to a file of this repository at the base."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        links = [each.link for each in change.lost if each.link.kind not in (IMPORTS, BINDS)]
        # A name that is no identifier, such as `app-row`, is a selector.
        lost = {(path_of(each.source), each.name): each.target for each in links if _is_by_name(each.target, each.name)}
        lost |= _in_new_code(change)
        files = {file.path: file for file in change.head.files({path for path, _ in lost}) if file.is_compiled}
        for (path, name), before in sorted(lost.items()):
            for use in files[path].uses(name) if path in files else ():
                fault = Fault(use.symbol, use.ref.line, self.name, name)
                if _finds_nothing(use) and fault.place not in change.reported and not change.tree.ignored([before]):
                    yield Finding(fault, before, _DOUBT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        is_gone = cause.edit is not None and cause.edit.kind in ("removed", "moved")
        return (is_gone and causes.what_became_of(cause)) or (
            f"No template or component is called `{fault.name}` any more; use its new name, or restore it."
        )


RULE = MissingTemplateRule()


def _is_by_name(target: str, name: str) -> bool:
    return target == path_of(target) or "-" in name or name.startswith("[")


def _in_new_code(change: Change) -> dict[tuple[str, str], str]:
    """New code had no link to lose. It means a deleted file if it spells the end of its path."""
    deleted = sorted(change.diff.old_files.keys() - change.diff.new_files.keys())
    return {
        (file.path, name): path
        for file in change.head.files(change.diff.new_files if deleted else ())
        for name in file.refs
        for path in deleted
        if "." in name and path.endswith(f"/{name}")
    }


def _finds_nothing(use: Use) -> bool:
    """An import of a deleted file is reported by itself, and the names that it brings are not."""
    is_named = type(use.named) is x.Name or (type(use.named) is x.Attr and type(use.named.base) is x.Table)
    return is_named and use.found.state != FOUND and not use.ref.guarded
