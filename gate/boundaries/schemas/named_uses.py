"""The references that mean what a generator made of an entity.

`boat.GetBerthNumber()` means `Boat.berth_number` if the method is in a file that was generated from its schema, or if
`boat` is a `Boat` of a module that the repository lacks and a build would write.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from gate.boundaries.schemas import generated
from gate.boundaries.schemas.catalogue import Catalogue
from gate.boundaries.schemas.wanted import Wanted, plain
from gate.facts import exprs as x
from gate.facts.file import BINDS, CALLS, FUNCTION_KINDS, IMPORTS, USES, Ref, RefKind
from gate.languages.proofs import Use
from gate.proofs.boundaries import User
from gate.proofs.distinctive import is_distinctive, words_of
from gate.proofs.files import File
from gate.resolve.inheritance import lineage
from gate.resolve.link import IMPORTED, INFERRED, ONLY_NAMESAKE, targets_of
from gate.resolve.values import OPAQUE, UNTYPED, Class, External, Instance, MissingModule, Value, options

_NOT_COMMITTED = "the generated code is not in the repository"
_NOT_REGENERATED = "the generated code still has it, until it is generated again"
_UNTYPED = "the receiver's type is not known"
_GUESS = "only the receiver's name suggests it"
"""Such a use is a possible caller, and no suspect."""
_MAX_LITERAL_LINES = 60
"""How far below the start of a call the key of a literal is sought."""


class NamedUses:
    def __init__(self, wanted: Wanted, catalogue: Catalogue) -> None:
        self._wanted, self._catalogue, self._code = wanted, catalogue, catalogue.head
        self._is_ours = cache(lambda path: generated.is_generated_from(self._code, path, wanted.path, wanted.dialect))

    def in_file(self, file: File) -> Iterator[User]:
        wanted = self._wanted
        for name in filter(wanted.is_spelled, file.refs):
            for use in file.uses(name):
                doubt = self._doubt(use, file)
                if doubt is not None and (wanted.is_gone or use.ref.kind != BINDS):
                    yield self._user(use.symbol, use.ref, name, doubt)
        if wanted.kind == "field":
            yield from self._keys(file)
        if wanted.kind == "method" and not wanted.is_gone:
            yield from self._implementations(file)

    def _user(self, symbol: str, ref: Ref, name: str, doubt: str, line: int = 0) -> User:
        if doubt == _GUESS:
            return User(symbol, ref.line, name, ONLY_NAMESAKE)
        confidence = INFERRED if doubt == _UNTYPED else IMPORTED
        kind: RefKind = CALLS if ref.kind == CALLS else IMPORTS if ref.kind == BINDS else USES
        # Where a schema keeps a twin of the entity, only generated code can tell which of the two is meant.
        is_stale = self._wanted.is_gone and (doubt == _NOT_REGENERATED or not self._has_twin)
        return User(symbol, line or ref.line, name, confidence, kind, doubt if is_stale else None)

    @cached_property
    def _has_twin(self) -> bool:
        wanted = self._wanted
        own = [plain(each) for each in wanted.names]
        return any([plain(name) for name in each.path] == own for each in self._catalogue.namesakes(wanted))

    def _doubt(self, use: Use, file: File) -> str | None:
        """Why a reference is not proved broken, should the entity be gone. None if it means something else."""
        wanted, named = self._wanted, use.named
        is_free = not wanted.is_member or wanted.is_spelled_whole(use.name)
        for target in use.found.targets:
            *around, own = target.decl.symbol.partition("(")[0].split(".")
            if self._is_ours(target.decl.path) and (is_free or any(map(wanted.is_owner, [*around[-2:], own]))):
                return _NOT_REGENERATED
        if use.found.targets:
            return None
        if is_free and any(self._is_output(each, file, 1) for each in options(use.found.value)):
            return _NOT_COMMITTED
        if type(named) is not x.Attr or not (wanted.is_member or wanted.kind == "function"):
            return None
        values = options(use.resolver.find(named.base, use.site).value)
        # `interface BoatRow extends Boat` has the members of `Boat`.
        bases = [base for each in values if type(each) is Instance for base in lineage(use.resolver, each.type)]
        if any(self._is_owner(each, file) for each in (*values, *bases)):
            return _NOT_COMMITTED
        if wanted.dialect == "prisma" and self._is_owner_behind_a_barrel(use, named.base, bases):
            return _NOT_COMMITTED
        is_unknown = use.found.state == UNTYPED or all(type(each) is External and not each.name for each in values)
        if is_unknown and self._is_likely(use, file):
            return _UNTYPED
        return _GUESS if is_unknown and self._is_named_after_owner(use, file) else None

    def _is_owner(self, value: Value, file: File) -> bool:
        instance = value.instance if type(value) is Class else value
        if type(instance) is Instance:
            return self._wanted.is_owner(instance.type.name) and self._is_ours(instance.type.decls[0].path)
        if type(value) is not External and type(value) is not MissingModule:
            return False
        if self._wanted.kind == "function":
            return self._is_output(value, file, 0)
        words = [word for word in value.name.split(".") if word not in ("Builder", "newBuilder")]
        return bool(words) and self._wanted.is_owner(words[-1]) and self._is_output(value, file, 1)

    def _is_owner_behind_a_barrel(self, use: Use, receiver: x.Expr, ancestors: Sequence[Value]) -> bool:
        """After `export * from "@prisma/client"`, an imported `Boat` is a type of which only the name is known."""
        resolver, owner = use.resolver, self._wanted.owner
        found = [resolver.find(each, use.site) for each in _types_in(receiver) if each.name == owner]
        for decl in (each.type.decls[0] for each in ancestors if type(each) is Instance):
            named = (each for base in decl.bases for each in _types_in(base) if each.name == owner)
            found += [resolver.declared(decl, each) for each in named]
        return any(each.value == OPAQUE and not targets_of(each) for each in found)

    def _is_output(self, value: Value, file: File, own_words: int) -> bool:
        """Whether an outside name is from the schema's generated code. Its last `own_words` are not its module."""
        if type(value) is not External and type(value) is not MissingModule:
            return False
        module = "".join(value.name.rsplit(".", own_words)[:-own_words]) if own_words else value.name
        # Without a module, as under C#'s `using`, any that the file opens or stands in may have it.
        modules = [module] if module and module not in self._wanted.names else _surroundings(self._code.text(file.path))
        return any(map(self._may_be_output, modules))

    def _may_be_output(self, module: str) -> bool:
        wanted = self._wanted
        return generated.may_be_output(module, self._catalogue.of(wanted), wanted.path, wanted.dialect)

    def _is_likely(self, use: Use, file: File) -> bool:
        """On a value of unknown type, the receiver's name or the name's rarity must show which entity is meant."""
        wanted, text = self._wanted, self._code.text(file.path)
        if wanted.kind == "function":
            return use.ref.kind == CALLS and self._is_unique(use, file)
        if wanted.dialect == "prisma" and self._is_read_from_a_query(use.named):
            return True
        is_named = self._is_named_after_owner(use, file)
        is_at_hand = any(map(self._may_be_output, _surroundings(text)))
        if is_named and is_at_hand and not wanted.is_gone:
            return True
        is_rare = is_distinctive(wanted.name) and (is_named or (is_at_hand and len(words_of(wanted.name)) > 1))
        return is_rare and self._is_unique(use, file)

    def _is_named_after_owner(self, use: Use, file: File) -> bool:
        """As in `oldBoat.berth`. The text tells, since a reference holds a local's value and not its name."""
        line = "".join(self._code.text(file.path).split("\n")[use.ref.line - 1 : use.ref.line])
        receivers = re.findall(rf"(\w+)(?:\(\))?[?!]*(?:\.|->){re.escape(use.name)}\b", line)
        return bool(self._wanted.owner) and any(plain(each).endswith(plain(self._wanted.owner)) for each in receivers)

    def _is_unique(self, use: Use, file: File) -> bool:
        """Whether no other entity, and no symbol that someone wrote in this language, has the name."""
        bearers = self._code.graph.named(file.family, use.name)
        is_written = any(not generated.is_generated(self._code, each.path) for each in bearers)
        return is_distinctive(self._wanted.name) and not is_written and not self._catalogue.namesakes(self._wanted)

    def _is_read_from_a_query(self, expr: x.Expr) -> bool:
        """As in `(await prisma.boat.findFirst()).owner.name`, which is a `Person`'s name."""
        models, names = self._catalogue.members("prisma"), _names_along(expr)[:-1]
        model = None
        for name, following in zip(names, [*names[1:], ""], strict=False):
            if following.startswith(("find", "create", "update", "upsert", "delete")) and model is None:
                model = name[:1].upper() + name[1:]
            elif name in models.get(model or "", ()):
                model = models[model or ""][name]
            elif name in ("map", "then", "_count"):
                return False
        return model == self._wanted.owner

    def _keys(self, file: File) -> Iterator[User]:
        """`Boat(berth_number=1)`, `new Boat({ berthNumber })` and `create(BoatSchema, { berthNumber })`."""
        for ref in file.facts.refs:
            call = ref.expr
            if type(call) is not x.Call:
                continue
            shapes = [each.keys if type(each) is x.Keyed else each for each in call.args]
            keys = [*call.keywords, *[name for each in shapes if type(each) is x.Shape for name in each.names]]
            key = next(filter(self._wanted.is_spelled, keys), None)
            if key is None:
                continue
            holders = [call.callee, *call.args[:1], *([call.callee.base] if type(call.callee) is x.Attr else [])]
            for holder in holders:
                use = file.resolve(Ref(ref.owner, USES, holder, ref.scope, ref.line, ref.column))
                if use is None or not self._wanted.is_owner(use.name):
                    continue
                is_committed = any(self._is_ours(target.decl.path) for target in use.found.targets)
                if is_committed or any(self._is_output(each, file, 1) for each in options(use.found.value)):
                    line = _line_of_key(self._code.text(file.path), ref.line, key)
                    doubt = "the key is not checked against the generated code" if is_committed else _NOT_COMMITTED
                    yield self._user(use.symbol, ref, key, doubt, line)
                    break

    def _implementations(self, file: File) -> Iterator[User]:
        """A server's method has the name of its `rpc`, and takes the request or stands beside the service's name."""
        wanted = self._wanted
        request = re.findall(r"(\w+)\s*\)", wanted.old_signature)[:1]
        for at, symbol in enumerate(file.facts.symbols):
            if symbol.kind in FUNCTION_KINDS and "." in symbol.qualified and wanted.is_spelled(symbol.name):
                header = symbol.signature + file.facts.symbols[symbol.parent].signature
                if any(each in header for each in (*request, f"{wanted.owner}Servicer")):
                    yield User(file.id_of(at), symbol.start_line, symbol.name, INFERRED, "IMPLEMENTS")


