"""What happens while a module loads, and so where the order of its definitions matters.

`class Square(Shape)` needs `Shape` above it, and `@app.get("/users/me")` must stay above `@app.get("/users/{id}")`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts import exprs as x
from gate.facts.file import FILE, FUNCTION_KINDS, WEAK, Ref
from gate.languages.python.import_effects import DEFINITIONS, IMPORT_STATEMENTS, imported, is_type_checking
from gate.languages.python.syntax import last_word
from gate.syntax.nodes import children, nth, text
from gate.syntax.relatives import ancestors

_BRANCHES = ("if_statement", "elif_clause", "else_clause", "try_statement", "except_clause")
_PLAIN_DECORATORS = frozenset({
    "abstractmethod", "abstractproperty", "asynccontextmanager", "cache", "cached_property", "classmethod",
    "contextmanager", "dataclass", "define", "deleter", "deprecated", "final", "frozen", "getter", "lru_cache",
    "no_type_check", "overload", "override", "property", "runtime_checkable", "setter", "singledispatch",
    "staticmethod", "total_ordering", "unique", "wraps",
    "atomic", "csrf_exempt", "login_required", "override_settings", "patch", "permission_required",
})  # fmt: skip
"""Decorators that are known not to register what they decorate anywhere."""
_TEST_LIBRARIES = ("pytest", "mock", "unittest", "patch", "fixture")
_PURE_CALLS = frozenset({
    "Decimal", "NewType", "ParamSpec", "Path", "TypeVar", "TypeVarTuple", "bool", "bytes", "compile", "defaultdict",
    "dict", "float", "frozenset", "getLogger", "int", "list", "namedtuple", "object", "range", "set", "str",
    "timedelta", "tuple",
})  # fmt: skip
"""Calls without effects: `A = Path("a")` and `B = Path("b")` can swap."""
_READ_ANNOTATIONS = ("Model", "Settings", "Schema", "Base", "Struct")
"""The endings of bases whose subclasses evaluate their annotations, such as pydantic's `BaseModel`."""


class _Binding(NamedTuple):
    end_byte: int
    source: str
    """What an import takes, such as "os sep". It is empty for a definition."""


def note_order(cx: Context, imports: Sequence[Node]) -> None:
    """Note in the fingerprints where the order of a file's definitions and `imports` matters."""
    lazy_annotations = any(
        (item.module, item.member) == ("__future__", "annotations") for node in imports for item in imported(node)
    )
    for at, (symbol, parts) in enumerate(zip(cx.symbols, cx.outline.parts, strict=True)):
        for node in parts.nodes if at and not symbol.flags & WEAK else ():
            _note_branches(cx, at, node)
            if cx.dialect != "stub":
                _note_definition(cx, at, node, lazy_annotations)
    if cx.dialect != "stub":
        _note_early_reads(cx, imports, lazy_annotations)
        _note_type_checking(cx, imports, lazy_annotations)


def free_name(ref: Ref) -> str:
    """The free name that a reference reads or calls, if it is to one."""
    expr = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
    return expr.name if type(expr) is x.Name else ""


def _note_branches(cx: Context, symbol: int, node: Node) -> None:
    """Indentation can move a definition into a branch or out of one, and so decide whether it exists."""
    around = node.parent if node.start_point[1] else None
    while around is not None and around.type not in DEFINITIONS:
        if around.type in _BRANCHES:
            cx.outline.note(symbol, around.type)
        if around.type not in ("block", "module"):
            cx.outline.pin(symbol)
        around = around.parent


def _note_definition(cx: Context, symbol: int, node: Node, lazy_annotations: bool) -> None:
    """Note what must run before a definition, and whether it has an effect, as `DB = connect()` may."""
    evaluated = list(_evaluated(node, lazy_annotations))
    cx.outline.needs(symbol, sorted({text(each) for each in evaluated if each.type == "identifier"}))
    if node.type == "assignment":
        if cx.symbols[symbol].parent:
            cx.outline.pin(symbol)  # The order of a class's fields is that of a dataclass's parameters.
        elif any(each.type == "call" and last_word(each) not in _PURE_CALLS for each in evaluated):
            cx.outline.in_sequence(symbol, "load")
    elif registries := [name for each in _decorators(node) if (name := _registry(each))]:
        # It must also stay on its side of `app.include_router(router)`.
        cx.outline.pin(symbol)
        cx.outline.in_sequence(symbol, registries[0])


