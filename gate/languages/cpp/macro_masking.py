"""Finds the macros that the grammar would trip over, and masks them. None is expanded: its place tells its role.

class LIB_API Cart { Q_OBJECT };    becomes    class         Cart {          };
TEST(Cart, Adds) { }                becomes    _ _(           ) { }
"""

from __future__ import annotations

import re

from gate.languages.cpp.annotation_macros import (
    AFTER_PARAMETERS,
    HeadName,
    mask_macro_names,
    mask_surplus_names,
    read_head_name,
    without_angles,
)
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
from gate.languages.cpp.token_editor import MaskRole, TokenEditor
from gate.languages.cpp.tokens import blank, is_string, is_word, looks_like_macro

_MIN_BLOCK_MACRO = 5
"""`NAME {` is read as a function only if its name has room for the stand-in header `_ _()`."""


def mask_macros(editor: TokenEditor) -> None:
    _scan_declarations(editor, 0, len(editor.tokens), "")


# Declarations. A `_scan` function starts at a position, and gives the one at which to go on.


def _scan_declarations(editor: TokenEditor, at: int, end: int, record: str) -> None:
    """The declarations of a file, a namespace, or the class `record`."""
    while at < end:
        at = max(_scan_declaration(editor, at, end, record), at + 1)


def _scan_declaration(editor: TokenEditor, at: int, end: int, record: str) -> int:
    texts = editor.texts
    text = texts[at]
    if text in ("public", "private", "protected", "signals", "Q_SIGNALS") and ":" in texts[at + 1 : at + 3]:
        # Qt has `signals:` and `public slots:`.
        colon = texts.index(":", at)
        if text not in KEYWORDS:
            editor.mask(at, colon + 1)
        elif colon > at + 1:
            editor.mask(at + 1, colon)
        return colon + 1
    if text == "template" and texts[at + 1] == "<":
        return editor.after_angles(at + 1)
    if text == "requires":
        return _after_constraint(editor, at)
    if text == "template" or (text == "extern" and texts[at + 1] == "template"):
        # An explicit instantiation, such as `template class Box<int>;`, declares nothing new.
        stop = editor.find(at, end, (";",))
        editor.mask(at, min(stop + 1, end))
        return stop
    if text == "extern" and is_string(texts[at + 1]):
        return at + 2
    if text == "namespace" or (text == "inline" and texts[at + 1] == "namespace"):
        stop = editor.find(at, end, ("{", ";"))
        if texts[stop - 1] == ")" or (looks_like_macro(texts[stop - 1]) and texts[stop - 2] not in ("namespace", "::")):
            # `namespace std VISIBILITY(default) {`
            name = texts.index("namespace", at)
            if texts[stop] == "{" and name + 2 < stop:
                editor.mask(name + 2, stop)
        return stop
    if text in ("{", "}", ";"):
        return at + 1
    if looks_like_macro(text) and editor.ends_line(at) and _stands_alone(editor, at + 1):
        editor.mask(at, at + 1, MaskRole.GENERATES)
        return at + 1
    if (
        (
            texts[at + 1] == "("
            or (texts[at + 1] == "{" and not record and len(text) >= _MIN_BLOCK_MACRO and looks_like_macro(text))
        )
        and text != record
        and text not in KEYWORDS
        and is_word(text)
    ):
        after = _scan_invocation(editor, at, record)
        if after:
            return after
    return _scan_tail(editor, _scan_head(editor, at, record, declares=True), end, at)


def _after_constraint(editor: TokenEditor, at: int) -> int:
    """The position after `requires (N > 1) && std::integral<T>`."""
    texts = editor.texts
    while texts[at] in ("requires", "&&", "||", "::"):
        at += 1
        if texts[at] == "requires":
            at = editor.after_arguments(at)
        if texts[at] != "::":
            at = editor.closing.get(at, at) + 1
        if texts[at] == "<":
            at = editor.after_angles(at)
    return at


def _stands_alone(editor: TokenEditor, at: int) -> bool:
    """Whether a macro with arguments starts here that no type can precede."""
    after = editor.after_arguments(at)
    return looks_like_macro(editor.texts[at]) and after > at + 1 and editor.texts[after] not in ("{", ";")


