"""Which faults the source proves, in Java and in Kotlin.

`cart.totl` is surely a fault, unless a smart cast or an extension from outside may give the cart that member.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS
from gate.languages.generated import Tree
from gate.languages.java.proofs import JavaProofs
from gate.languages.kotlin.flags import is_kotlin
from gate.languages.kotlin.wrapping import Wrapper
from gate.languages.nominal.proofs import NominalProofs, conforming_types
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Use
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.values import Instance

_FRIENDS = lazy(r"(?i)friend|associateWith")


class JvmProofs(Wrapper[JavaProofs]):
    has_file_classes = True

    def name_absence(self, use: Use) -> Certainty:
        """A build may add a function to a Kotlin package, as it may a class to Java's."""
        return NominalProofs.name_absence(self.java, use) if is_kotlin(use.site.path) else self.java.name_absence(use)

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """A compiler plugin or a generator may add members and extensions to an annotated class."""
        is_annotated = is_kotlin(receiver.type.decls[0].path) and any(each.decorators for each in receiver.type.decls)
        return LIKELY if is_annotated or _may_mean_more(use) else self.java.member_absence(use, receiver)

    def argument_misfit(self, use: Use) -> Certainty:
        return LIKELY if _may_mean_more(use) else CERTAIN

    def inaccessibility(self, use: Use) -> Certainty:
        certainty = self.java.inaccessibility(use)
        return LIKELY if certainty is CERTAIN and _may_mean_more(use) else certainty

    def grants_access(self, path: str, signature: str, tree: Tree) -> bool:
        """A module sees what is `internal` to those that its build file makes its friends."""
        if not is_kotlin(path) or not re.search(r"\binternal\b", signature):
            return False
        from gate.languages.kotlin.visibility import module_of

        scripts = [module_of(path) + name for name in ("build.gradle.kts", "build.gradle", "pom.xml")]
        return any(_FRIENDS.search(tree.text(each)) for each in scripts if each in tree.paths)

    def is_in_standard_library(self, use: Use) -> bool:
        if not is_kotlin(use.site.path):
            return False
        from gate.languages.kotlin import library

        return library.is_global(use.name)

    def method_absence(self, use: Use, type_id: str, method: str) -> Certainty:
        """A Java class supplies Kotlin's abstract `val total` with `getTotal()`."""
        for each in conforming_types(use):
            for name in (f"get{method[:1].upper()}{method[1:]}", method):
                found = [decl for decl, _ in inheritance.candidates(use.resolver, each.type, name)]
                needed = [decl for decl, _ in inheritance.candidates(use.resolver, each.type, method)]
                is_property = any(decl.kind == "property" and is_kotlin(decl.path) for decl in needed)
                if is_property and any(decl.kind in FUNCTION_KINDS and not is_kotlin(decl.path) for decl in found):
                    return VALID
        return self.java.method_absence(use, type_id, method)


def _may_mean_more(use: Use) -> bool:
    """Whether a Kotlin reference may have a meaning that the source does not show."""
    if not is_kotlin(use.site.path):
        return False
    from gate.languages.kotlin import extensions, library, lookup

    named = use.named
    if type(named) is x.Name:
        return not lookup.shows_every_name(use.resolver, named.name, named.space, use.site)
    if type(named) is not x.Attr:
        return type(named) is not x.TypeOf
    in_scope = extensions.in_scope(use.resolver, named.name, use.site)
    # Where nothing was found, an extension in scope may have been passed over for a receiver that it does take.
    is_extended = library.is_extension(named.name) if use.found.targets else bool(in_scope.groups)
    return may_be_cast(named.base) or is_extended or not in_scope.is_complete


def may_be_other_receivers(use: Use) -> bool:
    """Whether a bare name may be a member of an implicit receiver that is not known."""
    return type(use.named) is x.Name and _may_mean_more(use)


def may_be_cast(value: x.Expr) -> bool:
    """Whether a test or an assignment may have given a value a narrower type than is known."""
    while type(value) is x.Narrowed:
        if type(value.tested) is not x.Null:
            return True
        value = value.value
    return False


PROOFS = JvmProofs(JavaProofs())
