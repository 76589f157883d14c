"""`opened:` a setting by which a class takes members that its source does not list, although its bases are closed.

With `{by: [model_config.extra], value: allow}`, `form.nickname` proves nothing in a model that allows extra fields.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import Decl, table_key
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, OPAQUE, UNLISTED, Found, Instance, Site, Value

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_MAX_STEPS = 4
"""How many variables are followed to the literal that holds a setting."""


class Rule(Entry, frozen=True):
    bases: tuple[str, ...]
    by: tuple[str, ...]
    """A member, and after a dot its key, keyword or own member. `extra=` is a keyword in the class's header."""
    value: str = ""
    """The string or the last name that the setting must have. Without it, any will do."""


class Opened(Primitive):
    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if found.state != ABSENT or type(holder := found.within) is not Instance:
            return found
        names = stubs.type_names(resolver, holder.type)
        for rule in [each for each in pack.rules(Rule) if stubs.matches(each.bases, names)]:
            for member, _, key in [path.partition(".") for path in rule.by]:
                own = [each for each, _ in inheritance.candidates(resolver, holder.type, member)]
                settings = [
                    each for decl in own if not stubs.is_stub(decl) for each in settings_in(resolver, decl, key)
                ]
                if any(rule.value in ("", places.text_of(each), x.last_name(each)) for each in settings):
                    return Found(OPAQUE, state=UNLISTED, within=holder)
        return found


PRIMITIVE = Opened()


def settings_in(resolver: Resolver, decl: Decl, key: str, steps: int = _MAX_STEPS) -> list[x.Expr]:
    """What a declaration holds under `key`: as a class, in `Config(key=...)`, or in `{"key": ...}`."""
    held = decl.value.base if type(decl.value) is x.Unwrap else decl.value
    if not key:
        return [held]
    if decl.members:
        return [each.value for each in resolver.view.get(table_key(decl.members, decl.path), key)]
    found: list[x.Expr] = []
    for part in held.items if type(held) is x.TupleOf else (held,):
        if type(part) is x.Keyed:
            found += [each for name, each in zip(part.keys.names, part.keys.values, strict=True) if name == key]
        elif type(part) is x.Call and key in part.keywords:
            found.append(part.args[part.keywords.index(key) - len(part.keywords)])
        elif isinstance(part, x.Name | x.Attr) and steps:
            variables = [target.decl for target in resolver.declared(decl, part).targets]
            found += [each for variable in variables for each in settings_in(resolver, variable, key, steps - 1)]
    return found
