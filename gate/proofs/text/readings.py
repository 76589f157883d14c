"""Reads one mention of a name that is gone: as a use of it, as another bearer of the name, or as neither.

`parcel.customs_label()` uses the name, `{"customs_label": 1}` bears it, and `log("no customs_label")` does neither.
"""

from __future__ import annotations

import re
from enum import Enum

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, STATIC, TYPE_KINDS, WRITES
from gate.languages.idioms import either, idioms, idioms_of
from gate.languages.proofs import Use
from gate.proofs.change import Item
from gate.proofs.distinctive import words_of
from gate.proofs.edits import declarations
from gate.proofs.file_kinds import FileKind
from gate.proofs.text.mentions import Mention
from gate.regex import lazy
from gate.resolve.values import ABSENT, FOUND, UNTYPED


class Reading(Enum):
    """All but the first two are uses, and their values are the doubts that a report shows."""

    BEARER = "bearer"
    NEITHER = "neither"
    UNTYPED_USE = "the receiver's type is not known"
    IN_STRING = "the name is in a string"
    IN_TEMPLATE = "templates are not analysed"
    IN_CONFIGURATION = "configuration is not analysed"
    IN_UNREAD_CODE = "this code is not analysed"


_IDIOMS = idioms()
_REFLECTION = lazy(rf"\b{either(_IDIOMS.reflection)}\(\s*([^()]|\([^()]*\))*.$")
_OPTIONAL_LOOKUP = lazy(rf"\b{either(_IDIOMS.optional_lookups)}\([^()]*$")
_DECLARES = lazy(
    rf"\b{either(_IDIOMS.declaring_words)}\s+(<[^>]*>\s*)?([\w<>?]+\.)?$"
    rf"|\b{either(_IDIOMS.modifiers)}\s+([\w<>\[\]?,.]+\s+)*$"
    rf"|\b{either(_IDIOMS.unpacking_words)}\s*[{{\[(][^=]*$"
)
_IN_PATTERN = lazy(either(_IDIOMS.member_patterns))
_IS_GIVEN_A_VALUE = lazy(r"[\"']?\??\s*(:(?!:)|=(?![=>]))")
"""What follows a key, a keyword argument or an assigned name: `": `, `?:`, `=`."""
_METHOD_HEADER = lazy(r"\([^()]*\)\s*(:[^{;\n]+)?\{|\s*=>|\s+(in|of)\s")
"""What follows a name that is being declared: `(tab) {`, ` =>`, ` of `."""
_KEY_THAT_NAMES_CODE = lazy(
    r"(?i)(handler|class|method|function|func|callable|callback|entry_?point|factory|hook|click|command|action)"
    r"[\"']?\s*[:=]\s*[\"']?#?$"
)
"""The `handler: ` of `handler: send_digest`."""
_BINDING = lazy(either(_IDIOMS.data_bindings))
_IN_PLACEHOLDER = lazy(r"(\{\{|\{%)[^{}]*$")
_IN_PLACEHOLDERS_STRING = lazy(r"""(\{\{|\{%)([^{}"']|"[^"]*"|'[^']*')*+["'][\w.:/-]*$""")
"""`{{ url_for('auth.login') }}` names a route, and no member of `auth`."""
_IN_FORMAT_FIELD = lazy(r"\{[\w.]+\.$")
"""`"{parcel.label}".format(parcel=parcel)`"""


def of_reference(use: Use, mention: Mention, old: Item) -> Reading:
    """A mention that the index has as a reference."""
    state = use.found.state
    if use.ref.kind == WRITES and use.proofs.assignment_declares:
        return Reading.BEARER
    if type(use.named) is not x.Attr or state == ABSENT:
        return Reading.BEARER if use.found.targets else Reading.NEITHER
    if mention.receiver is None and not _IN_PATTERN.search(mention.before):
        # The key of a literal, as in `{ closeOut() {} }`, or a local on the same line as the use.
        return Reading.NEITHER if copies_member_to_local(mention) else Reading.BEARER
    if state == UNTYPED and _is_on_another_class(mention, old):
        return Reading.NEITHER
    if state == UNTYPED:
        # Only where modules are values can an untyped one hold a free function.
        possible = _is_member(old) or (use.proofs.assignment_declares and _can_be_a_member(mention, old))
        return Reading.UNTYPED_USE if possible else Reading.NEITHER
    # `settings.DEPOT_NAME`, where a framework hands out the module `settings.py` as an object.
    is_setting = use.proofs.assignment_declares and old.name.isupper() and not _is_function_or_type(old)
    if state == FOUND and not use.found.targets and is_setting and is_qualified(mention, old):
        return Reading.UNTYPED_USE
    return Reading.BEARER


