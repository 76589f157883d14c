"""TypeScript rejects a value that does not fit, and null only under `strictNullChecks`. JavaScript checks nothing.

With `"strict": true`, `slot.value = null` is broken for a `value: string`. With no such setting, it is a suspect.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, STATIC, Decl, table_key
from gate.languages.type_checks import TypeChecks, Written, members, scalars, standard_type
from gate.languages.typescript.assignability import is_never_primitive
from gate.languages.typescript.names import (
    ALL_REQUIRED,
    COMPONENT_ENDINGS,
    DEFAULTED_PROPS,
    INDEX,
    OPTIONAL_MEMBER,
    READ_ONLY_ARRAY,
    TYPED,
    TYPED_ENDINGS,
)
from gate.languages.typescript.object_types import layouts_of
from gate.languages.typescript.tsconfig import options_for
from gate.packages.paths import folder_of
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NULL,
    Function,
    Instance,
    Lambda,
    Record,
    Site,
    Tuple,
    Value,
    is_standard,
    may_be_null,
    union,
    without_null,
)

_MAX_STEPS = 7
"""How many fields and aliases are followed to find a `Required<T>`."""


class TypeScriptTypeChecks(TypeChecks):
    infers_fields = True
    has_unions = True
    defaults_replace_null = True  # `undefined`, which is read as null.
    suppression = lazy(r"@ts-(ignore|expect-error)")
    scalars = scalars(("Number",), ("String",), ("Boolean", "TypeGuard"))
    joins_any_value = null_operands_fail = True
    usual_members = members(
        Boolean="",
        Number="toFixed",
        String="at charAt concat endsWith includes indexOf length match padEnd padStart replace slice split startsWith"
        " substring toLowerCase toUpperCase trim",
        Array="at concat entries every filter find findIndex flatMap forEach includes indexOf join keys length map pop"
        " push reduce reverse shift slice some sort splice unshift values",
        Set="add clear delete entries forEach has keys size values",
        Map="clear delete entries forEach get has keys set size values",
    )

    def is_checked(self, path: str) -> bool:
        """Most projects have the compiler skip declaration files."""
        return not path.endswith(".d.ts") and path.endswith((*TYPED_ENDINGS, *COMPONENT_ENDINGS))

    def type_arguments_of(self, function: Decl) -> range | None:
        """The last ones may have defaults."""
        return range(len(function.type_params) + 1) if function.flags & TYPED else None

    def value_of(self, resolver: Resolver, expr: x.Expr, site: Site) -> Value:
        """`close?: () => void` is declared as a method, whose value is never null."""
        found = resolver.find(expr, site)
        defaulted = table_key(DEFAULTED_PROPS, site.path)
        may_be_left_out = any(each.decl.flags & OPTIONAL_MEMBER for each in found.targets)
        if may_be_left_out and any(resolver.view.get(defaulted, each) for each in (x.last_name(expr), "")):
            return without_null(found.value)  # Inside a component, `rows?: number` with a default is a number.
        return union([found.value, NULL]) if may_be_left_out and type(expr) is x.Attr else found.value

    def is_always_true(self, resolver: Resolver, value: Value) -> bool:
        """Every object is, an empty array too. An enum's member may be 0."""
        if type(value) is Instance and not value.type.standard:
            return value.type.kind != "enum" and is_never_primitive(resolver, value, is_wanted=False)
        return isinstance(value, Record | Tuple | Function | Lambda) or standard_type(value) in ("Array", "Map", "Set")

    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        return "a function without a result may never return" if standard_type(value) == "Void" else None

    def requires_key(self, resolver: Resolver, key: Written) -> bool:
        """`Partial<T>` has the value of `T`, and takes `undefined` for every key."""
        layouts = layouts_of(resolver, key.expr.base, key.site) if type(key.expr) is x.Attr else []
        return bool(layouts) and all(x.last_name(key.expr) in each.required for each in layouts)

    def rules_out_null(self, resolver: Resolver, value: Written) -> bool:
        """Under `Required<T>`, or where only the setter of a property takes null."""
        decls = [each.decl for each in resolver.find(*value).targets if each.decl.kind == "property"]
        if any(not may_be_null(resolver.declared(decl, decl.value).value) for decl in decls):
            return True
        return type(value.expr) is x.Attr and _is_all_required(resolver, value.expr.base, value.site, _MAX_STEPS)

    def is_required(self, member: Decl) -> bool:
        return not member.flags & OPTIONAL_MEMBER

    def lacked_member(self, resolver: Resolver, value: Value, wanted: Written) -> Decl | None:
        if not isinstance(value, Record | Instance):
            return None
        required = [each.required for each in layouts_of(resolver, *wanted)] or [_of_class(resolver, wanted)]
        lacked = [next((d for name, d in each.items() if _lacks(resolver, value, name)), None) for each in required]
        return lacked[0] if all(lacked) else None

    def spelled_misfit(self, resolver: Resolver, value: Written, wanted: Written) -> tuple[str, str] | None:
        is_misfit = _array_kind(resolver, *value) == READ_ONLY_ARRAY and _array_kind(resolver, *wanted) == "Array"
        return ("readonly array", "mutable array") if is_misfit else None

    def refuses_null(self, resolver: Resolver, path: str, wanted: Value) -> bool:
        return _checks_null(resolver, path) is not False and super().refuses_null(resolver, path, wanted)

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        return None if _checks_null(resolver, path) else "no tsconfig.json here sets `strict` or `strictNullChecks`"


