"""Says where the order of definitions decides what runs, so that moving one there is not cosmetic.

Function declarations are hoisted and may stand anywhere. `const helper = () => 1` is not: moved below the statement
`helper()`, it throws when the file is loaded.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from gate.extract.outline import Outline
from gate.facts.file import FUNCTION_KINDS
from gate.languages.typescript.syntax import FUNCTIONS, key_of, unbracketed, words
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_of, parent_type

_HOISTED = ("function_declaration", "generator_function_declaration", "function_signature")
_DEFERRED = FUNCTIONS | {*_HOISTED, "method_definition"}
_FIELDS = ("public_field_definition", "field_definition")
_ONLY_TYPES = (
    "interface_declaration",
    "type_alias_declaration",
    "type_annotation",
    "type_arguments",
    "import_statement",
)
_EFFECTS = frozenset(
    {"call_expression", "new_expression", "await_expression", "update_expression", "decorator", "class_static_block"}
    | {"assignment_expression", "augmented_assignment_expression"}
)
_WRAPPERS = frozenset(
    {"export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration", "expression_statement"}
    | {"internal_module", "module"}
)
_EXPORTS_BY_VALUE = ("assignment_expression", "export_statement")
_NEVER = 1 << 62
"""A position after the end of any file."""
_CALLS_BACK = frozenset({"map", "flatMap", "forEach", "filter", "reduce", "find", "some", "every", "sort", "from"})


def note_order(outline: Outline, root: Node) -> None:
    """Tell `outline` which symbols cannot move, and which others each must follow."""
    top = {at: symbol.name for at, symbol in enumerate(outline.symbols) if at and not symbol.parent}
    top = {at: name for at, name in top.items() if outline.symbols[at].qualified.partition("(")[0] == name}
    loading = _LoadTimeReads(outline, top)
    ordered = {name for at, name in top.items() if not all(map(_is_hoisted, outline.parts[at].nodes))}
    used_by_statements = loading.names_read([root], in_callbacks=True)
    # `module.exports = { a }` and `export default a` are left out of fingerprints, and yet they read `a`.
    copies = [node for node in outline.ignored if node.type in _EXPORTS_BY_VALUE and not _is_export_list(node)]
    copied_at = {name: node.start_byte for node in reversed(copies) for name in _names(_run_at_once(node))[0]}
    for at, symbol in enumerate(outline.symbols):
        nodes = outline.parts[at].nodes
        if not at or not nodes or symbol.kind in ("interface", "type"):
            continue
        if parent_type(nodes[0]) == "class_body":
            _order_class_member(outline, at)
        elif parent_type(nodes[0]) == "object":
            if has_overriding_members(parent_of(nodes[0]) or nodes[0]):
                outline.pin(at)
        elif not symbol.parent:
            _pin_if_conditional(outline, at)
            is_declared = nodes[0].type in ("variable_declarator", "class_declaration")
            if is_declared and copied_at.get(symbol.name, _NEVER) < nodes[0].start_byte:
                outline.note(at, "exported before its definition")
            is_assigned = nodes[0].type == "assignment_expression"
            if is_assigned or symbol.name in ordered & used_by_statements:
                outline.pin(at)
            outline.needs(at, sorted(loading.names_read(nodes) & ordered - {symbol.name}))
            if any(part.type in _EFFECTS and part not in nodes for node in nodes for part in _run_at_once(node)):
                outline.in_sequence(at, "effects")
                outline.pin(at)


def has_overriding_members(literal: Node) -> bool:
    """Whether a later member of an object may replace an earlier one: `{ ...defaults, secure: true }`."""
    members = [each for each in children(literal) if "set" not in words(each)]
    keys = [each.child_by_field_name("key") or each.child_by_field_name("name") or each for each in members]
    if any(key.type in ("spread_element", "computed_property_name") for key in keys):
        return True
    return max(Counter(map(key_of, keys)).values(), default=0) > 1


def _is_export_list(export: Node) -> bool:
    return export.type == "export_statement" and not words(export) & {"default", "="}


def _is_hoisted(node: Node) -> bool:
    inner = node.child_by_field_name("declaration") or node
    return inner.type in (*_HOISTED, *_ONLY_TYPES, "ambient_declaration")


def _pin_if_conditional(outline: Outline, symbol: int) -> None:
    """A definition inside `if` or `try` belongs to its branch."""
    for node in outline.parts[symbol].nodes:
        around = [each.type for each in _ancestors(node) if each.type not in (*_WRAPPERS, "statement_block", "program")]
        if around:
            outline.pin(symbol)
            outline.note(symbol, " ".join(around))


def _ancestors(node: Node) -> Iterator[Node]:
    while (parent := parent_of(node)) is not None:
        yield (node := parent)


def _order_class_member(outline: Outline, symbol: int) -> None:
    nodes = outline.parts[symbol].nodes
    if any(node.type == "decorator" or node.child_by_field_name("decorator") for node in nodes):
        outline.in_sequence(symbol, "decorated")  # `@Get(":id")` before `@Get("me")` takes its requests.
    for field in [node for node in nodes if node.type in _FIELDS]:
        if "static" in words(field):
            outline.pin(symbol)  # It cannot pass a `static { }` block.
        members = [
            part for part in _run_at_once(field.child_by_field_name("value")) if part.type == "member_expression"
        ]
        owners = ("this", outline.symbols[outline.symbols[symbol].parent].name)
        read = {text(nth(part, -1)) for part in members if text(nth(part, 0)) in owners}
        siblings = children(parent_of(field)) if read else []
        fields = {key_of(_field_name(each)) for each in siblings if each.type in _FIELDS}
        # A method that the initialiser calls may read any field.
        outline.needs(symbol, sorted(read if read <= fields else fields))


def _field_name(field: Node) -> Node | None:
    return field.child_by_field_name("name") or field.child_by_field_name("property")


def _run_at_once(
    root: Node | None, skipped: frozenset[int] = frozenset(), in_callbacks: bool = False
) -> Iterator[Node]:
    """The nodes that are evaluated where `root` stands: not the bodies of functions, nor the fields of instances."""
    stack = [root] if root is not None else []
    while stack:
        node = stack.pop()
        kind = node.type
        if kind in _ONLY_TYPES or (node.id in skipped and node != root):
            continue
        if kind in _DEFERRED and not (kind in FUNCTIONS and (in_callbacks or _is_called_at_once(node))):
            stack += [each for each in node.named_children if each.type == "computed_property_name"]
        elif kind in _FIELDS and "static" not in words(node):
            stack += [each for each in node.named_children if each.type in ("decorator", "computed_property_name")]
        else:
            yield node
            stack += node.named_children


def _is_called_at_once(function: Node) -> bool:
    """`(() => a)()` or `items.map(() => a)`."""
    outer = next((each for each in _ancestors(function) if each.type != "parenthesized_expression"), function)
    if outer.type != "arguments":
        return outer.type == "call_expression"
    callee = nth(parent_of(outer), 0)
    return callee is not None and text(callee.child_by_field_name("property")) in _CALLS_BACK


class _LoadTimeReads:
    """Which of a file's names a piece of its top-level code reads while the file is loaded."""

    def __init__(self, outline: Outline, top: dict[int, str]) -> None:
        self._not_statements = frozenset(
            {node.id for parts in outline.parts[1:] for node in parts.nodes} | {node.id for node in outline.ignored}
        )
        self._callable = {
            name: outline.parts[at].bodies
            for at, name in top.items()
            if outline.symbols[at].kind in FUNCTION_KINDS or outline.symbols[at].kind == "class"
        }
        self._in_body: dict[str, tuple[set[str], set[str]]] = {}

    def names_read(self, nodes: list[Node], in_callbacks: bool = False) -> set[str]:
        """Also through the file's own functions that `nodes` call. `in_callbacks` is for the file's statements."""
        skipped = self._not_statements if in_callbacks else frozenset()
        read, called = _names(part for node in nodes for part in _run_at_once(node, skipped, in_callbacks))
        pending, seen = called & self._callable.keys(), set()
        while pending:
            seen.add(name := pending.pop())
            more, called = self._read_by(name)
            read |= more
            pending |= called & self._callable.keys() - seen
        return read

    def _read_by(self, name: str) -> tuple[set[str], set[str]]:
        if name not in self._in_body:
            roots = [each for body in self._callable[name] for each in _run_by_call(body)]
            self._in_body[name] = _names(part for root in roots for part in _run_at_once(root))
        return self._in_body[name]


