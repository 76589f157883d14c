"""`aliases:` other names for a project's folders, which a build tool has by itself or reads from its configuration.

With `{files: site.config.js, given: {$lib: [src/lib]}}`, an import of `$lib/posts` leads to `src/lib/posts`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.file import FILE, Decl, Facts, Scope
from gate.frameworks.primitive import Primitive
from gate.frameworks.projects import Configured, project_of
from gate.packages.conventions import aliases_table

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Configured, frozen=True):
    options: tuple[str, ...] = ()
    """The options under which the file lists aliases."""
    given: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """The aliases that need no option, each with the folders that it may mean. `{name}` is that option's value."""


class Aliases(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            if (project := project_of(rule, path, facts)) is None:
                continue
            written = [entry.split("\n") for key in rule.options for entry in project.option(key)]
            mapping = [[pattern, *map(project.place, targets)] for pattern, *targets in written]
            for name, templates in rule.given.items():
                for rest in ("", "/*"):
                    mapping.append([name + rest, *[one for each in templates for one in project.places(each + rest)]])
            if mapping:
                data = tuple(map("\n".join, mapping))
                yield Decl(aliases_table(pack.family), project.root, "setting", Scope(FILE), data=data, path=path)


PRIMITIVE = Aliases()
