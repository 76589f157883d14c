"""Lists the packs of a language by their headers, and reads the rest of one only when a file needs it.

`catalog_of("python").of_name("django.db.models.Model")` is the pack whose header says `imports: [django]`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import yaml

from gate.errors import AnalysisError
from gate.facts import exprs as x
from gate.facts.file import IMPORTS, Facts
from gate.languages import FAMILIES, dialect_of
from gate.regex import lazy
from gate.resources import resource

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

T = TypeVar("T")

PACK_FILE = "pack.yaml"
_END_OF_HEADER = lazy(r"^---[ \t]*\r?$", re.MULTILINE)


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The first document of a pack's file: what tells that a repository uses the framework."""

    name: str
    language: str
    imports: tuple[str, ...]
    """The outside modules that it describes, with all that is below them."""
    files: str = ""
    """A pattern found in the paths of files that it reads though they import nothing of it, such as settings."""
    words: tuple[str, ...] = ()
    """Last names of bases and decorators that a file may use without importing it, as under C#'s `global using`."""
    methods: tuple[str, ...] = ()
    """Names of methods that a file may call without importing it, on a value that another file made."""
    skip: str = ""
    """A pattern found in the paths of files in which it gives strings and keywords no meaning."""


class Listing(msgspec.Struct, frozen=True):
    """A pack of which only the header has been read."""

    folder: Path
    header: Header
    body: str


def malformed(folder: Path, problem: object) -> AnalysisError:
    return AnalysisError(f"the framework pack {folder / PACK_FILE} is malformed: {problem}")


def parsed(folder: Path, text: str) -> Any:
    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise malformed(folder, " ".join(str(error).split())) from error


def converted(folder: Path, where: str, data: Any, type_: type[T]) -> T:
    try:
        return msgspec.convert(data, type_)
    except msgspec.ValidationError as error:
        raise malformed(folder, f"in {where}: {error}") from error


def listings(root: Path, family: str) -> list[Listing]:
    """A folder may hold only what other layers read, such as a framework's routes."""
    texts = {file.parent: file.read_text("utf-8-sig") for file in sorted(root.glob(f"*/{PACK_FILE}"))}
    # Parsing the headers of other languages' packs would cost every check 10 ms.
    others = [f"\nlanguage: {each.name}\n" for each in FAMILIES if each.name != family]
    found = [_listing(folder, text) for folder, text in texts.items() if not any(each in text for each in others)]
    return [each for each in found if each.header.language == family]


def _listing(folder: Path, text: str) -> Listing:
    head, *rest = _END_OF_HEADER.split(text, maxsplit=1)
    header = converted(folder, "its header", parsed(folder, head), Header)
    if header.language not in (names := [family.name for family in FAMILIES]):
        raise malformed(folder, f"`language` is '{header.language}', and must be one of {', '.join(names)}")
    for pattern in (header.files, header.skip):
        try:
            re.compile(pattern)
        except re.error as error:
            raise malformed(folder, f"'{pattern}' is no regular expression: {error}") from error
    # Blank lines stand for the header, so that an error gives the file's own line number.
    return Listing(folder, header, "\n" * head.count("\n") + "".join(rest))


class Catalog:
    """The packs of one language in the folder `root`."""

    def __init__(self, family: str, root: Path) -> None:
        self.family = family
        self.listings = {each.folder.name: each for each in listings(root, family)}
        headers = [(key, each.header) for key, each in self.listings.items()]
        self._by_import = {module: key for key, header in headers for module in header.imports}
        longest_first = sorted(self._by_import, key=len, reverse=True)
        self._import = re.compile(rf"(?:{'|'.join(map(re.escape, longest_first))})(?![^./`])" if headers else "(?!)")
        self._by_file = [(re.compile(header.files), key) for key, header in headers if header.files]
        self._by_word = [(frozenset(header.words), key) for key, header in headers if header.words]
        self._by_method = {name: key for key, header in headers for name in header.methods}
        self._packs: dict[str, Pack] = {}

    def pack(self, key: str) -> Pack:
        """The pack in the folder called `key`."""
        if key not in self._packs:
            from gate.frameworks.pack import Pack  # A repository without frameworks never loads the primitives.

            self._packs[key] = Pack(self.listings[key])
        return self._packs[key]

    def key_of(self, name: str) -> str:
        """The folder of the pack that describes a full name, or "" if none does."""
        found = self._import.match(name)
        return self._by_import.get(found[0], "") if found else ""

    def of_name(self, name: str) -> Pack | None:
        return self.pack(key) if (key := self.key_of(name)) else None

    def for_path(self, path: str) -> list[Pack]:
        return [self.pack(key) for pattern, key in self._by_file if pattern.search(path)]

    def for_calls(self, facts: Facts) -> list[Pack]:
        """The packs whose `methods` a file calls."""
        callees = [ref.expr.callee for ref in facts.refs if type(ref.expr) is x.Call] if self._by_method else []
        names = self._by_method.keys() & [each.name for each in callees if type(each) is x.Attr]
        return [self.pack(key) for key in sorted({self._by_method[name] for name in names})]

    def named_by(self, path: str, facts: Facts) -> list[Pack]:
        """The packs that a file may use, as far as its own text and path show."""
        if not self.listings:
            return []
        keys = {self.key_of(spec) for spec in _imported(facts)} | {pack.key for pack in self.for_path(path)}
        keys |= {pack.key for pack in self.for_calls(facts)}
        if self._by_word:
            words = {x.last_name(each) for decl in facts.decls for each in (*decl.bases, *decl.decorators)}
            keys |= {key for listed, key in self._by_word if not listed.isdisjoint(words)}
        return [pack for key in sorted(keys - {""}) if not (pack := self.pack(key)).skips(path)]


def _imported(facts: Facts) -> Iterator[str]:
    """The modules that a file's imports name, as it spells them."""
    return (x.spelling(ref.expr)[0] for ref in facts.refs if ref.kind == IMPORTS)


@cache
def catalog_of(family: str) -> Catalog:
    return Catalog(family, resource("rules", "frameworks"))


def recognised(outside: Iterable[tuple[str, str]]) -> list[str]:
    """The names of the frameworks in use, given each (path, full name) of outside code that a file refers to."""
    found = set()
    for path, name in set(outside):
        if (dialect := dialect_of(path)) is not None and (key := catalog_of(dialect.family).key_of(name)):
            found.add(catalog_of(dialect.family).listings[key].header.name)
    return sorted(found, key=str.lower)
