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

from gate.facts.file import STAR, Decl, table_key
from gate.findings.suspects.context import Context, File
from gate.findings.suspects.distinctive import is_distinctive, is_standard_member
from gate.findings.suspects.file_kinds import kind_of
from gate.findings.suspects.mentions import Mention
from gate.findings.suspects.openings import is_inherited
from gate.resolve import inheritance
from gate.resolve.values import Target, instances

_DOTTED = re.compile(r"(?<![\w./-])(?:\w+(?:[.#$/]|::?))+$")
OWN_PREFIXES = (".", "@/", "~/", "$lib/")
"""How an import of the repository's own code starts, in the components of the usual frameworks."""
_PATH_END = re.compile(r"[\w.:]*[\"'`(,]")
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
            if len(place.segments) > 1 and place.segments[-1].isidentifier():
                self.by_name[place.segments[-1]].append(place)

    def patterns(self) -> Iterator[str]:
        """For a search of the tree."""
        for name, places in self.by_name.items():
            for place in places:
                outer = re.sub(r"\W", ".", place.segments[-2])
                yield f"{outer}[.:#$]+{name}"
                if place.inner == 1:
                    yield f"from [\"'][^\"']*/{outer}"

    def spelled_by(self, mention: Mention, is_analysed: bool) -> Place | None:
        """The place that a mention names, if nothing is there now."""
        if mention.region.part == "prose" or (is_analysed and mention.region.part != "string"):
            return None
        family = kind_of(mention.path).family
        for place in self.by_name.get(mention.name, ()):
            if mention.region.part == "code" and family not in (None, kind_of(place.path).family):
                continue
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
            else:  # `mock.patch("shop.bill.vat")` needs bill.py to import `vat`.
                dropped = {name for _, name in pair.old.aliases.keys() - pair.new.aliases.keys()}
                for name in sorted(dropped & self.context.gone.keys()):
                    yield Place(path, (*_module(path), name), 1, None)

    def _is_dotted_path(self, mention: Mention, place: Place) -> bool:
        found = _DOTTED.search(mention.line_before)
        if found is None or found[0].endswith("/") or mention.after[:1] in ("-", "/"):
            return False
        written = (*re.findall(r"\w+", found[0]), mention.name)
        if len(written) <= place.inner or place.segments[-len(written) :] != written:
            return False
        is_quoted = mention.line_before[: found.start()].endswith(("'", '"', "`")) and _PATH_END.match(mention.after)
        if mention.region.part == "string" and not is_quoted:
            return False  # A sentence that tells of the symbol.
        if kind_of(mention.path).role == "template" or _is_logger_name(mention):
            return False
        is_whole = written == place.segments and place.symbol != place.path
        if len(written) < _TELLING_SEGMENTS and not is_whole and not is_distinctive(mention.name):
            return False
        module = written[: len(written) - place.inner]
        return not any(path != place.path and each[-len(module) :] == module for path, each in self._modules)

    @cached_property
    def _modules(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each file of the head that a dotted path could mean."""
        return [(path, _module(path)) for path in self.context.tree.paths if kind_of(path).role == "source"]

    def _is_still_there(self, place: Place) -> bool:
        """As a folder in place of a file, by an import, or by inheritance."""
        file = next(iter(self.context.files([place.path])), None)
        if file is None:
            folder = "/".join(_module(place.path)) + "/"
            return any(path.startswith(folder) for path in self.context.tree.paths)
        decls, (*_, owner, name) = file.facts.decls, place.segments
        if place.symbol is not None and "." in place.symbol.partition("::")[2].partition("(")[0]:
            return any(self._may_have(file, decl, name) for decl in decls if decl.name == owner)
        return any(decl.name in (name, STAR) and decl.scope.this is None for decl in decls)

    def _may_have(self, file: File, owner: Decl, name: str) -> bool:
        resolver = self.context.head.resolver(file.family)
        decls = resolver.view.get(table_key(owner.table, file.path), owner.name)
        value = resolver.instance(resolver.reach([Target(decl, decl) for decl in decls]).value)
        inherited = is_standard_member(name) or any(
            is_inherited(self.context, item) for item in self.context.gone[name]
        )
        return inherited or any(inheritance.candidates(resolver, each.type, name) for each in instances(value))


def _module(path: str) -> tuple[str, ...]:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return tuple(folders) if stem in _FOLDER_FILES else (*folders, stem)


def _is_logger_name(mention: Mention) -> bool:
    return bool(re.search(r"(?i)log(ger|s|ging)\b", mention.line_before))


def _is_import(mention: Mention, place: Place) -> bool:
    """As in `import { vat } from "../tax"`, or from an alias such as `@/shop/tax`."""
    spec, module = mention.imported_from, place.segments[:-1]
    if place.inner != 1 or spec is None or not spec.startswith(OWN_PREFIXES) or mention.before.endswith("import "):
        return False
    if spec.startswith("."):
        return _module(posixpath.normpath(posixpath.join(posixpath.dirname(mention.path), spec))) == module
    written = _module(spec)[1:]
    return bool(written) and module[-len(written) :] == written
