"""Which faults TypeScript and JavaScript source proves.

In TypeScript, reading `cart.totl` is an error. In JavaScript it gives `undefined`, and only `cart.totl()` fails.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from gate.facts.exprs import (
    CALLABLE,
    SELF,
    TYPE,
    Attr,
    Call,
    Either,
    Expected,
    Expr,
    Input,
    Intrinsic,
    Module,
    Name,
    Narrowed,
)
from gate.facts.file import BINDS, CALLS, STATIC, USES, WEAK, WHOLE_FILE, Param, Ref
from gate.languages.dynamic_proofs import DynamicProofs, is_on_self
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Use
from gate.languages.typescript.lookups import OF_FUNCTIONS
from gate.languages.typescript.names import INDEX, is_typed
from gate.languages.typescript.values import is_key
from gate.resolve import calls, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Class,
    External,
    Found,
    Function,
    Instance,
    Lambda,
    Namespace,
    Site,
    Target,
    Value,
    instances,
    without_null,
)


class TypeScriptProofs(DynamicProofs):
    statics_apart = True

    def is_exempt(self, use: Use, name: str) -> bool:
        """Names in angle brackets, such as that of a call signature, are the extractor's own."""
        return name.startswith("<") or (is_key(use.ref.expr) and _is_guessed(use.resolver, use.ref.expr, use.site))

    def name_absence(self, use: Use) -> Certainty:
        if use.ref.expr == Name("React", TYPE):
            return VALID  # Its types are global.
        return CERTAIN if use.found.within is not None and _must_exist(use, use.found.within) else LIKELY

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        return CERTAIN if _must_exist(use, receiver) else LIKELY

    def is_map(self, use: Use, value: Instance) -> bool:
        """A `Record`, or a type of ours with an index signature. An array has one too, and is no map."""
        if value.type.standard:
            return value.type.name == "Record"
        return bool(inheritance.candidates(use.resolver, value.type, INDEX))

    def own_receiver(self, use: Use) -> Instance | None:
        """Our part of `ComponentProps<"div"> & { wide: boolean }`, whose outside part seems to have any member."""
        if use.found.targets or type(use.named) is not Attr or type(use.found.value) is not External:
            return None
        held = instances(use.resolver.value(use.named.base, use.site))
        return held[0] if len(held) == 1 and not held[0].type.standard else None

    def data_files(self, candidates: Sequence[str]) -> Sequence[str]:
        """`require("./prices")` also finds `prices.json`."""
        return [posixpath.splitext(path)[0] + ".json" for path in candidates]

    def is_on_wrong_side(self, use: Use, target: Target) -> bool:
        """Only a class keeps its static members apart, and one name may stand on both sides."""
        resolver, ref, decl = use.resolver, use.ref, target.decl
        if decl.flags & WEAK or ref.kind not in (CALLS, USES) or (not target.bound and decl.name in OF_FUNCTIONS):
            return False
        type_ = instances((target.bindings or {})[SELF])[0].type
        if resolver.view.get(f"{type_.table} own", decl.name):
            return False  # A namespace that is merged with the class declares it.
        sides = {each.flags & STATIC for each, _ in inheritance.candidates(resolver, type_, decl.name)}
        is_class = all(each.kind == "class" for each in type_.decls)
        return is_class and len(sides) == 1 and inheritance.is_complete(resolver, type_, decl.name)

    def argument_misfit(self, use: Use) -> Certainty:
        return VALID if _omits_void(use.resolver, use.ref, use.found) else CERTAIN

    def tolerates(self, call: Call, old: Sequence[Param], new: Sequence[Param], body: str) -> bool:
        """It reads `arguments`, or it only gained last parameters, and tests each of them."""
        count = len(call.args)
        if re.search(r"\barguments\b", body):
            return True
        old_names = [param.name for param in old[:count]]
        if count > len(new) or any(param.name and param.name in old_names for param in new[count:]):
            return False
        return all(_is_tested(param.name, body) for param in new[count:] if not param.flags)


PROOFS = TypeScriptProofs()


def _must_exist(use: Use, within: Value) -> bool:
    """Whether it is an error in itself that `within` lacks what the reference names."""
    named, kind, typed = use.named, use.ref.kind, is_typed(use.site)
    if is_key(named) or (type(within) is Namespace and not within.paths):
        return False
    if type(within) is Instance and within.type.standard:
        return False  # A later version of the language, or a library, may add the member.
    if type(within) is Instance and within.type.decls[0].symbol == WHOLE_FILE:
        return False  # A plug-in may give every component the member, as `$t`.
    if typed or type(named) is not Attr:
        return typed
    if type(within) is Instance:
        return kind == CALLS and within.type.kind == "class" and not is_on_self(named)
    return kind == CALLS or (kind == BINDS and (type(named.base) is Module or named.space == CALLABLE))


def _is_tested(name: str, body: str) -> bool:
    """As in `if (options)`, `options || {}` or `options?.retries`."""
    word = re.escape(name)
    after = r"\s*(\?|&&|\|\||[!=]==?)"
    return bool(name) and bool(
        re.search(rf"(?<![\w.]){word}{after}|(\bif\s*\(|!|&&|\btypeof)\s*{word}\b(?![.(\[])", body)
    )


def _omits_void(resolver: Resolver, ref: Ref, found: Found) -> bool:
    """Whether the first argument that a call lacks may be left out, because its type is `void`."""
    given = len(ref.expr.args) if type(ref.expr) is Call else 0
    lacking = [(target.shape, param) for target in found.targets for param in target.shape.params[given : given + 1]]
    types = [each for decl, param in lacking for each in instances(resolver.declared(decl, param.type).value)]
    return any(each.type.standard and each.type.name == "Void" for each in types)


def _is_guessed(resolver: Resolver, key: Expr, site: Site) -> bool:
    """Whether the type that a literal is expected to have rests on a choice of overload or of type argument."""
    while (inner := _derived_from(key)) is not None:
        key = inner
    if not isinstance(key, Expected | Input):
        return False
    callee = without_null(resolver.value(key.call.callee if isinstance(key, Expected) else key.function, site))
    if type(callee) is Class and type(callee.instance) is Instance and not callee.params:
        callee = calls.constructors(resolver, callee.instance, site)
    if type(callee) is Function:
        return len(callee.targets) != 1 or bool(callee.targets[0].shape.type_params)
    is_component = type(callee) is Instance and callee.type.decls[0].symbol == WHOLE_FILE
    return type(callee) is not Lambda and not is_component


def _derived_from(expected: Expr) -> Expr | None:
    """One step from a key of a literal towards the call that expects the literal."""
    if isinstance(expected, Attr):
        return expected.base
    if isinstance(expected, Narrowed):
        return expected.value
    parts = expected.options if isinstance(expected, Either) else expected.args if type(expected) is Intrinsic else ()
    return parts[0] if parts else None
