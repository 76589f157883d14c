"""Which words of one file change, and how. The resolver finds most; the language's `renaming.py` adds the rest.

In `total = cart.total()  # total`, renaming the method edits the second word.
The first is left alone as a local name, and the third as a comment.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from gate.explore.rename.document import Document, Mention
from gate.explore.rename.local_classes import class_around, local_overrides
from gate.facts import exprs as x
from gate.facts.file import BINDS, INHERITS_PARAMS, NEW, TYPE_KINDS, Ref, Scope
from gate.languages.renaming import Part, Spot, spot_of
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, UNTYPED, Class, Site

UNKNOWN_RECEIVER = "the receiver's type is unknown"
LOCAL_MEMBER = "a member of a local class or literal"
UNREAD = "this part could not be parsed"
UNRESOLVED = "the name could not be resolved"
STRING = "in a string"
OTHER_LANGUAGE = "in another language"
OTHER_FILE = "not a source file"
COMMENT = "in a comment"
OTHER_NAME = "a local name, parameter or key"
REASONS = (UNKNOWN_RECEIVER, LOCAL_MEMBER, UNREAD, UNRESOLVED, STRING, OTHER_LANGUAGE, OTHER_FILE, COMMENT, OTHER_NAME)
"""Why a word was left alone, the likeliest to matter first."""


class Sites:
    """The edits of one file. To a language it is a `FileRename`."""

    def __init__(
        self,
        document: Document,
        resolver: Resolver,
        mentions: Mapping[Spot, Sequence[Mention]],
        group: Collection[str],
        old: str,
    ) -> None:
        self.document, self.mentions = document, mentions
        self._resolver, self.group, self.old = resolver, group, old
        self.occurrences = document.spots(old)
        self.definitions = {
            place
            for id_, symbol in zip(document.ids, document.facts.symbols, strict=True)
            for place in (document.places(symbol) & self.occurrences if id_ in group else ())
            # The field of `struct { sync.Mutex }` takes its name from an outside type, and has none of its own.
            if symbol.places or all(each.targets for each in mentions.get(place, ()))
        }
        self.edits: dict[Spot, Part] = {}
        self.kept: set[Spot] = set()
        """References that reach the symbol through a name of their own, which stays."""
        for spot in self.definitions:
            self._add(spot, Part.KEY)
        for spot, found in mentions.items():
            for mention in found if spot in self.occurrences else ():
                if not mention.targets.isdisjoint(group):
                    self._add(spot, _part(mention.ref))
        for spot in [*self._keywords(), *self._declarations(), *document.renaming.other_spots(self)]:
            self._add(spot, Part.WHOLE)
        for spot in local_overrides(document, resolver, mentions, group, old):
            self._add(spot, Part.WHOLE)
        for spot in list(self.edits):
            for other, part in self._companions(spot):
                self._add(other, part)

    def _add(self, spot: Spot, part: Part) -> None:
        if spot in self.occurrences:
            token, renaming = self.document.token(spot), self.document.renaming
            short = token.type in renaming.shorthands or (
                token.parent and token.parent.type in renaming.shorthand_holders
            )
            self.edits[spot] = self.edits.get(spot, part) | (part if short else Part.WHOLE)

    def is_reference(self, spot: Spot) -> bool:
        return spot in self.mentions

    def symbols_meant(self, expr: x.Expr, scope: Scope | None = None) -> set[str]:
        found = self.document.meaning(self._resolver, expr, scope)
        return {target.decl.id for target in found.targets if target.decl.symbol} if found else set()

    def keep(self, spot: Spot) -> bool:
        """Take back the edit of a reference, if there is one."""
        if spot not in self.edits or spot in self.definitions:
            return False
        del self.edits[spot]
        self.kept.add(spot)
        return True

    def _keywords(self) -> Iterator[Spot]:
        """The keywords of a constructor that is made from fields: `x` in `Point(x=1)`."""
        document = self.document
        for ref in document.facts.refs:
            if type(ref.expr) is not x.Call or self.old not in ref.expr.keywords:
                continue
            found = document.meaning(self._resolver, ref.expr, ref.scope)
            if found is None or not any(target.decl.flags & INHERITS_PARAMS for target in found.targets):
                continue
            site = Site(document.path, ref.scope)
            field = members.member(self._resolver, Class(found.value), self.old, x.ANY, site)
            if any(target.decl.id in self.group for target in field.targets):
                around = document.ancestors((ref.line, ref.column))
                arguments = next(filter(None, (node.child_by_field_name("arguments") for node in around)), None)
                for argument in arguments.named_children if arguments else ():
                    if "argument" in argument.type and (name := argument.child_by_field_name("name")):
                        yield spot_of(name)

    def _declarations(self) -> Iterator[Spot]:
        """Destructors and the prototypes of constructors, which are named after their class."""
        document = self.document
        announced = {
            (ref.line, ref.column) for ref in document.facts.refs if ref.kind == BINDS and x.last_name(ref.expr) == NEW
        }
        bodies = [
            range(symbol.start_line, symbol.end_line + 1)
            for id_, symbol in zip(document.ids, document.facts.symbols, strict=True)
            if id_ in self.group and symbol.kind in TYPE_KINDS
        ]
        edited = {line for line, _ in self.edits}
        for spot in self.occurrences:
            holder = document.token(spot).parent
            destroys = holder is not None and holder.type in document.renaming.destructors
            if (destroys or spot in announced) and (spot[0] in edited or any(spot[0] in body for body in bodies)):
                yield spot

    def _companions(self, spot: Spot) -> Iterator[tuple[Spot, Part]]:
        """The words that have to change with the one at `spot`, such as the second of the import `a as a`."""
        line, column = spot
        name = re.escape(self.old.encode())
        again = re.compile(rb"(%s\s+as\s+)%s" % (name, name)).match(self.document.lines[line - 1], column)
        if again and any(mention.ref.kind == BINDS for mention in self.mentions.get(spot, ())):
            yield (line, again.end(1)), Part.WHOLE
        yield from self.document.renaming.companions(self, spot)

    def left_alone(self) -> Iterator[tuple[Spot, str]]:
        """The words that are not edited, unless they are known to mean something else."""
        document = self.document
        defined = {place for symbol in document.facts.symbols for place in symbol.places}
        imported = {(ref.line, ref.column) for ref in document.facts.refs if x.last_name(ref.expr) != self.old}
        for spot in sorted(self.occurrences - self.edits.keys() - self.kept - defined):
            states = {each.found.state if each.found else UNTYPED for each in self.mentions.get(spot, ())}
            kinds = " ".join(node.type for node in list(document.ancestors(spot))[:2])
            if any(first <= spot[0] <= last for first, last in document.facts.unread):
                yield spot, UNREAD
            elif not states and class_around(document, spot):
                yield spot, LOCAL_MEMBER
            elif UNTYPED in states:
                yield spot, UNKNOWN_RECEIVER
            elif states:
                if FOUND not in states:
                    yield spot, UNRESOLVED
            elif "comment" in kinds or document.renaming.is_docstring(document, spot):
                yield spot, COMMENT
            elif any(kind in kinds for kind in document.renaming.text_nodes):
                yield spot, STRING
            elif any(kind in kinds for kind in document.renaming.macro_nodes):
                yield spot, UNRESOLVED
            elif spot not in imported and "import" not in kinds:
                yield spot, OTHER_NAME


def _part(ref: Ref) -> Part:
    if ref.kind == BINDS:
        return Part.WHOLE
    return Part.VALUE if type(ref.expr) is x.Name else Part.KEY
