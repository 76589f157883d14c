"""What Go demands of a package: each name once, and in every build that uses it.

`Pound` in `lite.go` alone, under `//go:build lite`, is missing from the build that has its twin `full.go` instead.
"""

from __future__ import annotations

from collections import defaultdict

from gate.facts.file import Decl, table_key
from gate.languages.go import constraints, names
from gate.languages.go.packages import constraint_of, own_package
from gate.languages.go.proofs import PROOFS
from gate.languages.obligations import Build, Obligations
from gate.languages.proofs import CERTAIN, VALID, Certainty, Use
from gate.resolve.resolver import Resolver
from gate.resolve.values import is_standard


class GoObligations(Obligations):
    clashes_across_files = True
    has_builds = True

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        if one.name == "_" or not (one.symbol and other.symbol and PROOFS.is_compiled(other.path)):
            return VALID
        if one.path == other.path:
            return CERTAIN if constraints.is_built(constraint_of(resolver, one.path)) else VALID
        # Files that each have a `main` are scripts, and are run one by one.
        programs = {decl.path for decl in resolver.view.get(own_package(resolver, one.path).tables[0], "main")}
        are_scripts = {one.path, other.path} <= programs
        return CERTAIN if not are_scripts and _are_built_together(resolver, one.path, other.path) else VALID

    def build_lacking(self, use: Use) -> Build | None:
        resolver, decls = use.resolver, [target.decl for target in use.found.targets]
        if any(each.path == use.site.path or is_standard(each) or not each.symbol for each in decls):
            return None
        needed = sorted({_constraint(resolver, each.path) for each in decls})
        if not needed[0]:
            return None
        if resolver.view.get(table_key(names.UNNAMED_IMPORTS, use.site.path), use.name):
            return None  # It means the file's import, which another build's variable happens to be named like.
        without = constraints.both(_constraint(resolver, use.site.path), *[f"!({each})" for each in needed])
        if not constraints.can_hold(without):
            return None
        twins = [constraints.both(without, each) for decl in decls for each in _twin_constraints(resolver, decl)]
        twins = list(filter(constraints.can_hold, twins))
        is_default = any(map(constraints.is_usual, twins or [without]))
        shown = " || ".join(each.strip("()") if ")" not in each.strip("()") else each for each in needed)
        return Build(shown, is_default, bool(twins)) if twins or is_default else None


OBLIGATIONS = GoObligations()


def _constraint(resolver: Resolver, path: str) -> str:
    return resolver.view.memo(("go constraint", path), "", constraint_of, resolver, path)


def _are_built_together(resolver: Resolver, path: str, other_path: str) -> bool:
    """`//go:build mysql` and `//go:build sqlite` could both hold, and are not meant to."""
    one, other = _constraint(resolver, path), _constraint(resolver, other_path)
    both = constraints.both(one, other)
    return constraints.is_built(both) and (one == other or not one or not other or constraints.is_usual(both))


def _twin_constraints(resolver: Resolver, decl: Decl) -> list[str]:
    """The constraints of the files that stand in for that of `decl`, as shown by their declaring one of its names."""
    declarers = defaultdict(set)
    for table in {own_package(resolver, decl.path).tables[0], decl.table}:
        for each in resolver.view.every(table):
            if each.symbol and each.name not in names.PREDECLARED:
                declarers[table, each.name].add(each.path)
    twins = {path for paths in declarers.values() if decl.path in paths for path in paths} - {decl.path}
    stated = [_constraint(resolver, path) for path in sorted(twins)]
    return [constraint for constraint in stated if constraint and constraints.is_built(constraint)]
