"""What Java and C# share: block-scoped statements, declared types, arithmetic, and overloads that differ by type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FUNCTION_KINDS, REST, SHARED, Decl, Param, Scope, table_key
from gate.languages.extractor import Extractor
from gate.languages.language import PRELUDE, Language
from gate.resolve import inheritance, overloads
from gate.resolve.overloads import CONVERTS, EXACT, GENERIC, NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    OPAQUE,
    External,
    Instance,
    Site,
    Union,
    Value,
    Variable,
    concrete,
    instances,
    is_generic,
)
from gate.syntax.nodes import children, nth

ARITHMETIC = "arithmetic"
"""The `how` of a Module expression that is the result of an operator on its `args`."""
UNTYPED_METHODS = "Methods"
"""In a prelude, fields of this type list methods whose signatures do not matter."""
ANY_ARGUMENTS = (Param("", UNKNOWN, REST),)

_TESTS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||"})
_SHIFTS = frozenset({"<<", ">>", ">>>"})
_TYPE_HEADER = re.compile(r"(partial\s+)?\b(?:(?:class|struct|interface|enum|record)\s+)+(\w+)(<[^<>]*>)?")
_MAX_OPERANDS = 6


def scopes_of(scope: Scope | None) -> Iterator[Scope]:
    """A scope and those around it, innermost first."""
    while scope is not None:
        yield scope
        scope = scope.parent


class NominalExtractor(Extractor):
    boolean: ClassVar[Expr]
    text_type: ClassVar[Expr]

    def __init__(self, source: bytes, grammar_name: str, dialect: str, root: Node | None = None) -> None:
        super().__init__(source, grammar_name, dialect, root)
        self.is_prelude = dialect == PRELUDE
        self.result: Expr = UNKNOWN
        """The type that a `return` here must have."""

    def read_file(self) -> None:
        with self.block():
            self.descend(self.root)

    @property
    def this(self) -> Expr:
        return next((scope.this for scope in scopes_of(self.scope) if scope.this is not None), UNKNOWN)

    def share(self, table: str, name: str, members: str = "") -> None:
        """Publish a namespace, which any number of files may do."""
        self.declare(name, "namespace", table=table, flags=SHARED, members=members).scope = Scope("")

    def leave_open(self, table: str | None = None) -> None:
        """One file's syntax error must not make every name in its namespace unprovable. See `stand_in`."""
        if table is None or not table.startswith(f"{self.family}|"):
            super().leave_open(table)

    def types_spelled(self) -> list[tuple[bool, str, int]]:
        """Whatever reads like a type's header: whether it is partial, its name, and its number of type parameters."""
        found = _TYPE_HEADER.findall(self.source.decode(errors="ignore"))
        return [(bool(partial), name, params.count(",") + bool(params)) for partial, name, params in found]

    def stand_in(self, table: str, names: Iterable[str]) -> None:
        """After a syntax error, publish those of these types that were not read, with nothing known of them."""
        for name in sorted(set(names) - {decl.name for decl in self.decls if decl.table == table}):
            self.declare(name, "type", table=table)

    def show(self, symbol: int, start: int, end: int) -> None:
        """Show a symbol by this part of the source, such as its header without the annotations."""
        words = " ".join(self.source[start : min(end, start + 1000)].decode(errors="ignore").split())
        self.symbols[symbol].signature = words.replace("( ", "(").removesuffix("=>").rstrip(" ;=")[:240]

    def inherit(self, base: Expr, first_ref: int, kind: str) -> Expr:
        """Make the reference to a base type, among those from `first_ref` on, one of `kind`."""
        for ref in self.refs[first_ref:]:
            if type(base) is x.Of and ref.expr is base.type:
                ref.kind = kind
                break
        return base

    def type_names_used(self) -> tuple[Expr, ...]:
        """The free names of the file that a wildcard import may have supplied as types."""
        roots = [ref.expr.callee if type(ref.expr) is x.Call else ref.expr for ref in self.refs]
        names = {root.name for root in roots if type(root) is x.Name and root.space != x.CALLABLE}
        return tuple([x.Name(name) for name in sorted(names) if name[:1].isupper()])

    def bind_type_parameter(self, name: str, bound: Expr = UNKNOWN) -> x.Var:
        # The resolver keeps the name `Self` for the receiver.
        value = x.Var(name if name != x.SELF else f"{name}'", bound)
        self.bind(f"<{name}>", value)
        return value

    def publish_bounds(self, variables: Sequence[x.Var], members: str) -> list[x.Var]:
        """Rebind a type's parameters to bounds that are looked up outside it: inside, a lookup needs them."""
        for each in variables:
            if each.bound is not UNKNOWN:
                self.declare(f"<{each.name}>", "variable", value=each.bound, table=members)
        return [
            each
            if each.bound is UNKNOWN
            else self.bind_type_parameter(each.name.rstrip("'"), x.Attr(x.Table(members), f"<{each.name}>"))
            for each in variables
        ]

    def type_parameter(self, name: str) -> Expr | None:
        return self.local(f"<{name}>")

    def scoped(self, node: Node) -> None:
        with self.block():
            self.descend(node)

    on_block = on_for_statement = on_catch_clause = scoped

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expr(nth(node, 0))

    def on_return_statement(self, node: Node) -> None:
        if (value := nth(node, 0)) is not None:
            self.returns(self.expecting(self.result, value))

    def on_binary_expression(self, node: Node) -> Expr:
        """Read a chain of operators from the left, without recursion."""
        chain = [node]
        while (left := chain[-1].child_by_field_name("left")) is not None and left.type == node.type:
            chain.append(left)
        value = self.expr(left)
        for link in reversed(chain):
            operator, right = link.child_by_field_name("operator"), link.child_by_field_name("right")
            value = self.operate(operator.type if operator is not None else "", value, right)
        return value

    def operate(self, operator: str, left: Expr, right: Node | None) -> Expr:
        return self.combine(operator, left, self.expr(right))

    def combine(self, operator: str, left: Expr, other: Expr) -> Expr:
        """The result of a built-in operator."""
        if operator in _TESTS:
            return self.boolean
        if operator == "+" and (left is self.text_type or other is self.text_type):
            return self.text_type
        if operator in _SHIFTS:
            return left
        before = left.args if type(left) is x.Module and left.how == ARITHMETIC else (left,)
        return x.Module("", ARITHMETIC, (*before, other)) if len(before) < _MAX_OPERANDS else left

    def lambda_body(self, body: Node | None, result: Expr, nothing: Expr) -> Expr:
        """Read a lambda's body inside `function()`, and give what it returns."""
        before, self.result = self.result, result
        value = self.expecting(result, body)
        self.result = before
        if body is None or body.type != "block":
            return value
        if self.frames[-1].returns:
            return x.either(*self.frames[-1].returns[:3])
        return UNKNOWN if any(each.type == "throw_statement" for each in children(body)) else nothing

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        if node.type == "for_statement":
            return [b";" if each.type == ";" else each for each in node.children]
        return super().canonical(node)


