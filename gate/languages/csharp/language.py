"""C#."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from gate.facts import exprs as x
from gate.facts.exprs import ARITY, SELF, TYPE
from gate.facts.file import (
    INTERNAL,
    PRIVATE,
    PROTECTED,
    TYPE_KINDS,
    WILD,
    Decl,
    Facts,
    extension_table,
    table_key,
)
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.conversions import Conversions, is_value_type
from gate.languages.csharp.definitions import CSharpExtractor
from gate.languages.csharp.expressions import ATTRIBUTE, NULLABLE, OWN_TYPE
from gate.languages.csharp.members import BASE_OF, BY_NAME, EXPLICIT, NEEDS_TYPE_ARGUMENTS, PARTIAL, VIRTUAL
from gate.languages.csharp.proofs import CSharpProofs
from gate.languages.generated import Missing, Tree
from gate.languages.nominal import ARITHMETIC, may_inherit, scopes_of
from gate.packages.paths import closest
from gate.resolve import inheritance, members, scopes
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Namespace,
    Site,
    Target,
    TypeDef,
    Value,
    Variable,
    concrete,
    instances,
    is_standard,
)
from gate.syntax.fingerprints import Fingerprinter

_METHODS = "<methods>"


class CSharp(Conversions):
    family = "csharp"
    hooks_read_arguments = True
    extensions = True
    root_type = "Object"
    call_member = "Invoke"
    complete_types = frozenset(
        {"Object", "Enum", "Attribute", "IDisposable", "IAsyncDisposable", "IEquatable", "IComparable", "ICloneable"}
        | {"IFormattable", "IFormatProvider", "IComparer", "IEqualityComparer", "IEnumerable", "IEnumerator"}
        | {"IReadOnlyCollection", "IReadOnlyList", "ICollection", "IList", "IObserver", "IObservable", "EventArgs"}
        | {"Exception", "InvalidOperationException", "ArgumentException", "INotifyPropertyChanged", "IServiceProvider"}
        | {"ISet", "IDictionary", "IReadOnlyDictionary", "List", "Collection", "Dictionary"}
        | {"NotSupportedException", "NotImplementedException"}
    )
    binding_types = frozenset(
        {"IDisposable", "IAsyncDisposable", "IComparable", "IComparer", "ICloneable", "IEnumerable", "IObserver"}
    )

    @cached_property
    def semantics(self) -> Semantics:
        return Semantics(self.family, self, self, self, self, CSharpProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in projects.DIALECTS:
            return projects.extract(source, dialect)
        return CSharpExtractor(source.encode(), dialect).facts(fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        if path.lower().endswith(projects.ENDINGS):
            return projects.entries(path)
        # The rest of a code-behind class is in its markup.
        if not path.endswith((".xaml.cs", ".axaml.cs", ".razor.cs", ".cshtml.cs", ".aspx.cs", ".ascx.cs")):
            return ()
        return [Decl(decl.members, WILD, "marker", decl.scope) for decl in facts.decls if decl.flags & PARTIAL]

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.csharp import generated

        return generated.is_generated(missing, tree)

    def find_module(self, resolver: Resolver, module: x.Module, site: Site) -> Value:
        if module.how not in (ARITHMETIC, NULLABLE, BASE_OF):
            return namespaces.find(resolver, module, site)
        value = resolver.value(module.args[0], site)
        if module.how == BASE_OF:
            bases = [base for each in instances(value) for base in inheritance.direct_bases(resolver, each.type)]
            return next(
                (Class(base) for base in bases if type(base) is Instance and base.type.kind != "interface"), OPAQUE
            )
        if module.how == NULLABLE:
            if not is_value_type(value) or self.standard_name(value) == "Nullable":
                return value
            return resolver.instance(resolver.builtin(f"Nullable{ARITY}1").value, (value,))
        result = self.arithmetic(resolver, module, site)
        return value if result is OPAQUE and type(value) is Instance and value.type.kind == "enum" else result

    def is_standard(self, name: str) -> bool:
        return namespaces.is_standard(name)

    # What a site can see

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        kept = [decl for decl in decls if not decl.flags & EXPLICIT and self._in_sight(resolver, decl, site)]
        if len(kept) > 1:
            if any(decl.path != kept[0].path and decl.table == kept[0].table for decl in kept):
                kept = self._by_project(resolver, kept, site)
            kept = [decl for decl in kept if self._sees(resolver, decl, site)] or kept
        return decls if len(kept) == len(decls) else kept

    def _in_sight(self, resolver: Resolver, decl: Decl, site: Site) -> bool:
        """A top-level type needs its project in reach, and an extension method its namespace imported as well."""
        if decl.receiver is None:
            is_top_level = decl.kind in TYPE_KINDS and decl.table.startswith(namespaces.ROOT)
            return not is_top_level or _in_reach(resolver, decl, site)
        tables = namespaces.sight(resolver, site).tables
        if namespaces.around(decl.scope)[0] not in tables and table_key(decl.data[0], decl.path) not in tables:
            return False
        return (not decl.flags & PRIVATE or self._sees(resolver, decl, site)) and _in_reach(resolver, decl, site)

    def _by_project(self, resolver: Resolver, decls: list[Decl], site: Site) -> list[Decl]:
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

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return self._sees(resolver, target.decl, site)

    def _sees(self, resolver: Resolver, decl: Decl, site: Site) -> bool:
        flags = decl.flags
        if flags & (PRIVATE | PROTECTED):
            owners = [_type_of(scope.this) for scope in scopes_of(decl.scope) if scope.this is not None]
            if not owners or any(_type_of(scope.this) == owners[0] for scope in scopes_of(site.scope)):
                return True
            if flags & PROTECTED and may_inherit(resolver, site, decl):
                return True
            if not flags & INTERNAL:
                # A type's own header may name what is nested in it.
                return decl.kind in TYPE_KINDS and decl.path == site.path
        return (
            not flags & INTERNAL
            or decl.path == site.path
            or not projects.hides_internals(resolver, decl.path, site.path)
        )

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return decl.kind != "namespace"

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if aliases := namespaces.global_aliases(resolver, name, site):
            return resolver.reach([Target(decl, decl) for decl in aliases])
        project = projects.of(resolver, site.path)
        for using in project.usings if project is not None else ():
            if using.startswith(f"{name}="):
                return Found(namespaces.dotted(resolver, using.partition("=")[2], site))
        if name.endswith(ATTRIBUTE) and name != ATTRIBUTE:
            return self._attribute(resolver, scopes.lookup(resolver, name.removesuffix(ATTRIBUTE), TYPE, site))
        return Found(External(name)) if namespaces.is_shared(name) else None

    def _attribute(self, resolver: Resolver, found: Found) -> Found | None:
        """`[Name]` means `NameAttribute`, or else an attribute class that is called just `Name`."""
        held = instances(found.value.instance) if found.state == FOUND and type(found.value) is Class else []
        ancestors = [each for instance in held for each in inheritance.lineage(resolver, instance.type)[1:]]
        return found if any(self.standard_name(each).endswith(ATTRIBUTE) for each in ancestors) else None

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if name == OWN_TYPE:
            return _own_type(value)
        if type(value) is Namespace:
            if name.endswith(ATTRIBUTE) and name != ATTRIBUTE:
                plain = members.member(resolver, value, name.removesuffix(ATTRIBUTE), TYPE, site)
                if (found := self._attribute(resolver, plain)) is not None:
                    return found
            outside = namespaces.outside_member(resolver, value, name)
            return Found(outside) if outside is not None else None
        if not isinstance(value, External | Variable | Instance) or name in self.platform[_METHODS]:
            return None
        listed = self.available(resolver, resolver.view.get(extension_table(self.family, BY_NAME), name), site)
        if not listed and type(value) is Instance and value.type.standard:
            return Found(OPAQUE, state=ABSENT, within=value)  # No method has this name. `review` sees to the rest.
        fitting = [decl for decl in listed if self._may_extend(resolver, decl, value)]
        targets = [Target(decl, decl, {SELF: value}, bound=True, inferred=True) for decl in fitting]
        return resolver.reach(targets, complete=False) if targets else None

    def _may_extend(self, resolver: Resolver, extension: Decl, value: Value) -> bool:
        """Whether a call on a value whose ancestors are unknown can be taken to mean an extension method."""
        extended = resolver.declared(extension, extension.receiver or x.UNKNOWN).value
        if (type(extended) is Variable and extended.bound is OPAQUE) or self.standard_name(extended) == self.root_type:
            return True
        if type(value) is Instance and inheritance.is_complete(resolver, value.type, extension.name):
            return False
        # A name of several words, imported here for an outside interface, is not one that the library also has.
        short = inheritance.short_name(concrete(extended))
        is_member = type(value) is External and "." in value.name
        is_wide = (short[:1] == "I" and short[1:2].isupper()) or (bool(short) and is_member)
        return is_wide and not extension.name[1:].islower()

    # What is proved

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """The standard library has more methods for collections than the prelude lists."""
        lineage = inheritance.lineage(resolver, type_) if name in self.platform[_METHODS] else ()
        return any(self.standard_name(each) == "IEnumerable" for each in lineage)

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """A lambda becomes an expression tree as it would the delegate."""
        return base.args[0] if base.args and self.standard_name(base) == "Expression" else base

    def candidates(self, resolver: Resolver, function: Function, call: x.Call, site: Site) -> Function:
        """A generic method needs its type arguments given, or else each among its parameters."""
        if call.type_args or call.spread or len(function.targets) < 2:
            return function
        kept = [each for each in function.targets if not each.shape.flags & NEEDS_TYPE_ARGUMENTS]
        return Function(tuple(kept), function.complete) if 0 < len(kept) < len(function.targets) else function

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        return type_.kind == "interface" or bool(method.flags & VIRTUAL)


def _own_type(value: Value) -> Found:
    """The type that a `new(...)` without one makes, as if the source had named it."""
    if type(value) is not Instance:
        return Found(OPAQUE)
    return Found(Class(value), tuple([Target(decl, decl) for decl in value.type.decls]))


def _in_reach(resolver: Resolver, decl: Decl, site: Site) -> bool:
    return not decl.path or is_standard(decl) or projects.can_see(resolver, site.path, decl.path)


def _type_of(this: x.Expr | None) -> x.Expr | None:
    return this.bound.type if type(this) is x.Var and type(this.bound) is x.Of else None


LANGUAGE = CSharp()
