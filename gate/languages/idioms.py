"""How the languages spell things, for the searches that read text and not facts: their `idioms.toml` files.

Python's lists `getattr` under `reflection`, so the string in `getattr(parcel, "label")` counts as a use of `label`.

Text such as a template or a notebook can hold any language, so `idioms()` joins the lists of all of them.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from gate.languages import FAMILIES

Patterns = tuple[str, ...]
"""Regular expressions."""


class Idioms(Struct, frozen=True, forbid_unknown_fields=True):
    manifests: Patterns = ()
    """The names of files that list dependencies."""
    folder_modules: tuple[str, ...] = ()
    """The stems of files that stand for their folder, such as `__init__`."""
    generated_suffixes: tuple[str, ...] = ()
    """What a generator adds to the stem of its input, outermost first."""
    decorator_starts: tuple[str, ...] = ()
    existence_tests: Patterns = ()
    """Words that ask whether a name exists."""
    failure_handlers: Patterns = ()
    """What shows that the code on or under a line is expected to fail."""
    reflection: Patterns = ()
    """Functions that are given the name of a member as a string."""
    optional_lookups: Patterns = ()
    """Functions that look a member up by a string, and can do without it."""
    need_a_default: tuple[str, ...] = ()
    """Those of `optional_lookups` that fail when the string is their last argument."""
    declaring_words: Patterns = ()
    """Keywords that are followed by the name that they declare."""
    modifiers: Patterns = ()
    """Keywords that start a declaration, and are followed by a type."""
    unpacking_words: Patterns = ()
    """Keywords that can declare several names in brackets."""
    member_patterns: Patterns = ()
    """The text before a bare name that reads a member, as in `const { total } = cart`."""
    data_bindings: Patterns = ()
    """The text before the name of a member in markup or configuration."""
    named_import_starts: Patterns = ()
    """The text before a name that is imported from a quoted module."""
    named_import_ends: Patterns = ()
    """The text after it. Group 1 is the module."""
    own_import_prefixes: tuple[str, ...] = ()
    """How a quoted module starts if it is the repository's own."""


class LanguageIdioms(Struct, frozen=True, forbid_unknown_fields=True):
    """One `idioms.toml`. A syntax says how comments and strings are written: `slashes`, `hash`, ..."""

    text: Idioms
    syntax: str = "slashes"
    runs_in_browser: bool = False
    """A page's `<script>` is written in this language."""
    related_files: dict[str, tuple[str, ...]] = {}
    """By syntax: the endings of files that are not analysed, and can use this language's symbols."""


@cache
def idioms_of(family: str) -> LanguageIdioms:
    file = Path(__file__).parent / family / "idioms.toml"
    return msgspec.toml.decode(file.read_bytes(), type=LanguageIdioms) if file.exists() else LanguageIdioms(Idioms())


@cache
def idioms() -> Idioms:
    """Those of all languages together."""
    by_field = zip(*[astuple(idioms_of(family.name).text) for family in FAMILIES], strict=True)
    return Idioms(*[sum(lists, ()) for lists in by_field])


def either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"
