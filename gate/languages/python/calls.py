"""Python calls, with those that the language or the type system gives a meaning."""

from __future__ import annotations

from sys import intern

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin, either
from gate.facts.file import FILE, WILD, WRITES
from gate.languages.python.annotations import Annotations, reads_as_type
from gate.languages.python.names import THIS
from gate.syntax.nodes import children, nth

ALL = "<all>"
"""The declaration that holds a module's `__all__`."""
BOOL = builtin("bool")
EXPECTS_AN_ERROR = ("raises", "assertRaises")
SPLATS = frozenset({"list_splat", "dictionary_splat", "list_splat_pattern", "parenthesized_list_splat"})

_CASTS = ("cast", "typing.cast", "t.cast")
_TYPE_VARIABLES = ("TypeVar", "typing.TypeVar", "t.TypeVar", "typing_extensions.TypeVar")
_SPECIAL = frozenset({
    "super", "isinstance", "type", "globals", "exec", "locals", "vars", "setattr", "object.__setattr__", "hasattr",
    "getattr", "__all__.append", "__all__.extend", *_CASTS, *_TYPE_VARIABLES,
})  # fmt: skip
_HANDLERS = frozenset({"view_func", "view", "endpoint", "handler", "func"})
"""Keywords that pass a handler to a framework."""
_SPECIAL_BYTES = frozenset(name.encode() for name in _SPECIAL)
_LONGEST_SPECIAL = max(map(len, _SPECIAL))


class Calls(Annotations):
    def on_call(self, node: Node) -> Expr:
        parts = node.named_children
        function, arguments = parts[0], parts[-1]
        given = children(arguments) if arguments.type == "argument_list" else [arguments]
        start, end = function.byte_range
        if end - start <= _LONGEST_SPECIAL and self.source[start:end] in _SPECIAL_BYTES:
            special = self._special(self.word(function), given, node)
            if special is not None:
                return special
        args, named, keywords, spread = [], [], [], False
        for arg in given:
            kind = arg.type
            if kind == "keyword_argument":
                pair = arg.named_children
                keywords.append(intern(self.word(pair[0])))
                named.append(pair[-1])
            elif kind in SPLATS:
                spread = True
                self.descend(arg)
            else:
                args.append(arg)
        type_args: tuple[Expr, ...] = ()
        if function.type == "subscript" and reads_as_type(function):
            stated = self.annotation(function)
            callee, type_args = (stated.type, stated.args) if type(stated) is x.Of else (UNKNOWN, ())
        else:
            count, callee = len(self.refs), self.expr(function)
            if len(self.refs) == count or self.refs[-1].expr is not callee or type(callee) is x.Call:
                return self._call_value(callee, function, args + named, keywords)
        expects_error = self.says_raises and x.last_name(callee).startswith(EXPECTS_AN_ERROR)
        self.guarded += expects_error
        made = self.call(callee, function, args + named, keywords, spread=spread, type_args=type_args)
        self.guarded -= expects_error
        if keywords and type(made) is x.Call and not _HANDLERS.isdisjoint(keywords):
            handlers = [
                value for name, value in zip(keywords, made.args[len(args) :], strict=True) if name in _HANDLERS
            ]
            self._registration(x.Call(callee, tuple(handlers)), args or named)
        return made

    def _call_value(self, callee: Expr, node: Node, args: list[Node], keywords: list[str]) -> Expr:
        """A call of a local or of a result. That may be a subclass or a wrapper, so the call proves nothing."""
        made = self.call(callee if callee is UNKNOWN else x.Either((callee,)), node, args, keywords)
        if self.refs and self.refs[-1].expr is made:
            self.refs[-1].guarded = True
        return made

    def on_keyword_argument(self, node: Node) -> None:
        self.field(node, "value")

    def _special(self, name: str, args: list[Node], node: Node) -> Expr | None:
        """The value of the call, or None if it is to be read as any other."""
        if name == "super":
            self.descend(node.named_children[-1])
            return x.Super(self.local(THIS) or UNKNOWN)
        if name == "isinstance" and len(args) == 2:
            self.expr(args[0])
            tested = children(args[1]) if args[1].type == "tuple" else args[1:]
            self.narrow(self.word(args[0]), either(*[self.annotation(each) for each in tested]))
            return BOOL
        if name == "type" and len(args) == 1:
            return x.TypeOf(self.expr(args[0]))
        if name in _CASTS and len(args) == 2 and self.local(name) is None:
            self.expr(nth(node, 0))
            self.expr(args[1])
            return self.annotation(args[0])
        if name in _TYPE_VARIABLES and args:
            bounds = [self.annotation(nth(arg, -1)) for arg in args[1:] if self.word(arg).startswith("bound")]
            bounds += [self.annotation(arg) for arg in args[1:] if arg.type != "keyword_argument"]
            return x.Var(self.string(args[0]) or "", either(*bounds or [UNKNOWN]))
        if name.startswith("__all__") and args:
            self.export(node, args if name.endswith("append") else self.listed(args[0]))
            return UNKNOWN
        in_place = name == "globals" or (name == "exec" and len(args) == 1)
        if in_place or (name in ("locals", "vars") and not args and not self.nested):
            self.leave_open(self.class_body.table if self.class_body is not None and name != "globals" else FILE)
        elif name == "vars" and args:
            self.reshape(args[0])
        elif name.endswith(("setattr", "__setattr__")) and len(args) == 3:
            member = self.string(args[1])
            if member and member.isidentifier():
                self.refer(x.Attr(UNKNOWN, member), args[1], WRITES)
            else:
                self.reshape(args[0])
        elif name in ("hasattr", "getattr") and len(args) > 1 and (member := self.string(args[1])):
            self.optional.add(member)
        return None

    def reshape(self, target: Node) -> None:
        """`target` gains attributes that the source does not spell. Its class is open, if this file shows which."""
        if self.symbols[self.owner].name == "__init_subclass__":
            return  # It runs only for subclasses, so the class's own users cannot count on what it adds.
        name = self.word(target)
        value = self.local(name)
        if self.enclosing is not None and name in ("self", "cls", "type(self)", "self.__class__"):
            self.leave_open(self.enclosing.table)
        elif "modules" in name:
            self.leave_open(FILE)
        elif value is not None:
            self.narrow(name, UNKNOWN)
            if x.last_name(value):
                self.leave_open(FILE + x.last_name(value))
        elif target.type == "identifier":
            self.leave_open(FILE + name)

    def listed(self, node: Node) -> list[Node]:
        """The items of a list or tuple; any other node stands for itself."""
        while node.type == "parenthesized_expression":
            node = children(node)[0]
        return children(node) if node.type in ("list", "tuple", "expression_list") else [node]

    def export(self, statement: Node, items: list[Node]) -> None:
        """Add to `__all__`."""
        names = [self.string(item) or WILD for item in items]
        if WILD not in names and not self.nested:
            self.ignore(statement)
        self.declare(ALL, "marker", table=FILE, data=names)

    def string(self, node: Node) -> str | None:
        if node.type != "string":
            return None
        return self.source[node.children[0].end_byte : node.children[-1].start_byte].decode()
