"""What binds a name in Python: imports and assignments."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import BINDS, EXPORTED, FILE, IMPORTS, WRITES, Ref
from gate.languages.python.annotations import reads_as_type
from gate.languages.python.expressions import Expressions
from gate.languages.python.imports import is_unused_on_purpose
from gate.languages.python.names import THIS, Assigned, last_word
from gate.syntax.nodes import children, nth, text


class Bindings(Expressions):
    # Imports

    def _import(self, name: str, value: Expr, exported: bool = False) -> None:
        table = FILE if name in self.global_names else self.table()
        decl = self.alias(name, value, table=table, flags=EXPORTED * (exported and table == FILE))
        if self.class_body is not None:
            self.class_body.names.add(name)
        elif self.nested:
            self.unbind(name)
        else:
            self.imported.setdefault(name, []).append(decl)

    def on_import_statement(self, node: Node) -> None:
        self.ignore(node)
        for item in node.children_by_field_name("name"):
            dotted = item.child_by_field_name("name") or item
            spec, alias = "".join(text(dotted).split()), text(item.child_by_field_name("alias"))
            module = self.refer(x.Module(spec), dotted, IMPORTS)
            top = spec.partition(".")[0]
            self._import(alias or top, module if alias else x.Module(top), exported=alias == spec)

    def on_import_from_statement(self, node: Node) -> None:
        self.ignore(node)
        source = children(node)[0]
        spec = "".join(text(source).split())
        module = self.refer(x.Module(spec), source, IMPORTS)
        if node.named_children[-1].type == "wildcard_import":
            self.star(module, table=FILE)
        is_kept = is_unused_on_purpose(node, self.source)
        for item in node.children_by_field_name("name"):
            original = item.child_by_field_name("name") or item
            name, alias = text(original), text(item.child_by_field_name("alias"))
            value = self.attr(x.Module(spec, name), original, kind=BINDS)
            # The name may be a submodule, which is then imported too.
            bound = self.refs[-1]
            self.refs.append(Ref(bound.owner, IMPORTS, value, bound.scope, bound.line, bound.column, guarded=True))
            self._import(alias or name, value, exported=is_kept or alias == name)

    def on_future_import_statement(self, node: Node) -> None:
        self.ignore(node)

    def on_global_statement(self, node: Node) -> None:
        if self.nested:
            self.global_names |= {text(name) for name in children(node)}

    def on_nonlocal_statement(self, node: Node) -> None:
        """The enclosing function can no longer be sure what the variable holds."""
        for name in map(text, children(node) if self.nested else ()):
            self.narrow(name, UNKNOWN)
            if (value := self.local(name)) is not None:
                self.bind(name, value)

    # Assignments

    def on_assignment(self, node: Node) -> None:
        targets, right = [node.children[0]], node.child_by_field_name("right")
        while right is not None and right.type == "assignment":
            targets.append(right.children[0])
            right = right.child_by_field_name("right")
        annotation = node.child_by_field_name("type")
        if not self.nested or self.class_body is not None:
            self._define(node, targets, annotation, right)
        elif annotation is None:
            value = self.expr(right)
            for target in targets:
                self.store(target, value)
        else:
            stated = self.annotation(annotation)
            value = self.expecting(stated, right)
            value = value if stated is UNKNOWN else stated
            if targets[0].type == "identifier":
                self.bind(self.word(targets[0]), value, declared=stated is not UNKNOWN)
            else:
                self.store(targets[0], value, annotation)

    def on_named_expression(self, node: Node) -> Expr:
        value = self.field(node, "value")
        self.store(node.child_by_field_name("name"), value)
        return value

    def on_augmented_assignment(self, node: Node) -> None:
        left, *_, right = children(node)
        if not self.nested and self.word(left) == "__all__" and node.children[1].type == "+=":
            self.export(node, self.listed(right))
        else:
            self.expr(left)
            self.expr(right)

    def on_delete_statement(self, node: Node) -> None:
        for target, _ in self.unpack(nth(node, 0), UNKNOWN):
            if target.type == "subscript":
                self.on_subscript(target, "__delitem__")
            else:
                self.expr(target)

    def store(self, target: Node | None, value: Expr, annotation: Node | None = None) -> None:
        """Assign to a target that makes no symbol."""
        for node, part in self.unpack(target, value):
            kind = node.type
            if kind == "identifier":
                self._store_name(node, part)
            elif kind == "attribute":
                self._store_attribute(node, part, annotation)
            elif kind == "subscript":
                if self.word(node).startswith("sys.modules[__name__"):
                    self.leave_open(FILE)
                self.on_subscript(node, "__setitem__")
            else:
                self.expr(node)

    def _store_name(self, node: Node, value: Expr) -> None:
        name = self.word(node)
        if not self.nested or self.class_body is not None:
            self._declare(name, "variable" if self.class_body is None else "field", -1, value)
        elif name in self.global_names:
            self.refer(x.Name(name), node)
            self.declare(name, "variable", value=value, table=FILE)
        elif not (name in self.bound_here() and self.assign(name, value)):
            self.bind(name, value)

    def _store_attribute(self, node: Node, value: Expr, annotation: Node | None) -> None:
        holder, *_, name = node.named_children
        base, word = self.expr(holder), self.word(name)
        if word in ("__class__", "__dict__"):
            self.reshape(holder)
        elif self.enclosing is not None and base is self.local(THIS):
            self.enclosing.assigned.setdefault(word, []).append(Assigned(name, value, annotation, self.scope))
        self.attr(base, name, kind=WRITES)

    # A module's variables and a class's fields

    def _define(self, node: Node, targets: list[Node], annotation: Node | None, right: Node | None) -> None:
        if self.class_body is None and right is not None and self.word(targets[0]) == "__all__":
            self.export(node, self.listed(right))
            return
        if len(targets) == 1 and targets[0].type == "identifier" and annotation is None:
            function = right
            while function is not None and function.type == "parenthesized_expression":
                function = nth(function, 0)
            if function is not None and function.type == "lambda":
                self.named_lambda(node, targets[0], function)
                return
        names = [name for target in targets for name, _ in self.unpack(target, UNKNOWN) if name.type == "identifier"]
        symbols = {name.id: self.symbol(name, self._kind_of(self.word(name)), node, right) for name in names}
        value: Expr = UNKNOWN
        # Each name that the statement defines depends on all of its value.
        for symbol in list(symbols.values()) or [-1]:
            with self.inside(symbol):
                value = self._defined_value(annotation, right)
        for name, part in [pair for target in targets for pair in self.unpack(target, value)]:
            if name.id not in symbols:
                self.store(name, part)
                continue
            self._declare(self.word(name), self._kind_of(self.word(name)), symbols[name.id], part)
            if self.class_body is not None and annotation is not None:
                self.class_body.annotated.add(self.word(name))

    def named_lambda(self, statement: Node, name: Node, function: Node) -> None:
        raise NotImplementedError

    def _defined_value(self, annotation: Node | None, right: Node | None) -> Expr:
        stated = self.annotation(annotation)
        if self.class_body is None and (last_word(annotation) == "TypeAlias" if annotation else reads_as_type(right)):
            return x.TypeOf(self.annotation(right))
        value = self.expecting(stated, right)
        return value if stated is UNKNOWN or stated is NULL else stated

    def _kind_of(self, name: str) -> str:
        if self.class_body is not None:
            return "enum_member" if self.class_body.is_enum and not name.startswith("_") else "field"
        return "constant" if name.isupper() else "variable"

    def _declare(self, name: str, kind: str, symbol: int, value: Expr) -> None:
        if self.class_body is None:
            self.declare(name, kind, symbol, value, table=FILE)
            return
        if kind == "enum_member" and type(self.scope.this) is x.Var:
            value = self.scope.this.bound
        elif type(value) is x.Call or (type(value) is x.Of and type(value.type) is not x.Builtin):
            value = x.Unwrap(value, "__get__")
        self.class_body.names.add(name)
        self.declare(name, kind, symbol, value, table=self.class_body.table)

    def on_type_alias_statement(self, node: Node) -> None:
        left, right = node.named_children[0].named_children[0], node.child_by_field_name("right")
        if left.type not in ("identifier", "generic_type"):
            # The grammar takes `type(a).b = c` for an alias.
            self.descend(node)
            return
        name, params = nth(left, 0) or left, nth(left, 1)
        symbol, table = self.symbol(name, "type", node, right), self.table()
        with self.inside(symbol), self.block():
            type_params = self.type_parameters(params)
            self.declare(text(name), "type", symbol, self.annotation(right), table=table, type_params=type_params)