def _decorators(node: Node) -> list[Node]:
    decorators = children(node)[:-1] if node.type == "decorated_definition" else []
    return [inner for each in decorators if (inner := nth(each, 0)) is not None]


def _registry(decorator: Node) -> str:
    """Where a decorator may register its function: `app` for `@app.get("/")`; "" for `@staticmethod`."""
    root = decorator
    while root.type != "identifier" and (inner := nth(root, 0)) is not None:
        root = inner
    word = last_word(decorator)
    is_route = word == "patch" and text(root) not in _TEST_LIBRARIES
    return text(root) if is_route or not (word in _PLAIN_DECORATORS or text(root) in _TEST_LIBRARIES) else ""


def _evaluated(statement: Node, lazy_annotations: bool) -> Iterator[Node]:
    """The names and calls that running a statement evaluates. `lazy_annotations` says that annotations are not."""
    stack = [statement]
    while stack:
        node = stack.pop()
        kind = node.type
        if kind in ("identifier", "call"):
            yield node
        if (
            not node.named_child_count
            or kind in (*IMPORT_STATEMENTS, "type_alias_statement")
            or (lazy_annotations and kind == "type")
        ):
            continue
        parts = children(node)
        if kind == "attribute":
            stack += parts[:1]
        elif kind in ("function_definition", "lambda"):
            stack += parts[kind != "lambda" : -1]
        elif kind in ("parameters", "lambda_parameters"):
            stack += [part for parameter in parts for part in children(parameter)[1:]]
        elif kind in ("class_definition", "keyword_argument") or (
            kind == "assignment" and parts[0].type == "identifier"
        ):
            stack += parts[1:]
        else:
            stack += parts[2:] if is_type_checking(node) else parts


def _note_early_reads(cx: Context, imports: Sequence[Node], lazy_annotations: bool) -> None:
    """Note each name that the module reads ahead of its last binding, and which binding of a name comes last.

    Most files have neither, so their definitions and imports can stand in any order.
    """
    bindings: dict[str, list[_Binding]] = {}
    for symbol, parts in zip(cx.symbols[1:], cx.outline.parts[1:], strict=True):
        if not symbol.parent:
            bindings.setdefault(symbol.name, []).extend(_Binding(node.end_byte, "") for node in parts.nodes)
    stars = []
    for node in [node for node in imports if not node.start_point[1]]:
        for item in imported(node):
            if item.name == "*":
                stars.append(item.module)
            elif item.name == item.binds:
                bindings.setdefault(item.name, []).append(_Binding(node.end_byte, f"{item.module} {item.member}"))
    # Of two wildcard imports the later wins. In isort's order they leave no note, so that one can be added freely.
    notes = {"stars " + " ".join(stars)} if stars != sorted(stars, key=_import_order) else set()
    for name, found in bindings.items():
        found.sort()
        if len({source for _, source in found}) > 1:
            notes.add(f"{name} is from {found[-1].source}")
    uses = _uses(cx)
    definitions = {node.id for parts in cx.outline.parts[1:] for node in parts.nodes}
    for statement in children(cx.root):
        for name, at in _reads(statement, lazy_annotations, uses):
            later = [source for end, source in bindings.get(name, ()) if end > at]
            if later == [""] and len(bindings[name]) == 1 and statement.id in definitions and at < statement.end_byte:
                continue  # `B = A` above `A = 1`: `_note_definition` has made that a change of `B` alone.
            # `x = x + 1` and `@size.setter` read the binding that they replace, wherever they stand.
            if later and bindings[name][-1].end_byte > statement.end_byte:
                notes.add(f"{name} is read {len(later)} early")
    for note in notes:
        cx.outline.note(0, note)