def _run_by_call(body: Node) -> list[Node | None]:
    """What a call runs of a function's body, or may run of a class's."""
    if body.type != "class_body":
        return [body]
    return [each.child_by_field_name("body") or each.child_by_field_name("value") for each in children(body)]


def _names(nodes: Iterable[Node]) -> tuple[set[str], set[str]]:
    """The names that are read, and those of them that are called."""
    read, called = set(), set()
    for node in nodes:
        if node.type in ("identifier", "shorthand_property_identifier"):
            read.add(text(node))
        elif node.type in ("call_expression", "new_expression", "decorator") and (callee := nth(node, 0)) is not None:
            callee = unbracketed(callee)
            callee = callee.child_by_field_name("object") or callee
            if callee.type == "identifier":
                called.add(text(callee))
    return read, called


def pin_imports(outline: Outline, root: Node) -> None:
    """A plain import may go anywhere, except past `import "./polyfill"`. A `require` runs where it stands."""
    statements = [each for each in root.named_children if each.type == "import_statement"]
    has_effects = any(each.child_by_field_name("source") == nth(each, 0) for each in statements)
    loads = [
        node
        for node in outline.ignored
        if node.type == "variable_declarator"
        or (has_effects and node.type == "import_statement" and "type" not in words(node))
    ]
    if loads:
        outline.parts[0].nodes += loads
        outline.parts[0].is_pinned = True
