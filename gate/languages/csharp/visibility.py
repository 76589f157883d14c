"""Which C# declarations exist for a place in the source, and which of them it may use.

`App/Use.cs` has the types of `Lib` only if its project references that one, and even then not the `internal` ones.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.file import INTERNAL, PRIVATE, PROTECTED, TYPE_KINDS, Decl, scopes_of, table_key
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.flags import EXPLICIT, PARTIAL
from gate.languages.nominal.scopes import may_inherit
from gate.packages.paths import closest
from gate.resolve.resolver import Resolver
from gate.resolve.values import Site, is_standard


def available_to(resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
    """Those of `decls` that exist for `site`. If it may use only some of them, the others are left out."""
    kept = [decl for decl in decls if not decl.flags & EXPLICIT and _in_sight(resolver, decl, site)]
    if len(kept) > 1:
        if any(decl.path != kept[0].path and decl.table == kept[0].table for decl in kept):
            kept = _by_project(resolver, kept, site)
        kept = [decl for decl in kept if can_access(resolver, decl, site)] or kept
    return decls if len(kept) == len(decls) else kept


def _in_sight(resolver: Resolver, decl: Decl, site: Site) -> bool:
    """A top-level type needs its project in reach, and an extension method its namespace imported as well."""
    if decl.receiver is None:
        is_top_level = decl.kind in TYPE_KINDS and decl.table.startswith(namespaces.ROOT)
        return not is_top_level or _in_reach(resolver, decl, site)
    tables = namespaces.sight(resolver, site).tables
    if namespaces.around(decl.scope)[0] not in tables and table_key(decl.data[0], decl.path) not in tables:
        return False
    return (not decl.flags & PRIVATE or can_access(resolver, decl, site)) and _in_reach(resolver, decl, site)


def _by_project(resolver: Resolver, decls: list[Decl], site: Site) -> list[Decl]:
    """Several projects may each declare one name. A file sees its own project's, then those that it references."""
    are_types = all(decl.kind in TYPE_KINDS for decl in decls)
    own = projects.of(resolver, site.path)
    if own is not None:
        near = [decl for decl in decls if projects.of(resolver, decl.path) == own] if are_types else []
        seen = [decl for decl in decls if decl.table != decls[0].table or _in_reach(resolver, decl, site)]
        decls = near or seen or decls
    if are_types and not any(decl.flags & PARTIAL for decl in decls):
        return [decl for decl in decls if decl.path == site.path] or list(closest(decls, site.path))
    return decls


def can_access(resolver: Resolver, decl: Decl, site: Site) -> bool:
    """False only where the modifiers of `decl` prove that `site` may not use it."""
    flags = decl.flags
    if flags & (PRIVATE | PROTECTED):
        if decl.path.removesuffix(".cs") == site.path.removesuffix(".cs") and decl.path != site.path:
            return True  # `Row.razor` and `Row.razor.cs` are one class.
        owners = [_type_of(scope.this) for scope in scopes_of(decl.scope) if scope.this is not None]
        if not owners or any(_type_of(scope.this) == owners[0] for scope in scopes_of(site.scope)):
            return True
        if flags & PROTECTED and may_inherit(resolver, site, decl):
            return True
        if not flags & INTERNAL:
            # `class Cart : IHolder<Cart.Line>` may name a private `Line`, though its header is outside its body.
            return decl.kind in TYPE_KINDS and decl.path == site.path
    return (
        not flags & INTERNAL or decl.path == site.path or not projects.hides_internals(resolver, decl.path, site.path)
    )


def _in_reach(resolver: Resolver, decl: Decl, site: Site) -> bool:
    return not decl.path or is_standard(decl) or projects.can_see(resolver, site.path, decl.path)


def _type_of(this: x.Expr | None) -> x.Expr | None:
    """The type of which `this` is the `Self` value."""
    return this.bound.type if type(this) is x.Var and type(this.bound) is x.Of else None
