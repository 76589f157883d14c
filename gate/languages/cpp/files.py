"""A whole file: its directives, what could not be read, and its fingerprints."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import accumulate

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import (
    CONDITIONAL,
    FILE,
    IMPORTS,
    OPTIONAL,
    ORDER,
    REST,
    SHARED,
    SIGNATURE_UNKNOWN,
    USES,
    Facts,
    Fingerprint,
    Param,
    Ref,
    Scope,
)
from gate.languages.cpp import tables
from gate.languages.cpp.directives import Directive
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.modules import module_lines
from gate.languages.cpp.prints import BODY, NOTHING, SIGNATURE, Region, fingerprints
from gate.languages.cpp.records import Records
from gate.languages.cpp.tokens import Token, is_string, is_word, readable, reads_as_macro
from gate.syntax.fingerprints import Fingerprinter

_PASTED = "pasted$"


class CppExtractor(Records):
    def facts(self, fingerprinter: Fingerprinter | None) -> Facts:
        facts = super().facts(fingerprinter=None)
        if fingerprinter is not None:
            facts.fingerprints = self._prints()
        return facts

    def read_file(self) -> None:
        directives = self.syntax.file.directives
        self.macros = frozenset(each.words[0].text for each in directives if _takes_arguments(each))
        self.members(self.root)
        self.catch_up(len(self.source))
        included: list[str] = []
        for each in directives:
            if each.name == "define" and each.words:
                self._macro(each)
            elif each.name in ("include", "include_next", "import") and each.words:
                included.append(self._include(each))
            elif each.name in ("if", "ifdef", "ifndef", "elif"):
                self._condition(each)
        included += self._module_lines()
        for symbol, slots in self.virtual_methods.items():
            self.declare(ORDER, "marker", symbol, table=FILE, data=slots)
        if included:
            self.declare(tables.INCLUDES, "marker", table=FILE, data=sorted(set(included)))
        conditional = self.syntax.file.conditional
        for ref in self.refs:
            ref.guarded = ref.guarded or self.line_starts[ref.line - 1] + ref.column in conditional

    @cached_property
    def _holders(self) -> dict[int, int]:
        """For each line inside a function or a type, the innermost one."""
        spans = [(at, each) for at, each in enumerate(self.symbols) if each.kind not in ("file", "macro")]
        return {line: at for at, each in spans for line in range(each.start_line + 1, each.end_line)}

    def _owner_at(self, offset: int) -> int:
        return self._holders.get(self.position(offset)[0], 0)

    def _include(self, directive: Directive) -> str:
        """Record an include, and give it as it is published: `?` if it is conditional, its bracket, its path."""
        written = self.source[directive.words[0].start : directive.end].decode(errors="replace")
        found = re.match(r'"([^"]+)"|<([^>]+)>', written)
        if found is None:
            return tables.QUOTED
        spec, how = (found[1] or found[2]).replace("\\", "/"), written[0]
        line, column = self.position(directive.words[0].start)
        self.refs.append(Ref(0, IMPORTS, x.Module(spec, how), self.scope, line, column))
        return "?" * (directive.start in self.syntax.file.conditional) + how + spec

    def _module_lines(self) -> list[str]:
        """Record C++20's modules. An import is published as an include is."""
        included = []
        for each in module_lines(self.syntax.file.module_lines):
            if each.declares:
                self.declare(each.spec, "marker", table=tables.MODULES)
            else:
                self.refs.append(Ref(0, IMPORTS, x.Module(each.spec, each.how), self.scope, *self.position(each.start)))
                included.append("?" * (each.start in self.syntax.file.conditional) + each.how + each.spec)
        return included

    def _condition(self, directive: Directive) -> None:
        names = [word for word in directive.words if is_word(word.text) and word.text != "defined"]
        following = self.source[directive.end : directive.end + 200].split()[:2]
        if names and following != [b"#define", names[-1].text.encode("latin-1")]:
            owner = self._owner_at(directive.start)
            for word in names:
                self.refs.append(Ref(owner, USES, x.Name(word.text), self.scope, *self.position(word.start), True))

    def _macro(self, directive: Directive) -> None:
        name, *body = directive.words
        params = [Param("", UNKNOWN, REST)]
        flags = SIGNATURE_UNKNOWN | tables.OBJECT_LIKE
        if _takes_arguments(directive):
            close = next((at for at, word in enumerate(body) if word.text == ")"), len(body) - 1)
            params, body, flags = _macro_parameters(body[1:close]), body[close + 1 :], 0
        flags |= tables.LIST * _is_list(body) | CONDITIONAL * (directive.start in self.syntax.file.conditional)
        split = body[0].start if body else directive.end
        symbol = self._macro_symbol(directive, name, split)
        self.symbols[symbol].flags |= flags & CONDITIONAL
        scope = next((s for start, end, s in reversed(self.namespaces) if start < directive.start < end), self.scope)
        names = [param.name for param in params if param.name]
        with self.inside(symbol, Scope(tables.IN_MACRO, scope)), self.block():
            for each in [*names, _PASTED, "__VA_ARGS__"]:
                self.bind(each, x.Var(each) if each in names else UNKNOWN, declared=True)
            trivial = len(body) == 1 and body[0].text.isdigit()
            value = x.builtin("int") if trivial else self.snippet(self._expansion(body), split) if body else UNKNOWN
            self.declare(
                readable(name.text), "macro", symbol, value, table=tables.GLOBAL, flags=flags, params=params,
                type_params=names, key="#", data=_pasted_names(body, names),
            )  # fmt: skip
        for before, word, after in zip(body, body[1:], body[2:], strict=False):
            if before.text == "namespace" and after.text == "{" and word.text not in names:
                # What stands between such a macro and its closing one is read as global, so the name leads there.
                opened = self.declare(word.text, "namespace", table=tables.GLOBAL, flags=SHARED, members=tables.GLOBAL)
                opened.scope = Scope("")
                self.declare(tables.USING, "marker", table=FILE, data=[tables.GLOBAL, word.text])
            declares = (is_word(before.text) and before.text not in ("return", "else")) or before.text == "*"
            if declares and after.text in ("(", "=", ";", "{") and word.text not in (*names, *KEYWORDS):
                self.may_declare(word.text.encode("latin-1"))

    def _macro_symbol(self, directive: Directive, name: Token, split: int) -> int:
        """The tree does not hold directives, so the symbol is placed by hand."""
        count, known = len(self.symbols), self._known.get((readable(name.text), "", ""))
        first, last = self.position(directive.start)[0], self.position(directive.words[-1].start)[0]
        if known is not None:
            first, last = min(first, self.symbols[known].start_line), max(last, self.symbols[known].end_line)
        index = self.symbol(readable(name.text), "macro", self.root)
        symbol = self.symbols[index]
        symbol.start_line, symbol.end_line = first, last
        if index == count:
            written = self.source[directive.start : split].decode(errors="replace")
            symbol.signature = " ".join(written.replace("\\", " ").split())
        symbol.places += (self.position(name.start),)
        self.regions.append(Region(directive.start, directive.end, index, SIGNATURE))
        self.regions.append(Region(name.start, name.end, index, NOTHING))
        self.regions.append(Region(split, directive.end, index, BODY))
        return index

    def _expansion(self, body: list[Token]) -> bytes:
        """A macro's body as code: strings stand for `#x`, and one unknown name for names that are pasted together."""
        code, offset = [], body[0].start
        texts = [word.text for word in body] + [""]
        for at, word in enumerate(body):
            gap, spelled = self.source[offset : word.start], word.text
            lines = gap.count(b"\n")
            code.append("\n" * lines + " " * len(gap.rpartition(b"\n")[2]))
            if texts[at + 1] == "##" and spelled != ",":
                spelled = _PASTED if texts[at - 1] != "##" else ""
            elif spelled == "##" or texts[at - 1] == "#" or (texts[at - 1] == "##" and texts[at - 2] != ","):
                spelled = ""
            elif spelled == "#":
                spelled = '""'
            code.append(spelled.ljust(len(word.text)) if not is_string(spelled) else spelled)
            offset = word.end
        return "".join(code).encode("latin-1")

    def unread(self) -> list[tuple[int, int]]:
        lines = [self.position(offset)[0] for offset in self.syntax.file.unbalanced]
        return sorted([*super().unread(), *[(line, line) for line in lines]])

    def _allow_for(self, unread: list[tuple[int, int]]) -> None:
        """Namespaces are shared by all files, so only the words near an error are taken to be declared there."""
        lines = self.source.split(b"\n")
        self.nested = 0
        self.may_declare(b"\n".join(line for first, last in unread for line in lines[max(first - 2, 0) : last + 1]))
        for table in sorted({decl.members for decl in self.decls if decl.members.startswith(FILE)}):
            self.leave_open(table)
        for ref in self.refs:
            ref.guarded = True

    def _prints(self) -> list[Fingerprint]:
        regions = list(self.regions)
        for index, parts in enumerate(self.parts[1:], 1):
            for node in parts.bodies:
                regions.append(Region(node.start_byte, node.end_byte, index, BODY))
                if node.type in ("field_declaration_list", "enumerator_list"):
                    regions += [Region(at, at + 1, index, NOTHING) for at in (node.start_byte, node.end_byte - 1)]
            regions += [Region(node.start_byte, node.end_byte, index, NOTHING) for node in parts.names]
        return fingerprints(self.syntax.context, regions, self.symbols, self.parts)


