"""Python functions, methods and properties."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either
from gate.facts.file import (
    ABSTRACT,
    FILE,
    KEYWORD_ONLY,
    KEYWORD_REST,
    NEW,
    OPTIONAL,
    POSITIONAL_ONLY,
    PRIVATE,
    RECEIVER,
    REST,
    SIGNATURE_UNKNOWN,
    STATIC,
    Param,
)
from gate.languages.python import fixtures
from gate.languages.python.expressions import element
from gate.languages.python.names import THIS, last_word, perhaps
from gate.languages.python.statements import Statements
from gate.syntax.nodes import children, nth, text

_ACCESSORS = frozenset({"setter", "getter", "deleter"})
_MANAGERS = frozenset({"contextmanager", "asynccontextmanager"})
_KEEP_THE_SIGNATURE = _MANAGERS | _ACCESSORS | {
    "staticmethod", "classmethod", "abstractmethod", "overload", "override", "final", "deprecated", "cache",
    "lru_cache", "no_type_check", "property", "cached_property",
}  # fmt: skip
_ASYNC_GENERATORS = ("AsyncIterator", "AsyncGenerator")
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")


class Functions(Statements):
    def decorate(self, decorators: Sequence[Node]) -> None:
        """Applying a decorator calls it."""
        for decorator in decorators:
            is_call = decorator.type == "call"
            callee = decorator.children[0] if is_call else decorator
            word, holder = last_word(callee), callee.child_by_field_name("object")
            if word in _ACCESSORS and not is_call:
                self.expr(holder)
                continue
            value = self.expr(decorator)
            if not is_call:
                self.call(value, decorator, spread=True)
            args = children(decorator.child_by_field_name("arguments"))
            self.entry_point("decorator", word, last_word(holder), self.string(args[0]) if args else None)
            for arg in args if word == "usefixtures" else ():
                self._fixture(self.string(arg) or "", arg)

    def replace_import(self, name: str, definition: Node) -> None:
        """A definition at the top level takes its name from an import, which its own header can still mean."""
        if name in self.imported and definition.parent is not None and definition.parent.type == "module":
            self.replaced[name] = f"{name} as imported"
            for decl in self.imported.pop(name):
                decl.name = self.replaced[name]

    def on_function_definition(self, node: Node) -> None:
        self.define_function(node, node, ())

    def named_lambda(self, statement: Node, name: Node, function: Node) -> None:
        self.define_function(function, statement, (), name)

    def define_function(self, node: Node, whole: Node, decorators: Sequence[Node], named: Node | None = None) -> None:
        """`whole` is `node` with its decorators, or the statement that gives a lambda the name `named`."""
        name_node, body = named or node.child_by_field_name("name"), node.child_by_field_name("body")
        if name_node is None or body is None:
            return
        name, words, owner = text(name_node), {last_word(each) for each in decorators}, self.class_body
        kind, flags = self._kind_and_flags(name, words)
        is_local = owner is None and self.nested > 0
        symbol = self.symbol(name_node, kind, whole, body, flags=flags)
        if symbol > 0 and decorators:
            self.symbols[symbol].signature = self.header(node, body)
            self.symbols[symbol].end_line = whole.end_point[0] + 1
        if is_local:
            self.bind(name)
        self.replace_import(name, whole)
        with self.inside(symbol), self.block():
            self.decorate(decorators)
            for base in () if self.nested else [""] if owner is None else owner.bases:
                self.entry_point("function" if owner is None else "method", name, base)
            self.type_parameters(node.child_by_field_name("type_parameters"))
            params, value = self._callable(node, body, name, words, self._not_fixtures(name, words, decorators))
            scope = self.scope
        self.replaced.pop(name, None)
        if is_local:
            self.bind(
                name, UNKNOWN if flags & SIGNATURE_UNKNOWN else x.Func(tuple([param.type for param in params]), value)
            )
            return
        table = self.table()
        if "fixture" in words:
            key = fixtures.key(self._fixture_name(decorators) or name)
            self.declare(key, "variable", symbol, fixtures.supplied_by(value), table=table).scope = scope
            if owner is not None:
                owner.names.add(key)
        if name == "__get__" and "overload" in words and params[1:2] and params[1].type is NULL:
            return  # A descriptor that is read through the class gives itself; what counts is what an instance gets.
        if words & _ACCESSORS - {"getter"}:
            value = NULL
        elif words - _KEEP_THE_SIGNATURE and kind != "property":
            value = perhaps(value)
        overload = str(len(self.parts[symbol].nodes)) if "overload" in words and symbol > 0 else ""
        for alias in (name, NEW) if owner is not None and name in ("__init__", "__new__") else (name,):
            self.declare(
                alias, kind, symbol, value, table=table, flags=flags, params=params, key=overload
            ).scope = scope
        if name in ("__getattr__", "__getattribute__"):
            self.leave_open(table)
        if owner is not None:
            owner.names.add(name)

    def _kind_and_flags(self, name: str, words: set[str]) -> tuple[str, int]:
        owner = self.class_body
        kind = "function" if owner is None else "constructor" if name == "__init__" else "method"
        flags = PRIVATE * name.startswith("_")
        # Calling an enum looks a member up, and `__new__` may return anything.
        flags |= SIGNATURE_UNKNOWN * (
            name == "__new__" or (kind == "constructor" and owner is not None and owner.is_enum)
        )
        if words:
            if owner is not None and any(word.endswith("property") or word in _ACCESSORS for word in words):
                kind = "property"
            flags |= ABSTRACT * any(word.startswith("abstract") for word in words) | STATIC * ("staticmethod" in words)
            flags |= SIGNATURE_UNKNOWN * bool(words - _KEEP_THE_SIGNATURE)
        return kind, flags

    def _callable(
        self, node: Node, body: Node, name: str, words: set[str], not_fixtures: set[str] | None
    ) -> tuple[list[Param], Expr]:
        """Read a function's parameters and body, and give the parameters and the result."""
        params, values = self._parameters(node.child_by_field_name("parameters"), not_fixtures)
        annotation = node.child_by_field_name("return_type")
        stated = self.annotation(annotation)
        outer = self.class_body, self.global_names, self.local_depth, self.yields
        has_receiver = self.class_body is not None and "staticmethod" not in words
        self.class_body, self.yields, first_ref, functions = None, False, len(self.refs), self.closures
        with self.function() as frame:
            for param, value in zip(params, values, strict=True):
                self.bind(param.name, value)
            if has_receiver and params and not params[0].flags & (REST | KEYWORD_REST):
                this, on_class = self.scope.this or UNKNOWN, "classmethod" in words or name in _CLASS_METHODS
                self.bind(THIS, this)
                self.bind(params[0].name, x.TypeOf(this) if on_class else this, declared=True)
                params[:1] = [] if on_class and name != "__new__" else [Param(params[0].name, params[0].type, RECEIVER)]
            if body.type == "block":
                self.descend(body)
            else:
                self.returns(self.expr(body))
            if self.closures != functions:
                self._drop_shadowed(first_ref)
        self.closures += 1
        yields = self.yields
        self.class_body, self.global_names, self.local_depth, self.yields = outer
        value = stated if annotation is not None else either(*frame.returns) if frame.returns else UNKNOWN
        if words & _MANAGERS:
            return params, builtin("ContextManager", element(value))
        is_coroutine = node.children[0].type == "async" and not yields and x.last_name(value) not in _ASYNC_GENERATORS
        return params, builtin("Awaitable", value) if is_coroutine else value

    def _drop_shadowed(self, first_ref: int) -> None:
        """A name that a function assigns anywhere is its own throughout, also in closures that come earlier."""
        names, kept = self.bound_here(), []
        for ref in self.refs[first_ref:]:
            root = ref.expr
            while True:
                if type(root) is x.Call:
                    root = root.callee
                elif type(root) is x.Attr:
                    root = root.base
                else:
                    break
            # After `from a import b; b = b()`, a reference to `b` is one to the import.
            if type(root) is not x.Name or root.name not in names or self._is_imported_here(root.name, ref.scope.table):
                kept.append(ref)
        self.refs[first_ref:] = kept

    def _is_imported_here(self, name: str, table: str) -> bool:
        return table not in ("", FILE) and any(decl.name == name and decl.table == table for decl in self.decls)

    def _parameters(self, node: Node | None, not_fixtures: set[str] | None) -> tuple[list[Param], list[Expr]]:
        """The parameters, and what each holds inside the function."""
        params: list[Param] = []
        values: list[Expr] = []
        later = 0
        for each in children(node):
            kind = each.type
            if kind == "positional_separator":
                params = [Param(param.name, param.type, param.flags | POSITIONAL_ONLY) for param in params]
                continue
            if kind == "keyword_separator":
                later = KEYWORD_ONLY
                continue
            name, flags = each, later
            stated: Expr = UNKNOWN
            if "parameter" in kind:
                name, default = each.children[0], each.child_by_field_name("value")
                stated, kind = self.annotation(each.child_by_field_name("type")), name.type
                self.expr(default)
                flags |= OPTIONAL * (default is not None)
            word, value = self.word(name).lstrip("*"), stated
            if kind == "list_splat_pattern":
                flags, later, value = REST | POSITIONAL_ONLY, KEYWORD_ONLY, builtin("tuple", stated)
            elif kind == "dictionary_splat_pattern":
                flags, value = KEYWORD_REST, builtin("dict", UNKNOWN, stated)
            elif not_fixtures is not None and not flags & OPTIONAL and word not in not_fixtures:
                supplied = self._fixture(word, name)
                value = supplied if stated is UNKNOWN else stated
            params.append(Param(word, stated, flags))
            values.append(value)
        return params, values

    # pytest

    def _not_fixtures(self, name: str, words: set[str], decorators: Sequence[Node]) -> set[str] | None:
        """If pytest fills this function's parameters: those that it does not fill with a fixture of that name."""
        if self.nested or not (name.startswith("test") or "fixture" in words):
            return None
        given = {"self", "cls", name}
        for decorator in decorators if "parametrize" in words else ():
            first = nth(decorator.child_by_field_name("arguments"), 0)
            if first is not None and last_word(decorator) == "parametrize" and "indirect" not in self.word(decorator):
                given.update(*[(self.string(each) or "").replace(",", " ").split() for each in self.listed(first)])
        return given

    def _fixture_name(self, decorators: Sequence[Node]) -> str | None:
        args = [arg for each in decorators for arg in children(each.child_by_field_name("arguments"))]
        return next((self.string(arg.named_children[-1]) for arg in args if text(nth(arg, 0)) == "name"), None)

    def _fixture(self, name: str, node: Node) -> Expr:
        key, owner = fixtures.key(name), self.class_body
        with self.guard():
            return self.refer(x.Attr(x.Table(owner.table), key) if owner and key in owner.names else x.Name(key), node)
