"""Tells whether a change made up for a name that it removed, in a type or a module that is open to unlisted names.

An outside base that was there all along is only a doubt. One that came with the removal is what now supplies the name.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import OPEN, STAR
from gate.model import path_of
from gate.proofs.edits import declarations, gone, per_change, text_of
from gate.proofs.file_kinds import kind_of
from gate.proofs.regions import without_comments
from gate.regex import lazy

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item, Version

UNREADABLE = "a file with a syntax error may define it"
_STATED_NAME = lazy(r"@[\w.]+\([^@]{0,200}?\bname *= *[\"']([\w.]+)[\"']")
_OVERRIDE = r"\b[oO]verrides?\b"


def gone_item(change: Change, name: str, id_: str) -> Item | None:
    return next((item for item in gone(change).get(name, ()) if item.id == id_), None)


def is_likely_inherited(change: Change, old: Item) -> bool:
    """Whether a member that is gone overrode another, or its type gained a base or a decorator in its place."""
    return bool(old.symbol.parent) and (is_redeclared(change, old.parent.id) or overrides(change, old))


def is_redeclared(change: Change, type_id: str) -> bool:
    """Whether the change gave a type other bases, decorators or derives."""
    edit = change.diff.edits.get(type_id)
    if edit is None or edit.old is None or edit.new is None:
        return False
    (old_header, _), (new_header, _) = edit.old.digests(nameless=True), edit.new.digests(nameless=True)
    return old_header != new_header


def overrides(change: Change, old: Item) -> bool:
    """Whether a removed method overrode one that is still there, and not one that went with it."""
    return all(_is_marked_as_override(change, each) for each in gone(change)[old.symbol.name])


def _is_marked_as_override(change: Change, old: Item) -> bool:
    """Whether a removed method said `override`, or passed the call on with `super().save()`."""
    decorators, rest = text_of(change, old)
    header = re.split(r"[{;]|:\s*$", rest, maxsplit=1, flags=re.MULTILINE)[0]
    callees = [
        ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        for ref in old.version.references(old.id, old.symbol.name)
    ]
    return bool(re.search(_OVERRIDE, decorators + header)) or any(map(is_on_super, callees))


def is_on_super(named: x.Expr) -> bool:
    return type(named) is x.Attr and type(named.base) is x.Super


def gains_an_opening(change: Change, path: str) -> bool:
    """Whether the change gives a file a wildcard import or a module-level `__getattr__`."""
    pair = change.diff.new_files.get(path)
    if pair is None or pair.old is None or pair.new is None or pair.new.facts.gap:
        return False
    return bool(_openings(pair.new) - _openings(pair.old))


def owner_gains_an_opening(change: Change, old: Item) -> bool:
    """Like `gains_an_opening`, for just the type or module that held a symbol which is gone."""
    pair = change.diff.old_files.get(old.version.path)
    if pair is None or pair.new is None or pair.new.facts.gap:
        return False
    gained = {table for table, _, _ in _openings(pair.new) - _openings(old.version)}
    return bool(gained) and any(decl.table in gained for decl in declarations(old))


def _openings(version: Version) -> set[tuple[str, str, x.Expr]]:
    return {(decl.table, decl.name, decl.value) for decl in version.facts.decls if decl.name in (STAR, OPEN)}


def is_spelled_anew(change: Change, name: str, before: str) -> bool:
    """Whether the change writes the name where a macro or a framework may define it: `getter!(port)`, `name="port"`."""
    word = re.escape(name)
    defining = re.compile(rf"[\"']{word}[\"']|[(,]\s*{word}\s*[=,)]")
    for path in change.diff.new_files:
        if kind_of(path).role == "prose":
            continue  # A migration spells the old name in order to remove it.
        if name in change.head.text(path) and (path == path_of(before) or not change.is_test(path)):
            old, new = (len(defining.findall(code)) for code in _uncommented_texts(change, path))
            if new > old:
                return True
    return False


@per_change
def stated_names(change: Change) -> set[str]:
    """The old paths that functions in changed files may keep as their names: `@task(name="shop.tasks.sweep")`."""
    return {name for path in change.diff.new_files for name in _STATED_NAME.findall(change.head.text(path))}


@per_change
def _uncommented_texts(change: Change, path: str) -> list[str]:
    """A file's text without comments, at the base and at the head."""
    return [without_comments(path, side.text(path)) for side in (change.base, change.head)]
