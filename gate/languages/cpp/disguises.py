"""Finds the macros that the grammar would trip over, and blanks them. No macro is expanded: its place tells its role.

A declaration starts with at most a type and a name, so further names there are annotations such as export macros.
"""

from __future__ import annotations

import re

from msgspec import Struct

from gate.languages.cpp.keywords import (
    CONTROL,
    KEYWORDS,
    OPERATORS,
    PRIMITIVES,
    RECORDS,
    SPECIFIERS,
    STARTERS,
    TYPE_OPERATORS,
)
from gate.languages.cpp.respelling import ANNOTATES, ARGUMENTS, GENERATES, Respelling
from gate.languages.cpp.tokens import Token, blank, is_string, is_word, reads_as_macro, words

_AFTER_PARAMETERS = words(") const noexcept override final")
_ANNOTATION = re.compile(
    r"API|EXPORT|IMPORT|EXTERN|INLINE|CALL|DECL|ATTR|UNUSED|DEPRECATED|CONST|STATIC|PUBLIC|NODISCARD|^__|^(IN|OUT)$"
).search


class _Unit(Struct):
    """One name at the start of a declaration, with its qualifiers and arguments: the tokens from `first` to `end`."""

    first: int
    end: int
    macro: bool
    primitive: bool = False
    after_pointer: bool = False