def _is_on_another_class(mention: Mention, old: Item) -> bool:
    """`Node.fromJSON(data)` never meant the static `Selection.fromJSON`, whatever `Node` is."""
    is_static = any(decl.flags & STATIC for decl in declarations(old))
    return is_static and (mention.receiver or "")[:1].isupper() and not is_qualified(mention, old)


def of_text(mention: Mention, kind: FileKind, old: Item, is_analysed: bool) -> Reading:
    """A mention that the index does not have as a reference."""
    part = mention.region.part
    if kind.role == "data":
        return _as_data(old)
    if kind.role == "config":
        return _in_configuration(mention, old)
    if part == "prose":
        return Reading.NEITHER
    if part == "string" or mention.is_quoted:
        return _in_string(mention, kind, old)
    if is_analysed:
        # A key, a keyword argument, a parameter or a local, unless it only holds the use: `label = parcel.label`.
        return Reading.NEITHER if mention.receiver is not None or _precedes_the_member(mention) else Reading.BEARER
    return _in_unread_code(mention, kind, old)


def copies_member_to_local(mention: Mention) -> bool:
    """As in `label = parcel.label` and `const { label } = parcel`."""
    is_assigned = mention.after.startswith(" = ") and _precedes_the_member(mention)
    return _is_bare_code(mention) and bool(is_assigned or _IN_PATTERN.search(mention.before))


def only_reads_a_local(mention: Mention) -> bool:
    """True in `print(label)`. False where the name becomes a key: `{ label }`, `label: 1`, `Row(label=1)`."""
    is_shorthand = re.search(r"\{[^(){}\[\]]*$", mention.before) and re.match(r"\s*[,}]", mention.after)
    return _is_bare_code(mention) and not is_shorthand and not _IS_GIVEN_A_VALUE.match(mention.after)


def _is_bare_code(mention: Mention) -> bool:
    return mention.receiver is None and mention.region.part == "code"


def _precedes_the_member(mention: Mention) -> bool:
    return bool(re.match(rf".*\.{mention.name}\b", mention.after))


def is_qualified(mention: Mention, old: Item) -> bool:
    """Whether the receiver is named after the symbol's type or module, as in `parcel.label` for `Parcel.label`."""
    return bool(mention.receiver) and words_of(mention.receiver or "") == words_of(owner_name(old))


def owner_name(old: Item) -> str:
    owner = old.name.rpartition(".")[0].rpartition(".")[2]
    return owner or old.version.path.rpartition("/")[2].partition(".")[0]


def _is_member(old: Item) -> bool:
    return "." in old.name


def _is_function_or_type(old: Item) -> bool:
    return old.symbol.kind in FUNCTION_KINDS or old.symbol.kind in TYPE_KINDS


def _can_be_a_member(mention: Mention, old: Item) -> bool:
    """A module's function or constant is reached through a value less often than a namesake is."""
    if _is_member(old):
        return True
    return is_qualified(mention, old) or (mention.is_called and _is_function_or_type(old)) or old.name.isupper()


def _as_data(old: Item) -> Reading:
    """A key or a column can be what `row.due_date` reads, but nothing that is called."""
    return Reading.NEITHER if _is_function_or_type(old) else Reading.BEARER


def _in_string(mention: Mention, kind: FileKind, old: Item) -> Reading:
    if not mention.is_quoted:
        if mention.receiver is not None and _IN_PLACEHOLDER.search(mention.before) and _is_member(old):
            return Reading.IN_TEMPLATE
        is_same_language = kind.family == old.version.source.dialect.family
        if _IN_FORMAT_FIELD.search(mention.before) and _is_member(old) and is_same_language:
            return Reading.IN_STRING
        return Reading.NEITHER if _is_function_or_type(old) or mention.receiver is not None else _as_column(mention)
    is_last_argument = mention.after[1:].lstrip().startswith(")")
    lacks_default = is_last_argument and any(each in mention.line_before for each in _IDIOMS.need_a_default)
    if _OPTIONAL_LOOKUP.search(mention.before) and not lacks_default:
        return Reading.NEITHER
    is_called_by_key = mention.before[-2:-1] == "[" and mention.after[1:3] == "]("
    if _REFLECTION.search(mention.before) or is_called_by_key:
        return Reading.IN_STRING if kind.family in (None, old.version.source.dialect.family) else Reading.NEITHER
    return Reading.BEARER if _is_defined_by_string(mention) else _as_data(old)


