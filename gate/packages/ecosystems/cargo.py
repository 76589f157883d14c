"""Rust's crates.

`serde-json = "1.0"` in Cargo.toml is Requirement("serde-json", "1.0"), and code names it `serde_json`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Ecosystem, Files, ImportNames, Requirement, entries, parse_toml

_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies")


class Cargo(Ecosystem):
    families = ("rust",)
    imports_indirect_packages = False

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        data = parse_toml(files.text(path))
        holders = [data, *[target for _, target in entries(data.get("target"))]]
        own = [each for holder in holders for section in _SECTIONS for each in _requirements(dig(holder, section))]
        return [
            *own,
            *[each._replace(supplies=False) for each in _requirements(dig(data, "workspace", "dependencies"))],
        ]

    def key(self, name: str) -> str:
        return name.replace("-", "_")

    def import_names(self, name: str) -> ImportNames:
        """A crate may give its library another name: `md-5` is `md5`, and `xml-rs` is `xml`."""
        key = self.key(name)
        return ImportNames((key,), (key.replace("_", ""), key.removesuffix("_rs").removeprefix("rust_")))


ECOSYSTEM = Cargo()


def _requirements(table: object) -> Iterator[Requirement]:
    for name, value in entries(table):
        if not dig(value, "path"):
            source = "#".join(text for key in ("git", "rev", "tag", "branch") for text in strings(dig(value, key)))
            version = "".join(strings(value) or strings(dig(value, "version"))) or source
            package = "".join(strings(dig(value, "package")))
            yield Requirement(package or name, version, alias=name if package else "")