class NominalLanguage(Language):
    implicit_self = True
    types_apart = True
    overloads = True
    overloads_inherited = True

    widenings: ClassVar[Mapping[str, Sequence[str]]]
    """Each primitive type, and those that it converts to without a cast, best first."""
    promotions: ClassVar[Sequence[str]]
    """The types that an operator can give. It gives the first that an operand has, else the last."""

    @cached_property
    def platform(self) -> dict[str, frozenset[str]]:
        """The types of the standard library's common packages, from `platform.txt` in the language's folder."""
        listing = (Path(__file__).parent.parent / self.family / "platform.txt").read_text("utf-8")
        blocks = [block.split() for block in listing.split("\n\n")[1:]]
        return {package.rstrip(":"): frozenset(names) for package, *names in blocks}

    @property
    def nowhere(self) -> Site:
        """A site for questions about types alone."""
        return Site("", Scope(""))

    def fit(self, resolver: Resolver, argument: Value, parameter: Value) -> int:
        return overloads.fit(resolver, argument, parameter, self.nowhere)

    def standard_name(self, value: Value) -> str:
        """The name of a type of the standard library, else ""."""
        if type(value) is Instance:
            return value.type.name if value.type.standard else ""
        return value.name if type(value) is External else ""

    def arithmetic(self, resolver: Resolver, module: x.Module, site: Site) -> Value:
        names = {self.primitive(concrete(resolver.value(arg, site))) for arg in module.args}
        if self.promotions[0] not in names and not names <= self.widenings.keys():
            return OPAQUE
        name = next((each for each in self.promotions if each in names), self.promotions[-1])
        return resolver.instance(resolver.builtin(name).value)

    def primitive(self, value: Value) -> str:
        """The name of the standard type that an operand counts as."""
        return self.standard_name(value)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        given, wanted = self.standard_name(argument), self.standard_name(parameter)
        if type(argument) is Union and not argument.options:
            return NO if wanted in self.widenings else CONVERTS
        if type(argument) is Variable and argument.bound is OPAQUE and type(parameter) is Instance:
            return GENERIC - 1 if wanted == self.root_type else UNDECIDED
        if given in self.widenings and wanted in self.widenings:
            wider = self.widenings[given]
            return EXACT if given == wanted else EXACT - 1 - wider.index(wanted) if wanted in wider else NO
        return None

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        if (member.kind in FUNCTION_KINDS) != (required.kind in FUNCTION_KINDS):
            return False
        if member.key == required.key or member.params == ANY_ARGUMENTS:
            return True
        for own, other in zip(member.params, required.params, strict=False):
            given, wanted = resolver.declared(member, own.type).value, resolver.declared(required, other.type).value
            named = type(given) is Instance and type(wanted) is Instance
            named = named or bool(self.standard_name(given) and self.standard_name(wanted) in self.widenings)
            named = named or bool(self.standard_name(wanted) and self.standard_name(given) in self.widenings)
            if named and not is_generic(given) and not is_generic(wanted) and not inheritance.same_type(given, wanted):
                return False
        return True


def enclosing_types(resolver: Resolver, site: Site) -> list[Instance]:
    """The types whose bodies hold a site, innermost first."""
    selves = [scope.this for scope in scopes_of(site.scope) if scope.this is not None]
    return [instance for this in selves for instance in instances(resolver.value(this, site))]


def may_inherit(resolver: Resolver, site: Site, member: Decl) -> bool:
    """Whether a site is inside the type that declares `member`, or one that may derive from it."""
    table = table_key(member.table, member.path)
    for instance in enclosing_types(resolver, site):
        for ancestor in inheritance.lineage(resolver, instance.type):
            if type(ancestor) is not Instance or ancestor.type.table == table:
                return True
    return False