def _is_defined_by_string(mention: Mention) -> bool:
    """As in `{"label": 1}`, `row["label"] = 1` and `setattr(Parcel, "label", getter)`."""
    is_set_by_call = re.search(r"(?i)\b(set|define)\w*\(\s*[\w.]+,\s*.$", mention.before) and mention.after[1:2] == ","
    return bool(is_set_by_call or _IS_GIVEN_A_VALUE.match(mention.after) or re.match(r".\]\s*=[^=]", mention.after))


def _as_column(mention: Mention) -> Reading:
    """In `"SELECT due_date FROM parcel"` a column has the name."""
    is_sql = re.search(r"(?i)\b(select|create table|alter table|insert into|returning)\b", mention.before)
    return Reading.BEARER if is_sql else Reading.NEITHER


def _in_configuration(mention: Mention, old: Item) -> Reading:
    if _BINDING.search(mention.before) or (mention.receiver is not None and _IN_PLACEHOLDER.search(mention.before)):
        is_ci_expression = "${{" in mention.line_before
        return Reading.IN_CONFIGURATION if _is_member(old) and not is_ci_expression else Reading.NEITHER
    if _IS_GIVEN_A_VALUE.match(mention.after):
        return Reading.BEARER
    key = re.sub(r"[\w./]*[.:]$", "", mention.line_before) if is_qualified(mention, old) else mention.line_before
    if (
        _is_function_or_type(old)
        and _KEY_THAT_NAMES_CODE.search(key)
        and re.match(r"[\"']|[ \t\r]*(\n|$|#)", mention.after)
    ):
        return Reading.IN_CONFIGURATION
    return _as_data(old)


def _in_unread_code(mention: Mention, kind: FileKind, old: Item) -> Reading:
    """In a template, a language that is not analysed, or the lines of a syntax error. Only spelling can tell here."""
    family = old.version.source.dialect.family
    is_bare, is_template = mention.receiver is None, kind.role == "template"
    if mention.imported_from is not None:
        is_use = mention.is_own_named_import and kind.family == family and not _is_member(old)
        return Reading.IN_UNREAD_CODE if is_use else Reading.BEARER
    if re.match(r"\s*import\s+[\w.]+\.$", mention.line_before):
        return Reading.BEARER  # An import of the symbol's own package is a dotted path, and was found as one.
    if _DECLARES.search(mention.line_before) or re.match(r"\s*=(?![=>])", mention.after):
        return Reading.BEARER
    if is_bare and (_METHOD_HEADER.match(mention.after) or _IS_GIVEN_A_VALUE.match(mention.after)):
        return Reading.BEARER if not re.search(r"\b(if|while|when)\b", mention.line_before) else Reading.IN_UNREAD_CODE
    if mention.before.endswith(("-", "$")) or mention.after.startswith("-"):
        return Reading.NEITHER  # Part of another name, as in `data-berth` or `$berth`.
    if is_template and _IN_PLACEHOLDERS_STRING.search(mention.before):
        return Reading.NEITHER
    in_browser = mention.region.in_script and not _IN_PLACEHOLDER.search(mention.before)
    can_see_it = kind.family == family if kind.family else not in_browser or idioms_of(family).runs_in_browser
    if not can_see_it:
        return Reading.NEITHER
    reading = Reading.IN_TEMPLATE if is_template else Reading.IN_UNREAD_CODE
    if not is_bare:
        return reading if _can_be_a_member(mention, old) else Reading.NEITHER
    if is_template and not in_browser:
        # A bare name in a server's template comes from its context. A component's template sees the class's members.
        own = _without_endings(mention.path) == _without_endings(old.version.path) and _is_member(old)
        is_filter = re.search(r"(\||\{%-?)\s*$", mention.before) and not _is_member(old)
        return reading if own or (_is_function_or_type(old) and (mention.is_called or is_filter)) else Reading.NEITHER
    if _is_member(old):
        return (
            reading
            if mention.is_called or _without_endings(mention.path) == _without_endings(old.version.path)
            else Reading.NEITHER
        )
    return reading if _is_function_or_type(old) or old.name.isupper() else Reading.NEITHER


def _without_endings(path: str) -> str:
    folder, _, name = path.rpartition("/")
    return f"{folder}/{name.partition('.')[0]}"
