"""What happens while a module loads, and so where the order of its definitions matters.

`class Square(Shape)` needs `Shape` above it, and `@app.get("/users/me")` must stay above `@app.get("/users/{id}")`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.file import FILE, FUNCTION_KINDS, WEAK, Ref
from gate.languages.extractor import Extractor
from gate.languages.python.imports import DEFINITIONS, IMPORTS, imported, is_type_checking
from gate.languages.python.names import last_word
from gate.syntax.nodes import children, nth, text

_BRANCHES = ("if_statement", "elif_clause", "else_clause", "try_statement", "except_clause")
_ONLY_WRAP = frozenset({
    "abstractmethod", "abstractproperty", "asynccontextmanager", "cache", "cached_property", "classmethod",
    "contextmanager", "dataclass", "define", "deleter", "deprecated", "final", "frozen", "getter", "lru_cache",
    "no_type_check", "overload", "override", "property", "runtime_checkable", "setter", "singledispatch",
    "staticmethod", "total_ordering", "unique", "wraps",
    "atomic", "csrf_exempt", "login_required", "override_settings", "patch", "permission_required",
})  # fmt: skip
"""Decorators that are known not to register what they decorate anywhere."""
_OF_TESTS = ("pytest", "mock", "unittest", "patch", "fixture")
_PURE = frozenset({
    "Decimal", "NewType", "ParamSpec", "Path", "TypeVar", "TypeVarTuple", "bool", "bytes", "compile", "defaultdict",
    "dict", "float", "frozenset", "getLogger", "int", "list", "namedtuple", "object", "range", "set", "str",
    "timedelta", "tuple",
})  # fmt: skip
_READ_ANNOTATIONS = ("Model", "Settings", "Schema", "Base", "Struct")
"""The endings of bases whose subclasses evaluate their annotations, such as pydantic's `BaseModel`."""


def note_order(file: Extractor, imports: Sequence[Node]) -> None:
    """Say in the fingerprints of a file what its symbols' places decide."""
    is_lazy = any(item[:2] == ("__future__", "annotations") for node in imports for item in imported(node))
    for at, (symbol, parts) in enumerate(zip(file.symbols, file.parts, strict=True)):
        for node in parts.nodes if at and not symbol.flags & WEAK else ():
            _note_branches(file, at, node)
            if file.dialect != "stub":
                _note_definition(file, at, node, is_lazy)
    if file.dialect != "stub":
        _note_early_reads(file, imports, is_lazy)
        _note_type_checking(file, imports, is_lazy)


def read_name(ref: Ref) -> str:
    """The free name that a reference reads or calls, if it is to one."""
    expr = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
    return expr.name if type(expr) is x.Name else ""


def _note_branches(file: Extractor, symbol: int, node: Node) -> None:
    """Indentation can move a definition into a branch or out of one, and so decide whether it exists."""
    around = node.parent if node.start_point[1] else None
    while around is not None and around.type not in DEFINITIONS:
        if around.type in _BRANCHES:
            file.note(symbol, around.type)
        if around.type not in ("block", "module"):
            file.pin(symbol)
        around = around.parent


def _note_definition(file: Extractor, symbol: int, node: Node, is_lazy: bool) -> None:
    evaluated = list(_evaluated(node, is_lazy))
    file.needs(symbol, sorted({text(each) for each in evaluated if each.type == "identifier"}))
    if node.type == "assignment":
        if file.symbols[symbol].parent:
            file.pin(symbol)
        elif any(each.type == "call" and last_word(each) not in _PURE for each in evaluated):
            file.in_sequence(symbol, "load")
    elif registries := [name for each in _decorators(node) if (name := _registry(each))]:
        # It must also stay on its side of `app.include_router(router)`.
        file.pin(symbol)
        file.in_sequence(symbol, registries[0])


def _decorators(node: Node) -> list[Node]:
    decorators = children(node)[:-1] if node.type == "decorated_definition" else []
    return [inner for each in decorators if (inner := nth(each, 0)) is not None]


def _registry(decorator: Node) -> str:
    """Where a decorator may register its function: `app` for `@app.get("/")`; "" for `@staticmethod`."""
    root = decorator
    while root.type != "identifier" and (inner := nth(root, 0)) is not None:
        root = inner
    word = last_word(decorator)
    is_route = word == "patch" and text(root) not in _OF_TESTS
    return text(root) if is_route or not (word in _ONLY_WRAP or text(root) in _OF_TESTS) else ""


def _evaluated(statement: Node, is_lazy: bool) -> Iterator[Node]:
    """The names and calls that running a statement evaluates. `is_lazy` says that annotations are not."""
    stack = [statement]
    while stack:
        node = stack.pop()
        kind = node.type
        if kind in ("identifier", "call"):
            yield node
        if not node.named_child_count or kind in (*IMPORTS, "type_alias_statement") or (is_lazy and kind == "type"):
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


