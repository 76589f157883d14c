"""A few source files, published in memory and ready to be resolved. It needs neither git nor a database.

Put «marks» around the last name of each reference that a test asks about. Answers come in the order of the marks.

    world = World({"cart.py": "class Cart: ...", "app.py": "from cart import Cart\\n«Cart»()"})
    world.targets()  # ["cart.py::Cart"]
    world.values()   # ["Cart"]

The mark of a call stands for the call, so its value is the result. A local variable is no reference: mark one of
its members, or a function that returns it.
"""

import re
from collections import defaultdict

from gate.facts.file import IMPORTS, symbol_id
from gate.frameworks import publish, resolver_for
from gate.languages import dialect_of, language_of
from gate.resolve import dispatch
from gate.resolve import values as v
from gate.resolve.view import encode_decl


class Entries:
    """Published declarations, as a `View` reads them."""

    def __init__(self, decls=()):
        self.tables = defaultdict(lambda: defaultdict(list))
        for decl in decls:
            self.tables[decl.table][decl.name].append(encode_decl(decl).decode())

    def get(self, table, name):
        return self.tables.get(table, {}).get(name, ())

    def names(self, table):
        return self.tables.get(table, ())


class World:
    """`files` is text by path, all of one family of languages."""

    def __init__(self, files, catalog=None):
        (family,) = {dialect_of(path).family for path in files}
        language = language_of(family)
        self.facts, self.marks = {}, []
        for path, text in files.items():
            self.facts[path] = language.read(_unmarked(text).encode(), dialect_of(path).name)
            assert not self.facts[path].gap, f"{path}: {self.facts[path].gap}"
            self.marks += [(path, *place) for place in _marks(text)]
        self.published = [decl for path, facts in self.facts.items() for decl in publish(family, path, facts, catalog)]
        self.resolver = resolver_for(family, Entries(self.published), catalog)

    def found(self):
        """The `Found` of each mark."""
        assert self.marks, "nothing is marked"
        return [self.find(*mark) for mark in self.marks]

    def find(self, path, line, column):
        """What the reference at a line (from 1) and a byte column means, resolved as the first of its file."""
        refs = [
            ref for ref in self.facts[path].refs if (ref.line, ref.column) == (line, column) and ref.kind != IMPORTS
        ]
        assert refs, f"no reference at {path}:{line}:{column}"
        self.resolver.view.start_file()
        return self.resolver.find(refs[0].expr, v.Site(path, refs[0].scope))

    def targets(self):
        """For each mark, the ids that it reaches with spaces between them, or else how the lookup ended."""
        reached = [
            ({each.decl.id for each in found.targets if each.decl.symbol}, found.state) for found in self.found()
        ]
        return [" ".join(sorted(ids)) or state for ids, state in reached]

    def values(self):
        return [show(found.value) for found in self.found()]

    def type(self, id_):
        """The `TypeDef` of a symbol such as `cart.py::Cart`."""
        path = id_.partition("::")[0]
        types = dispatch.declared_types(self.resolver, path, self.facts[path])
        return next(type_ for decl, type_ in types if symbol_id(path, decl.symbol) == id_)


def show(value):
    """A value as short text: `list[Cart]`, `type[Cart]`, `Cart | Order`, `outside requests.get`, or `?` if unknown."""
    match value:
        case v.Instance(literal=frozenset() as texts) | v.External(literal=frozenset() as texts):
            return " | ".join(f'"{text}"' for text in sorted(texts))
        case v.Instance(literal=v.Record() as keys) | (v.Record() as keys):
            items = [f"{name}: {show(item)}" for name, item in zip(keys.names, keys.items, strict=True)]
            return "{" + ", ".join(items if keys.complete else [*items, "..."]) + "}"
        case v.Null():
            return "null"
        case v.Instance():
            return value.type.name + (f"[{', '.join(map(show, value.args))}]" if value.args else "")
        case v.Class():
            return f"type[{show(value.instance)}]"
        case v.Union():
            return " | ".join(map(show, value.options)) or "never"
        case v.Tuple():
            return f"({', '.join(map(show, value.items))})"
        case v.External():
            return f"outside {value.name}".strip()
        case v.Namespace():
            return f"module {value.name}"
        case v.Variable():
            return value.name
        case v.Opaque():
            return "?"
    return type(value).__name__


def _unmarked(text):
    return re.sub("[«»]", "", text)


def _marks(text):
    for number, line in enumerate(text.split("\n"), 1):
        for mark in re.finditer("«", line):
            yield number, len(_unmarked(line[: mark.start()]).encode())
