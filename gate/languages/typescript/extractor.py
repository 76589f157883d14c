"""Puts the extractor of TypeScript and JavaScript together.

`extract("export const a = b()", "typescript", None)` gives the symbol `a`, its export, and a call of `b`.
"""

from collections.abc import Sequence
from dataclasses import replace

from tree_sitter import Node

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.typescript import (
    annotations,
    assignments,
    calls,
    classes,
    conditions,
    cosmetics,
    exports,
    expressions,
    functions,
    imports,
    jsx,
    members,
    namespaces,
    objects,
    order,
    statements,
    variables,
)
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import FAMILY
from gate.languages.typescript.program import read_file
from gate.languages.typescript.repairs import read_tree
from gate.languages.typescript.sketch import SKETCH
from gate.languages.typescript.syntax import FUNCTIONS, literal
from gate.syntax.fingerprints import Canonical, Fingerprinter


def _canonical(cx: TypeScriptContext) -> Canonical:
    """Note where order matters, and give the rules of what is cosmetic, with what repairs took out put back."""
    restored = cosmetics.restored(cx.root, cx.parsed)
    if restored:
        cx.outline.ignored = [node for node in cx.outline.ignored if node.id not in restored]
    order.note_order(cx.outline, cx.root)
    order.pin_imports(cx.outline, cx.root)

    def with_restored(node: Node) -> Sequence[Node | bytes] | None:
        return [*node.children, *restored[node.id]] if node.id in restored else cosmetics.canonical(node)

    return with_restored if restored else cosmetics.canonical


EXTRACTOR: Extractor[TypeScriptContext] = Extractor(
    family=FAMILY,
    sketch=SKETCH,
    handlers=handlers_in(
        annotations,
        assignments,
        calls,
        classes,
        conditions,
        exports,
        expressions,
        functions,
        imports,
        jsx,
        members,
        namespaces,
        objects,
        statements,
        variables,
    ),
    read_file=read_file,
    contextual=FUNCTIONS | {"object", "array", "parenthesized_expression", "ternary_expression"},
    string=literal,
    canonical=_canonical,
    blocks_stand_alone=True,
    runs_in_order=True,
)
FOR_REPAIRED_FILES = replace(EXTRACTOR, blocks_stand_alone=False)
"""The text of a repaired block no longer says all that is in it, so its fingerprint cannot be reused."""


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode()
    parsed = read_tree(data, dialect)
    extractor = FOR_REPAIRED_FILES if parsed.hidden or parsed.tag_arguments else EXTRACTOR
    return read_facts(TypeScriptContext(extractor, data, dialect, parsed), fingerprinter)
