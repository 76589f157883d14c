"""Assignments, which in JavaScript also export names and define methods."""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import BINDS, EXPORTED, FILE, STATIC, extension_table
from gate.languages.typescript.names import COMMONJS, EXPORTS, FAMILY, WHOLE, members_table
from gate.languages.typescript.objects import Objects, is_function, split_member
from gate.languages.typescript.order import has_overriding_members
from gate.languages.typescript.syntax import bare, is_top_level, key_of, last_word, required_module, unbracketed
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_type


class Assignments(Objects):
    def __init__(self, source: bytes, dialect: str) -> None:
        super().__init__(source, dialect)
        self.exported: list[tuple[str, str, str]] = []
        """(table of exports, exported name, own name) for names that are exported away from their definitions."""
        self.exported_as_types: set[str] = set()
        self._assigned_exports: dict[str, Node] = {}

    def _plain_export(self, exported: str, node: Node) -> None:
        """Leave `exports.a = a` to its alias, unless it is under a condition or one of several that overwrite it."""
        if exported == WHOLE and self._assigned_exports.keys() - {WHOLE, "default"}:
            self.parts[0].notes.append("replaces earlier exports")
        earlier = self._assigned_exports.setdefault(exported, node)
        if earlier != node and node.type == "assignment_expression":
            self.ignored = [each for each in self.ignored if each != earlier]
        elif node.type != "assignment_expression" or is_top_level(node):
            self.ignore(node)

    def export_name(self, exported: str, name: Node) -> None:
        value = self.refer(x.Name(text(name)), name, BINDS)
        self.alias(exported, value, table=self.exports)
        self.exported.append((self.exports, exported, text(name)))

    def _commonjs(self) -> None:
        self.is_module = True
        if (EXPORTS, COMMONJS) not in self.declared_here:
            self.define(COMMONJS, "marker", -1, EXPORTS)

    def through_exports(self, given: Node | None, name: str) -> Node | None:
        while given is not None and (given := unbracketed(given)).type == "assignment_expression":
            left = given.named_children[0]
            if self.is_exports(left):
                exported = WHOLE
            elif left.type == "member_expression" and self.is_exports(nth(left, 0)):
                exported = last_word(left)
            else:
                break
            self._commonjs()
            self.alias(exported, x.Name(name), table=EXPORTS)
            given = given.child_by_field_name("right")
        return given

    def on_assignment_expression(self, node: Node) -> Expr:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return UNKNOWN
        statement = parent_type(node) == "expression_statement"
        if statement and not self.nested and self._definition(node, left, right):
            return UNKNOWN
        subject = left.child_by_field_name("object")
        if self.is_exports(left) or self.is_exports(subject):
            self._commonjs()
            self.leave_open(EXPORTS)
        elif left.type == "subscript_expression" or last_word(left) in ("prototype", "__proto__"):
            self._open(subject)
        with self.no_symbols():
            if left.type == "member_expression" and self.typed:
                return self.expecting(self.write(left, UNKNOWN), right)
            value = self.expecting(self.local(text(left)) or UNKNOWN if self.typed else UNKNOWN, right)
        self.store(left, value, "inferred" if node.children[0].type == "using" else "")
        return value

    def on_augmented_assignment_expression(self, node: Node) -> Expr:
        with self.branch():
            if text(node.child_by_field_name("operator")) in ("??=", "||=", "&&="):
                before = self.local(text(nth(node, 0))) or UNKNOWN
                return x.either(self.on_assignment_expression(node), before)
            self.descend(node)
        return UNKNOWN

    def _open(self, subject: Node | None) -> None:
        """Something is given members under names that the source does not spell."""
        if subject is None or self.typed:
            return
        if subject.type == "this" and self.members:
            self.leave_open(self.members)
        elif last_word(subject) == "prototype":
            self.open_type(last_word(nth(subject, 0)))
        elif subject.type == "identifier" and self.local(text(subject)) is None:
            self.open_type(text(subject))

    def _definition(self, node: Node, left: Node, right: Node) -> bool:
        """Read a top-level assignment that defines something, if this is one."""
        targets = [left]
        while (right := unbracketed(right)).type == "assignment_expression":
            targets.append(right.named_children[0])
            right = right.named_children[-1]
        if any(self.is_exports(target) for target in targets):
            self._commonjs()
            if all(text(target) != "module.exports" for target in targets):
                self.parts[0].notes.append("exports alone")  # `exports = a` exports nothing.
            return self._whole(node, right, [text(each) for each in targets if not self.is_exports(each)])
        if not all(target.type == "member_expression" for target in targets):
            return False
        subject, name = left.named_children[0], left.named_children[-1]
        if any(text(nth(target, 0)) != text(subject) for target in targets):
            return False
        others = [last_word(target) for target in targets[1:]]
        if self.is_exports(subject):
            self._commonjs()
            if text(right) not in ("void 0", "undefined"):
                self._export(name, node, right)
                for other in others:
                    self.alias(other, x.Attr(x.Table(EXPORTS), text(name)), table=EXPORTS)
            return True
        if text(name) == "prototype" and subject.type == "identifier" and not self.typed:
            return self._prototype(text(subject), right)
        return self._method_of(subject, name, node, right, others)

    def _export(self, name: Node, node: Node, given: Node) -> None:
        """`exports.name = given`, or one member of `module.exports = {...}`."""
        if given.type in ("identifier", "shorthand_property_identifier"):
            self._plain_export(key_of(name), node)
            self.export_name(key_of(name), given)
        elif required_module(given) is not None:
            self._plain_export(key_of(name), node)
            self.alias(key_of(name), self.expr(given), table=EXPORTS, flags=EXPORTED)
        else:
            self._assigned_exports.setdefault(key_of(name), node)
            self.binding(name, "variable", node, given, EXPORTS)

    def _whole(self, node: Node, given: Node, also: list[str]) -> bool:
        """`module.exports = given`."""
        if given.type != "object" or also:
            self.export_value(WHOLE, node, given)
            for name in also:
                self.alias(name, x.Attr(x.Table(EXPORTS), WHOLE))
            return True
        self._plain_export(WHOLE, node)
        if has_overriding_members(given):
            self.parts[0].notes.append(_overriding_order(given))
        with self.block():
            self.bind("this", x.Table(EXPORTS))
            for member in children(given):
                key, value = split_member(member)
                if key is None or key.type == "computed_property_name":
                    self.parts[0].nodes.append(member)
                if key is None:
                    self.star(self.expr(value), table=EXPORTS, flags=EXPORTED)
                elif key.type == "computed_property_name":
                    self.leave_open(EXPORTS)
                    self._unnamed_member(member)
                elif is_function(value):
                    self.object_member(member, EXPORTS, UNKNOWN, "", x.Table(EXPORTS))
                elif value is not None:
                    self._export(key, member, value)
        return True

    def _unnamed_member(self, member: Node) -> None:
        with self.no_symbols():
            self.object_member(member, self.new_table(), UNKNOWN, "", UNKNOWN)

    def export_value(self, exported: str, node: Node, given: Node) -> None:
        """A default export, or the whole of a CommonJS module."""
        inner = bare(given) or given
        if inner.type == "identifier":
            if inner == unbracketed(given):
                self._plain_export(exported, node)
            self.export_name(exported, inner)
        elif required_module(given) is not None:
            self._plain_export(exported, node)
            self.alias(exported, self.expr(given), table=self.exports, flags=EXPORTED)
        else:
            own = inner.child_by_field_name("name") if inner.type == "class" or is_function(inner) else None
            self.binding(own or "default", "constant", node, given, self.scope.table)
            self.alias(exported, x.Name(text(own) or "default"), table=self.exports)

    def _prototype(self, name: str, given: Node) -> bool:
        """`Name.prototype = {...}` or `Name.prototype = Object.create(Base.prototype)`."""
        self.open_type(name)
        known = self.declared_here.get((f"{FILE} prototypes", name))
        if known is None:
            return False
        if given.type == "object":
            this = self.prototype_of(FILE, name)
            with self.body_of(known.members, this):
                for member in children(given):
                    self.object_member(member, known.members, UNKNOWN, name, this)
        else:
            value = self.expr(given)
            known.bases += (x.bounded(value, 20),)
        return True

    def _method_of(self, subject: Node, name: Node, node: Node, given: Node, others: list[str]) -> bool:
        """`Type.prototype.name = function ...` or `object.name = function ...`."""
        on_prototype = subject.type == "member_expression" and last_word(subject) == "prototype"
        owner = subject.named_children[0] if on_prototype else subject
        known = self.declared_here.get((self.scope.table, text(owner))) if owner.type == "identifier" else None
        own = known is not None and known.kind != "alias"
        if owner.type != "identifier" or not (own or on_prototype) or self.local(text(owner)) is not None:
            return False
        extensible = known is not None and (known.kind == "function" or (bool(known.members) and not self.typed))
        if known is not None and extensible and not is_function(given):
            table = known.members or members_table(known.table, known.name)
            with self.no_symbols():
                value = self.expr(given)
            self.expr(owner)
            if (table, text(name)) in self.declared_here:
                self.member(x.Table(table), name)
            elif type(value) is x.Name:
                self.alias(text(name), value, table=table)
            else:
                self.define(text(name), "field", -1, table).value = x.either(value, UNKNOWN)
            return True
        if not is_function(given) or (self.typed and not (known is not None and known.kind == "function")):
            return False
        receiver = None
        this: Expr = x.Name(text(owner), x.VALUE)
        if known is None or not own:
            table = extension_table(FAMILY, text(owner))
            this = receiver = x.Of(this)
        elif known.kind in ("function", "class"):
            table = members_table(known.table, known.name)
            if on_prototype:
                in_class = known.kind == "class"
                this = this_of(known.table, known.name) if in_class else self.prototype_of(known.table, known.name)
        else:
            if not known.members:
                known.members, known.bases = members_table(known.table, f"{known.name} value"), (known.value,)
                self.leave_open(known.members)
            table = known.members
        kind = "method" if on_prototype else "function"
        symbol = self.symbol(name, kind, node, given.child_by_field_name("body"), within=text(owner))
        outer, self.class_symbol = self.class_symbol, -1
        with self.body_of(table if receiver is None else "", this, symbol):
            found, _ = self.bound_function(given, None, this)
            for each in (text(name), *others):
                flags = STATIC * (not on_prototype)
                self.define_function(each, "method", symbol, table, found, flags).receiver = receiver
        self.class_symbol = outer
        return True


def _overriding_order(literal: Node) -> str:
    """The keys of `module.exports = {...}` that a later member may replace, among the members that may replace them."""
    members = [split_member(member) for member in children(literal)]
    keys = ["..." if key is None or key.type == "computed_property_name" else key_of(key) for key, _ in members]
    last = max([at for at, key in enumerate(keys) if key == "..." or key in keys[:at]], default=0)
    forms = [text(value) if value and value.type == "identifier" else value and value.type for _, value in members]
    pairs = zip(keys[: last + 1], forms, strict=False)
    return " ".join([f"{key}={form}" if key != "..." and keys.count(key) > 1 else key for key, form in pairs])
