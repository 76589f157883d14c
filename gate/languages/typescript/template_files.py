"""Leads from an Angular component to the file of its template, and back.

For `templateUrl: "./cart.html"`, the component publishes itself in a table of `cart.html`,
and reads there what the template uses.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.exprs import ANY
from gate.facts.file import Decl, Facts, table_key
from gate.languages.typescript.names import AS_TEMPLATE, EXPORTS, TEMPLATE_OWNER, TEMPLATE_USES
from gate.packages.paths import exists, folder_of, join
from gate.resolve import tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, MissingModule, Namespace, Site, Value


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    for decl in facts.decls:
        if decl.name == AS_TEMPLATE and decl.kind == "marker":
            table = table_key(TEMPLATE_OWNER, join(folder_of(path), decl.data[0]))
            yield Decl(table, TEMPLATE_OWNER, "constant", decl.scope, decl.value)


def find(resolver: Resolver, spec: str, folder: str) -> Value:
    """A template without any of Angular's syntax is not in the index, so one that is not found may still exist."""
    path = join(folder, spec)
    return Namespace(spec, (table_key(EXPORTS, path),), (path,)) if exists(resolver, path) else MissingModule(spec)


def uses(resolver: Resolver, template: Namespace, site: Site) -> Found:
    """The template itself, and all that it reaches."""
    targets = list(tables.in_namespace(resolver, template, "default", ANY, site).targets)
    for decl in resolver.view.get(table_key(TEMPLATE_OWNER, template.paths[0]), TEMPLATE_USES):
        targets += resolver.declared(decl, decl.value).targets
    return Found(OPAQUE, tuple({target.decl.id: target for target in targets}.values()))
