"""The fields of a response's body, from the type or the literal that a handler answers with.

`{"berth": 1, "owner": load()}` has the fields `berth`, `owner` and `owner.*`: nothing is known of what `owner` holds.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from gate.contracts.http.meanings import Meanings
from gate.contracts.http.packs import packs_of
from gate.facts import exprs as x
from gate.facts.file import PRIVATE, STATIC, Decl
from gate.frameworks.primitives.opened import settings_in
from gate.frameworks.property_paths import lower_first
from gate.resolve.values import Class, External, Instance, Record, Tuple, Value, concrete, options

MORE = "*"
_MAX_DEPTH = 3
_MAX_FIELDS = 200


def fields_of(meanings: Meanings, value: Value) -> tuple[str, ...]:
    """A list is seen through, and so is any other generic wrapper, such as a promise."""
    found = tuple(sorted(set(_fields(meanings, value.instance if type(value) is Class else value, "", _MAX_DEPTH))))
    return found if len(found) <= _MAX_FIELDS else (MORE,)


def _fields(meanings: Meanings, value: Value, prefix: str, depth: int) -> Iterator[str]:
    for each in options(concrete(value)):
        # A Go struct is sent under the names in its tags, and not under those that its literal spells.
        record = each.literal if type(each) is Instance and not any(_members(meanings, each)) else each
        if type(each) is Tuple and each.items:
            yield from _fields(meanings, each.items[0], prefix, depth)  # Flask's `return body, 201`
        elif not depth:
            yield prefix + MORE
        elif type(record) is Record:
            yield from [] if record.complete else [prefix + MORE]
            for name, item in zip(record.names, record.items, strict=True):
                yield prefix + name
                yield from _fields(meanings, item, f"{prefix}{name}.", depth - 1)
        elif type(each) is Instance and not each.type.standard:
            for name, decl in _members(meanings, each):
                yield prefix + name
                yield from _fields(
                    meanings, meanings.resolver.declared(decl, decl.value).value, f"{prefix}{name}.", depth - 1
                )
        elif isinstance(each, Instance | External) and len(each.args) == 1:
            yield from _fields(meanings, each.args[0], prefix, depth)
        else:
            yield prefix + MORE


def _members(meanings: Meanings, value: Instance) -> Iterator[tuple[str, Decl]]:
    packs = packs_of(meanings.resolver.semantics.family).by_id.values()
    renaming, getters, computing, configuring, camel_keys = (
        {name for pack in packs for name in pack.settings.get(key, ())}
        for key in ("renames", "getters", "computed", "configuration", "camel_case_by")
    )
    ours = [each for each in meanings.lineage(value) if type(each) is Instance and not each.type.standard]
    decls = [decl for each in ours for decl in meanings.resolver.view.every(each.type.table) if decl.symbol]
    # `alias_generator=to_camel` sends `page_count` as `pageCount`.
    configurations = [decl for decl in decls if decl.name in configuring]
    stated = [
        each for decl in configurations for key in camel_keys for each in settings_in(meanings.resolver, decl, key)
    ]
    joins_words = any("camel" in x.last_name(each).lower() for each in stated)
    is_camel = any(pack.camel_case for pack in packs)
    for decl in decls:
        is_stored = decl.kind in ("field", "property", "variable") and decl.name not in configuring
        is_computed = any(x.last_name(each) in computing for each in decl.decorators)
        own = decl.name if is_stored or is_computed else _property_of(decl, getters)
        if own and not own.startswith("_"):
            own = own[:1].lower() + own[1:] if is_camel and is_stored else own
            own = re.sub(r"_(\w)", lambda found: found[1].upper(), own) if joins_words else own
            if (name := _stated_name(decl, renaming) or own) != "-":
                yield name, decl


def _property_of(getter: Decl, prefixes: Collection[str]) -> str:
    """`berth` for `getBerth()`, which a serialiser sends whether or not a field has that name."""
    is_getter = getter.kind == "method" and not getter.params and not getter.flags & (PRIVATE | STATIC)
    rests = (getter.name.removeprefix(each) for each in prefixes if is_getter and getter.name.startswith(each))
    return next((lower_first(rest) for rest in rests if rest[:1].isupper()), "")


def _stated_name(field: Decl, renaming: Collection[str]) -> str:
    """`berth` for the Go tag `json:"berth,omitempty"`, or for `@JsonProperty("berth")`."""
    calls = (each for each in field.decorators if type(each) is x.Call and x.last_name(each) in renaming)
    return next((arg.texts[0].partition(",")[0] for call in calls for arg in call.args if type(arg) is x.Text), "")


def is_gone(field: str, before: Collection[str], after: Collection[str]) -> bool:
    """Whether a response had a field, and now shows all that stands beside it and lacks it."""
    holder, dot, _ = field.rpartition(".")
    if field not in before or field in after or f"{holder}{dot}{MORE}" in after:
        return False
    return holder in after if holder else bool(after)
