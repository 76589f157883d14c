"""Python."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable
from functools import cached_property

from gate.facts.exprs import ANY, Attr, Module
from gate.facts.file import FILE, WILD, Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.python import fixtures, modules, projects, roots
from gate.languages.python.calls import ALL
from gate.languages.python.classes import PythonExtractor
from gate.languages.python.proofs import PythonProofs
from gate.languages.python.repairs import parse_python
from gate.resolve import inheritance, members
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import ABSENT, OPAQUE, Found, Instance, Namespace, Site, TypeDef, Value
from gate.syntax.fingerprints import Fingerprinter

_STANDARD = frozenset({
    "typing", "typing_extensions", "collections", "abc", "enum", "contextlib", "builtins", "copy", "functools",
    "dataclasses", "contextvars", "weakref", "queue",
})  # fmt: skip
_IMPLICIT = {"__file__", "__path__", "__class__", "__builtins__", "__annotations__", "__module__", "__qualname__"}
_PLAIN_VALUES = frozenset({"str", "int", "list", "dict"})
_AWAITABLES = ("Awaitable", "Coroutine")
_OF_FUTURES = frozenset({
    "add_done_callback", "cancel", "cancelled", "close", "done", "exception", "get_loop", "remove_done_callback",
    "result", "send", "set_exception", "set_result", "throw",
})  # fmt: skip
_MANGLED = re.compile(r"_[A-Za-z]\w*?(__[A-Za-z]\w*)")
_ADDED_BY_SITE = {"exit", "quit", "help", "copyright", "credits", "license", "WindowsError"}


class Python(Language):
    family = "python"
    inherits_constructors = True
    assignment_declares = True
    prelude_is_global = False
    root_type = "object"
    call_member = "__call__"
    complete_types = frozenset(
        {"object", "Generic", "Protocol", "ABC", "BaseException", "Exception", "Iterable", "Iterator", "Collection"}
        | {"Sequence", "MutableSequence", "Mapping", "MutableMapping", "Sized", "Hashable", "Container", "Enum"}
        | {"NamedTuple", "ContextManager", "AbstractContextManager", "ValueError", "RuntimeError", "TypeError"}
        | {"LookupError", "KeyError", "IndexError", "NotImplementedError", "IntEnum", "StrEnum"}
        | _PLAIN_VALUES
        | {"dict", "list"}
    )
    globals = frozenset(dir(builtins)) - {"_"} | _IMPLICIT | _ADDED_BY_SITE

    @cached_property
    def semantics(self) -> Semantics:
        return Semantics(self.family, self, self, self, self, PythonProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in projects.DIALECTS:
            return projects.extract(source, dialect)
        data = source.encode()
        return PythonExtractor(data, dialect, parse_python(data)).facts(fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return roots.entries(path, facts)

    def is_dynamic(self, path: str) -> bool:
        return True

    def reexports(self, path: str, alias: Decl) -> bool:
        in_package = modules.is_package(path) and alias.table == FILE
        own = isinstance(alias.value, Attr | Module) and not modules.is_standard_import(alias.value)
        return super().reexports(path, alias) or (in_package and own)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.python.generated import is_generated

        return is_generated(missing, tree)

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return modules.find(resolver, module, site.path)

    def is_standard(self, name: str) -> bool:
        return name.partition(".")[0] in _STANDARD

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        listed = [each for table in namespace.tables for each in resolver.view.get(table, ALL)]
        if not listed:
            return not name.startswith("_")
        return any(name in each.data or WILD in each.data for each in listed)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is Namespace:
            return modules.submodule(resolver, value, name, site.path)
        if name.startswith("<"):
            # Unpacking anything but a named tuple iterates over it.
            iterator = members.content(resolver, value, "__iter__", site)
            return Found((iterator and members.content(resolver, iterator, "__next__", site)) or OPAQUE)
        if mangled := _MANGLED.fullmatch(name):
            found = members.member(resolver, value, mangled.group(1), ANY, site)
            return found if found.targets else None
        if type(value) is Instance and value.type.standard and not name.startswith("_"):
            kind = value.type.name
            if kind in _PLAIN_VALUES or (kind in _AWAITABLES and name not in _OF_FUTURES):
                return Found(OPAQUE, state=ABSENT, within=value)
        return None

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """The prelude leaves out most special methods of the plain values."""
        bases = inheritance.lineage(resolver, type_) if name.startswith("__") else ()
        return any(type(base) is Instance and base.type.standard and base.type.name in _PLAIN_VALUES for base in bases)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return fixtures.named(resolver, name, site) or modules.own_submodule(resolver, name, site.path)


LANGUAGE = Python()
