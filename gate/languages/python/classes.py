"""Python classes, and the file as a whole."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import (
    ABSTRACT,
    CALLS,
    EXPORTED,
    EXTENDS,
    FILE,
    INHERITS_PARAMS,
    KEYWORD_ONLY,
    NEW,
    OPTIONAL,
    USES,
    WEAK,
    WILD,
    WRITES,
    Param,
    Scope,
)
from gate.languages.python import cosmetics, directives, imports, loading
from gate.languages.python.calls import ALL
from gate.languages.python.expressions import position
from gate.languages.python.functions import Functions
from gate.languages.python.names import ClassBody, last_word
from gate.languages.python.roots import EXTENDS_PATH
from gate.syntax.nodes import children, nth, text

_OWN_DICT = re.compile(rb"(?:\b(?:self|cls|__class__)|\))\.__dict__(?!\.(?:pop|get|copy|items|keys)\()")
_SHARES_ITS_PACKAGE = re.compile(
    rb"__path__ *(?:[:+][^=\n]*)?=(?!=)|__path__\.(?:append|extend|insert)|declare_namespace\("
)
_KEEP_THE_MEMBERS = {"dataclass", "final", "total_ordering", "runtime_checkable", "unique", "deprecated"}
_MADE_FROM_FIELDS = {"dataclass", "define", "frozen", "NamedTuple", "BaseModel", "Struct", "TypedDict"}
_MAX_VALUES = 4
_EXCUSE = re.compile(rb"# *(type: *ignore\[[^]\n]*(attr-defined|call-arg|abstract)|pylint: *disable=[^\n]*no-member)")


class PythonExtractor(Functions):
    import_tokens: dict[int, set[bytes]]

    def read_file(self) -> None:
        self.descend(self.root)
        listed = {name for decl in self.decls if decl.name == ALL for name in decl.data}
        for name in listed & self.imported.keys():
            for decl in self.imported[name]:
                decl.flags |= EXPORTED
        if _SHARES_ITS_PACKAGE.search(self.source):
            self.declare(EXTENDS_PATH, "marker", table=FILE)
        self._settle_guards()

    def prepare_fingerprints(self) -> None:
        statements = sorted([n for n in self.ignored if n.type in imports.IMPORTS], key=lambda n: n.start_byte)
        used = {loading.read_name(ref) for ref in self.refs}
        used.update(*[decl.data for decl in self.decls if decl.name == ALL])
        self.import_tokens = imports.import_tokens(self.root, self.source, statements, used)
        loading.note_order(self, statements)
        directives.note_directives(self)
        directives.note_docstrings(self)

    def _settle_guards(self) -> None:
        """A member may be tested for, replaced by another callable, or excused by a comment."""
        replaced = {x.last_name(ref.expr) for ref in self.refs if ref.kind == WRITES}
        excused = {self.source.count(b"\n", 0, found.start()) + 1 for found in _EXCUSE.finditer(self.source)}
        doubted = self.optional | replaced
        for ref in self.refs if doubted else ():
            named = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
            if type(named) is x.Attr and named.name in doubted and type(named.base) is not x.Module:
                ref.guarded |= named.name in self.optional or ref.kind == CALLS
        for ref in self.refs if excused else ():
            ref.guarded |= ref.line in excused and ref.kind in (CALLS, USES)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        return cosmetics.canonical(node, self.import_tokens)

    def is_valid(self, error: Node) -> bool:
        """The grammar does not know the default of a type parameter, `[T = int]`."""
        in_brackets = error.parent is not None and error.parent.type == "type_parameter"
        return in_brackets and error.is_error and any(child.type == "=" for child in error.children)

    def on_decorated_definition(self, node: Node) -> None:
        *decorators, definition = children(node)
        read = self._class if definition.type == "class_definition" else self.define_function
        read(definition, node, [inner for each in decorators if (inner := nth(each, 0)) is not None])

    def on_class_definition(self, node: Node) -> None:
        self._class(node, node, [])

    def _class(self, node: Node, whole: Node, decorators: Sequence[Node]) -> None:
        name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name_node is None or body is None:
            return
        name, table = text(name_node), self.table()
        args = children(node.child_by_field_name("superclasses"))
        words = [last_word(arg) for arg in args if arg.type != "keyword_argument"]
        metaclass = next((last_word(a.named_children[-1]) for a in args if text(nth(a, 0)) == "metaclass"), "")
        marks = {last_word(each) for each in decorators}
        members = FILE + name if table == FILE else f"{table}.{name}"
        own = ClassBody(members, any(word.endswith(("Enum", "Flag")) for word in words), words)
        kind = "enum" if own.is_enum else "interface" if "Protocol" in words else "class"
        flags = ABSTRACT * ("ABC" in words or metaclass == "ABCMeta" or kind == "interface")
        symbol = self.symbol(name_node, kind, whole, body, flags=flags)
        if symbol > 0 and decorators:
            self.symbols[symbol].signature = self.header(node, body)
        self.replace_import(name, whole)
        with self.inside(symbol), self.block():
            self.decorate(decorators)
            type_params = self.type_parameters(node.child_by_field_name("type_parameters")) or _generic_names(args)
            bases = [base for arg in args if (base := self._base(arg)) is not None]
            if self.nested and self.class_body is None:
                self.unbind(name)
            self.declare(
                name, kind, symbol, table=table, flags=flags, type_params=type_params, members=members, bases=bases
            )
            if marks - _KEEP_THE_MEMBERS or metaclass not in ("", "ABCMeta") or _changes_its_dict(body):
                self.leave_open(members)
            outer = self.enclosing, self.class_body
            self.enclosing = self.class_body = own
            with self.inside(scope=Scope("", self.scope, this_of(table, name, [x.Var(each) for each in type_params]))):
                self.descend(body)
                self._assigned_fields(own)
                self._slots(own, body)
                if _MADE_FROM_FIELDS & {*marks, *words} and "__init__" not in own.names:
                    options = "".join("".join(text(each).split()) for each in (*decorators, *args))
                    self._constructor_from_fields(own, symbol, body, options)
            self.enclosing, self.class_body = outer
        self.replaced.pop(name, None)
        if self.class_body is not None:
            self.class_body.names.add(name)

    def _base(self, arg: Node) -> Expr | None:
        if arg.type == "keyword_argument":
            self.expr(arg)
            return None
        first = len(self.refs)
        value = self.annotation(arg) if text(arg) != "object" else None
        named = next((ref for ref in self.refs[first:] if type(value) is x.Of and ref.expr is value.type), None)
        if named is not None:
            named.kind = EXTENDS
        return value

    def _assigned_fields(self, own: ClassBody) -> None:
        """The fields that `self.name = ...` makes. Their values stay part of the methods that assign them."""
        for name, writes in own.assigned.items():
            symbol = self.symbol(name, "field", writes[0].name, flags=WEAK)
            stated = [write for write in writes if write.annotation is not None][:1]
            if symbol > 0:
                self.parts[symbol].nodes[-1:] = [write.annotation for write in stated if write.annotation is not None]
            if name in own.annotated:
                continue
            for write in stated or writes[:_MAX_VALUES]:
                many = not stated and any(each.value != write.value for each in writes[_MAX_VALUES:])
                value = either(write.value, UNKNOWN) if many else write.value
                decl = self.declare(name, "field", symbol, value, table=own.table, flags=0 if stated else WEAK)
                decl.scope = write.scope

    def _slots(self, own: ClassBody, body: Node) -> None:
        for statement in children(body) if "__slots__" in own.names else ():
            right = statement.child_by_field_name("right")
            for item in self.listed(right) if right is not None and text(nth(statement, 0)) == "__slots__" else ():
                name = self.string(item) or WILD
                if name not in own.assigned:
                    self.declare(name, "field", value=NULL, table=own.table, flags=WEAK)

    def _constructor_from_fields(self, own: ClassBody, symbol: int, body: Node, options: str) -> None:
        """`options` is the text of the class's decorators and arguments."""
        if "init=False" in options:
            return
        params, every = [], KEYWORD_ONLY * ("kw_only=True" in options)
        for statement in children(body):
            stated = text(statement.child_by_field_name("type")) if statement.type == "assignment" else ""
            right = statement.child_by_field_name("right")
            value = self.listed(right)[0] if right is not None and right.type == "parenthesized_expression" else right
            spec = "".join(text(value).split()) if last_word(value) == "field" else None
            if "KW_ONLY" in stated:
                every = KEYWORD_ONLY
            elif stated and "ClassVar" not in stated and "init=False" not in (spec or ""):
                optional = right is not None and (spec is None or any(w in spec for w in ("default", "factory", "**")))
                keyword = (
                    0 if "kw_only=False" in (spec or "") else every | KEYWORD_ONLY * ("kw_only=True" in (spec or ""))
                )
                params.append(Param(text(nth(statement, 0)), UNKNOWN, keyword | OPTIONAL * optional))
        self.declare(NEW, "constructor", symbol, table=own.table, flags=INHERITS_PARAMS, params=params)
        for at, param in enumerate(params if "NamedTuple" in own.bases else ()):
            self.declare(position(at), "field", value=x.Attr(x.Table(own.table), param.name), table=own.table)
        if "__post_init__" in own.names:
            with self.guard():
                self.refer(x.Attr(x.Table(own.table), "__post_init__"), body, CALLS)


def _changes_its_dict(body: Node) -> bool:
    """Whether a class may set attributes through `__dict__`. Reading, popping or copying it does not."""
    source = body.text or b""
    return b"__dict__" in source and _OWN_DICT.search(source) is not None


def _generic_names(args: list[Node]) -> list[str]:
    """The type variables of a class: those under Generic or Protocol, else those that its bases are given."""
    subscripts = [arg for arg in args if arg.type == "subscript"]
    listed = [arg for arg in subscripts if last_word(arg) in ("Generic", "Protocol")]
    names = [text(each) for arg in listed or subscripts for each in children(arg)[1:]]
    return list(dict.fromkeys(name for name in names if listed or _reads_as_type_variable(name)))


def _reads_as_type_variable(name: str) -> bool:
    core = name.strip("_").removesuffix("_co").removesuffix("_contra")
    return name.isidentifier() and (len(core) == 1 or core.endswith("T"))
