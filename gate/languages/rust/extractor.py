"""Puts Rust's extractor together from the handlers of expressions and the readers of items.

For `fn main() { run() }`, `extract` gives the symbol `main` and its call of `run`.
"""

from __future__ import annotations

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.rust import (
    calls,
    control_flow,
    data_types,
    expressions,
    functions,
    impls,
    imports,
    items,
    macro_items,
    macros,
    module_items,
    strings,
    tables,
    types,
)
from gate.languages.rust.context import ItemReader, RustContext
from gate.languages.rust.fingerprints import canonical_of
from gate.languages.rust.grammar_repair import is_in_tokens
from gate.languages.rust.sketch import SKETCH
from gate.syntax.errors import unread_lines
from gate.syntax.fingerprints import Fingerprinter

_ITEM_READERS: dict[str, ItemReader] = {
    "use_declaration": imports.read_use,
    "extern_crate_declaration": imports.read_extern_crate,
    "mod_item": module_items.read_mod,
    "foreign_mod_item": module_items.read_extern_block,
    "function_item": functions.read_function,
    "function_signature_item": functions.read_function,
    "const_item": functions.read_constant,
    "static_item": functions.read_constant,
    "struct_item": data_types.read_data_type,
    "enum_item": data_types.read_data_type,
    "union_item": data_types.read_data_type,
    "type_item": data_types.read_type_alias,
    "associated_type": data_types.read_type_alias,
    "trait_item": impls.read_trait,
    "impl_item": impls.read_impl,
    "macro_definition": macro_items.read_macro_rules,
    "macro_invocation": macro_items.read_item_macro,
}

EXTRACTOR: Extractor[RustContext] = Extractor(
    family=tables.FAMILY,
    sketch=SKETCH,
    handlers=handlers_in(types, expressions, strings, calls, control_flow, macros, items),
    read_file=module_items.read_file,
    contextual=frozenset({"closure_expression"}),
    unread=lambda cx: unread_lines(cx.root, is_valid=is_in_tokens),
    canonical=canonical_of,
    blocks_stand_alone=True,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    return read_facts(RustContext(EXTRACTOR, _ITEM_READERS, source.encode(), dialect), fingerprinter)
