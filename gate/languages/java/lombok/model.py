"""A type that Lombok works on: its fields, and how to add a member to it.

For `@Accessors(prefix = "m") class Cart { int mSize; }`, the one `Field` has the name `mSize` and the stem `size`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import NEW, NO_FLAGS, READ_ONLY, REST, STATIC, Decl, Flags, Param
from gate.languages.java.context import EnclosingType, JavaContext
from gate.languages.java.lombok.annotations import Mark, Marks, marks_of
from gate.languages.java.members import FIELDS, annotations_of, parameters_of
from gate.syntax.nodes import child, text


class Field(NamedTuple):
    decl: Decl
    symbol: int
    marks: Marks
    accessors: Mark
    """The options of each `@Accessors` on it and around it, of which the nearest count."""
    is_boolean: bool
    is_initialised: bool

    @property
    def stem(self) -> str:
        """Its name without a prefix, or "" if it has none of those that are listed."""
        name, prefixes = self.decl.name, self.accessors.texts("prefix")
        for prefix in prefixes:
            rest = name.removeprefix(prefix)
            if name.startswith(prefix) and not (prefix[-1:].isalpha() and rest[:1].islower()):
                return rest[:1].lower() + rest[1:] if prefix else rest
        return "" if prefixes else name

    @property
    def is_settable(self) -> bool:
        """Whether a constructor can give it a value."""
        is_fixed = self.decl.flags & READ_ONLY and self.is_initialised and "Default" not in self.marks
        return not self.decl.flags & STATIC and not is_fixed

    @property
    def param(self) -> Param:
        return Param(self.decl.name, self.decl.value)


class Target:
    """`first` is the index of the type's first declaration after its own."""

    def __init__(self, cx: JavaContext, type_: EnclosingType, node: Node, members: Sequence[Node], first: int) -> None:
        self.cx, self.type, self.node, self.members = cx, type_, node, members
        self.name, self.marks = x.last_name(type_.named), marks_of(cx, node)
        self.written = list(zip(cx.decls[first:], cx.declared_symbols[first:], strict=True))
        """What the source declares in the type and in those inside it, each with its symbol."""
        self.fields = [*self._fields()]
        self._taken = {(each.table, each.name.lower(), len(each.params)) for each in self._methods()}

    @property
    def value(self) -> Expr:
        this = self.cx.this
        return this.bound if type(this) is x.Var else this

    @property
    def type_params(self) -> list[str]:
        return [each.name for each in self.value.args if type(each) is x.Var] if type(self.value) is x.Of else []

    def _methods(self) -> Iterator[Decl]:
        for decl, _ in self.written:
            if decl.kind == "method" and "Tolerate" not in map(x.last_name, decl.decorators):
                yield decl

    def _fields(self) -> Iterator[Field]:
        own = {each[0].name: each for each in self.written if self._is_field(each[0])}
        around: dict[str, Node] = {}
        holder: Node | None = self.node
        while holder is not None:
            around = {**marks_of(self.cx, holder).get("Accessors", Mark()).options, **around}
            holder = holder.parent
        components = parameters_of(self.node) if self.type.kind == "record" else []
        for member in [*components, *[each for each in self.members if each.type in FIELDS]]:
            marks = marks_of(self.cx, member)
            accessors = Mark({**around, **marks.get("Accessors", Mark()).options})
            is_boolean = text(member.child_by_field_name("type")) == "boolean"
            for each in member.children_by_field_name("declarator") or [child(member, "variable_declarator") or member]:
                name, initial = text(each.child_by_field_name("name")), each.child_by_field_name("value")
                if name in own and not name.startswith("$"):
                    yield Field(*own[name], marks, accessors, is_boolean, initial is not None)

    def _is_field(self, decl: Decl) -> bool:
        return decl.table == self.type.members and decl.kind in ("field", "constant")

    def annotated_functions(self) -> list[Node]:
        kinds = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
        return [each for each in self.members if each.type in kinds and annotations_of(each)]

    def add_method(
        self, name: str, symbol: int = -1, value: Expr = UNKNOWN, params: Sequence[Param] = (), *,
        flags: Flags = NO_FLAGS, table: str = "", type_params: Sequence[str] = (),
    ) -> None:  # fmt: skip
        """Lombok adds none where one has that name, in any case, and as many parameters."""
        table = table or self.type.members
        if name and (table, name.lower(), len(params)) not in self._taken:
            self.cx.declare(
                name, "method", symbol, value, table=table, params=params, flags=flags, key=_key(params),
                type_params=type_params,
            )  # fmt: skip

    def add_constructor(self, params: Sequence[Param], flags: Flags = NO_FLAGS) -> None:
        self.cx.declare(NEW, "constructor", table=self.type.members, params=params, flags=flags, key=_key(params))

    def add_type(self, name: str, type_params: Sequence[str] = (), bases: Sequence[Expr] = ()) -> str:
        """Declare a nested class, and give its table. One that the source has begun is completed."""
        table = f"{self.type.members}.{name}"
        if any(decl.members == table for decl, _ in self.written):
            self.cx.leave_open(table)  # Its own code may use the private fields that Lombok adds.
        else:
            self.cx.declare(
                name, "class", self.cx.owner, table=self.type.members, flags=STATIC, members=table, bases=bases,
                type_params=type_params,
            )  # fmt: skip
        return table


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _key(params: Sequence[Param]) -> str:
    """A `?` tells the rules that no source spells the types."""
    return ",".join(f"?{x.last_name(each.type)}" + "[]" * bool(each.flags & REST) for each in params)