def _types_in(expr: x.Expr) -> Iterator[x.Name]:
    """The types that a stated one is made of: `Boat` in `Partial<Boat> | null`, and not in `Box<Boat>`."""
    if type(expr) is x.Of:
        yield from [expr.type] if type(expr.type) is x.Name else _types_in(expr.type)
    elif type(expr) is x.Narrowed:
        yield from _types_in(expr.value)
    elif isinstance(expr, x.Either | x.Intrinsic):
        for each in expr.options if isinstance(expr, x.Either) else expr.args[:1]:
            yield from _types_in(each)


def _surroundings(text: str) -> list[str]:
    """The lines that say which modules and namespaces a file sees."""
    lines = re.findall(
        r"""^\s*(?:(?:global )?using|import|from|use|package|namespace|\} from|(?:\w+ )?")[^\n]*""", text, re.M
    )
    return [line.strip() for line in lines]


def _names_along(expr: x.Expr) -> list[str]:
    """The names along an expression, through `await`, loops and the parameters of callbacks."""
    names = []
    step: object = expr
    while step is not None:
        if type(step) is x.Attr or type(step) is x.Name:
            names.append(step.name)
        if type(step) is x.Expected and type(step.call.callee) is x.Attr:
            step = step.call.callee.base  # `boat` in `boats.map((boat) => ...)` is an item of `boats`.
            continue
        inner = (getattr(step, field, None) for field in ("base", "callee", "value", "function"))
        step = next((each for each in inner if each is not None), None)
    return names[::-1]


def _line_of_key(text: str, first: int, key: str) -> int:
    lines = text.split("\n")[first - 1 : first + _MAX_LITERAL_LINES]
    pattern = re.compile(rf"""(?<![\w.]){re.escape(key)}["']?\s*(?:[:=,}}]|$)""")
    return first + next((at for at, line in enumerate(lines) if pattern.search(line)), 0)
