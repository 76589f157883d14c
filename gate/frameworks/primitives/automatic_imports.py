"""`automatic_imports:` the files and modules whose names a project's code can use without importing them.

With `{files: site.config.js, globs: [composables/*]}`, a bare `useBasket()` calls what `composables/basket.ts` exports.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from gate.facts.file import FILE, Decl, Facts, Scope
from gate.frameworks.primitive import Primitive
from gate.frameworks.projects import Configured, project_of
from gate.packages.conventions import Automatic, Naming, automatic_table
from gate.packages.paths import join

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Configured, frozen=True):
    when: dict[str, str] = {}  # noqa: RUF012
    """Values that the configuration must give to some options."""
    folders: tuple[str, ...] = (".",)
    """Where `globs` start. `{name}` is each value of that option."""
    globs: tuple[str, ...] = ()
    named_by: Naming = "export"
    """With `path`, `components/**` offers `components/base/Button.vue` as `BaseButton`, and with `file` as `Button`."""
    prefixes: tuple[str, ...] = ()
    """Words that may stand before such a name."""
    modules: tuple[str, ...] = ()
    """Modules with a stub, whose names need no import either."""
    offered_by: tuple[str, ...] = ()
    """Modules that the build makes up, from which the same names can be imported."""


class AutomaticImports(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for order, rule in enumerate(pack.rules(Rule)):
            project = project_of(rule, path, facts)
            if project is None or any(value not in project.option(key) for key, value in rule.when.items()):
                continue
            folders = [folder for each in rule.folders for folder in project.places(each)]
            globs = tuple(dict.fromkeys([join(folder, glob) for folder in folders for glob in rule.globs]))
            offer = Automatic(globs, rule.named_by, rule.prefixes, rule.modules, rule.offered_by)
            data, table = (msgspec.json.encode(offer).decode(),), automatic_table(pack.family)
            yield Decl(table, project.root, "setting", Scope(FILE), data=data, order=order, path=path)


PRIMITIVE = AutomaticImports()
