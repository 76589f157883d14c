"""What each package ecosystem provides, and the parsers that their readers share.

ecosystem_named("pypi").declared("requirements.txt", files)     # [Requirement("PyYAML", "==6.0.1")]
ecosystem_named("pypi").import_names("PyYAML").sure             # ("yaml",)
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import msgspec

from gate.packages import versions
from gate.packages.configs import dig, strings
from gate.packages.paths import folder_of
from gate.regex import lazy

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LOCKED_PACKAGE = lazy(r'^name = "([^"\n]+)"\nversion = "([^"\n]+)"(\nsource = .*)?', re.MULTILINE)


class Unreadable(Exception):
    """A manifest or lock file that its own tool would refuse. The message says why."""


class Files(Protocol):
    """Every file of one side of a change."""

    @property
    def paths(self) -> Collection[str]: ...

    def text(self, path: str) -> str:
        """The text of a file, or "" if there is none."""


class Requirement(NamedTuple):
    """One dependency, as a manifest states it."""

    name: str
    version: str
    """A version or a range, as written. "" if there is none, or another file states it."""
    supplies: bool = True
    """False if it only says which version to take should something ask for the package, as a central list does."""
    is_indirect: bool = False
    """A tool wrote it there for the sake of another package."""
    alias: str = ""
    """The name under which the code imports it, if the manifest chooses one."""


class ImportNames(NamedTuple):
    """How code spells a package: what the dotted names of its references start with."""

    sure: tuple[str, ...]
    guessed: tuple[str, ...] = ()
    """Tried in turn if no code uses a sure one."""


class Ecosystem:
    families: tuple[str, ...]
    """The languages that import its packages."""
    shares_variables = False
    """A manifest can state a version for those in the folders below it."""
    imports_indirect_packages = True
    """Code can import a package that only another package asks for."""
    hidden_suppliers = ""
    """Set where code often relies on indirect packages, and few projects lock them. It is found in a manifest that
    gets packages from what it does not list as one, such as another project."""
    opens_namespaces = False
    """An import makes a package's names usable without saying which they are, as C#'s `using` does."""

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        """The outside packages that a manifest lists. It raises `Unreadable`."""
        raise NotImplementedError

    def locked(self, path: str, text: str) -> Iterable[tuple[str, str]]:
        """The name and version of each package in a lock file. It raises `Unreadable`."""
        return locked_in_toml(text)

    def import_names(self, name: str) -> ImportNames:
        return ImportNames((name,))

    def key(self, name: str) -> str:
        """Equal for all names of one package."""
        return name

    def scope(self, path: str, files: Files) -> str:
        """The folder whose code a manifest or a lock file serves."""
        return folder_of(path)

    def is_compatible(self, old: str, new: str) -> bool:
        """Whether code that works with one version or range should work with the other."""
        return versions.is_compatible(old, new)

    def is_within(self, name: str, prefix: str, is_import: bool) -> bool:
        """Whether a reference's dotted name lies in the module `prefix`."""
        return name.startswith(prefix) and name[len(prefix) : len(prefix) + 1] in ("", ".", "/")

    def is_built_in(self, name: str) -> bool:
        """Whether imports of a package may work without it, since the platform has the same modules."""
        return False


def parse_toml(text: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise Unreadable(f"not valid TOML: {error}") from error


def parse_json(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"not a valid JSON object: {error}") from error


def parse_xml(text: str) -> Element:
    """The root element, with the namespace taken off every tag."""
    from xml.etree.ElementTree import ParseError, fromstring

    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise Unreadable(f"not valid XML: {error}") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def entries(table: object) -> Iterator[tuple[str, Any]]:
    """The items of a parsed table; none if it is something else."""
    return iter(table.items() if isinstance(table, dict) else ())


def locked_in_toml(text: str) -> list[tuple[str, str]]:
    """Cargo, uv, Poetry and PDM all write a package's version under its name. Parsing their hashes would be slow."""
    found = _LOCKED_PACKAGE.findall(text)
    if not found:
        packages = parse_toml(text).get("package")
        listed = (
            [strings([dig(each, "name"), dig(each, "version")]) for each in packages] if type(packages) is list else []
        )
        return [(each[0], each[1]) for each in listed if len(each) == 2]
    # The repository's own packages are listed too: by Cargo without a source, and by uv as editable or virtual.
    has_sources = any(source for *_, source in found)
    own = re.compile(r"^$|\{ (editable|virtual) ")
    return [(name, version) for name, version, source in found if not (has_sources and own.search(source[1:]))]
