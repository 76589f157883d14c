"""`settings:` an object whose attributes are the constants of one of the repository's modules.

`settings.DEPOT_NAME` is the constant in `depot/settings.py`, which `setdefault("…_MODULE", "depot.settings")` names.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FILE, Decl, Facts, Scope, table_key
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.packages.paths import closest, folder_of
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, OPAQUE, UNLISTED, Found, Namespace, Site, Value

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_NAMED, _BY_PATH = "named", "by path"


class Rule(Entry, frozen=True):
    type: str
    """The stub's class of the object. Its own members are the defaults."""
    variable: str
    """The environment variable that names the module, in a call that is given both as strings."""
    files: str
    """A pattern for the paths of such modules. Beside a named `dev.py`, only those in its folder count."""

    def __post_init__(self) -> None:
        places.check_pattern(self.files)


class Settings(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            table = _table(pack, rule)
            if re.search(rule.files, path):
                yield Decl(table, _BY_PATH, "marker", Scope(FILE), path=path)
            for ref in facts.refs:
                args = ref.expr.args if type(ref.expr) is x.Call else ()
                if len(args) == 2 and places.text_of(args[0]) == rule.variable and (module := places.text_of(args[1])):
                    yield Decl(table, _NAMED, "marker", Scope(FILE), x.Module(module), path=path)

    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        for rule in pack.rules(Rule) if name.isupper() else ():
            if rule.type in stubs.value_names(resolver, value):
                modules = _modules(resolver, _table(pack, rule), site)
                own = members.merged([resolver.member(module, name, x.ANY, site) for module in modules])
                if own.state == FOUND:
                    return own
                if modules and found.state != FOUND:
                    return Found(OPAQUE, state=UNLISTED, within=modules[0])
        return found


PRIMITIVE = Settings()


def _table(pack: Pack, rule: Rule) -> str:
    return places.key_table(pack.family, rule.type)


def _modules(resolver: Resolver, table: str, site: Site) -> list[Namespace]:
    named = [resolver.declared(key, key.value).value for key in closest(resolver.view.get(table, _NAMED), site.path)]
    modules = {each.paths[0]: each for each in named if type(each) is Namespace and each.paths}
    folders = set(map(folder_of, modules))
    for key in resolver.view.get(table, _BY_PATH):
        if not folders or folder_of(key.path) in folders:
            modules.setdefault(key.path, Namespace(key.path, (table_key(FILE, key.path),), (key.path,)))
    return list(modules.values())
