"""The one interpreter of the framework packs in `rules/frameworks/`. It names no framework and no language.

    decls = publish("python", "shop/models.py", facts)    # the file's own, and what its frameworks add
    resolver = resolver_for("python", entries)            # knows `django.db.models.Model` once a file asks for it

`catalog` lists the packs and `pack` reads one. Each section of a pack is run by its namesake in `primitives/`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts.file import Decl, Facts
from gate.frameworks.catalog import catalog_of
from gate.languages import language_of
from gate.resolve.resolver import Resolver
from gate.resolve.view import Entries, View

if TYPE_CHECKING:
    from gate.frameworks.catalog import Catalog


def publish(family: str, path: str, facts: Facts, catalog: Catalog | None = None) -> list[Decl]:
    """A file's declarations, with the keys by which other files find its relations, handlers and the like."""
    decls = language_of(family).publish(path, facts)
    for pack in (catalog or catalog_of(family)).named_by(path, facts):
        decls += pack.published(path, facts)
    return decls


def resolver_for(family: str, entries: Entries, catalog: Catalog | None = None) -> Resolver:
    # A change of comments alone is parsed, and never resolved.
    from gate.frameworks.interpreter import Interpreter
    from gate.resolve.evaluator import Evaluator

    language, frameworks = language_of(family), Interpreter(catalog or catalog_of(family))
    view = View(entries, language.prelude, lambda table: [*language.shipped(table), *frameworks.shipped(table)])
    return Evaluator(view, language.semantics, frameworks)
