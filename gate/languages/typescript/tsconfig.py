"""Finds the compiler options of a folder: its nearest configuration, what that extends and what it references.

With `"paths": {"@/*": ["./src/*"]}`, `options.mapped("@/cart")` is `["src/cart"]`.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gate.languages.typescript import workspaces
from gate.packages.configs import setting
from gate.packages.paths import exists, folder_of, folders_above, join
from gate.resolve.resolver import Resolver

_NAMES = ("tsconfig.json", "jsconfig.json")
_FALLBACKS = ("tsconfig.base.json", "tsconfig.app.json")
_CONFIG_DIR = "${configDir}"
_MAX_EXTENDS = 12


class Options(Struct, frozen=True):
    """Folders are relative to the repository. `paths` are relative to `base_url`, else to `paths_from`."""

    folder: str
    base_url: str | None = None
    paths: tuple[str, ...] = ()
    paths_from: str = ""
    root_dirs: tuple[str, ...] = ()
    root_dir: str | None = None
    out_dir: str | None = None
    include: tuple[str, ...] = ()
    strict: bool | None = None
    strict_null_checks: bool | None = None
    """Both are None unless a file of the repository sets them."""

    def covers(self, folder: str) -> bool:
        roots = [folder_of(each.partition("*")[0]) if "*" in each else each for each in self.include or (self.folder,)]
        return any(not root or f"{folder}/".startswith(f"{root}/") for root in roots)

    def mapped(self, spec: str) -> list[str]:
        """Where `paths` says that `spec` is."""
        base = self.paths_from if self.base_url is None else self.base_url
        return [_place(target, base, self.folder) for target in match(self.paths, spec) or ()]


def match(mapping: Sequence[str], spec: str, *, as_node: bool = False) -> list[str] | None:
    """The targets of the pattern that fits `spec` best: an exact one, else the one with the longest prefix.

    Of `./*` and `./*.js`, the compiler takes the first that is written, and Node the longer.
    """
    best, best_rank = None, (-1, 0)
    for entry in mapping:
        pattern, *targets = entry.split("\n")
        if pattern == spec:
            return targets
        before, star, after = pattern.partition("*")
        rank = len(before), len(after) * as_node
        if star and rank > best_rank and spec.startswith(before) and spec[len(before) :].endswith(after):
            middle = spec[len(before) : len(spec) - len(after)]
            best, best_rank = [target.replace("*", middle) for target in targets], rank
    return best


def _place(path: str, folder: str, config_dir: str) -> str:
    return (
        join(config_dir, f".{path.removeprefix(_CONFIG_DIR)}") if path.startswith(_CONFIG_DIR) else join(folder, path)
    )


def options_for(resolver: Resolver, folder: str) -> tuple[Options, ...]:
    """The projects that files in `folder` may belong to, the likeliest first."""
    return resolver.view.memo(("tsconfig", folder), (), _options_for, resolver, folder)


def _options_for(resolver: Resolver, folder: str) -> tuple[Options, ...]:
    passed: list[Options] = []
    for above in folders_above(join(folder, "_")):
        names = (*_NAMES, *_FALLBACKS)
        path = next((join(above, name) for name in names if exists(resolver, join(above, name))), None)
        if path is not None:
            referenced = [join(above, each) for each in setting(resolver, path, "references") or ()]
            paths = [
                path,
                *[each if each.endswith((".json", ".jsonc")) else join(each, _NAMES[0]) for each in referenced],
            ]
            found = [_read(resolver, each, Options(folder_of(each))) for each in paths if exists(resolver, each)]
            covering = [options for options in found if options.covers(folder)]
            if covering:
                return (*covering, *passed)
            passed.append(found[0])
    return tuple(passed)


def _read(resolver: Resolver, path: str, options: Options, chain: tuple[str, ...] = ()) -> Options:
    """`options`, overridden by the file at `path`."""
    folder = folder_of(path)
    for spec in setting(resolver, path, "extends") or () if len(chain) < _MAX_EXTENDS else ():
        base = _extended(resolver, spec, folder)
        if base is not None and base not in chain:
            options = _read(resolver, base, options, (*chain, path))

    def places(name: str, inherited: tuple[str, ...]) -> tuple[str, ...]:
        written = setting(resolver, path, name)
        return inherited if written is None else tuple([_place(each, folder, options.folder) for each in written])

    def place(name: str, inherited: str | None) -> str | None:
        return next(iter(places(name, () if inherited is None else (inherited,))), None)

    def switch(name: str, inherited: bool | None) -> bool | None:
        written = setting(resolver, path, name)
        return inherited if written is None else written == ("True",)

    paths = setting(resolver, path, "paths")
    return replace(
        options,
        base_url=place("baseUrl", options.base_url),
        paths=options.paths if paths is None else paths,
        paths_from=options.paths_from if paths is None else folder,
        root_dirs=places("rootDirs", options.root_dirs),
        root_dir=place("rootDir", options.root_dir),
        out_dir=place("outDir", options.out_dir),
        include=places("include", options.include),
        strict=switch("strict", options.strict),
        strict_null_checks=switch("strictNullChecks", options.strict_null_checks),
    )


def _extended(resolver: Resolver, spec: str, folder: str) -> str | None:
    # `./node_modules/@shop/presets/base.json` is that package's file, also where the package is a link.
    spec = spec.rpartition("node_modules/")[2]
    stems = [join(folder, spec)] if spec.startswith(".") else _in_package(resolver, spec, folder)
    paths = [path for stem in stems for path in (stem, f"{stem}.json", join(stem, _NAMES[0]))]
    return next((path for path in paths if exists(resolver, path)), None)


def _in_package(resolver: Resolver, spec: str, folder: str) -> list[str]:
    name, inside = workspaces.split_package(spec)
    package = workspaces.linked_package(resolver, name, folder)
    if package is None and workspaces.dependency(resolver, name, folder) is None:
        package = next(iter(workspaces.packages_named(resolver, name, folder)), None)
    if package is None:
        return []
    manifest = join(package, workspaces.MANIFEST)
    exported = match(setting(resolver, manifest, "exports") or (), f"./{inside}".rstrip("/"), as_node=True) or []
    named = () if inside else setting(resolver, manifest, "tsconfig") or ()
    return [join(package, each) for each in (*[e for e in exported if e.endswith(".json")], *named, inside)]