class Disguises(Respelling):
    def __init__(self, code: bytearray, tokens: list[Token], is_cpp: bool) -> None:
        super().__init__(code, tokens, is_cpp)
        self.headers: dict[int, list[Token]] = {}
        """The macros that stand for a function's header, such as `TEST(A, B)`, by where they start."""
        self._declarations(0, len(self.tokens), "")

    # Declarations

    def _declarations(self, at: int, end: int, record: str) -> None:
        """The declarations of a file, a namespace, or the class `record`."""
        while at < end:
            at = max(self._declaration(at, end, record), at + 1)

    def _declaration(self, at: int, end: int, record: str) -> int:
        texts = self.texts
        text = texts[at]
        if text in ("public", "private", "protected", "signals", "Q_SIGNALS") and ":" in texts[at + 1 : at + 3]:
            colon = texts.index(":", at)
            if text not in KEYWORDS:
                self._hide(at, colon + 1)
            elif colon > at + 1:
                self._hide(at + 1, colon)
            return colon + 1
        if text == "template" and texts[at + 1] == "<":
            return self._past_angles(at + 1)
        if text == "requires":
            return self._past_constraint(at)
        if text == "template" or (text == "extern" and texts[at + 1] == "template"):
            stop = self._find(at, end, (";",))
            self._hide(at, min(stop + 1, end))
            return stop
        if text == "extern" and is_string(texts[at + 1]):
            return at + 2
        if text == "namespace" or (text == "inline" and texts[at + 1] == "namespace"):
            stop = self._find(at, end, ("{", ";"))
            if texts[stop - 1] == ")" or (
                reads_as_macro(texts[stop - 1]) and texts[stop - 2] not in ("namespace", "::")
            ):
                name = texts.index("namespace", at)
                if texts[stop] == "{" and name + 2 < stop:
                    self._hide(name + 2, stop)
            return stop
        if text in ("{", "}", ";"):
            return at + 1
        if reads_as_macro(text) and self._ends_line(at) and self._stands_alone(at + 1):
            self._hide(at, at + 1, GENERATES)
            return at + 1
        if (
            (texts[at + 1] == "(" or (texts[at + 1] == "{" and not record and len(text) > 4 and reads_as_macro(text)))
            and text != record
            and text not in KEYWORDS
            and is_word(text)
        ):
            after = self._invocation(at, record)
            if after:
                return after
        return self._rest(self._head(at, record, declares=True), end, at)

    def _past_constraint(self, at: int) -> int:
        """The position after `requires (N > 1) && std::integral<T>`."""
        texts = self.texts
        while texts[at] in ("requires", "&&", "||", "::"):
            at += 1
            if texts[at] == "requires":
                at = self._past(at)
            if texts[at] != "::":
                at = self.closing.get(at, at) + 1
            if texts[at] == "<":
                at = self._past_angles(at)
        return at

    def _stands_alone(self, at: int) -> bool:
        """Whether a macro with arguments starts here that no type can precede."""
        after = self._past(at)
        return reads_as_macro(self.texts[at]) and after > at + 1 and self.texts[after] not in ("{", ";")

    def _invocation(self, at: int, record: str) -> int:
        """A declaration that starts with `name(...)`. Gives where to go on, or 0 if it is no macro."""
        texts, after = self.texts, self._past(at)
        following = texts[after]
        if (after == at + 1 and following != "{") or following in ("(", "[", "=", ":"):
            return 0
        if following in ("->", ".") and reads_as_macro(texts[at]):
            after = min(self._find(after, len(self.tokens), (";",)) + 1, len(self.tokens))
            self._hide(at, after)
            return after
        if following == "{" and (reads_as_macro(texts[at]) or texts[at][0].isupper()):
            start, stop = self.tokens[at].start, self.tokens[after - 1].end
            if stop - start < len("_ _()") or b"\n" in self.code[start : start + 4]:
                return 0
            self.headers[start] = self.tokens[at:after]
            blank(self.code, start, stop)
            self.code[start : start + 4], self.code[stop - 1] = b"_ _(", ord(")")
            return self._body(after)
        if following in ("{", "*") or (self._names_function(after) and following != record):
            if following != "{":
                self._keep_type(at, after)
            return self._rest(after, len(self.tokens), at)
        if following == ";" or reads_as_macro(texts[at]) or self._ends_line(after - 1):
            self._hide(at, after + (following == ";"), GENERATES)
            return after
        return 0

    def _names_function(self, at: int) -> bool:
        text = self.texts[at]
        plain = is_word(text) and text not in KEYWORDS and not reads_as_macro(text) and not text.isupper()
        return plain and (self.texts[at + 1] in (";", "=") or (self.texts[at + 1] == "(" and not self._is_call(at)))

    def _is_call(self, at: int) -> bool:
        """Whether `name(word)` is one of a run of lower-case macros."""
        return self._past(at) == at + 4 and self.texts[at + 2] != "void" and self._ends_line(at - 1)

    def _keep_type(self, at: int, after: int) -> None:
        """`API(int) f()` wraps its type, and `LIST(item) *f()` is one."""
        inner = self.texts[at + 2 : after - 1]
        if inner and self.texts[after] != "*" and all(is_word(each) or each in ("*", "&", "::") for each in inner):
            self._hide(at, at + 1)
            for bracket in (at + 1, after - 1):
                self._put(bracket, "")
        else:
            self._hide(at + 1, after)

    def _head(self, at: int, record: str, *, declares: bool) -> int:
        """Hide the annotations among the names that a declaration starts with, and give the position after them."""
        texts = self.texts
        units: list[_Unit] = []
        pointer = adjacent = False
        start = at
        while True:
            text = texts[at]
            if text in RECORDS and (brace := self._record(at)):
                self._hide_all(units)
                return brace
            if text in SPECIFIERS or text in RECORDS:
                if text == "extern" and is_string(texts[at + 1]):
                    break
                adjacent = adjacent or bool(units)
                if text in ("typedef", "static", "extern", "virtual", "explicit", "friend") and declares:
                    units = self._hide_all(units)
                at += 1
            elif text in ("*", "&", "&&") and units and (declares or adjacent):
                pointer, at = True, at + 1
            elif text in PRIMITIVES:
                adjacent = adjacent or bool(units)
                if not any(unit.primitive for unit in units):
                    units = [*self._hide_all(units, always=declares), _Unit(at, at + 1, False, True)]
                at += 1
            elif (is_word(text) and (text not in KEYWORDS or text in TYPE_OPERATORS)) or text == "::":
                adjacent = adjacent or (bool(units) and texts[at - 1] not in ("*", "&", "&&"))
                units.append(unit := self._unit(at, units, pointer))
                at = unit.end
            else:
                break
        if text in STARTERS or text in ("}", "", "extern") or (text in CONTROL and not declares):
            self._hide_all(units)
        elif adjacent or text in ("~", "operator"):
            last = self._without_angles(units[-1]) if units else [""]
            constructs = text == "(" and (last == [record] or "~" in last or last[-3:-1] == [last[-1], "::"])
            needed = 0 if text == "~" else 1 if constructs or (text == "operator" and last[-1] != "::") else 2
            if text == "operator" and last[-1] != "::" and is_word(texts[at + 1]) and texts[at + 1] not in OPERATORS:
                needed = 0
            self._trim(units, needed, names_function=text == "(", any_name=declares and text == "(")
        if text == "(" and not declares and adjacent and len(units) == 2 and "extern" not in texts[start:at]:
            self._as_braces(at)
        return at

    def _without_angles(self, unit: _Unit) -> list[str]:
        kept, at = [], unit.first
        while at < unit.end:
            if self.texts[at] == "<":
                at = self._past_angles(at)
            else:
                kept.append(self.texts[at])
                at += 1
        return kept

    def _as_braces(self, at: int) -> None:
        """The grammar takes `T x(a);` for a prototype or a comparison, but not `T x{a};`."""
        end = self.closing.get(at, at)
        texts = self.texts[at + 1 : end]
        plain = [is_word(text) and text not in OPERATORS for text in texts[:2]]
        typed = (
            plain == [True, True]
            or texts[-1:] in (["*"], ["&"])
            or (texts[:1] and texts[0] in PRIMITIVES and "(" not in texts)
        )
        if self.is_cpp and texts and not typed and self.texts[end + 1] in (";", ","):
            self._put(at, "{")
            self._put(end, "}")

    def _unit(self, at: int, before: list[_Unit], pointer: bool) -> _Unit:
        texts, first = self.texts, at
        if texts[at] in TYPE_OPERATORS:
            return _Unit(at, self._past(at), False)
        if reads_as_macro(texts[at]) and texts[at + 1] == "(":
            following = texts[self._past(at)]
            named = len(before) > 1 and not before[-1].macro
            leads = is_word(following) and following not in _AFTER_PARAMETERS and not reads_as_macro(following)
            if (named and following != "{") or leads or (following == "*" and len(before) < 2):
                return _Unit(at, self._past(at), True, after_pointer=pointer)
        at += texts[at] != "::"
        while texts[at] in ("<", "::"):
            if texts[at] == "<":
                after = self._past_angles(at)
                if after == at + 1:
                    break
                at = after
            else:
                at += 1 + (texts[at + 1] in ("~", "template"))
                at += is_word(texts[at]) and texts[at] != "operator"
        return _Unit(first, at, at == first + 1 and reads_as_macro(texts[first]), after_pointer=pointer)

    def _hide_unit(self, unit: _Unit) -> None:
        """A macro with a line to itself may declare things, unless its name says that it annotates."""
        name = self.texts[unit.first]
        annotates = not self._ends_line(unit.end - 1) or (_ANNOTATION(name.upper()) and "DECLARE" not in name.upper())
        self._hide(unit.first, unit.end, ANNOTATES if annotates else GENERATES)

    def _hide_all(self, units: list[_Unit], always: bool = False) -> list[_Unit]:
        """Hide the macros among `units`, and give the others."""
        kept = []
        for unit in units:
            if unit.macro or (always and not unit.primitive and len(units) == 1 and unit.end == unit.first + 1):
                self._hide_unit(unit)
            else:
                kept.append(unit)
        return kept

    def _trim(self, units: list[_Unit], needed: int, names_function: bool, any_name: bool = False) -> None:
        def likelihood(unit: _Unit) -> tuple[bool, ...]:
            known = _ANNOTATION(self.texts[unit.first]) is not None
            return unit.macro, unit.end > unit.first + 1, known, unit.after_pointer and unit is not units[-1]

        any_name = any_name and units[:1] != [] and units[0].primitive
        spare = [
            unit
            for unit in (units[:-1] if names_function else units)
            if unit.macro
            or (
                unit.end == unit.first + 1
                and not unit.primitive
                and (any_name or "_" in self.texts[unit.first].removesuffix("_t"))
            )
        ]
        dropped = sorted(spare, key=likelihood, reverse=True)[: max(len(units) - needed, 0)]
        for unit in units:
            if any(unit is each for each in dropped):
                self._hide_unit(unit)
            elif unit.macro and unit.end > unit.first + 1:
                self._hide(unit.first + 1, unit.end)

    def _record(self, at: int) -> int:
        """If a type is defined here, read it and give the position after its body."""
        texts = self.texts
        is_enum, is_class = texts[at] == "enum", texts[at] == "class"
        at += 1 + (is_enum and texts[at + 1] in RECORDS)
        units: list[_Unit] = []
        while is_word(texts[at]) and texts[at] not in KEYWORDS:
            called = reads_as_macro(texts[at]) and texts[at + 1] == "(" and is_word(texts[self._past(at)])
            units.append(_Unit(at, self._past(at), True) if called else self._unit(at, [], False))
            at = units[-1].end
        at += texts[at] == "final"
        if texts[at] not in ("{", ":") and not (is_class and texts[at] == ";"):
            return 0
        if len(units) > 1:
            self._trim(units, 1, names_function=not units[-1].macro)
        brace = self._find(at, len(self.tokens), ("{", ";"))
        if brace not in self.closing:
            return brace
        if is_enum:
            self._enumerators(brace + 1, self.closing[brace])
        else:
            named = [unit for unit in units if not unit.macro] or units
            name = texts[named[-1].first : named[-1].end] if named else ["<unnamed>"]
            self._declarations(brace + 1, self.closing[brace], name[name.index("<") - 1 if "<" in name else -1])
        after = self.closing[brace] + 1
        if reads_as_macro(texts[after]) and (is_word(texts[self._past(after)]) or texts[after + 1] == "("):
            self._hide(after, self._past(after))
        variable = after + (texts[after] == "const")
        is_named = is_word(texts[variable]) and not reads_as_macro(texts[variable])
        if is_named and reads_as_macro(texts[variable + 1]) and texts[variable + 2] == "(":
            # `struct { ... } table SECTION(".data");`
            self._hide(variable + 1, self._past(variable + 1))
        return after

    def _enumerators(self, at: int, end: int) -> None:
        texts = self.texts
        while at < end:
            stop = self._find(at, end, (",",))
            if texts[at + 1] == "(":
                after = max(self._past(at), at + 2)
                stop = after - (texts[after] != ",")
                self._hide(at, stop + 1, GENERATES)
            elif at + 1 < end and is_word(texts[at + 1]):
                self._hide(at + 1, self._past(at + 1))
            at = stop + 1

    def _rest(self, at: int, end: int, start: int) -> int:
        """What follows the names of a declaration: parameters, trailing annotations, an initialiser or a body."""
        texts = self.texts
        if at > start and (texts[at] in STARTERS or texts[at] == "extern"):
            return at
        trailing = initialisers = is_function = False
        while at < end and texts[at] not in (";", "}"):
            text = texts[at]
            if text == "=" and texts[at + 1 : at + 3] == ["default", ";"]:
                # Outside its class, the grammar takes this for an assignment.
                for each, spelled in enumerate("{ }"):
                    self._put(at + each, spelled)
                return at + 3
            if text == "=" and texts[at - 1] not in ("operator", ">", "<<"):
                return self._statements(at, self._find(at, end, (";",)), leading=False)
            if text == "{":
                if not (initialisers and texts[at - 1] not in (")", "}", "...")):
                    after = self._body(at)
                    if is_function and texts[after] == ";":
                        # With the semicolon, the grammar takes an empty body for an initialiser.
                        self._put(after, "")
                    return after
                at = self.closing.get(at, at)
            elif text == "(" and texts[at + 1] == "*" and texts[at + 3 : at + 7] == [")", "(", ")", ";"]:
                # The grammar takes `void (*hook)();` for a call.
                for bracket in (at, at + 3, at + 4, at + 5):
                    self._put(bracket, "")
                at += 5
            elif text == "(" and at in self.closing:
                if not initialisers and texts[at - 1] not in ("noexcept", "decltype", "requires", "static_assert"):
                    self._parameters(at + 1, self.closing[at])
                is_function = is_function or texts[at - 1] != ")" or texts[at - 3] == "operator"
                at, trailing = self.closing[at], not initialisers
            elif text == "[":
                at, trailing = self.closing.get(at, at), True
            elif text in (":", "->", "requires", ","):
                initialisers, trailing = initialisers or text == ":", False
            elif trailing and reads_as_macro(text) and text not in KEYWORDS and not self._declares_parameter(at):
                self._hide(at, self._past(at))
                at = self._past(at) - 1
            elif text not in _AFTER_PARAMETERS and text not in ("&", "&&"):
                trailing = False
            at += 1
        return at

    def _declares_parameter(self, at: int) -> bool:
        """In an old-style definition, such as `f(fp) FILE *fp; {`."""
        following = self.texts[at + 1]
        return following == "*" or (is_word(following) and following not in KEYWORDS and not reads_as_macro(following))

    def _parameters(self, at: int, end: int) -> None:
        if self.texts[at + 1] == "*" and reads_as_macro(self.texts[at]) and self.texts[end + 1] == "(":
            self._hide(at, at + 1)
            return
        while at < end:
            at = self._find(self._head(at, "", declares=True), end, (",", "="))
            if self.texts[at] == "=" and self.texts[at + 1] == "{" and at + 1 in self.closing:
                self._hide(at + 1, self.closing[at + 1] + 1)
                self._put(at + 1, "0")
            at = self._find(at, end, (",",)) + 1

    # Statements

    def _body(self, brace: int) -> int:
        return self._statements(brace + 1, self.closing.get(brace, brace), leading=True) + 1

    def _statements(self, at: int, end: int, *, leading: bool) -> int:
        texts = self.texts
        while at < end:
            text = texts[at]
            if leading and is_word(text) and text not in CONTROL:
                after = self._past(at)
                if after > at + 1 and text not in KEYWORDS and self._lacks_semicolon(after):
                    self._end_statement(at, after)
                    at = after
                    continue
                if reads_as_macro(text) and texts[at + 1] == "{" and text not in KEYWORDS:
                    self._hide(at, at + 1)
                elif (after := self._head(at, "", declares=False)) > at:
                    at, leading = after, texts[after] in CONTROL
                    continue
            if text in ("if", "for", "while", "switch") and at + 1 in self.closing:
                self._statements(at + 2, self.closing[at + 1], leading=text == "for")
                at, text = self.closing[at + 1], ";"
            leading = text in (";", "{", "}", "else", "do") and (text != "{" or self._opens_block(at))
            at += 1
        return end

    def _opens_block(self, brace: int) -> bool:
        """Whether a brace holds statements, as opposed to initialisers."""
        last = self.texts[self.closing.get(brace, brace) - 1]
        return last == ";" or self.texts[brace - 1] in (")", ";", "else", "do", "try")

    def _lacks_semicolon(self, after: int) -> bool:
        following = self.texts[after]
        if following == "}":
            return self.texts[after + 1] not in (";", ",", ")", "}") or self._ends_line(after - 1)
        return following == "{" or (is_word(following) and following not in OPERATORS)

    def _end_statement(self, at: int, after: int) -> None:
        """A macro that is a whole statement or a loop's header gets a semicolon in the space after it."""
        start, stop = self.tokens[after - 1].end, self.tokens[min(after, len(self.tokens) - 1)].start
        gap = self.code[start:stop]
        if self.texts[after] != "}" and not gap.strip() and (space := re.search(rb"[ \t]", gap)):
            self.code[start + space.start()] = ord(";")
        else:
            self._hide(at, after, ARGUMENTS)
            self.code[self.tokens[at].start] = ord(";" if self.texts[after] != "}" else " ")
