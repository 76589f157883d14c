"""Finds the symbols in which a change may have given a value another type, each with what it was at the base.

After `def load() -> Cart` becomes `-> Order`: `load`, its callers, and the callers of any that return its result.

The rules about types read only these, when a change is checked, so that they cost the index nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from gate.facts import exprs as x
from gate.facts.file import Decl, Flow, Ref, Scope, symbol_id, table_key
from gate.languages.language import allow_recursion
from gate.languages.type_checks import TypeChecks, Written, type_checks_of
from gate.model import name_of, path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, per_change
from gate.proofs.faults import Fault
from gate.resolve.resolver import Resolver
from gate.resolve.values import Site, is_standard
from gate.resolve.view import TooDeep

if TYPE_CHECKING:
    from gate.proofs.change import Change, Side, Version
    from gate.proofs.files import File

T = TypeVar("T")
_MAX_HOPS = 3
"""How many declarations a type is followed through, as from an alias to a field, and on to a function's result."""
_MAX_STATEMENT_LINES = 40


class Body:
    """The references and flows of one symbol, on one side of the change."""

    def __init__(self, side: Side, file: File, owner: int, refs: Sequence[Ref], flows: Sequence[Flow]) -> None:
        self.side, self.file, self.owner, self.refs, self.flows = side, file, owner, refs, flows
        self.id, self.path = file.id_of(owner), file.path
        self._sites: dict[int, Site] = {}

    @cached_property
    def resolver(self) -> Resolver:
        return self.side.resolver(self.file.family)

    @property
    def checks(self) -> TypeChecks:
        return type_checks_of(self.file.family)

    @cached_property
    def decls(self) -> list[Decl]:
        name = self.file.facts.symbols[self.owner].qualified
        return [decl for decl in self.file.facts.decls if name and decl.symbol == name]

    def site(self, scope: Scope) -> Site:
        return self._sites.setdefault(id(scope), Site(self.path, scope))

    def is_excused(self, line: int) -> bool:
        """Whether a line may not run or compile, or the statement there has a comment that silences the checker."""
        on_line = [ref.guarded for ref in self.refs if ref.line == line]
        if (on_line and all(on_line)) or self.file.facts.gap:
            return True
        return self.checks.suppression is not None and any(map(self.checks.suppression.search, self.statement(line)))

    def is_new(self, base: Body | None, line: int) -> bool:
        """Whether the text of a line stands nowhere in the file of `base`, the same symbol before the change."""
        text = "".join(self.side.text(self.path).split("\n")[line - 1 : line]).strip()
        return base is None or text not in base.side.text(base.path)

    def statement(self, line: int) -> list[str]:
        """The lines from one on until its parentheses close, with a comment just above them."""
        before, *lines = ["", *self.side.text(self.path).split("\n")][line - 1 : line + _MAX_STATEMENT_LINES]
        found, depth = [before] if before.lstrip().startswith(("/", "#", "{/")) else [], 0
        for each in lines:
            found.append(each)
            depth += each.count("(") - each.count(")")
            if depth <= 0:
                break
        return found


class Affected(Struct):
    head: Body
    base: Body | None
    """The same symbol at the base, if it was there."""
    unchanged: Body
    """The head's code among the declarations of the base, which shows what they alone are to blame for."""
    is_edited: bool


def attempt(compute: Callable[..., T], *args: Any) -> T | None:
    """None for what is past the resolver's depth limit, where nothing is known."""
    try:
        return compute(*args)
    except (TooDeep, RecursionError):
        return None


@per_change
def retyped(change: Change) -> frozenset[str]:
    """The ids of the head whose declarations state or infer other types than at the base."""
    found: set[str] = set()
    for pair in change.diff.pairs:
        if pair.old is not None and pair.new is not None:
            old, new = _typed_parts(pair.old), _typed_parts(pair.new)
            found |= {symbol_id(pair.new.path, name) for name in new if name in old and old[name] != new[name]}
    # An overload's id holds its parameter types, and a symbol that moved may have been retyped on its way.
    edits = change.diff.edits.values()
    return frozenset(found | {edit.new.id for edit in edits if edit.new and edit.kind in ("signature", "moved")})


