"""JavaScript's packages: npm, pnpm, Yarn and Bun.

`"left-pad": "^1.3.0"` in package.json is Requirement("left-pad", "^1.3.0").
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Ecosystem, Files, Requirement, Unreadable, entries, parse_json
from gate.regex import lazy

_SECTIONS = ("dependencies", "optionalDependencies", "devDependencies", "peerDependencies")
_OWN = ("workspace:", "file:", "link:", "portal:", "./", "../")
_NAME = r"""((?:@[^/@\s"']+/)?[^/@\s"']+)"""
_LOCK_ENTRIES = {
    "yarn.lock": lazy(rf'^"?{_NAME}@.*:\n  version:? "?([^"\n]+)', re.MULTILINE),
    "pnpm-lock.yaml": lazy(rf"""^  ["']?/?{_NAME}[@/](\d[\w.+-]*?)(?:[(_].*)?["']?:""", re.MULTILINE),
    "bun.lock": lazy(rf'^ +"[^"\n]+": \["{_NAME}@([^"\n]+)"', re.MULTILINE),
}
"""Only their tools write these files, and a YAML parser would need seconds for a large one."""
_LOCK_HEADER = lazy(r"lockfileVersion|yarn lockfile|__metadata")
_IN_NODE = frozenset({
    "assert", "buffer", "constants", "crypto", "domain", "events", "fs", "http", "https", "os", "path", "process",
    "punycode", "querystring", "stream", "string_decoder", "timers", "url", "util", "zlib",
})  # fmt: skip
"""The packages that are named after a module of Node."""


class Npm(Ecosystem):
    families = ("typescript",)

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        if path.endswith(".yaml"):
            return _catalogues(_parse_yaml(files.text(path)))
        data = parse_json(files.text(path))
        listed = [each for section in _SECTIONS for each in _requirements(data.get(section))]
        return [*listed, *_catalogues(data), *_catalogues(data.get("workspaces"))]

    def locked(self, path: str, text: str) -> Iterable[tuple[str, str]]:
        if pattern := _LOCK_ENTRIES.get(path.rpartition("/")[2]):
            found = pattern.findall(text)
            if not found and text.strip() and not _LOCK_HEADER.search(text):
                raise Unreadable("not a lock file of a known format")
            return [(name, version) for name, version in found if not version.endswith("use.local")]
        data = parse_json(text)
        installed = entries(data.get("packages") or data.get("dependencies"))
        return [
            (place.rpartition("node_modules/")[2], version)
            for place, package in installed
            if "packages" not in data or "node_modules/" in place
            for version in strings(dig(package, "version"))
        ]

    def is_within(self, name: str, prefix: str, is_import: bool) -> bool:
        """`lodash.get` is a package of its own, though a use of `lodash` is spelled the same."""
        return super().is_within(name, prefix, is_import) and not (is_import and name.startswith(f"{prefix}."))

    def is_built_in(self, name: str) -> bool:
        return name in _IN_NODE


ECOSYSTEM = Npm()


def _requirements(table: object) -> Iterator[Requirement]:
    for name, version in entries(table):
        if isinstance(name, str) and isinstance(version, str) and not version.startswith(_OWN):
            # An alias, `npm:other@^2`, has the version of what it stands for.
            version = version.rpartition("@")[2] if version.startswith("npm:") else version
            yield Requirement(name, "" if version.startswith("catalog:") else version)


def _catalogues(data: object) -> list[Requirement]:
    tables = [dig(data, "catalog"), *[table for _, table in entries(dig(data, "catalogs"))]]
    return [each._replace(supplies=False) for table in tables for each in _requirements(table)]


def _parse_yaml(text: str) -> object:
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)  # Every scalar stays text, so `1.10` is not 1.1.
    except (yaml.YAMLError, RecursionError) as error:
        raise Unreadable(f"not valid YAML: {' '.join(str(error).split())}") from error