def _scan_invocation(editor: TokenEditor, at: int, record: str) -> int:
    """A declaration that starts with `name(...)`, such as `TEST(A, B) {` or `DEFINE(x);`. Gives 0 if it is no macro."""
    texts, after = editor.texts, editor.after_arguments(at)
    following = texts[after]
    if (after == at + 1 and following != "{") or following in ("(", "[", "=", ":"):
        return 0
    if following in ("->", ".") and looks_like_macro(texts[at]):
        # `BENCHMARK(run)->Arg(8);`
        after = min(editor.find(after, len(editor.tokens), (";",)) + 1, len(editor.tokens))
        editor.mask(at, after)
        return after
    if following == "{" and (looks_like_macro(texts[at]) or texts[at][0].isupper()):
        # `TEST(A, B) {` becomes `_ _(     ) {`, which the grammar reads as a function.
        start, stop = editor.tokens[at].start, editor.tokens[after - 1].end
        if stop - start < len("_ _()") or b"\n" in editor.code[start : start + 4]:
            return 0
        editor.macro_headers[start] = editor.tokens[at:after]
        blank(editor.code, start, stop)
        editor.code[start : start + 4], editor.code[stop - 1] = b"_ _(", ord(")")
        return _scan_body(editor, after)
    if following in ("{", "*") or (_names_function(editor, after) and following != record):
        if following != "{":
            _keep_type(editor, at, after)
        return _scan_tail(editor, after, len(editor.tokens), at)
    if following == ";" or looks_like_macro(texts[at]) or editor.ends_line(after - 1):
        editor.mask(at, after + (following == ";"), MaskRole.GENERATES)
        return after
    return 0


def _names_function(editor: TokenEditor, at: int) -> bool:
    """Whether a declared name stands here, as `run` does after the macro in `API(int) run(void);`."""
    text = editor.texts[at]
    plain = is_word(text) and text not in KEYWORDS and not looks_like_macro(text) and not text.isupper()
    return plain and (
        editor.texts[at + 1] in (";", "=") or (editor.texts[at + 1] == "(" and not _is_lower_case_macro(editor, at))
    )


def _is_lower_case_macro(editor: TokenEditor, at: int) -> bool:
    """Whether `name(word)` is one of a run of lower-case macros."""
    return editor.after_arguments(at) == at + 4 and editor.texts[at + 2] != "void" and editor.ends_line(at - 1)


def _keep_type(editor: TokenEditor, at: int, after: int) -> None:
    """`API(int) f()` wraps its type, and `LIST(item) *f()` is one."""
    inner = editor.texts[at + 2 : after - 1]
    if inner and editor.texts[after] != "*" and all(is_word(each) or each in ("*", "&", "::") for each in inner):
        editor.mask(at, at + 1)
        for bracket in (at + 1, after - 1):
            editor.replace(bracket, "")
    else:
        editor.mask(at + 1, after)


def _scan_head(editor: TokenEditor, at: int, record: str, *, declares: bool) -> int:
    """Mask the annotations among the names that a declaration starts with, and give the position after them.

    `declares` is false at the start of a statement, where `a * b` may be a product.
    """
    texts = editor.texts
    names: list[HeadName] = []
    # `adjacent`: two names have stood side by side, which they do in no expression.
    pointer = adjacent = False
    start = at
    while True:
        text = texts[at]
        if text in RECORDS and (brace := _scan_record(editor, at)):
            mask_macro_names(editor, names)
            return brace
        if text in SPECIFIERS or text in RECORDS:
            if text == "extern" and is_string(texts[at + 1]):
                break
            adjacent = adjacent or bool(names)
            if text in ("typedef", "static", "extern", "virtual", "explicit", "friend") and declares:
                names = mask_macro_names(editor, names)
            at += 1
        elif text in ("*", "&", "&&") and names and (declares or adjacent):
            pointer, at = True, at + 1
        elif text in PRIMITIVES:
            adjacent = adjacent or bool(names)
            if not any(each.primitive for each in names):
                names = [
                    *mask_macro_names(editor, names, always=declares),
                    HeadName(at, at + 1, macro=False, primitive=True),
                ]
            at += 1
        elif (is_word(text) and (text not in KEYWORDS or text in TYPE_OPERATORS)) or text == "::":
            adjacent = adjacent or (bool(names) and texts[at - 1] not in ("*", "&", "&&"))
            names.append(each := read_head_name(editor, at, names, pointer))
            at = each.end
        else:
            break
    if text in STARTERS or text in ("}", "", "extern") or (text in CONTROL and not declares):
        mask_macro_names(editor, names)
    elif adjacent or text in ("~", "operator"):
        last = without_angles(editor, names[-1]) if names else [""]
        constructs = text == "(" and (last == [record] or "~" in last or last[-3:-1] == [last[-1], "::"])
        # A destructor needs no name before its `~`, a constructor its own, and the rest a type too.
        needed = 0 if text == "~" else 1 if constructs or (text == "operator" and last[-1] != "::") else 2
        if text == "operator" and last[-1] != "::" and is_word(texts[at + 1]) and texts[at + 1] not in OPERATORS:
            needed = 0
        mask_surplus_names(editor, names, needed, names_function=text == "(", any_name=declares and text == "(")
    if text == "(" and not declares and adjacent and len(names) == 2 and "extern" not in texts[start:at]:
        _initialise_with_braces(editor, at)
    return at