def _note_early_reads(file: Extractor, imports: Sequence[Node], is_lazy: bool) -> None:
    """Note each name that the module reads ahead of its last binding, and which binding of a name comes last.

    Most files have neither, so their definitions and imports can stand in any order.
    """
    bindings: dict[str, list[tuple[int, str]]] = {}
    for symbol, parts in zip(file.symbols[1:], file.parts[1:], strict=True):
        if not symbol.parent:
            bindings.setdefault(symbol.name, []).extend((node.end_byte, "") for node in parts.nodes)
    stars = []
    for node in [node for node in imports if not node.start_point[1]]:
        for item in imported(node):
            if item.name == "*":
                stars.append(item.module)
            elif item.name == item.binds:
                bindings.setdefault(item.name, []).append((node.end_byte, f"{item.module} {item.member}"))
    # Of two wildcard imports the later wins. In isort's order they leave no note, so that one can be added freely.
    notes = {"stars " + " ".join(stars)} if stars != sorted(stars, key=_import_order) else set()
    for name, found in bindings.items():
        found.sort()
        if len({source for _, source in found}) > 1:
            notes.add(f"{name} is from {found[-1][1]}")
    uses = _uses(file)
    definitions = {node.id for parts in file.parts[1:] for node in parts.nodes}
    for statement in children(file.root):
        for name, at in _reads(statement, is_lazy, uses):
            later = [source for end, source in bindings.get(name, ()) if end > at]
            if later == [""] and len(bindings[name]) == 1 and statement.id in definitions and at < statement.end_byte:
                continue  # One symbol names another, which it `needs`.
            # `x = x + 1` and `@size.setter` read the binding that they replace, wherever they stand.
            if later and bindings[name][-1][0] > statement.end_byte:
                notes.add(f"{name} is read {len(later)} early")
    for note in notes:
        file.note(0, note)


def _import_order(module: str) -> tuple[bool, int, str]:
    dots = len(module) - len(module.lstrip("."))
    return dots > 0, -dots, module.lower()


def _uses(file: Extractor) -> dict[str, set[str]]:
    """By the name of a function or class: the free names that a call of it reads."""
    runs = {}
    for at, symbol in enumerate(file.symbols):
        if symbol.kind == "constructor" or (symbol.kind in FUNCTION_KINDS and not symbol.parent):
            runs[at] = symbol.qualified.partition(".")[0], file.parts[at].bodies[0].start_point
    uses: dict[str, set[str]] = {}
    for ref in file.refs:
        if ref.owner in runs and (name := read_name(ref)) and (ref.line - 1, ref.column) >= runs[ref.owner][1]:
            uses.setdefault(runs[ref.owner][0], set()).add(name)
    return uses


def _reads(statement: Node, is_lazy: bool, uses: dict[str, set[str]]) -> Iterator[tuple[str, int]]:
    """Each name that a statement reads, itself or in the file's functions that it calls, and where it does."""
    called = [last_word(each) for each in _decorators(statement) if each.type == "identifier"]
    for node in _evaluated(statement, is_lazy):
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


def _note_type_checking(file: Extractor, imports: Sequence[Node], is_lazy: bool) -> None:
    """Note each name that is needed at run time and imported only under `if TYPE_CHECKING`."""
    blocks = [block for node in children(file.root) if is_type_checking(node) for block in children(node)[1:2]]
    if not blocks:
        return
    hidden: set[str] = set()
    bound = {decl.name for decl in file.decls if decl.table == FILE and decl.kind != "alias"}
    for statement in imports:
        is_hidden = any(block.start_byte <= statement.start_byte < block.end_byte for block in blocks)
        (hidden if is_hidden else bound).update(item.binds for item in imported(statement))
    hidden -= bound
    notes = set()
    for ref in [ref for ref in file.refs if read_name(ref) in hidden] if hidden else ():
        point = ref.line - 1, ref.column
        node = file.root.descendant_for_point_range(point, (point[0], point[1] + 1))
        if node is None or any(block.start_byte <= node.start_byte < block.end_byte for block in blocks):
            continue
        around = _ancestors(node)
        kinds = [each.type for each in around]
        if "type_alias_statement" in kinds or (node.type != "identifier" and "type" not in kinds):
            continue  # `cast("Decimal", x)`
        if "type" not in kinds:
            notes.add((0, read_name(ref)))
        elif _is_annotation_evaluated(around, is_lazy or node.type != "identifier"):
            notes.add((ref.owner, read_name(ref)))
    for symbol, name in notes:
        file.note(symbol, f"{name} is not imported")


def _ancestors(node: Node) -> list[Node]:
    found = []
    while (parent := node.parent) is not None:
        found.append(node := parent)
    return found


def _is_annotation_evaluated(around: list[Node], is_lazy: bool) -> bool:
    """`around` has the nodes that hold an annotation, nearest first."""
    at = next((at for at, node in enumerate(around) if node.type in DEFINITIONS), None)
    if at is None:
        return not is_lazy
    owner = around[at]
    if owner.type == "class_definition":
        bases = children(owner.child_by_field_name("superclasses"))
        return not is_lazy or any(last_word(base).endswith(_READ_ANNOTATIONS) for base in bases)
    is_local = around[at - 1].type == "block"
    return not is_local and (not is_lazy or any(map(_registry, _decorators(around[at + 1]))))