TYPE_CHECKS = TypeScriptTypeChecks()


def _lacks(resolver: Resolver, value: Record | Instance, name: str) -> bool:
    """A type without members may be a mapped one that was not understood."""
    if isinstance(value, Record):
        return value.complete and bool(value.names) and name not in value.names
    if value.type.standard or not is_never_primitive(resolver, value, is_wanted=False):
        return False
    is_listed = value.type.kind != "enum" and inheritance.is_complete(resolver, value.type, name)
    return is_listed and not any(inheritance.candidates(resolver, value.type, each) for each in (name, INDEX))


def _of_class(resolver: Resolver, wanted: Written) -> dict[str, Decl]:
    """The methods of a class that is named outright, as it is not in `Partial<Cart>`."""
    named = x.without_null(wanted.expr)
    decls = [each.decl for each in resolver.find(named.type, wanted.site).targets] if type(named) is x.Of else []
    if len(decls) != 1 or decls[0].kind != "class" or is_standard(decls[0]) or not decls[0].members:
        return {}
    methods = [d for d in resolver.view.every(table_key(decls[0].members, decls[0].path)) if d.kind == "method"]
    return {d.name: d for d in methods if d.name.isidentifier() and not d.flags & (STATIC | OPTIONAL_MEMBER)}


def _is_all_required(resolver: Resolver, expr: x.Expr, site: Site, steps: int) -> bool:
    """Whether the type of a value is spelled with `Required`, on the spot or in the declarations that it leads to."""
    parts: tuple[x.Expr, ...] = ()
    if type(expr) is x.Intrinsic:
        if expr.operation == ALL_REQUIRED:
            return True
        parts = expr.args
    elif isinstance(expr, x.Narrowed | x.Indirect):
        parts = (expr.value,)
    elif isinstance(expr, x.Either | x.Unwrap):
        parts = expr.options if isinstance(expr, x.Either) else (expr.base,)
    elif type(expr) is x.Of:
        parts = (expr.type, *expr.args)
    decls = [] if parts else [each.decl for each in resolver.find(expr, site).targets]
    further = [(each, site) for each in parts]
    further += [(each, Site(decl.path, decl.scope)) for decl in decls for each in (decl.value, *decl.bases)]
    return steps > 0 and any(_is_all_required(resolver, *each, steps - 1) for each in further)


def _array_kind(resolver: Resolver, expr: x.Expr, site: Site, steps: int = _MAX_STEPS) -> str:
    """READ_ONLY_ARRAY for a value that is declared as `readonly T[]`, "Array" for a `T[]`, and else ""."""
    expr = x.without_null(expr)
    if type(expr) is x.Narrowed and type(expr.tested) is x.Null:
        return _array_kind(resolver, expr.value, site, steps)
    if type(expr) is x.Intrinsic or (type(expr) is x.Of and type(expr.type) is x.Builtin):
        return expr.operation if type(expr) is x.Intrinsic else x.last_name(expr)
    named = expr.type if type(expr) is x.Of else expr
    decls = [each.decl for each in resolver.find(named, site).targets] if steps else []
    if len(decls) != 1 or is_standard(decls[0]) or (decls[0].kind in FUNCTION_KINDS) != (type(expr) is x.Call):
        return ""
    return _array_kind(resolver, decls[0].value, Site(decls[0].path, decls[0].scope), steps - 1)


def _checks_null(resolver: Resolver, path: str) -> bool | None:
    for options in options_for(resolver, folder_of(path))[:1]:
        return options.strict if options.strict_null_checks is None else options.strict_null_checks
    return None
