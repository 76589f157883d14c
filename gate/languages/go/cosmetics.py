"""What stands for a piece of Go in a fingerprint: the same for whatever gofmt or goimports may rewrite.

`func f(a, b any) (error)` has the tokens of `func f(a interface{}, b interface{}) error`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from tree_sitter import Node

from gate.languages.go import constraints
from gate.languages.go.context import Constant
from gate.languages.go.directives import comments_above
from gate.languages.go.repairs import NEW_OF_VALUE
from gate.languages.go.types import names_of
from gate.regex import lazy
from gate.syntax.nodes import children, nth

_Tokens = Sequence[Node | bytes]
_DIRECTIVE = lazy(
    rb"//(go:(?!build)\w|export \w|extern \w|line \S+:\d|sys(nb)?\s+\w+\(| ?\+(?!build)[a-z][\w-]*:\w)|/\*line \S+:\d"
)
"""A comment that a tool acts on: `//go:noinline`, `//export F`, `// +kubebuilder:validation`."""
_EXPECTED_OUTPUT = lazy(rb"/[/*]\s*(unordered )?output:", re.IGNORECASE)
_OWN_ANY = lazy(rb"^\s*(?:type\s+any\b|any\s*=)|\[any\s+[\w~]", re.MULTILINE)
"""The file declares an `any` of its own, which is then not `interface{}`."""
_NUMBERS = ("int_literal", "float_literal", "imaginary_literal")
_TRANSPARENT = ("parenthesized_expression", "parenthesized_type", "statement_list", "var_spec_list", "empty_statement")


def declares_any(source: bytes) -> bool:
    return _OWN_ANY.search(source) is not None


class Cosmetics:
    def __init__(self, source: bytes, constants: Mapping[int, Constant]) -> None:
        self.source = source
        self.constants = constants

    @cached_property
    def _has_own_any(self) -> bool:
        return declares_any(self.source)

    def canonical(self, node: Node) -> _Tokens | None:
        """The tokens and nodes that stand for `node`, or None if it stands for itself."""
        kind = node.type
        if kind in _TRANSPARENT:
            return node.named_children
        if kind == "comment":
            content = node.text or b""
            return [content.rstrip()] if _DIRECTIVE.match(content) else []
        if kind == "block" and self._is_example(node):
            return [b"example", *node.named_children, *_expected_output(node)]
        if kind == "call_expression" and node.children[0].type == "identifier":
            return _new(node)
        if kind.endswith("string_literal"):
            return [_string(node.text or b"")]
        if kind in _NUMBERS:
            return [_number(node.text or b"")]
        if kind in ("iota", "const_spec"):
            return self._constant(node)
        if kind in ("struct_type", "interface_type"):
            members = ((nth(node, 0) or node) if kind == "struct_type" else node).named_children
            return [kind.encode(), *members, b"end"]
        if kind == "type_identifier" and node.text == b"any" and not self._has_own_any:
            return [b"interface_type", b"end"]
        if kind == "parameter_list":
            return _parameters(node)
        if kind == "for_clause":
            start, test, step = map(node.child_by_field_name, ("initializer", "condition", "update"))
            if start is None and step is None:
                return [test] if test is not None else []
            return [b"for", start or b"", test or b"", step or b""]
        return _file(node) if kind == "source_file" else None

    def _is_example(self, block: Node) -> bool:
        line = block.start_byte - block.start_point[1]
        return self.source.startswith(b"func Example", line)

    def _constant(self, node: Node) -> _Tokens | None:
        """The value of `iota`, and of a constant that repeats an expression with it, is its position."""
        spec: Node | None = node
        while spec is not None and spec.type != "const_spec":
            spec = spec.parent
        if spec is None or spec.id not in self.constants:
            return None
        position, value_spec = self.constants[spec.id]
        if node.type == "iota":
            return [b"iota %d" % position]
        if value_spec.id == spec.id:
            return None
        parts = filter(None, map(value_spec.child_by_field_name, ("type", "value")))
        return [b"iota %d" % position, b" ".join(self._spelling(parts))]

    def _spelling(self, nodes: Iterable[Node]) -> Iterator[bytes]:
        """Nodes as plain tokens. A fingerprint would skip the nodes themselves, which belong to another symbol."""
        stack: list[Node | bytes] = [*reversed(list(nodes))]
        while stack:
            node = stack.pop()
            if isinstance(node, bytes):
                yield node
            elif node.type != "iota" and (replaced := self.canonical(node)) is not None:
                stack += reversed(replaced)
            elif node.child_count:
                stack += [b")", *[each for each in reversed(node.children) if each.type != ","], b"("]
            else:
                yield node.text or b""


def _expected_output(body: Node) -> list[bytes]:
    """`go test` compares what an example prints with the comments from `// Output:` on."""
    lines = [line.strip() for line in (body.text or b"").splitlines()]
    return lines[next((at for at, line in enumerate(lines) if _EXPECTED_OUTPUT.match(line)), len(lines)) :]


def _new(call: Node) -> _Tokens | None:
    """Whether `new(a + 1)` was respelled for the grammar depends on the rest of the file."""
    name = call.children[0].text
    return [b"new", *call.children[1:]] if name in (b"new", NEW_OF_VALUE.encode()) else None


def _number(literal: bytes) -> bytes:
    """`017` is octal like `0o17`, but `017i` is decimal."""
    digits = literal.lower().replace(b"_", b"")
    return re.sub(rb"^0+(?=\d+i)", b"", digits) if digits.endswith(b"i") else re.sub(rb"^0o", b"0", digits)


def _string(literal: bytes) -> bytes:
    """A raw string has the tokens of the quoted string with the same value."""
    content = literal[1:-1]
    if literal.startswith(b"`"):
        for plain, escaped in ((b"\\", b"\\\\"), (b'"', b'\\"'), (b"\r", b""), (b"\n", b"\\n")):
            content = content.replace(plain, escaped)
    return b'"' + content


def _parameters(node: Node) -> _Tokens:
    """`a, b int` is `a int, b int`, and the result `(error)` is `error`."""
    listed = children(node)
    is_result = node.parent is not None and node.parent.child_by_field_name("result") == node
    if is_result and len(listed) < 2 and not any(names_of(each) for each in listed):
        return [part for each in listed for part in children(each)]
    tokens: list[Node | bytes] = [b"parameters"]
    for each in listed:
        names: Sequence[Node | bytes] = names_of(each) or [b""]
        for name in names:
            tokens += [each.type.encode(), name, *children(each)[-1:]]
    return [*tokens, b"end"]


def _cgo_preamble(node: Node) -> list[bytes]:
    """The lines of C in the comments right above `import "C"`. An empty line cuts a comment off."""
    lines: list[bytes] = []
    row = node.start_point[0]
    for comment in comments_above(node):
        if comment.end_point[0] < row - 1:
            break
        content, row = comment.text or b"", comment.start_point[0]
        lines[:0] = (content[2:] if content.startswith(b"//") else content[2:-2]).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _file(root: Node) -> _Tokens:
    """Of the imports, only those made for their side effects count, in any order, and the C code of cgo."""
    effects: list[bytes] = []
    c_code: list[bytes] = []
    rest: list[Node] = []
    preamble = b""
    for node in root.named_children:
        if node.type == "package_clause":
            preamble = b"\n".join(comment.text or b"" for comment in rest if comment.type == "comment")
        if node.type != "import_declaration":
            rest.append(node)
            continue
        first = nth(node, 0)
        for spec in children(first if first is not None and first.type == "import_spec_list" else node):
            name, path = spec.child_by_field_name("name"), spec.child_by_field_name("path")
            imported = (path.text or b"")[1:-1] if path is not None else b""
            if imported == b"C":
                effects.append(imported)
                c_code += _cgo_preamble(spec) or _cgo_preamble(node)
            elif name is not None and name.text == b"_":
                effects.append(imported)
    return [constraints.stated(preamble.decode()).encode(), *sorted(set(effects)), *c_code, *rest]
