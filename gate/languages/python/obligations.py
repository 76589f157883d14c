"""What Python's callers and type checkers expect of overrides, of `assert_never` and of definitions.

An override `get(self, key)` fails a caller that passes the `fresh` which its base takes. Nothing checks that earlier.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.file import KEYWORD_ONLY, KEYWORD_REST, OPTIONAL, REST, SIGNATURE_UNKNOWN, Decl, Param
from gate.languages import overriding, variants
from gate.languages.obligations import Obligations, leaves_block
from gate.languages.overriding import Override
from gate.languages.proofs import LIKELY, VALID, Certainty, Use
from gate.languages.variants import Match, Variant
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.assignability import NO, assignable, takes_null
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, Instance, Value, may_be_null, options

_MAY_DIFFER = lazy(r"__(init|new|init_subclass|post_init|call)__$|__\w*[^_]$")
"""A constructor is no override, and nor is a private name such as `__pin`, which each class has for itself."""


class PythonObligations(Obligations):
    unenforced = "Python does not check this before it runs"
    tests_narrow = True
    has_read_only = True

    def says_override(self, method: Decl) -> bool:
        return "override" in map(x.last_name, method.decorators)

    def misfit(self, pair: Override) -> str:
        """A key marks an `@overload`."""
        method, base = pair.method, pair.base
        if {method.kind, base.kind} != {"method"} or method.key or base.key or _MAY_DIFFER.match(method.name):
            return ""
        if "final" in map(x.last_name, base.decorators):
            return "replaces what may not be overridden"
        own, promised = overriding.parameters(method), overriding.parameters(base)
        return _arguments_misfit(own, promised) or _async_misfit(pair) or _types_misfit(pair)

    def unmatched(self, match: Match) -> Sequence[Variant]:
        held = options(match.value(match.subject))
        if named := variants.named_members(match):
            is_whole_enum = len(held) == 1 and type(held[0]) is Instance and held[0].type.table == named[0].table
            return variants.variants(variants.unnamed_members(match)) if is_whole_enum else ()
        if all(type(arm) is x.Of or type(arm) is x.Null for arm in match.arms):
            return _untested_classes(match, held)
        return variants.unnamed_texts(match)

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        """A decorator may register each of the two, as `@singledispatch` does."""
        are_alike = one.kind == other.kind and one.kind in ("function", "method", "constructor", "class")
        is_marked = any(d.key or d.flags & SIGNATURE_UNKNOWN or (d.members and d.decorators) for d in (one, other))
        return LIKELY if are_alike and not is_marked and one.name != "_" else VALID

    def are_apart(self, name: str, lines: Sequence[str]) -> bool:
        """The first may be used before the second hides it, as in `old_load = load`, or be its base."""
        indent = re.match(r"\s*", lines[0])
        used = re.compile(rf"{indent[0] if indent else ''}(?!(async )?def |class {name}\b[^(])\S.*\b{name}\b")
        is_base = len(re.findall(rf"\b{name}\b", lines[-1])) > 1
        return leaves_block(lines) or is_base or any(map(used.match, lines[1:-1]))

    def may_be_global(self, name: str, line: str) -> bool:
        return False

    def is_read_only(self, use: Use) -> bool:
        """A `@property` without a setter."""
        return all([*map(x.last_name, each.decl.decorators)] == ["property"] for each in use.found.targets)


OBLIGATIONS = PythonObligations()


def _arguments_misfit(own: Sequence[Param], promised: Sequence[Param]) -> str:
    """A call that suits the base must suit the override. A base with `*args` or `**kwargs` promises nothing."""
    if any(param.flags & (REST | KEYWORD_REST) for param in promised):
        return ""
    own_names, promised_names = ({param.name: param for param in side} for side in (own, promised))
    own_places, promised_places = (
        [p for p in side if not p.flags & (KEYWORD_ONLY | KEYWORD_REST)] for side in (own, promised)
    )
    takes_any = any(param.flags & (REST | KEYWORD_REST) for param in own)
    unplaced = [*promised_places[len(own_places) :], *[p for p in promised if p.flags & KEYWORD_ONLY]]
    if not takes_any and any(param.name not in own_names for param in unplaced):
        return f"takes no `{next(param.name for param in promised if param.name not in own_names)}`"
    for at, param in enumerate(own):
        is_placed = not param.flags & KEYWORD_ONLY and at < len(promised_places)
        twin = promised_names.get(param.name) or (promised_places[at] if is_placed else None)
        if not param.flags & (OPTIONAL | REST | KEYWORD_REST) and (twin is None or twin.flags & OPTIONAL):
            return f"requires `{param.name}`"
    return ""


def _is_async(method: Decl) -> bool:
    return type(method.value) is x.Of and method.value.type == x.Builtin("Coroutine")


def _is_annotation(expr: x.Expr) -> bool:
    """As opposed to what is inferred from a `return`."""
    parts = expr.options if type(expr) is x.Either else (expr,)
    named = [each for each in parts if type(each) is not x.Null]
    return bool(named) and all(type(each) is x.Of and type(each.type) is not x.Builtin for each in named)


def _async_misfit(pair: Override) -> str:
    """A plain function will do for an `async` one if it hands on a coroutine."""
    if _is_async(pair.method) == _is_async(pair.base):
        return ""
    is_own_async = _is_async(pair.method)
    result = pair.promised(pair.base.value) if is_own_async else pair.own(pair.method.value)
    returns_nothing = not is_own_async and pair.method.value == x.UNKNOWN
    held = options(result)
    is_plain = all(type(each) is Instance and each.type.name not in ("Awaitable", "Coroutine") for each in held)
    return ("is `async`" if is_own_async else "is not `async`") if is_plain or returns_nothing else ""


def _types_misfit(pair: Override) -> str:
    """Parameters are compared by name, since one that is added in the middle is a misfit of its own."""
    promised = {param.name: param for param in pair.base.params}
    for param in overriding.parameters(pair.method):
        twin = promised.get(param.name)
        is_stated = twin is not None and _is_annotation(twin.type) and _is_annotation(param.type)
        if twin is not None and is_stated and _refuses(pair, pair.promised(twin.type), pair.own(param.type)):
            return overriding.other_parameter(param)
    own, base = (d.value.args[-1] if type(d.value) is x.Of and _is_async(d) else d.value for d in pair[1:3])
    is_comparable = _is_annotation(own) and _is_annotation(base) and _is_async(pair.method) == _is_async(pair.base)
    return overriding.OTHER_RESULT if is_comparable and _refuses(pair, pair.own(own), pair.promised(base)) else ""


def _refuses(pair: Override, value: Value, wanted: Value) -> bool:
    """Both are annotations, so each option of `value` must fit."""
    if may_be_null(value) and takes_null(pair.resolver, wanted) is NO:
        return True
    if _type_names(pair.resolver, value)[:1] == ["dict"] and "TypedDict" in _type_names(pair.resolver, wanted):
        return True  # It promises none of the keys.
    return any(assignable(pair.resolver, each, wanted) is NO for each in options(value))


def _type_names(resolver: Resolver, value: Value) -> list[str]:
    """The name of a value's class, and those of its ancestors."""
    lineage = inheritance.lineage(resolver, value.type) if type(value) is Instance else ()
    return [each.type.name if type(each) is Instance else inheritance.short_name(each) for each in lineage]


def _untested_classes(match: Match, held: Sequence[Value]) -> list[Variant]:
    """For a subject of the type `Cat | Dog`: those of its classes that are no subclass of an arm's."""
    tested = [each for arm in match.arms if (each := match.value(arm)) is not NULL]
    classes = [each for each in held if type(each) is Instance]
    if len(classes) < max(len(held), 2) or not all(type(each) is Instance for each in tested):
        return []
    left = [one for one in classes if not any(inheritance.as_ancestor(match.resolver, one, arm) for arm in tested)]
    return variants.variants([each.type.decls[0] for each in left if not each.type.standard])
