"""One framework's pack: its sections, each checked against its primitive's `Rule`, and its stubs.

`pack.rules(hooks.Rule)` gives the entries under `hooks:`, and `pack.stub("django.forms")` that module's declarations.
"""

from __future__ import annotations

import re
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from gate.errors import AnalysisError
from gate.facts.file import Decl, Facts, table_key
from gate.frameworks.catalog import Listing, converted, malformed, parsed
from gate.frameworks.stubs import STUB_ENDING, stub_path
from gate.languages import FAMILIES, language_of
from gate.languages.shipped import declarations

R = TypeVar("R")

_PRIMITIVES = Path(__file__).parent / "primitives"
_MODULES = "modules"
"""The one section without a primitive: further names of the modules that have stubs."""


class Stub(Struct, frozen=True):
    """What one outside module declares. `exports` is the table of the names that importers see."""

    exports: str
    tables: dict[str, list[Decl]]


class Pack:
    def __init__(self, listing: Listing) -> None:
        self.folder, self.header, self.key = listing.folder, listing.header, listing.folder.name
        self.family = listing.header.language
        sections = converted(self.folder, "its sections", parsed(self.folder, listing.body) or {}, dict[str, Any])
        self._same_as = converted(self.folder, f"`{_MODULES}`", sections.pop(_MODULES, {}), dict[str, str])
        self._primitives: list[Any] = []
        self._rules: dict[type, list[Any]] = {}
        for section, data in sections.items():
            if not (section.isidentifier() and section[0] != "_" and (_PRIMITIVES / f"{section}.py").is_file()):
                known = sorted([_MODULES, *[file.stem for file in _PRIMITIVES.glob("[a-z]*.py")]])
                raise malformed(self.folder, f"`{section}` is no section; there are {', '.join(known)}")
            module = import_module(f"gate.frameworks.primitives.{section}")
            self._rules[module.Rule] = converted(self.folder, f"`{section}`", data, list[module.Rule])  # type: ignore[name-defined]
            self._primitives.append(module.PRIMITIVE)
        for module_name in self._same_as.values():
            if module_name not in self.modules:
                raise malformed(self.folder, f"`{_MODULES}` names '{module_name}', which has no stub")
        self._stubs: dict[str, Stub] = {}

    def rules(self, type_: type[R]) -> list[R]:
        return self._rules.get(type_, [])

    def primitives(self, step: str) -> list[Any]:
        """Those of its primitives that take part in a step, which is a method of `Primitive`."""
        return [each for each in self._primitives if step in vars(type(each))]

    def skips(self, path: str) -> bool:
        return bool(self.header.skip and re.search(self.header.skip, path))

    def published(self, path: str, facts: Facts) -> list[Decl]:
        return [decl for each in self.primitives("publish") for decl in each.publish(self, path, facts)]

    @cached_property
    def modules(self) -> frozenset[str]:
        """Those that have a stub: `@angular/core` for the file `@angular/core.stub`."""
        files = self.folder.rglob(f"*{STUB_ENDING}")
        return frozenset(file.relative_to(self.folder).as_posix().removesuffix(STUB_ENDING) for file in files)

    def stub(self, module: str) -> Stub | None:
        module = self._same_as.get(module, module)
        if module not in self._stubs and module in self.modules:
            self._stubs[module] = self._read(module)
        return self._stubs.get(module)

    def _read(self, module: str) -> Stub:
        language, file = language_of(self.family), self.folder / f"{module}{STUB_ENDING}"
        sources = next(family.sources for family in FAMILIES if family.name == self.family)
        ending, dialect = next((each for each in sources.items() if each[1] == self.family), min(sources.items()))
        path, source = stub_path(module, ending), file.read_bytes()

        def read() -> list[Decl]:
            facts = language.read(source, dialect)
            if facts.gap:
                raise AnalysisError(f"the framework stub {file} cannot be read: {facts.gap}")
            return language.publish(path, facts)

        tables: dict[str, list[Decl]] = {}
        for decl in declarations(path, source, read):
            tables.setdefault(decl.table, []).append(decl)
        # A Java package or a C# namespace has a table that is named after it.
        shared = f"{self.family}|{module}"
        return Stub(shared if shared in tables else table_key(language.export_table, path), tables)
