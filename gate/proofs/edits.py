"""What several rules work out from a change's edits.

After `Ticket.close_out` is removed, `gone(change)["close_out"]` holds the method as the base had it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, TypeVar

from gate.facts.file import Decl
from gate.languages.idioms import idioms
from gate.languages.proofs import Use
from gate.proofs.faults import Place

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item
    from gate.proofs.files import File

P = ParamSpec("P")
T = TypeVar("T")

MIN_PROOF_CONFIDENCE = 0.7
"""The least confidence of a link that is no guess. A proof rests on it whatever the policy's floor is."""


def per_change(compute: Callable[Concatenate[Change, P], T]) -> Callable[Concatenate[Change, P], T]:
    """Like `functools.cache`, but the results go when the change does."""

    @wraps(compute)
    def cached(change: Change, /, *args: P.args, **keywords: P.kwargs) -> T:
        key = (compute, *args, *keywords.items())
        if key not in change.memo:
            change.memo[key] = compute(change, *args, **keywords)
        result: T = change.memo[key]
        return result

    return cached


@per_change
def gone(change: Change, constructors: bool = False) -> Mapping[str, Sequence[Item]]:
    """By bare name: the symbols that were removed, renamed or moved, as the base had them."""
    found = defaultdict(list)
    for id_ in sorted(change.diff.edits):
        edit = change.diff.edits[id_]
        is_gone = edit.kind in ("removed", "moved") and edit.item.at
        if is_gone and (constructors or edit.item.symbol.kind != "constructor"):
            found[edit.item.symbol.name].append(edit.item)
    return dict(found)


def declarations(item: Item) -> list[Decl]:
    return item.version.declarations.get(item.symbol.qualified, [])


def is_rebound(change: Change, path: str, name: str) -> bool:
    """Whether the change drops, adds or retargets a file's import of `name`."""
    pair = change.diff.new_files.get(path)
    return pair is not None and name in pair.rebound_names()


def unreported_uses(change: Change, file: File, name: str) -> list[Use]:
    """The references of a file of the head that end in `name`, and are no finding yet."""
    return [use for use in file.uses(name) if Place(file.path, use.ref.line, name) not in change.reported]


class SymbolText(NamedTuple):
    decorators: str
    """What stands above the line with the symbol's name."""
    rest: str


def text_of(change: Change, item: Item) -> SymbolText:
    lines, symbol = _lines(change, item.version.source.blob), item.symbol
    named_at = symbol.places[0][0] if symbol.places else symbol.start_line
    first = min(symbol.start_line, named_at)
    while first > 1 and lines[first - 2].lstrip().startswith(idioms().decorator_starts):
        first -= 1
    return SymbolText("\n".join(lines[first - 1 : named_at - 1]), "\n".join(lines[named_at - 1 : symbol.end_line]))


@per_change
def _lines(change: Change, blob: str) -> list[str]:
    return change.content(blob).split("\n")
