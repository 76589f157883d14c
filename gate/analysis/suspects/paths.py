"""Text that spells out where a symbol was: a dotted path, or an import in a file that is not analysed.

`mock.patch("shop.tax.vat")` and a component's `import { vat } from "../tax"` after `vat` left that file.
"""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gate.analysis.outlines import Version
from gate.analysis.suspects.context import Context
from gate.analysis.suspects.distinctive import is_distinctive
from gate.analysis.suspects.file_kinds import kind_of
from gate.analysis.suspects.mentions import Mention
from gate.facts.file import STAR, Decl, table_key
from gate.languages import dialect_of
from gate.resolve import members
from gate.resolve.values import Target, instances

_DOTTED = re.compile(r"(?<![\w./-])(?:\w+(?:[.#$/]|::?))+$")
_IMPORT_START = re.compile(r"\b(import|export)\s+(type\s+)?(\w+\s*,\s*)?\{[^{}]*$")
_IMPORT_END = re.compile(r"[^{}]*\}\s*from\s*[\"']([^\"']+)")
_FOLDER_FILES = ("__init__", "index", "mod")
_TELLING_SEGMENTS = 3
"""A shorter path, such as `user.name`, is as likely to be a key of something else."""


class Place(NamedTuple):
    """Where a name was at the base and is no more."""

    path: str
    segments: tuple[str, ...]
    """Its folders, its file and its qualified name."""
    inner: int
    """How many of the last segments are inside the file."""
    symbol: str | None
    """The id of the symbol or file; None for an import that the file dropped."""


class Places:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.by_name: dict[str, list[Place]] = defaultdict(list)
        for place in self._vacated():
            if len(place.segments) > 1 and all(each.isidentifier() for each in place.segments[-1:]):
                self.by_name[place.segments[-1]].append(place)

    def patterns(self) -> Iterator[str]:
        """For a search of the tree."""
        for name, places in self.by_name.items():
            for place in places:
                if re.fullmatch(r"\w+", place.segments[-2]):
                    yield f"{place.segments[-2]}[.:#$]+{name}"

    def spelled_by(self, mention: Mention, is_analysed: bool) -> Place | None:
        """The place that a mention names, if nothing is there now."""
        if mention.region.part == "prose" or (is_analysed and mention.region.part != "string"):
            return None
        for place in self.by_name.get(mention.name, ()):
            named = self._is_dotted_path(mention, place) or (not is_analysed and _is_import(mention, place))
            if named and not self._is_still_there(place):
                return place
        return None

    def _vacated(self) -> Iterator[Place]:
        for items in self.context.gone.values():
            for item in items:
                module, inner = _module(item.version.path), tuple(item.name.split("."))
                yield Place(item.version.path, module + inner, len(inner), item.id)
                if module[-1:] == inner[:1]:  # `com.acme.Cart` is the class in com/acme/Cart.java.
                    yield Place(item.version.path, module + inner[1:], len(inner) - 1, item.id)
        for path, pair in self.context.diff.old_files.items():
            assert pair.old is not None
            if pair.new is None or pair.new.path != path:
                yield Place(path, _module(path), 0, path)
            elif _imports_are_attributes(pair.old):
                for _, name in sorted(pair.old.aliases.keys() - pair.new.aliases.keys()):
                    yield Place(path, (*_module(path), name), 1, None)

    def _is_dotted_path(self, mention: Mention, place: Place) -> bool:
        found = _DOTTED.search(mention.line_before)
        if found is None or found[0].endswith("/") or mention.after[:1] in ("-", "/"):
            return False
        written = (*re.findall(r"\w+", found[0]), mention.name)
        if len(written) <= place.inner or place.segments[-len(written) :] != written:
            return False
        if mention.region.part == "string" and not mention.line_before[: found.start()].endswith(("'", '"', "`")):
            return False  # A sentence that tells of the symbol.
        if kind_of(mention.path).role == "template" or _is_logger_name(mention):
            return False
        is_whole = written == place.segments and place.inner > 0
        if len(written) < _TELLING_SEGMENTS and not is_whole and not is_distinctive(mention.name):
            return False
        module = written[: len(written) - place.inner]
        return not any(path != place.path and each[-len(module) :] == module for path, each in self._modules)

    @cached_property
    def _modules(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each file and folder of the head that a dotted path could mean."""
        paths = [path for path in self.context.tree.paths if kind_of(path).role == "source"]
        return [(path, _module(path)) for path in paths]

    def _is_still_there(self, place: Place) -> bool:
        """By an import that takes its place, or by inheritance."""
        inner = place.segments[len(place.segments) - place.inner :]
        for file in self.context.files([place.path]):
            decls = file.facts.decls
            if not inner or any(decl.name == STAR for decl in decls):
                return place.symbol is None or bool(inner) or any(each.name == place.segments[-1] for each in decls)
            if (len(inner) == 1 and place.symbol == f"{place.path}::{inner[0]}") or place.symbol is None:
                return any(decl.name == inner[0] and decl.scope.this is None for decl in decls)
            owner = place.segments[-2]
            return any(self._has_member(file.family, place, decl) for decl in decls if decl.name == owner)
        folder = "/".join(_module(place.path)) + "/"
        return any(path.startswith(folder) for path in self.context.tree.paths)

    def _has_member(self, family: str, place: Place, owner: Decl) -> bool:
        resolver = self.context.head.resolver(family)
        decls = resolver.view.get(table_key(owner.table, place.path), owner.name)
        value = resolver.instance(resolver.reach([Target(decl, decl) for decl in decls]).value)
        return any(members.candidates(resolver, each.type, place.segments[-1]) for each in instances(value))


def _module(path: str) -> tuple[str, ...]:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return tuple(folders) if stem in _FOLDER_FILES else (*folders, stem)


def _imports_are_attributes(version: Version) -> bool:
    """In Python, `mock.patch("shop.bill.vat")` needs `bill.py` to import `vat`."""
    dialect = dialect_of(version.path)
    return dialect is not None and dialect.family == "python"


def _is_logger_name(mention: Mention) -> bool:
    return bool(re.search(r"(?i)log(ger|s|ging)\b", mention.line_before))


def _is_import(mention: Mention, place: Place) -> bool:
    """As in `import { vat } from "../tax"`, or from an alias such as `@/shop/tax`."""
    end = _IMPORT_END.match(mention.after)
    if place.inner != 1 or end is None or not _IMPORT_START.search(mention.before) or mention.before.endswith(" as "):
        return False
    module = place.segments[:-1]
    if end[1].startswith("."):
        return _module(posixpath.normpath(posixpath.join(posixpath.dirname(mention.path), end[1]))) == module
    written = _module(end[1])[1:]
    return end[1].startswith(("@/", "~/", "$lib/")) and bool(written) and module[-len(written) :] == written