def _import_order(module: str) -> tuple[bool, int, str]:
    """The order of isort: absolute modules, then relative ones from the farthest."""
    dots = len(module) - len(module.lstrip("."))
    return dots > 0, -dots, module.lower()


def _uses(cx: Context) -> dict[str, set[str]]:
    """By the name of a function or class: the free names that a call of it reads."""
    callers, body_starts = {}, {}
    for at, symbol in enumerate(cx.symbols):
        if symbol.kind == "constructor" or (symbol.kind in FUNCTION_KINDS and not symbol.parent):
            callers[at] = symbol.qualified.partition(".")[0]
            body_starts[at] = cx.outline.parts[at].bodies[0].start_point
    uses: dict[str, set[str]] = {}
    for ref in cx.refs:
        if ref.owner in callers and (name := free_name(ref)) and (ref.line - 1, ref.column) >= body_starts[ref.owner]:
            uses.setdefault(callers[ref.owner], set()).add(name)
    return uses


def _reads(statement: Node, lazy_annotations: bool, uses: dict[str, set[str]]) -> Iterator[tuple[str, int]]:
    """Each name that a statement reads, itself or in the file's functions that it calls, and where it does."""
    called = [last_word(each) for each in _decorators(statement) if each.type == "identifier"]
    for node in _evaluated(statement, lazy_annotations):
        if node.type == "identifier":
            yield text(node), node.start_byte
        elif node.children[0].type == "identifier":
            called.append(text(node.children[0]))
    seen = set(called)
    while called:
        for name in uses.get(called.pop(), set()) - seen:
            seen.add(name)
            called.append(name)
            yield name, statement.end_byte


def _note_type_checking(cx: Context, imports: Sequence[Node], lazy_annotations: bool) -> None:
    """Note each name that is needed at run time and imported only under `if TYPE_CHECKING`."""
    blocks = [block for node in children(cx.root) if is_type_checking(node) for block in children(node)[1:2]]
    if not blocks:
        return
    hidden: set[str] = set()
    bound = {decl.name for decl in cx.decls if decl.table == FILE and decl.kind != "alias"}
    for statement in imports:
        is_hidden = any(block.start_byte <= statement.start_byte < block.end_byte for block in blocks)
        (hidden if is_hidden else bound).update(item.binds for item in imported(statement))
    hidden -= bound
    notes = set()
    for ref in [ref for ref in cx.refs if free_name(ref) in hidden] if hidden else ():
        point = ref.line - 1, ref.column
        node = cx.root.descendant_for_point_range(point, (point[0], point[1] + 1))
        if node is None or any(block.start_byte <= node.start_byte < block.end_byte for block in blocks):
            continue
        around = list(ancestors(node))
        kinds = [each.type for each in around]
        if "type_alias_statement" in kinds or (node.type != "identifier" and "type" not in kinds):
            continue  # `cast("Decimal", x)`
        if "type" not in kinds:
            notes.add((0, free_name(ref)))
        elif _is_annotation_evaluated(around, lazy_annotations or node.type != "identifier"):
            notes.add((ref.owner, free_name(ref)))
    for symbol, name in notes:
        cx.outline.note(symbol, f"{name} is not imported")


def _is_annotation_evaluated(around: list[Node], lazy_annotations: bool) -> bool:
    """`around` has the nodes that hold an annotation, nearest first."""
    at = next((at for at, node in enumerate(around) if node.type in DEFINITIONS), None)
    if at is None:
        return not lazy_annotations
    owner = around[at]
    if owner.type == "class_definition":
        bases = children(owner.child_by_field_name("superclasses"))
        return not lazy_annotations or any(last_word(base).endswith(_READ_ANNOTATIONS) for base in bases)
    is_local = around[at - 1].type == "block"
    return not is_local and (not lazy_annotations or any(map(_registry, _decorators(around[at + 1]))))
