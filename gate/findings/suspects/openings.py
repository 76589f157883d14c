"""Weighs what leaves a type or a module open to names that its source does not list.

An outside base that was there all along is only a doubt. One that came with the removal is what now supplies the name.
"""

from __future__ import annotations

import re

from gate.diff.outlines import Item, Version
from gate.facts import exprs as x
from gate.facts.file import STAR, WILD
from gate.findings.subtypes import subtypes
from gate.findings.suspects.context import Context, Use
from gate.findings.suspects.distinctive import is_standard_member
from gate.model import path_of
from gate.resolve import inheritance
from gate.resolve.values import External, Instance, Namespace, Value

_OVERRIDE = re.compile(r"\b[oO]verrides?\b")


def doubt(context: Context, use: Use, name: str, before: str) -> str | None:
    """What could supply `name` in place of the symbol `before`, or None if something shows that it does."""
    within = use.found.within
    if _is_spelled_anew(context, path_of(before), name):
        return None
    old = next((item for item in context.gone.get(name, ()) if item.id == before), None)
    if type(within) is Instance:
        return _of_type(context, use, within, name, old)
    if old is not None and old.symbol.parent and (is_inherited(context, old) or is_standard_member(name)):
        return None
    paths = {path_of(before), *(within.paths if type(within) is Namespace else [use.file.path])}
    if any(_gains_an_opening(context, path) for path in paths):
        return None
    if any(file.facts.gap for file in context.files(paths)):
        return "a file with a syntax error may define it"
    is_member = old is not None and "." in old.name and within is None
    return f"{'an outside base' if is_member else 'generated code'} or a wildcard import may supply it"


def is_inherited(context: Context, old: Item) -> bool:
    """Whether a member that is gone overrode another, or its type gained a base or a decorator in its place."""
    return bool(old.symbol.parent) and (_is_redeclared(context, old.parent.id) or _overrides(context, old))


def is_dependency_edited(context: Context) -> bool:
    """Whether the change edits a manifest or a project file, and so may bring in a library."""
    return bool(context.excuses.manifests) or any(
        pair.new is not None and pair.new.source.dialect.config for pair in context.diff.pairs
    )


def _of_type(context: Context, use: Use, receiver: Instance, name: str, old: Item | None) -> str | None:
    lineage = inheritance.lineage(use.resolver, receiver.type)
    ours = [each for each in lineage if type(each) is Instance and not each.type.standard]
    unlisted = [each for each in lineage if not inheritance.shows_all(use.resolver, each, name)]
    outside = [each for each in unlisted if each not in ours]
    unreadable = any(file.facts.gap for file in context.files(each.type.decls[0].path for each in ours))
    if any(_is_redeclared(context, each.type.decls[0].id) for each in ours):
        return None
    at_base = context.base.resolver(use.file.family)
    if not unreadable and any(inheritance.shows_all(at_base, each, name) for each in unlisted if each in ours):
        return None
    if old is not None and (_overrides(context, old) or _siblings_have(context, use, outside, name)):
        return None
    if not unlisted and _gains_a_member(context, ours, use.file.language.deref_member):
        return None
    if is_standard_member(name) and not unreadable:
        return None
    if type(use.named) is x.Attr and type(use.named.base) is x.Var:
        heirs = list(subtypes(context.head, use.file.family, receiver.type.decls[0].id))
        if heirs and all(inheritance.candidates(use.resolver, heir, name) for heir in heirs):
            return None
    if outside:
        base = inheritance.short_name(outside[0])
        return f"the outside base `{base}` may supply it" if base else "an outside base may supply it"
    if unreadable:
        return "a file with a syntax error may define it"
    return f"`{receiver.type.name}` may have members that its source does not list"


def _gains_a_member(context: Context, types: list[Instance], name: str) -> bool:
    added = [edit.item for edit in context.diff.edits.values() if edit.kind == "added"]
    return any(item.symbol.name == name and each.type.name in item.name for item in added for each in types)


def _is_redeclared(context: Context, type_id: str) -> bool:
    """Whether the change gave a type other bases, decorators or derives."""
    edit = context.diff.edits.get(type_id)
    if edit is None or edit.old is None or edit.new is None:
        return False
    return edit.old.digests(nameless=True)[0] != edit.new.digests(nameless=True)[0]


def _overrides(context: Context, old: Item) -> bool:
    """Whether a removed method overrode one that is still there, and not one that went with it."""
    return all(_is_marked_as_override(context, each) for each in context.gone[old.symbol.name])


def _is_marked_as_override(context: Context, old: Item) -> bool:
    """Whether a removed method said `override`, or passed the call on with `super().save()`."""
    decorators, rest = context.source_of(old)
    header = re.split(r"[{;]|:\s*$", rest, maxsplit=1, flags=re.MULTILINE)[0]
    callees = [
        ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        for ref in old.version.references(old.id, old.symbol.name)
    ]
    return bool(_OVERRIDE.search(decorators + header)) or any(
        type(each) is x.Attr and type(each.base) is x.Super for each in callees
    )


def _siblings_have(context: Context, use: Use, outside: list[Value], name: str) -> bool:
    """Whether another class shows that outside bases have the name, by calling `super().name` on one of its own."""
    namesakes = context.head.named(use.file.family, name) if any(type(each) is External for each in outside) else []
    return any(
        type(other.named) is x.Attr and type(other.named.base) is x.Super and not other.found.targets
        for file in context.files(node.path for node in namesakes)
        for other in context.uses(file, name)
        if not _inherits_from_receiver(other, use)
    )


def _inherits_from_receiver(other: Use, use: Use) -> bool:
    heir, receiver = other.found.within, use.found.within
    return (
        type(heir) is Instance and receiver is not None and bool(inheritance.as_ancestor(use.resolver, heir, receiver))
    )


def _gains_an_opening(context: Context, path: str) -> bool:
    """Whether the change gives a file a wildcard import or a module-level `__getattr__`."""
    pair = context.diff.new_files.get(path)
    if pair is None or pair.old is None or pair.new is None or pair.new.facts.gap:
        return False
    return bool(_openings(pair.new) - _openings(pair.old))


def _openings(version: Version) -> set[object]:
    return {(decl.table, decl.name, decl.value) for decl in version.facts.decls if decl.name in (STAR, WILD)}


def _is_spelled_anew(context: Context, old_path: str, name: str) -> bool:
    """Whether the change writes the name where a macro or a framework may define it: `getter!(port)`, `name="port"`."""
    word = re.escape(name)
    defining = re.compile(rf"[\"']{word}[\"']|[(,]\s*{word}\s*[=,)]")
    for path in context.diff.new_files:
        if name in context.tree.text(path) and (path == old_path or not context.settings.is_test(path)):
            old, new = (len(defining.findall(code)) for code in context.code_of(path))
            if new > old:
                return True
    return False
