"""The code that holds a whole module as a value, and so may use any of its symbols without naming one.

With `import * as ui from "ui"`, `ui[name]()` and `register(ui)` hold it, and so does `lazy(() => import("ui"))`.
`ui.button()` does not.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gate.boundaries.sides import Code
from gate.facts import exprs as x
from gate.facts.file import BINDS, IMPORTS, STAR, USES, Ref
from gate.index.graph import Graph
from gate.proofs.files import File
from gate.resolve.values import Namespace


def holders_of_modules(graph: Graph, paths: Iterable[str]) -> dict[str, set[str]]:
    """By path of a module: the symbols of these files that hold it, or hold a module that passes all of it on."""
    code, found = Code(graph), defaultdict(set)
    for file in code.files(paths):
        for ref in _held(file):
            for module in _with_passed_on(code, _modules(file, ref)):
                found[module].add(file.id_of(ref.owner))
    return found


def _held(file: File) -> Iterator[Ref]:
    aliases = [decl for decl in file.facts.decls if decl.kind == "alias"]
    names, bound = {decl.name for decl in aliases if _may_be_module(decl.value)}, [decl.value for decl in aliases]
    taken_apart = {ref.line for ref in file.facts.refs if ref.kind == BINDS}
    # `ui.button()` has a reference to `ui` too, so a name is held only where it is used more often than its members.
    members: Counter[tuple[str, int]] = Counter()
    for ref in file.facts.refs:
        expr = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        if type(expr) is x.Attr and type(expr.base) is x.Name and expr.name.isidentifier():
            members[expr.base.name, ref.line] += 1
    for ref in file.facts.refs:
        if ref.kind == USES and type(ref.expr) is x.Name and ref.expr.name in names:
            members[ref.expr.name, ref.line] -= 1
            if members[ref.expr.name, ref.line] < 0:
                yield ref
        elif ref.kind == IMPORTS and ref.owner and ref.line not in taken_apart and ref.expr not in bound:
            yield ref


def _may_be_module(value: x.Expr) -> bool:
    return type(value) is x.Module or (type(value) is x.Attr and type(value.base) is x.Module)


def _modules(file: File, ref: Ref) -> tuple[str, ...]:
    use = file.resolve(ref)
    return use.found.value.paths if use is not None and type(use.found.value) is Namespace else ()


def _with_passed_on(code: Code, modules: Iterable[str]) -> set[str]:
    """Also those of `export * from "./price"`, and of `import * as price from "./price"`, which it may export."""
    found, waiting = set(modules), list(modules)
    while waiting:
        for file in code.files([waiting.pop()]):
            passed = [decl.value for decl in file.facts.decls if decl.name == STAR or type(decl.value) is x.Module]
            refs = [ref for ref in file.facts.refs if ref.kind == IMPORTS and ref.expr in passed]
            new = {path for ref in refs for path in _modules(file, ref)} - found
            found |= new
            waiting += new
    return found