@per_change
def affected(change: Change) -> list[Affected]:
    allow_recursion()
    edited = {edit.new.id for edit in change.diff.edits.values() if edit.new is not None}
    ids = {id_ for id_ in edited | _users(change) if not change.is_excluded(path_of(id_))}
    heads = [file for file in change.head.files(map(path_of, ids)) if file.is_compiled]
    old_paths = {file.path: change.at_base(file.path) or file.path for file in heads}
    # A file that the change leaves alone has the same facts on both sides.
    bases = {file.path: file for file in change.base.files(p for p in old_paths.values() if p in change.diff.old_files)}
    found = []
    for file in heads:
        old = bases.get(old_paths[file.path]) if file.path in change.diff.new_files else file
        before = {body.id: body for body in bodies(change.base, old)} if old is not None else {}
        for body in bodies(change.head, file):
            if body.id in ids:
                base = before.get(change.at_base(body.id) or body.id)
                unchanged = Body(change.base, file, body.owner, body.refs, body.flows)
                found.append(Affected(body, base, unchanged, body.id in edited))
    return found


def bodies(side: Side, file: File) -> Iterator[Body]:
    refs, flows = defaultdict(list), defaultdict(list)
    for ref in file.facts.refs:
        refs[ref.owner].append(ref)
    for flow in file.facts.flows:
        flows[flow.owner].append(flow)
    for owner in sorted(refs.keys() | flows.keys()):
        yield Body(side, file, owner, refs[owner], flows[owner])


def blamed(change: Change, body: Body, *roots: Written | None, hops: int = _MAX_HOPS) -> str:
    """The nearest retyped symbol from which one of `roots` takes its type; else the body's, if it is one, or ""."""
    changed, pending, seen = retyped(change), [each for each in roots if each is not None], set()
    for _ in range(hops + 1):
        further = []
        for expr, site in pending:
            for decl in [each.decl for name in mentioned(expr) for each in body.resolver.find(name, site).targets]:
                if decl.symbol and decl.id in changed:
                    return decl.id
                if id(decl) not in seen and not is_standard(decl):
                    seen.add(id(decl))
                    members = body.resolver.view.every(table_key(decl.members, decl.path)) if decl.members else ()
                    home = Site(decl.path, decl.scope)
                    further += [Written(each, home) for each in (decl.value, *decl.bases)]
                    further += [Written(x.Attr(x.Table(each.table), each.name), home) for each in members]
        pending = further
    return body.id if body.id in changed else ""


def cause(change: Change, fault: Fault) -> Cause:
    """For a fault whose `owner` is what `blamed` gave."""
    return causes.first_edited(change, fault.owner or None)


def mentioned(*roots: object) -> Iterator[x.Name | x.Attr]:
    """The names and members inside expressions, each once."""
    pending, seen = list(roots), set()
    for part in pending:
        if id(part) in seen:
            continue
        seen.add(id(part))
        if type(part) is tuple:
            pending += part
        elif isinstance(part, Struct):
            pending += astuple(part)
            if type(part) is x.Name or type(part) is x.Attr:
                yield part


def _types(decl: Decl) -> tuple[object, ...]:
    return decl.value, decl.bases, *[param.type for param in decl.params]


def _typed_parts(version: Version) -> dict[str, list[object]]:
    found: dict[str, list[object]] = defaultdict(list)
    for decl in version.facts.decls:
        if decl.symbol:
            found[decl.symbol].append((_types(decl), decl.type_params))
    return found


def _stricter_types(change: Change) -> Iterator[str]:
    """The types that other values fit now: by a new required member, or by the one method that a lambda stands for."""
    for edit in change.diff.edits.values():
        new = edit.new
        if edit.kind == "added" and new is not None and new.symbol.parent and change.at_base(new.parent.id):
            checks = type_checks_of(new.version.source.dialect.family)
            if new.parent.symbol.kind in ("interface", "type") and any(map(checks.is_required, declarations(new))):
                yield new.parent.id
        elif new is not None and new.id in retyped(change) and new.symbol.kind == "method":
            is_alone = sum(each.parent == new.symbol.parent for each in new.version.facts.symbols) == 1
            if is_alone and new.parent.symbol.kind == "interface":
                yield new.parent.id


def _users(change: Change) -> set[str]:
    """What refers to a retyped symbol, or to one whose own type is made of a retyped one."""
    users: set[str] = set()
    seen = {*retyped(change), *_stricter_types(change)}
    latest: Iterable[str] = sorted(seen)
    for _ in range(_MAX_HOPS if seen else 0):
        names: dict[str, set[str]] = defaultdict(set)
        for link in change.head.links_to(latest, MIN_PROOF_CONFIDENCE):
            users.add(link.source)
            names[path_of(link.source)].add(name_of(link.target).partition("(")[0].rpartition(".")[2])
        typed_by_them = {
            symbol_id(file.path, decl.symbol)
            for file in change.head.files(names)
            for decl in file.facts.decls
            if decl.symbol and any(x.last_name(each) in names[file.path] for each in mentioned(_types(decl)))
        }
        latest = sorted(typed_by_them - seen)
        seen |= typed_by_them
        if not latest:
            break
    return users
