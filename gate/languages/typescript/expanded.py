"""Finds the files behind a specifier that names no single module: a glob, or the manual mock of a module.

`./plugins/*.ts` is one module with the paths of all that match, and the mock of `./mail` is `__mocks__/mail.ts`.
"""

from __future__ import annotations

from gate.facts.exprs import ANY
from gate.facts.file import table_key
from gate.languages.typescript import folders, modules
from gate.languages.typescript.names import AS_GLOB, EXPORTS, GLOB_SEPARATOR
from gate.languages.typescript.tsconfig import options_for
from gate.languages.typescript.workspaces import packages_above
from gate.packages.paths import folder_of, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, Namespace, Target, Value

_MOCKS = "__mocks__"


def find(resolver: Resolver, spec: str, how: str, path: str) -> Value:
    paths = _globbed(resolver, spec, path) if how == AS_GLOB else _mock(resolver, spec, path)
    return Namespace(spec, tuple([table_key(EXPORTS, each) for each in paths]), tuple(paths))


def _globbed(resolver: Resolver, spec: str, path: str) -> list[str]:
    folder, found = folder_of(path), set[str]()
    for glob in sorted(spec.split(GLOB_SEPARATOR), key=lambda each: each.startswith("!")):
        matched = _matching(resolver, glob.removeprefix("!"), folder)
        found = found - matched if glob.startswith("!") else found | matched
    return sorted(each for each in found if each != path and not each.endswith((".json", ".yaml")))


def _matching(resolver: Resolver, glob: str, folder: str) -> set[str]:
    if glob.startswith("."):
        return set(folders.matching(resolver, glob, folder))
    if glob.startswith(("/", "**")):
        return set(folders.matching(resolver, glob.lstrip("/"), next(packages_above(resolver, folder), "")))
    places = [place for options in options_for(resolver, folder) for place in options.mapped(glob)]
    places = places or modules.aliased(resolver, glob, folder)
    return {path for each in places for path in folders.matching(resolver, each)}


def _mock(resolver: Resolver, spec: str, path: str) -> list[str]:
    """It stands beside a module of the repository, and at the package's root for one from outside."""
    real = modules.find(resolver, spec, "", path)
    if type(real) is Namespace and real.paths:
        folder, _, name = real.paths[0].rpartition("/")
        stems = [join(folder, _MOCKS, name.rpartition(".")[0])]
    else:
        package = next(packages_above(resolver, folder_of(path)), "")
        stems = [join(package, root, _MOCKS, spec.removeprefix("node:")) for root in ("", "src")]
    return [found] if (found := modules.first_file(resolver, stems)) else []


def every_export(resolver: Resolver, module: Namespace) -> Found:
    """Whoever loads files in this way may use any of their exports."""
    decls = [decl for table in module.tables for decl in resolver.view.every(table)]
    named = [decl for decl in decls if decl.kind != "marker" and decl.name.isidentifier()]
    targets = [target for decl in named for target in resolver.reach([Target(decl, decl)], ANY).targets]
    return Found(OPAQUE, tuple({target.decl.id: target for target in targets}.values()))
