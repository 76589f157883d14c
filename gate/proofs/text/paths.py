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
from gate.languages.idioms import idioms
from gate.proofs.change import Change
from gate.proofs.distinctive import is_distinctive, is_standard_member
from gate.proofs.edits import gone
from gate.proofs.file_kinds import kind_of
from gate.proofs.files import File
from gate.proofs.openings import is_likely_inherited, stated_names
from gate.proofs.text.mentions import Mention
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.values import Target, instances

_DOTTED = lazy(r"(?<![\w./-])(?:\w+(?:[.#$/]|::?))+$")
_PATH_END = lazy(r"[\w.:]*[\"'`(,]")
_MIN_UNAMBIGUOUS_SEGMENTS = 3
"""A shorter path, such as `user.name`, is as likely to be a key of something else."""


class OldPath(NamedTuple):
    """Where a name was at the base and is no more."""

    path: str
    segments: tuple[str, ...]
    """Its folders, its file and its qualified name."""
    inner: int
    """How many of the last segments are inside the file."""
    symbol: str | None
    """The id of the symbol or file; None for an import that the file dropped."""


class OldPaths:
    """Every place that the change vacated."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.by_name: dict[str, list[OldPath]] = defaultdict(list)
        for old in self._vacated():
            if len(old.segments) > 1 and old.segments[-1].isidentifier():
                self.by_name[old.segments[-1]].append(old)

    def patterns(self) -> Iterator[str]:
        """For a search of the tree."""
        for name, old_paths in self.by_name.items():
            for old in old_paths:
                outer = re.sub(r"\W", ".", old.segments[-2])
                yield f"{outer}[.:#$]+{name}"
                if old.inner == 1:
                    yield f"from [\"'][^\"']*/{outer}"

    def spelled_by(self, mention: Mention, is_analysed: bool) -> OldPath | None:
        """The place that a mention names, if nothing is there now."""
        if mention.region.part == "prose" or (is_analysed and mention.region.part != "string"):
            return None
        family = kind_of(mention.path).family
        for old in self.by_name.get(mention.name, ()):
            if mention.region.part == "code" and family not in (None, kind_of(old.path).family):
                continue
            named = self._is_dotted_path(mention, old) or (not is_analysed and _is_import(mention, old))
            if named and not self._is_still_there(old):
                return old
        return None

    def _vacated(self) -> Iterator[OldPath]:
        for items in gone(self.change).values():
            for item in items:
                module, inner = _module(item.version.path), tuple(item.name.split("."))
                yield OldPath(item.version.path, module + inner, len(inner), item.id)
                if module[-1:] == inner[:1]:  # `com.acme.Cart` is the class in com/acme/Cart.java.
                    yield OldPath(item.version.path, module + inner[1:], len(inner) - 1, item.id)
        for path, pair in self.change.diff.old_files.items():
            assert pair.old is not None
            if pair.new is None or pair.new.path != path:
                yield OldPath(path, _module(path), 0, path)
            else:  # `mock.patch("shop.bill.vat")` needs bill.py to import `vat`.
                dropped = {name for _, name in pair.old.aliases.keys() - pair.new.aliases.keys()}
                for name in sorted(dropped & gone(self.change).keys()):
                    yield OldPath(path, (*_module(path), name), 1, None)

    def _is_dotted_path(self, mention: Mention, old: OldPath) -> bool:
        found = _DOTTED.search(mention.line_before)
        if found is None or found[0].endswith("/") or mention.after[:1] in ("-", "/"):
            return False
        if old.path.rpartition("/")[2].startswith(f"{found[0]}{mention.name}."):
            return False  # `vite.config` in `vite.config.js` is that file's name.
        written = (*re.findall(r"\w+", found[0]), mention.name)
        if len(written) <= old.inner or old.segments[-len(written) :] != written:
            return False
        is_quoted = mention.line_before[: found.start()].endswith(("'", '"', "`")) and _PATH_END.match(mention.after)
        if mention.region.part == "string" and not is_quoted:
            return False  # A sentence that tells of the symbol.
        if kind_of(mention.path).role == "template" or _is_logger_name(mention):
            return False
        if ".".join(written) in stated_names(self.change):
            return False
        is_whole = written == old.segments and old.symbol != old.path
        if len(written) < _MIN_UNAMBIGUOUS_SEGMENTS and not is_whole and not is_distinctive(mention.name):
            return False
        module = written[: len(written) - old.inner]
        return not any(path != old.path and each[-len(module) :] == module for path, each in self._modules)

    @cached_property
    def _modules(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each file of the head that a dotted path could mean."""
        return [(path, _module(path)) for path in self.change.tree.paths if kind_of(path).role == "source"]

    def _is_still_there(self, old: OldPath) -> bool:
        """As a folder in place of a file, by an import, or by inheritance."""
        file = self.change.head.file(old.path)
        if file is None:
            folder = "/".join(_module(old.path)) + "/"
            return any(path.startswith(folder) for path in self.change.tree.paths)
        decls, (*_, owner, name) = file.facts.decls, old.segments
        if old.symbol is not None and "." in old.symbol.partition("::")[2].partition("(")[0]:
            return any(self._may_have(file, decl, name) for decl in decls if decl.name == owner)
        return any(decl.name in (name, STAR) and decl.scope.this is None for decl in decls)

    def _may_have(self, file: File, owner: Decl, name: str) -> bool:
        resolver = self.change.head.resolver(file.family)
        decls = resolver.view.get(table_key(owner.table, file.path), owner.name)
        value = resolver.instance(resolver.reach([Target(decl, decl) for decl in decls]).value)
        inherited = is_standard_member(name) or any(
            is_likely_inherited(self.change, item) for item in gone(self.change)[name]
        )
        return inherited or any(inheritance.candidates(resolver, each.type, name) for each in instances(value))


def _module(path: str) -> tuple[str, ...]:
    """`shop/tax.py` and `shop/tax/__init__.py` both give `shop`, `tax`."""
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return tuple(folders) if stem in idioms().folder_modules else (*folders, stem)


def _is_logger_name(mention: Mention) -> bool:
    """`getLogger("shop.tax")` works whether or not the module exists."""
    return bool(re.search(r"(?i)log(ger|s|ging)\b", mention.line_before))


def _is_import(mention: Mention, old: OldPath) -> bool:
    """As in `import { vat } from "../tax"`, or from an alias such as `@/shop/tax`."""
    spec, module = mention.imported_from, old.segments[:-1]
    if old.inner != 1 or spec is None or not mention.is_own_named_import:
        return False
    if spec.startswith("."):
        return _module(posixpath.normpath(posixpath.join(posixpath.dirname(mention.path), spec))) == module
    written = _module(spec)[1:]
    return bool(written) and module[-len(written) :] == written
