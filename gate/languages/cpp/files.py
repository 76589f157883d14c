"""Reads a whole file: its tree, then its directives, and what could not be read.

`#include "cart.h"` is an import of that header, and `#ifdef TRACE` a use of the macro `TRACE` that is never broken.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.facts.file import FILE, IMPORTS, ORDER, USES, Fingerprint, Ref
from gate.languages.cpp import tables
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.directives import Directive
from gate.languages.cpp.fingerprints import Part, Region, fingerprints
from gate.languages.cpp.macros import read_macro, takes_arguments
from gate.languages.cpp.modules import module_lines
from gate.languages.cpp.records import read_members
from gate.languages.cpp.snippets import may_declare, read_masked_before
from gate.languages.cpp.tokens import is_word
from gate.syntax.errors import LineRange, unread_lines

_GUARD_LOOKAHEAD = 200
"""The bytes after `#ifndef X` in which its `#define X` is looked for."""


def read_file(cx: CppContext) -> None:
    directives = cx.parsed.file.directives
    cx.function_macros = frozenset(each.words[0].text for each in directives if takes_arguments(each))
    read_members(cx, cx.root)
    read_masked_before(cx, len(cx.source))
    included: list[str] = []
    for each in directives:
        if each.name == "define" and each.words:
            read_macro(cx, each)
        elif each.name in ("include", "include_next", "import") and each.words:
            included.append(_read_include(cx, each))
        elif each.name in ("if", "ifdef", "ifndef", "elif"):
            _read_condition(cx, each)
    included += _read_module_lines(cx)
    for symbol, slots in cx.virtual_methods.items():
        cx.declare(ORDER, "marker", symbol, table=FILE, data=slots)
    if included:
        cx.declare(tables.INCLUDES, "marker", table=FILE, data=sorted(set(included)))
    conditional = cx.parsed.file.conditional
    for ref in cx.refs:
        ref.guarded = ref.guarded or cx.line_starts[ref.line - 1] + ref.column in conditional


def _owner_at(cx: CppContext, offset: int) -> int:
    return cx.symbol_by_line.get(cx.position(offset)[0], 0)


def _read_include(cx: CppContext, directive: Directive) -> str:
    """Record an include, and give it as it is published: `?` if it is conditional, its bracket, its path."""
    written = cx.source[directive.words[0].start : directive.end].decode(errors="replace")
    found = re.match(r'"([^"]+)"|<([^>]+)>', written)
    if found is None:
        return tables.QUOTED
    spec, how = (found[1] or found[2]).replace("\\", "/"), written[0]
    line, column = cx.position(directive.words[0].start)
    cx.refs.append(Ref(0, IMPORTS, x.Module(spec, how), cx.scope, line, column))
    return "?" * (directive.start in cx.parsed.file.conditional) + how + spec


def _read_module_lines(cx: CppContext) -> list[str]:
    """Record C++20's modules. An import is published as an include is."""
    included = []
    for each in module_lines(cx.parsed.file.module_lines):
        if each.declares:
            cx.declare(each.spec, "marker", table=tables.MODULES)
        else:
            cx.refs.append(Ref(0, IMPORTS, x.Module(each.spec, each.how), cx.scope, *cx.position(each.start)))
            included.append("?" * (each.start in cx.parsed.file.conditional) + each.how + each.spec)
    return included


def _read_condition(cx: CppContext, directive: Directive) -> None:
    """Refer to the macros that an `#if` tests, unless it only guards their own `#define`."""
    names = [word for word in directive.words if is_word(word.text) and word.text != "defined"]
    following = cx.source[directive.end : directive.end + _GUARD_LOOKAHEAD].split()[:2]
    if names and following != [b"#define", names[-1].text.encode("latin-1")]:
        owner = _owner_at(cx, directive.start)
        for word in names:
            cx.refs.append(Ref(owner, USES, x.Name(word.text), cx.scope, *cx.position(word.start), True))


def unread_ranges(cx: CppContext) -> list[LineRange]:
    lines = [cx.position(offset)[0] for offset in cx.parsed.file.unbalanced]
    return sorted([*unread_lines(cx.root), *[(line, line) for line in lines]])


def allow_for_errors(cx: CppContext, unread: list[LineRange]) -> None:
    """Namespaces are shared by all files, so only the words near an error are taken to be declared there."""
    lines = cx.source.split(b"\n")
    cx.nested = 0
    may_declare(cx, b"\n".join(line for first, last in unread for line in lines[max(first - 2, 0) : last + 1]))
    for table in sorted({decl.members for decl in cx.decls if decl.members.startswith(FILE)}):
        cx.leave_open(table)
    for ref in cx.refs:
        ref.guarded = True


def file_fingerprints(cx: CppContext) -> list[Fingerprint]:
    regions = list(cx.regions)
    for index, parts in enumerate(cx.outline.parts[1:], 1):
        for node in parts.bodies:
            regions.append(Region(node.start_byte, node.end_byte, index, Part.BODY))
            if node.type in ("field_declaration_list", "enumerator_list"):
                regions += [Region(at, at + 1, index, Part.EXCLUDED) for at in (node.start_byte, node.end_byte - 1)]
        regions += [Region(node.start_byte, node.end_byte, index, Part.EXCLUDED) for node in parts.names]
    return fingerprints(cx.parsed.surroundings, regions, cx.symbols, cx.outline.parts)
