"""Tells when `value.name` more likely reads a key of loosely typed data than the field `name` that is gone.

With `Filter.shortcut` gone from an interface, `filter.shortcut` is a suspect and `messages.menu.shortcut` is not.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.facts.file import CONTRACT_KINDS
from gate.languages.proofs import Use
from gate.proofs.change import Change, Item
from gate.proofs.distinctive import words_of
from gate.proofs.edits import per_change
from gate.proofs.file_kinds import PROSE_ENDINGS, kind_of
from gate.proofs.text.mentions import Mention
from gate.proofs.text.readings import is_qualified
from gate.resolve.values import instances

_DESCRIBING_KINDS = CONTRACT_KINDS | {"type"}
"""Types that make no values. Removing a field from one takes no key out of any data."""


def is_likely_a_key(change: Change, mention: Mention, old: Item) -> bool:
    """Unless the receiver is named after the field's type, any two of the three signs below are enough."""
    if old.symbol.kind not in ("field", "property") or mention.receiver is None or is_qualified(mention, old):
        return False
    signs = (
        old.parent.symbol.kind in _DESCRIBING_KINDS,
        len(words_of(mention.name)) == 1,
        _is_newly_written(change, mention) or _is_inside_a_map(change, mention),
    )
    return sum(signs) >= 2 or _is_an_option(change, mention.name)


def _is_newly_written(change: Change, mention: Mention) -> bool:
    """Who removes a field seldom writes a new use of it in the same change. A use that only moved is not new."""
    if change.head.text(mention.path).count(mention.name) <= change.base.text(mention.path).count(mention.name):
        return False
    written = re.compile(rf"{mention.receiver}\W+{mention.name}\b")
    return not any(written.search(change.base.text(path)) for path in (mention.path, *change.diff.old_files))


def _is_inside_a_map(change: Change, mention: Mention) -> bool:
    file = change.head.file(mention.path)
    return file is not None and any(_follows_a_map(u) for u in file.uses(mention.name) if u.ref.line == mention.line)


def _follows_a_map(use: Use) -> bool:
    """Whether the nearest value of a known type is a map: `messages` in `messages.menu.shortcut`."""
    step = use.named
    while isinstance(step, x.Attr | x.Call | x.Narrowed):
        step = step.base if isinstance(step, x.Attr) else step.callee if isinstance(step, x.Call) else step.value
        if typed := instances(use.resolver.value(step, use.site)):
            return any(use.proofs.is_map(use, each) for each in typed)
    return False


@per_change
def _is_an_option(change: Change, name: str) -> bool:
    """Whether source declares the option `"--dry-run"`, which its parser hands out as `dry_run` or `dryRun`."""
    pattern = f"[\"']((-[a-zA-Z]), )?--{'-'.join(words_of(name))}"
    return any(kind_of(path).role == "source" for path in change.head.paths_matching([pattern], PROSE_ENDINGS))
