"""Rust's paths, types and generics."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, CALLABLE, TYPE, UNKNOWN, Expr, Space, builtin
from gate.facts.file import IMPORTS, USES, Ref
from gate.languages.extractor import Extractor
from gate.languages.rust import standard, tables
from gate.syntax.nodes import children, nth, text

RELATIVE = ("crate", "self", "super")
_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish")
_INSIDE = {
    "reference_type": "type",
    "pointer_type": "type",
    "dynamic_type": "trait",
    "abstract_type": "trait",
    "higher_ranked_trait_bound": "type",
}


def word(node: Node | None) -> str:
    """An identifier, without the `r#` of a raw one."""
    return (node.text or b"").decode().removeprefix("r#") if node is not None else ""


def type_name(node: Node | None) -> str:
    """The last name of a type, without references and arguments."""
    while node is not None:
        kind = node.type
        if kind in _INSIDE or kind in _GENERIC or kind in _SCOPED:
            node = node.child_by_field_name(_INSIDE.get(kind, "name" if kind in _SCOPED else "type"))
        elif kind == "bounded_type" or (kind == "tuple_type" and len(children(node)) == 1):
            node = nth(node, 0)
        else:
            unnamed = {"array_type": "slice", "tuple_type": "tuple", "unit_type": "tuple", "function_type": "fn"}
            return unnamed.get(kind) or (word(node) if not node.child_count else "type")
    return ""


def _is_module(prefix: Node) -> bool:
    name = type_name(prefix)
    return prefix.type != "bracketed_type" and name.islower() and name not in standard.PRIMITIVES


def _key(name: str) -> str:
    """Types and variables are separate names, in one table of locals."""
    return f"type {name}"


class Types(Extractor):
    family = tables.FAMILY
    blocks_stand_alone = True
    origin = (0, 0)
    """Where the tree that is being read starts in the file. A macro's arguments have a tree of their own."""

    def refer(self, expr: Expr, node: Node, kind: str = USES) -> Expr:
        (row, column), (rows, columns) = node.start_point, self.origin
        column += 0 if row else columns
        self.refs.append(Ref(self.owner, kind, expr, self.scope, row + rows + 1, column, self.guarded > 0))
        return expr

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Read syntax for its value alone."""
        count = len(self.refs)
        yield
        del self.refs[count:]

    def bind_type(self, name: str, value: Expr) -> None:
        self.bind(_key(name), value)

    def local_type(self, name: str) -> Expr | None:
        return self.local(_key(name))

    # Paths

    def path(self, node: Node | None, space: Space) -> Expr:
        """What a path names."""
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind in _SCOPED:
            prefix, name = node.child_by_field_name("path"), node.child_by_field_name("name")
            if name is None:
                return UNKNOWN
            if prefix is None:
                return self.refer(x.Module(word(name), tables.GLOBAL), name, IMPORTS)
            last = word(name)
            stated = self.local_type(f"Self::{last}") if space == TYPE and text(prefix) == "Self" else None
            if stated is not None:
                return x.TypeOf(stated)
            if space != TYPE and not _is_module(prefix):
                # No path leads to a field.
                space = CALLABLE if last.lstrip("_")[:1].islower() else ANY
            return self.refer(self.shared_attr(self.prefix(prefix), last, space), name)
        if kind in _GENERIC:
            self.type_arguments(node)
            return self.path(node.child_by_field_name("type"), space)
        return self.free_name(node, space)

    def free_name(self, node: Node, space: Space) -> Expr:
        name = word(node)
        known = self.local(name) if space != TYPE else None
        if known is not None:
            return known
        known = self.local(_key(name))
        if known is not None:
            if name == "Self" and type(known) is x.Of:
                with self.guard():
                    self.refer(known.type, node)
            return x.TypeOf(known)
        return (
            UNKNOWN
            if name in ("_", "self", "Self") or name[:1] == "$"
            else self.refer(self.shared_name(name, space), node)
        )

    def prefix(self, node: Node) -> Expr:
        """The part of a path before its last `::`."""
        kind = node.type
        if kind in RELATIVE or (kind in _SCOPED and text(node.child_by_field_name("name")) == "super"):
            return self.shared_module("".join(text(node).split()), tables.RELATIVE)
        if kind == "metavariable":
            return x.Module("crate", tables.RELATIVE) if text(node) == "$crate" else UNKNOWN
        if kind == "bracketed_type":
            inner = nth(node, 0)
            if inner is not None and inner.type == "qualified_type":
                both = tuple([self.type_of(inner.child_by_field_name(part)) for part in ("type", "alias")])
                member = node.parent.child_by_field_name("name") if node.parent else None
                return x.Module(word(member), tables.QUALIFIED, both)
            return x.TypeOf(self.type_of(inner))
        if kind in _GENERIC:
            return x.TypeOf(self.type_of(node))
        name = word(node) if not node.child_count else ""
        if name[:1].islower() and self.local_type(name) is None and name not in standard.PRIMITIVES:
            if name in standard.CRATES and name != "test":
                return self.shared_module(name, tables.HEAD)
            return self.refer(self.shared_module(name, tables.HEAD), node, IMPORTS)
        return self.path(node, TYPE)

    # Types

    def type_of(self, node: Node | None) -> Expr:
        """A value of the type that `node` spells. A reference is the same as what it refers to."""
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind in ("type_identifier", "identifier"):
            named = self.free_name(node, TYPE)
            return self.shared_of(named) if type(named) is x.Name else _of(named, ())
        if kind in _SCOPED:
            return _of(self.path(node, TYPE), ())
        if kind in _GENERIC:
            return _of(self.path(node.child_by_field_name("type"), TYPE), self.type_arguments(node))
        if kind in _INSIDE:
            return self.type_of(node.child_by_field_name(_INSIDE[kind]))
        if kind == "primitive_type":
            return builtin(text(node))
        if kind == "array_type":
            self.field(node, "length")
            return builtin("slice", self.type_of(node.child_by_field_name("element")))
        if kind == "tuple_type":
            items = tuple([self.type_of(child) for child in children(node)])
            return items[0] if len(items) == 1 and "," not in text(node)[-3:] else x.Row(items)
        if kind == "function_type":
            params = [
                each.child_by_field_name("type") if each.type == "parameter" else each
                for each in children(node.child_by_field_name("parameters"))
            ]
            return x.Func(tuple(map(self.type_of, params)), self.type_of(node.child_by_field_name("return_type")))
        if kind in ("bounded_type", "trait_bounds"):
            return _all_of(self.bounds(node))
        if kind == "type_binding":
            return self.type_of(node.child_by_field_name("type"))
        if kind in ("block", "macro_invocation"):
            self.expr(node)
        return UNKNOWN

    on_type_identifier = on_scoped_type_identifier = on_generic_type = on_function_type = on_array_type = type_of

    def type_arguments(self, node: Node) -> tuple[Expr, ...]:
        """An associated type's binding counts as an argument, which is how the prelude declares `Iterator`."""
        given = children(node.child_by_field_name("type_arguments"))
        return tuple([self.type_of(each) for each in given if each.type not in ("lifetime", "trait_bounds")])

    def bounds(self, node: Node | None) -> list[Expr]:
        """Values of the traits in a list of bounds, without those that say nothing about members."""
        found = []
        for each in children(node):
            if each.type == "bounded_type":
                found += self.bounds(each)
                continue
            value = self.type_of(each)
            name = type_name(each)
            if type(value) is x.Of and value.args and name in ("AsRef", "Borrow", "Deref", "DerefMut"):
                found.append(builtin("Box", value.args[0]))
            elif value is not UNKNOWN and name not in standard.MARKERS:
                found.append(value)
        return found

    def generics(self, item: Node) -> list[str]:
        """Bind an item's type parameters in the current block, with the bounds of its `where` clause, and name them."""
        stated: dict[str, list[Node]] = {}
        names, others = [], []
        listed, clause = item.child_by_field_name("type_parameters"), where_clause(item)
        if listed is None and clause is None:
            return []
        for param in children(listed):
            name = word(param.child_by_field_name("name"))
            if param.type in ("type_parameter", "const_parameter"):
                names.append(name)
                self.bind_type(name, x.Var(name))
                stated[name] = param.children_by_field_name("bounds")
                others += [*param.children_by_field_name("default_type"), *param.children_by_field_name("type")]
        for predicate in children(clause):
            left, bounds = predicate.child_by_field_name("left"), predicate.children_by_field_name("bounds")
            if type(self.local_type(word(left))) is x.Var:
                stated.setdefault(word(left), []).extend(bounds)
            else:
                others += [*predicate.children_by_field_name("left"), *bounds]
        before = {name: self.local_type(name) for name in stated}
        if sum(map(bool, stated.values())) > 1:
            # A bound may mention a parameter whose own bounds come later.
            with self.quietly():
                self._bound(stated, before)
        self._bound(stated, before)
        for other in others:
            self.type_of(other)
        return names

    def _bound(self, stated: dict[str, list[Node]], before: dict[str, Expr | None]) -> None:
        for name, lists in stated.items():
            outer = before[name]
            bounds = [outer.bound] if type(outer) is x.Var and outer.bound != UNKNOWN else []
            bounds += [bound for each in lists for bound in self.bounds(each)]
            callable_ = next((bound for bound in bounds if type(bound) is x.Func), None)
            self.bind_type(name, callable_ or x.Var(name, x.bounded(_all_of(bounds), 40)))


def where_clause(item: Node) -> Node | None:
    for child in item.named_children:
        if child.type == "where_clause":
            return child
    return None


def _of(type_: Expr, args: tuple[Expr, ...]) -> Expr:
    return type_.value if type(type_) is x.TypeOf else UNKNOWN if type_ is UNKNOWN else x.Of(type_, args)


def _all_of(bounds: Sequence[Expr]) -> Expr:
    return x.either(*bounds) if bounds else UNKNOWN