def _initialise_with_braces(editor: TokenEditor, at: int) -> None:
    """The grammar takes `T x(a);` for a prototype or a comparison, but not `T x{a};`."""
    end = editor.closing.get(at, at)
    texts = editor.texts[at + 1 : end]
    plain = [is_word(text) and text not in OPERATORS for text in texts[:2]]
    typed = (
        plain == [True, True]
        or texts[-1:] in (["*"], ["&"])
        or (texts[:1] and texts[0] in PRIMITIVES and "(" not in texts)
    )
    if editor.is_cpp and texts and not typed and editor.texts[end + 1] in (";", ","):
        editor.replace(at, "{")
        editor.replace(end, "}")


def _scan_record(editor: TokenEditor, at: int) -> int:
    """If a type is defined here, read it and give the position after its body."""
    texts = editor.texts
    is_enum, is_class = texts[at] == "enum", texts[at] == "class"
    at += 1 + (is_enum and texts[at + 1] in RECORDS)
    names: list[HeadName] = []
    while is_word(texts[at]) and texts[at] not in KEYWORDS:
        called = looks_like_macro(texts[at]) and texts[at + 1] == "(" and is_word(texts[editor.after_arguments(at)])
        names.append(
            HeadName(at, editor.after_arguments(at), macro=True) if called else read_head_name(editor, at, [], False)
        )
        at = names[-1].end
    at += texts[at] == "final"
    if texts[at] not in ("{", ":") and not (is_class and texts[at] == ";"):
        return 0
    if len(names) > 1:
        mask_surplus_names(editor, names, 1, names_function=not names[-1].macro)
    brace = editor.find(at, len(editor.tokens), ("{", ";"))
    if brace not in editor.closing:
        return brace
    if is_enum:
        _scan_enumerators(editor, brace + 1, editor.closing[brace])
    else:
        named = [each for each in names if not each.macro] or names
        name = texts[named[-1].first : named[-1].end] if named else ["<unnamed>"]
        _scan_declarations(editor, brace + 1, editor.closing[brace], name[name.index("<") - 1 if "<" in name else -1])
    after = editor.closing[brace] + 1
    if looks_like_macro(texts[after]) and (is_word(texts[editor.after_arguments(after)]) or texts[after + 1] == "("):
        editor.mask(after, editor.after_arguments(after))
    variable = after + (texts[after] == "const")
    is_named = is_word(texts[variable]) and not looks_like_macro(texts[variable])
    if is_named and looks_like_macro(texts[variable + 1]) and texts[variable + 2] == "(":
        # `struct { ... } table SECTION(".data");`
        editor.mask(variable + 1, editor.after_arguments(variable + 1))
    return after


def _scan_enumerators(editor: TokenEditor, at: int, end: int) -> None:
    """Mask the macros in `enum { ALL_COLOURS(X), OLD DEPRECATED }`."""
    texts = editor.texts
    while at < end:
        stop = editor.find(at, end, (",",))
        if texts[at + 1] == "(":
            after = max(editor.after_arguments(at), at + 2)
            stop = after - (texts[after] != ",")
            editor.mask(at, stop + 1, MaskRole.GENERATES)
        elif at + 1 < end and is_word(texts[at + 1]):
            editor.mask(at + 1, editor.after_arguments(at + 1))
        at = stop + 1


def _scan_tail(editor: TokenEditor, at: int, end: int, start: int) -> int:
    """What follows the names of a declaration: parameters, trailing annotations, an initialiser or a body."""
    texts = editor.texts
    if at > start and (texts[at] in STARTERS or texts[at] == "extern"):
        return at
    trailing = initialisers = is_function = False
    while at < end and texts[at] not in (";", "}"):
        text = texts[at]
        if text == "=" and texts[at + 1 : at + 3] == ["default", ";"]:
            # Outside its class, the grammar takes this for an assignment.
            for each, spelled in enumerate("{ }"):
                editor.replace(at + each, spelled)
            return at + 3
        if text == "=" and texts[at - 1] not in ("operator", ">", "<<"):
            return _scan_statements(editor, at, editor.find(at, end, (";",)), leading=False)
        if text == "{":
            if not (initialisers and texts[at - 1] not in (")", "}", "...")):
                after = _scan_body(editor, at)
                if is_function and texts[after] == ";":
                    # With the semicolon, the grammar takes an empty body for an initialiser.
                    editor.replace(after, "")
                return after
            at = editor.closing.get(at, at)
        elif text == "(" and texts[at + 1] == "*" and texts[at + 3 : at + 7] == [")", "(", ")", ";"]:
            # The grammar takes `void (*hook)();` for a call.
            for bracket in (at, at + 3, at + 4, at + 5):
                editor.replace(bracket, "")
            at += 5
        elif text == "(" and at in editor.closing:
            if not initialisers and texts[at - 1] not in ("noexcept", "decltype", "requires", "static_assert"):
                _scan_parameters(editor, at + 1, editor.closing[at])
            is_function = is_function or texts[at - 1] != ")" or texts[at - 3] == "operator"
            at, trailing = editor.closing[at], not initialisers
        elif text == "[":
            at, trailing = editor.closing.get(at, at), True
        elif text in (":", "->", "requires", ","):
            initialisers, trailing = initialisers or text == ":", False
        elif trailing and looks_like_macro(text) and text not in KEYWORDS and not _declares_parameter(editor, at):
            editor.mask(at, editor.after_arguments(at))
            at = editor.after_arguments(at) - 1
        elif text not in AFTER_PARAMETERS and text not in ("&", "&&"):
            trailing = False
        at += 1
    return at


