"""Reads the parameters of a Python function.

`(a, /, *rest, retry=True)` gives a positional-only parameter, a rest one, and an optional keyword-only one.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.values import perhaps
from gate.facts.exprs import NULL, UNKNOWN, Call, Expr, builtin
from gate.facts.file import KEYWORD_ONLY, KEYWORD_REST, OPTIONAL, POSITIONAL_ONLY, REQUIRED, REST, Param
from gate.languages.python import fixtures
from gate.languages.python.context import PythonContext
from gate.languages.python.type_hints import read_annotation
from gate.languages.python.values import optional
from gate.syntax.nodes import children


def read_parameters(
    cx: PythonContext, node: Node | None, not_fixtures: set[str] | None
) -> tuple[list[Param], list[Expr]]:
    """The parameters, and what each holds inside the function. `not_fixtures` is None unless pytest fills them."""
    params: list[Param] = []
    values: list[Expr] = []
    later = REQUIRED  # Becomes KEYWORD_ONLY after `*` or `*args`.
    for each in children(node):
        kind = each.type
        if kind == "positional_separator":
            params = [Param(param.name, param.type, param.flags | POSITIONAL_ONLY, param.default) for param in params]
            continue
        if kind == "keyword_separator":
            later = KEYWORD_ONLY
            continue
        name, flags = each, later
        stated: Expr = UNKNOWN
        held: Expr = UNKNOWN
        default: Expr | None = None
        if "parameter" in kind:
            name, given = each.children[0], each.child_by_field_name("value")
            stated, kind = read_annotation(cx, each.child_by_field_name("type")), name.type
            if given is not None:
                held = cx.expr(given)
                default, flags = literals.default(held), flags | OPTIONAL
        word, value = cx.text(name).lstrip("*"), stated
        if stated is UNKNOWN and type(held) is Call:
            value = perhaps(held)  # `user=Depends(signed_in)`
        if default is NULL:
            value = optional(stated)
            stated = stated if stated is UNKNOWN else value
        elif kind == "list_splat_pattern":
            flags, later, value = REST | POSITIONAL_ONLY, KEYWORD_ONLY, builtin("tuple", stated)
        elif kind == "dictionary_splat_pattern":
            flags, value = KEYWORD_REST, builtin("dict", UNKNOWN, stated)
        elif not_fixtures is not None and not flags & OPTIONAL and word not in not_fixtures:
            supplied = fixtures.refer_to(cx, word, name)
            value = supplied if stated is UNKNOWN else stated
        params.append(Param(word, stated, flags, default))
        values.append(value)
    return params, values
