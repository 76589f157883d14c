"""What TypeScript demands of overrides, exhaustive switches, namesakes and type-only imports.

After `import type { Cart } from "./cart"`, `new Cart()` is an error, and `let cart: Cart` is none.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.file import BINDS, FILE, OPTIONAL, PRIVATE, REST, STATIC, TYPE_ONLY, WEAK, Decl, table_key
from gate.languages import overriding, variants
from gate.languages.obligations import Obligations, leaves_block
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty, Use
from gate.languages.typescript.names import TYPED, TYPED_ENDINGS
from gate.languages.variants import Match, Variant
from gate.resolve import inheritance, tables
from gate.resolve.assignability import NO, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Instance, Namespace, instances, options, widened

_VALUES = frozenset({"constant", "function", "class"})
_TYPES = frozenset({"type", "class"})
_MEMBERS = frozenset({"method", "field", "constructor"})
_MAX_STEPS = 6
"""How many aliases and re-exports are followed."""


class TypeScriptObligations(Obligations):
    tests_narrow = True
    has_read_only = True
    has_type_imports = True

    def is_checked(self, path: str) -> bool:
        return path.endswith(TYPED_ENDINGS)

    def misfit(self, pair: Override) -> str:
        """An override may take fewer parameters. A key marks an overload, and `Omit<Base, "save">` is no whole base."""
        resolver, method, base, _ = pair
        if {method.kind, base.kind} != {"method"} or (method.flags | base.flags) & STATIC or not base.flags & TYPED:
            return ""
        is_overloaded = any(len(resolver.view.get(each.table, each.name)) > 1 for each in (method, base))
        if is_overloaded or method.name[0] in "#<" or not _has_known_bases(resolver, method):
            return ""
        needed = [param for param in method.params if not param.flags & (OPTIONAL | REST)]
        if any(param.flags & REST for param in (*method.params, *base.params)):
            return _result_misfit(pair)
        if len(needed) > len(base.params):
            extra = needed[len(base.params)].name
            return f"requires `{extra}`" if extra else "requires more arguments"
        hidden = "" if base.flags & PRIVATE else overriding.visibility_misfit(pair)
        return hidden or overriding.parameter_misfit(pair) or _result_misfit(pair)

    def unmatched(self, match: Match) -> Sequence[Variant]:
        named = variants.named_members(match)
        if not named:
            return variants.unnamed_texts(match)
        possible = _members_of(match.resolver, match.subject, match, _MAX_STEPS) or ()
        return variants.variants([each for each in variants.unnamed_members(match) if each in possible])

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        """Interfaces, enums and namespaces merge, a `var` may be repeated, and so may a function in JavaScript."""
        kinds, is_typed = {one.kind, other.kind}, self.is_checked(one.path)
        is_overload = any(each.key or (each.type_params and not each.members) for each in (one, other))
        if (is_overload and kinds != {"type"}) or (one.flags | other.flags) & WEAK or not one.name:
            return VALID
        if one.table == table_key(FILE, one.path):
            if kinds == {"alias"}:
                return CERTAIN if one.name.isidentifier() else VALID
            is_twice = kinds <= _TYPES or (kinds <= _VALUES and (is_typed or "function" not in kinds))
            return CERTAIN if is_twice and one.symbol == other.symbol else VALID
        if not is_typed or one.flags & STATIC != other.flags & STATIC:
            return VALID
        return CERTAIN if kinds == {"enum_member"} or (kinds <= _MEMBERS and _is_in_class(resolver, one)) else VALID

    def are_apart(self, name: str, lines: Sequence[str]) -> bool:
        """The names of two imports are indented as their statements are laid out."""
        return not any("import" in line for line in lines) and leaves_block(lines)

    def type_import(self, use: Use) -> Decl | None:
        named, resolver, path = use.named, use.resolver, use.site.path
        if type(named) is not x.Name or named.space != x.VALUE or use.ref.kind == BINDS or ".d." in path:
            return None
        decls: Sequence[Decl] = resolver.view.get(table_key(FILE, path), named.name)
        for _ in range(_MAX_STEPS):
            if len(decls) != 1 or decls[0].kind != "alias":
                return None
            if decls[0].flags & TYPE_ONLY:
                return decls[0]
            decls = _exports_behind(resolver, decls[0])
        return None

    def needs_value(self, name: str, line: str) -> bool:
        """A computed key in a type, `[name]: string`, needs no value either, and nor does a `declare class`."""
        word = re.escape(name)
        return not re.search(rf"\btypeof\s+{word}\b|\[{word}\b[\w.]*\]\??\s*[:(]|\bdeclare\b|^\s*{word}\W*$", line)


OBLIGATIONS = TypeScriptObligations()


def _owners(resolver: Resolver, member: Decl) -> list[Instance]:
    return instances(resolver.declared(member, member.scope.this).value) if member.scope.this is not None else []


def _is_in_class(resolver: Resolver, member: Decl) -> bool:
    return [decl.kind for owner in _owners(resolver, member) for decl in owner.type.decls] == ["class"]


def _has_known_bases(resolver: Resolver, member: Decl) -> bool:
    lineages = [inheritance.lineage(resolver, owner.type) for owner in _owners(resolver, member)]
    return bool(lineages) and all(type(each) is Instance for lineage in lineages for each in lineage)


def _result_misfit(pair: Override) -> str:
    """Where `void` is promised, any result will do. A method that only throws is read as giving `void`."""
    own, promised = pair.own(pair.method.value), pair.promised(pair.base.value)
    if any(each.type.standard and each.type.name == "Void" for side in (own, promised) for each in instances(side)):
        return ""
    fits = [assignable(pair.resolver, widened(own), widened(each)) for each in options(promised)]
    return overriding.OTHER_RESULT if fits and all(each is NO for each in fits) else ""


def _exports_behind(resolver: Resolver, alias: Decl) -> Sequence[Decl]:
    """What the module from which an alias imports a name publishes under it."""
    value = alias.value
    module = resolver.declared(alias, value.base).value if type(value) is x.Attr else None
    if type(value) is not x.Attr or type(module) is not Namespace or not module.tables:
        return ()
    table = module.tables[0]
    return resolver.view.get(table, value.name) or tables.through_wildcards(resolver, table, value.name)[0]


def _members_of(resolver: Resolver, expr: x.Expr, place: Match | Decl, steps: int) -> list[Decl] | None:
    """The enum members that `expr` is stated to be one of. Its value does not say: that is any string or number."""
    while type(expr) is x.Narrowed:
        expr = expr.value
    if type(expr) is x.Either:
        parts = [_members_of(resolver, each, place, steps) for each in expr.options if type(each) is not x.Null]
    else:
        targets = _find(resolver, expr.type if type(expr) is x.Of else expr, place).targets if steps else ()
        parts = [_members_behind(resolver, target.decl, steps - 1) for target in targets]
    return [decl for part in parts for decl in part or ()] if parts and None not in parts else None


def _members_behind(resolver: Resolver, decl: Decl, steps: int) -> list[Decl] | None:
    if decl.kind == "enum":
        return resolver.view.every(table_key(decl.members, decl.path))
    return [decl] if decl.kind == "enum_member" else _members_of(resolver, decl.value, decl, steps)


def _find(resolver: Resolver, expr: x.Expr, place: Match | Decl) -> Found:
    return resolver.declared(place, expr) if isinstance(place, Decl) else resolver.find(expr, place.site)