def _declares_parameter(editor: TokenEditor, at: int) -> bool:
    """In an old-style definition, such as `f(fp) FILE *fp; {`."""
    following = editor.texts[at + 1]
    return following == "*" or (is_word(following) and following not in KEYWORDS and not looks_like_macro(following))


def _scan_parameters(editor: TokenEditor, at: int, end: int) -> None:
    """Mask the macros in `(IN int n)` and `(CALLBACK *hook)(int)`, and make the default `= {}` into `= 0`."""
    if editor.texts[at + 1] == "*" and looks_like_macro(editor.texts[at]) and editor.texts[end + 1] == "(":
        editor.mask(at, at + 1)
        return
    while at < end:
        at = editor.find(_scan_head(editor, at, "", declares=True), end, (",", "="))
        if editor.texts[at] == "=" and editor.texts[at + 1] == "{" and at + 1 in editor.closing:
            editor.mask(at + 1, editor.closing[at + 1] + 1)
            editor.replace(at + 1, "0")
        at = editor.find(at, end, (",",)) + 1


# Statements


def _scan_body(editor: TokenEditor, brace: int) -> int:
    return _scan_statements(editor, brace + 1, editor.closing.get(brace, brace), leading=True) + 1


def _scan_statements(editor: TokenEditor, at: int, end: int, *, leading: bool) -> int:
    """`leading` says that a statement starts at `at`."""
    texts = editor.texts
    while at < end:
        text = texts[at]
        if leading and is_word(text) and text not in CONTROL:
            after = editor.after_arguments(at)
            if after > at + 1 and text not in KEYWORDS and _lacks_semicolon(editor, after):
                _end_statement(editor, at, after)
                at = after
                continue
            if looks_like_macro(text) and texts[at + 1] == "{" and text not in KEYWORDS:
                editor.mask(at, at + 1)
            elif (after := _scan_head(editor, at, "", declares=False)) > at:
                at, leading = after, texts[after] in CONTROL
                continue
        if text in ("if", "for", "while", "switch") and at + 1 in editor.closing:
            _scan_statements(editor, at + 2, editor.closing[at + 1], leading=text == "for")
            at, text = editor.closing[at + 1], ";"
        leading = text in (";", "{", "}", "else", "do") and (text != "{" or _opens_block(editor, at))
        at += 1
    return end


def _opens_block(editor: TokenEditor, brace: int) -> bool:
    """Whether a brace holds statements, as opposed to initialisers."""
    last = editor.texts[editor.closing.get(brace, brace) - 1]
    return last == ";" or editor.texts[brace - 1] in (")", ";", "else", "do", "try")


def _lacks_semicolon(editor: TokenEditor, after: int) -> bool:
    """Whether the call that ends before `after` must be a macro, as in `FOR_EACH(item) {` or `LOCK(m) run();`."""
    following = editor.texts[after]
    if following == "}":
        return editor.texts[after + 1] not in (";", ",", ")", "}") or editor.ends_line(after - 1)
    return following == "{" or (is_word(following) and following not in OPERATORS)


def _end_statement(editor: TokenEditor, at: int, after: int) -> None:
    """A macro that is a whole statement or a loop's header gets a semicolon in the space after it."""
    start, stop = editor.tokens[after - 1].end, editor.tokens[min(after, len(editor.tokens) - 1)].start
    gap = editor.code[start:stop]
    if editor.texts[after] != "}" and not gap.strip() and (space := re.search(rb"[ \t]", gap)):
        editor.code[start + space.start()] = ord(";")
    else:
        editor.mask(at, after, MaskRole.ARGUMENTS)
        editor.code[editor.tokens[at].start] = ord(";" if editor.texts[after] != "}" else " ")