def _takes_arguments(directive: Directive) -> bool:
    words = directive.words
    return directive.name == "define" and len(words) > 1 and words[1] == Token("(", words[0].end)


def _is_list(body: list[Token]) -> bool:
    depths = accumulate((word.text in "([{") - (word.text in ")]}") for word in body)
    return not body or any(
        word.text in (",", "__VA_ARGS__") and not depth for word, depth in zip(body, depths, strict=True)
    )


def _macro_parameters(words: list[Token]) -> list[Param]:
    params = [Param(readable(word.text), x.Var(readable(word.text))) for word in words if is_word(word.text)]
    if words and words[-1].text == "...":
        named = len(words) > 1 and words[-2].text != ","
        params[len(params) - named :] = [Param(params[-1].name if named else "", UNKNOWN, REST)]
    if params and not params[0].flags:
        # An empty argument is one too.
        params[0] = Param(params[0].name, params[0].type, OPTIONAL)
    return params


def _pasted_names(body: list[Token], params: list[str]) -> list[str]:
    """Patterns for the names that a macro makes from its arguments. One that hands them to another may make any."""
    texts = [word.text for word in body] + [""]
    patterns, pieces = set(), []
    for at, text in enumerate(texts[:-1]):
        if text != "##" and "##" in (texts[at - 1], texts[at + 1]):
            pieces.append(".*" if text in params else re.escape(readable(text)))
            if texts[at + 1] != "##":
                patterns.add("".join(pieces))
                pieces = []
        elif texts[at + 1] == "(" and reads_as_macro(text) and "{" not in texts[:at]:
            patterns.add(".*")
    return sorted(patterns)
