"""Python annotations, quoted ones and type parameters too."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.languages.python.names import Names, last_word
from gate.syntax.nodes import children, nth
from gate.syntax.parsing import parse

_FIRST_ARGUMENT = {"ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped"}
_SAY_NOTHING = {"Any", "object", "Final", "ClassVar", "TypeAlias", "Callable"}
_BUILTIN_TYPES = {"list", "dict", "set", "frozenset", "tuple", "type", "str", "bytes", "int", "float", "bool"}
_MAX_QUOTED = 400


def is_type_name(word: str) -> bool:
    return (word.lstrip("_")[:1].isupper() and not word.isupper()) or word in _BUILTIN_TYPES


def reads_as_type(node: Node | None) -> bool:
    """Whether a value reads as a type: `Optional[A]`, `list[A]`, `A | B`."""
    while node is not None and node.type == "parenthesized_expression":
        node = nth(node, 0)
    if node is None or node.type != "binary_operator":
        return node is not None and node.type == "subscript" and is_type_name(last_word(node))
    operands = children(node)
    named = [each.type == "none" or (each.type != "call" and is_type_name(last_word(each))) for each in operands]
    return any(child.type == "|" for child in node.children) and named[-1] and (named[0] or reads_as_type(operands[0]))


class Annotations(Names):
    def annotation(self, node: Node | None) -> Expr:
        """A value of the type that `node` spells."""
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind == "type":
            node = node.named_children[0]
            kind = node.type
        if kind in ("identifier", "attribute"):
            named = self.expr(node)
            word = named.name if type(named) is x.Name or type(named) is x.Attr else ""
            if word == "Self":
                return self.scope.this or UNKNOWN
            return UNKNOWN if word in _SAY_NOTHING else x.Of(named)
        if kind in ("parenthesized_expression", "union_type", "binary_operator"):
            return either(*[self.annotation(child) for child in children(node)])
        if kind in ("subscript", "generic_type"):
            head, *rest = children(node)
            return self._generic(head, children(rest[0]) if kind == "generic_type" and rest else rest)
        if kind == "member_type":
            base, *_, name = children(node)
            return x.Of(self.attr(x.TypeOf(self.annotation(base)), name))
        if kind == "string":
            return self._quoted(node)
        if kind == "none":
            return NULL
        self.expr(node)
        return UNKNOWN

    on_type = annotation

    def _generic(self, head: Node, args: list[Node]) -> Expr:
        word, base = last_word(head), self.expr(head)
        if word == "Literal" or (word == "Annotated" and args):
            for arg in args[word == "Annotated" :]:
                self.expr(nth(arg, 0) if arg.type == "type" else arg)
            return UNKNOWN if word == "Literal" else self.annotation(args[0])
        if word == "Callable" and len(args) == 2:
            listed = nth(args[0], 0) if args[0].type == "type" else args[0]
            params = children(listed) if listed is not None and listed.type == "list" else []
            return x.Func(tuple([self.annotation(param) for param in params]), self.annotation(args[1]))
        values = [self.annotation(arg) for arg in args]
        if word in ("Optional", "Union") or word in _FIRST_ARGUMENT:
            return either(*values)
        if word in ("type", "Type") and values:
            return x.TypeOf(values[0])
        if word in ("tuple", "Tuple") and args and self.word(args[-1]) != "...":
            return x.Row(tuple(values))
        return x.Of(base, tuple(values))

    def _quoted(self, node: Node) -> Expr:
        """A forward reference. Its references are placed where they stand inside the string."""
        if node.child_count != 3 or node.end_byte - node.start_byte > _MAX_QUOTED:
            return UNKNOWN
        content = node.children[1]
        if self.word(content).isidentifier() and self.word(content) not in ("Self", "None", *_SAY_NOTHING):
            return x.Of(self.name(content))
        outer, first = self.source, len(self.refs)
        root = parse("python", inner := outer[content.start_byte : content.end_byte])
        if root.named_child_count != 1 or root.has_error:
            return UNKNOWN
        self.source = inner
        try:
            value = self.annotation(nth(root, 0))
        finally:
            self.source = outer
        for ref in self.refs[first:]:
            ref.column += content.start_point[1] if ref.line == 1 else 0
            ref.line += content.start_point[0]
        return value

    def type_parameters(self, node: Node | None) -> list[str]:
        """Bind the parameters in `def f[T: Bound]`."""
        names = []
        for param in children(node):
            if param.is_error:
                continue
            inner = nth(param, 0) or param
            parts = children(inner) if inner.type == "constrained_type" else [inner]
            names.append(self.word(parts[0]).lstrip("*"))
            self.bind(names[-1], x.Var(names[-1], self.annotation(parts[1]) if len(parts) > 1 else UNKNOWN))
        return names
