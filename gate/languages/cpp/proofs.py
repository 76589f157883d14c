"""Which faults C and C++ source proves, given that macros and other builds may mend one.

`add(1)` against `int add(int, int);` is certain, but only likely if that prototype stands under `#ifdef`.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, CONDITIONAL, STATIC, Decl, scopes_of
from gate.languages.cpp import includes, standard
from gate.languages.cpp.lookup import STD, is_from_library, may_be_generated, used_namespaces, visible_among
from gate.languages.cpp.qualifiers import operand_of
from gate.languages.cpp.tables import GLOBAL, IN_ARGUMENTS, LIST, MEMBER
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Proofs, Use
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Namespace, Site, Target, instances

_DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(ifn?def|if|elif|else|endif)\b(.*)"


class CppProofs(Proofs):
    statics_apart = True

    def is_exempt(self, use: Use, name: str) -> bool:
        """A macro may do anything with its arguments, as `STRINGIFY(cart.total)` does."""
        return self.is_in_macro(use)

    def is_in_macro(self, use: Use) -> bool:
        resolver, tables = use.resolver, [scope.table for scope in scopes_of(use.site.scope)]
        called = [table.removeprefix(IN_ARGUMENTS) for table in tables if table.startswith(IN_ARGUMENTS)]
        return any(
            decl.kind == "macro"
            for callee in called
            for decl in visible_among(resolver, resolver.view.get(GLOBAL, callee), use.site)
        )

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        if any(each.kind == "macro" for each in use.resolver.view.get(GLOBAL, use.name)):
            return VALID  # `#define st_mtime st_mtim.tv_sec`
        decl = receiver.type.decls[0]
        return CERTAIN if _is_certain(use.resolver, decl, use.site) and not decl.type_params else LIKELY

    def definition_absence(self, use: Use) -> Certainty:
        resolver, targets = use.resolver, use.found.targets
        is_pure_virtual = any(each.decl.flags & ABSTRACT for each in targets)
        is_linked = not _reaches_member(use) and is_from_library(resolver, use.name, use.site)
        return VALID if is_pure_virtual or is_linked else LIKELY

    def macro_may_define(self, resolver: Resolver, name: str) -> bool:
        return may_be_generated(resolver, name)

    def sees_unlisted_names(self, use: Use) -> bool:
        return not includes.visibility(use.resolver, use.site.path).closed

    def is_in_standard_library(self, use: Use) -> bool:
        """C's library is in the global namespace, and that of C++ joins it through `using namespace std`."""
        if is_from_library(use.resolver, use.name, use.site):
            return use.found.within is None or (
                type(use.found.within) is Namespace and GLOBAL in use.found.within.tables
            )
        used = [value for _, value in used_namespaces(use.resolver, use.site.path) if type(value) is Namespace]
        return type(use.named) is x.Name and use.name in standard.IN_STD and any(STD in each.tables for each in used)

    def inaccessibility(self, use: Use) -> Certainty:
        return CERTAIN if _is_certain(use.resolver, use.found.targets[-1].shape, use.site) else LIKELY

    def name_out_of_scope(self, use: Use) -> str | None:
        """Only members have access modifiers. Anything else is out of reach because no header declares it."""
        return None if _reaches_member(use) else use.name

    def is_on_wrong_side(self, use: Use, target: Target) -> bool:
        """`Cart::total()` needs an object, unless it stands in `Cart` or a subclass, where it means `this->`."""
        if type(use.ref.expr) is not x.Call or type(use.named) is not x.Attr or target.bound:
            return False
        resolver, site = use.resolver, use.site
        around = [resolver.value(scope.this, site) for scope in scopes_of(site.scope) if scope.this is not None]
        types = [each.type for value in around for each in instances(value)]
        ancestors = [each for type_ in types for each in inheritance.lineage(resolver, type_)]
        is_inside = any(type(each) is not Instance or each.type.table == target.shape.table for each in ancestors)
        has_static = any(decl.flags & STATIC for decl in resolver.view.get(target.shape.table, target.shape.name))
        return target.shape.kind == "method" and len(types) >= len(around) and not is_inside and not has_static

    def argument_misfit(self, use: Use) -> Certainty:
        resolver, call, site = use.resolver, use.ref.expr, use.site
        if type(call) is x.Call and any(_is_list(resolver, arg, site) for arg in call.args):
            return VALID
        shape = use.found.targets[-1].shape
        # In C++, a header from outside may add an overload to the global namespace.
        is_global = shape.table == GLOBAL and not site.path.endswith(".c")
        may_be_overloaded = is_global and includes.visibility(resolver, site.path).foreign
        return CERTAIN if _is_certain(resolver, shape, site) and not may_be_overloaded else LIKELY

    def may_stay_abstract(self, is_instantiated: bool) -> bool:
        """No keyword marks a class as abstract, so only making one is an error."""
        return not is_instantiated

    def enabling_names(self, use: Use, text: str) -> list[str]:
        """The names that the `#if` and `#ifdef` lines around the reference ask for."""
        conditions: list[str] = []
        for directive, condition in re.findall(_DIRECTIVE, "\n".join(text.split("\n")[: use.ref.line - 1])):
            if directive.startswith(("el", "end")) and conditions:
                conditions.pop()
            if directive != "endif":
                conditions.append("" if directive == "ifndef" or "!" in condition else condition)
        return re.findall(r"\w+", " ".join(conditions))


PROOFS = CppProofs()


def _reaches_member(use: Use) -> bool:
    return bool(use.found.targets[-1].shape.flags & MEMBER)


def _is_certain(resolver: Resolver, decl: Decl, site: Site) -> bool:
    """Whether every build means this declaration. Which specialisation of a template applies is not known."""
    if decl.flags & CONDITIONAL or "<" in (decl.members or decl.table):
        return False
    return decl.path in includes.visibility(resolver, site.path).certain


def _is_list(resolver: Resolver, arg: x.Expr, site: Site) -> bool:
    """Whether an argument is a macro that may stand for several."""
    arg = operand_of(arg)
    name = x.last_name(arg) if isinstance(arg, x.Name | x.Call) else ""
    if not name:
        return False
    macros = [decl for decl in resolver.view.get(GLOBAL, name) if decl.kind == "macro"]
    if not macros and name.isupper():
        return not resolver.find(arg, site).targets and includes.visibility(resolver, site.path).open
    return any(decl.flags & LIST for decl in macros)
