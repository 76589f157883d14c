"""Uses of a name that is gone, in places where no reference leads anywhere.

`parcel.customs_label()` on an untyped `parcel`, in a template or in a string, once nothing has a `customs_label`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from gate.diff.outlines import Item
from gate.facts.file import TEST
from gate.findings.breakage import Finding
from gate.findings.rules import LEFTOVER_NAME
from gate.findings.suspects import guards, openings, readings
from gate.findings.suspects.context import Context, File
from gate.findings.suspects.distinctive import is_distinctive, is_standard_member, words_of
from gate.findings.suspects.file_kinds import PROSE_ENDINGS, kind_of
from gate.findings.suspects.mentions import Mention, mentions
from gate.findings.suspects.paths import Places
from gate.findings.suspects.readings import Reading
from gate.git.grep import files_matching
from gate.index.names import declared_names
from gate.languages.language import is_minified
from gate.proofs import faults
from gate.proofs.faults import Fault


def find(context: Context) -> list[Finding]:
    """Sites that are reported already are neither reported again nor taken for bearers."""
    is_anything_gone = context.gone or context.diff.old_files.keys() - context.diff.new_files.keys()
    return list(_Search(context).findings()) if is_anything_gone else []


class _Search:
    def __init__(self, context: Context) -> None:
        self.context, self.reported = context, context.reported
        self.imports: set[tuple[str, str]] = set()
        """(path, name) of the imports that were reported, each of which stands for its file's bare uses."""
        self.places = Places(context)
        self.orphans = _orphans(context)

    def findings(self) -> Iterator[Finding]:
        by_name: dict[str, list[Mention]] = defaultdict(list)
        for mention in self._mentions(self._patterns(), {*self.orphans, *self.places.by_name}):
            place = self.places.spelled_by(mention, self._is_analysed(mention))
            if place is not None:
                subject = f"`{place.path}`" if place.symbol is None else ""
                doubt = "the path is only text here" if self._is_analysed(mention) else "this file is not analysed"
                yield from self._finding(mention, place.symbol, doubt, subject)
            elif mention.name in self.orphans:
                by_name[mention.name].append(mention)
        uses = {name: found for name in by_name if (found := self._uses(name, by_name[name]))}
        # A common word was only searched for behind its owner's name, so its other bearers are still to be found.
        common = [name for name in uses if not is_distinctive(name)]
        borne = {each.name for each in self._mentions(common, common) if self._read(each)[0] is Reading.BEARER}
        for name in sorted(uses.keys() - borne):
            for mention, reading, gone in uses[name]:
                yield from self._finding(mention, gone.id, reading.value)

    def _patterns(self) -> list[str]:
        patterns = {name for name in self.orphans if is_distinctive(name)}
        for name in self.orphans.keys() - patterns:
            for item in self.orphans[name]:
                last = "".join(words_of(readings.owner_name(item))[-1:])
                patterns.add(f"({last[1:]}|{last.upper()})[?!]*([.]|->|::){name}")
        return sorted({*patterns, *self.places.patterns()})

    def _mentions(self, patterns: Sequence[str], names: Collection[str]) -> list[Mention]:
        context = self.context
        paths = files_matching(context.head.reader.repo, context.head.snapshot, patterns, PROSE_ENDINGS)
        texts = {path: context.tree.text(path) for path in paths if kind_of(path).role != "prose"}
        found = [each for path, text in texts.items() if not is_minified(text) for each in mentions(path, text, names)]
        context.files(mention.path for mention in found)
        return found

    def _uses(self, name: str, found: Sequence[Mention]) -> list[tuple[Mention, Reading, Item]]:
        """The mentions that use the name, or none if one of them shows that it has another bearer."""
        uses: list[tuple[Mention, Reading, Item]] = []
        for mention in found:
            reading, gone = self._read(mention)
            if reading is Reading.BEARER:
                return []
            telling = is_distinctive(name) or readings.is_qualified(mention, gone)
            if reading is not Reading.NEITHER and telling and self._can_reach(mention.path, gone):
                uses.append((mention, reading, gone))
        return uses

    def _read(self, mention: Mention) -> tuple[Reading, Item]:
        bearers = self.orphans[mention.name]
        gone = next((each for each in bearers if readings.is_qualified(mention, each)), bearers[0])
        if (mention.path, mention.line, mention.name) in self.reported:
            return Reading.NEITHER, gone
        file, is_analysed = self._file(mention.path), self._is_analysed(mention)
        uses = self.context.uses(file, mention.name) if file and is_analysed and not mention.is_quoted else []
        uses = [use for use in uses if use.ref.line == mention.line]
        if not uses:
            return readings.of_text(mention, kind_of(mention.path), gone, is_analysed), gone
        found = [readings.of_reference(use, mention, gone) for use in uses]
        if Reading.BEARER in found:
            return Reading.BEARER, gone
        family = gone.version.source.dialect.family
        handled = any(use.ref.guarded and guards.doubt(self.context, use) is None for use in uses)
        is_use = Reading.UNTYPED_USE in found and uses[0].file.family == family and not handled
        return Reading.UNTYPED_USE if is_use else Reading.NEITHER, gone

    def _can_reach(self, path: str, gone: Item) -> bool:
        """A test's fake copies the names of the real thing, which production code goes on using."""
        is_test = self.context.settings.is_test
        return (
            is_test(path) or path == gone.version.path or not (is_test(gone.version.path) or gone.symbol.flags & TEST)
        )

    def _file(self, path: str) -> File | None:
        return next(iter(self.context.files([path])), None)

    def _is_analysed(self, mention: Mention) -> bool:
        file = self._file(mention.path)
        if file is None or kind_of(mention.path).role != "source":
            return False
        return not any(first <= mention.line <= last for first, last in file.facts.unread)

    def _finding(self, mention: Mention, gone: str | None, doubt: str, subject: str = "") -> Iterator[Finding]:
        place, file = (mention.path, mention.line, mention.name), self._file(mention.path)
        if place in self.reported or (gone is not None and self._is_replaced(self.context.diff.edits[gone].item)):
            return
        if mention.receiver is None and not mention.is_quoted and (mention.path, mention.name) in self.imports:
            return
        if mention.imported_from or mention.line_before.startswith("import "):
            self.imports.add((mention.path, mention.name))
        self.reported.add(place)
        symbol = file.symbol_at(mention.line) if file else mention.path
        yield Finding(Fault(symbol, mention.line, LEFTOVER_NAME, mention.name, subject=subject), gone, doubt)

    def _is_replaced(self, gone: Item) -> bool:
        """Whether generated code or a new dependency stands in for a symbol, or for the type or file that held it."""
        excuses, family = self.context.excuses, gone.version.source.dialect.family
        if gone.id in excuses.replaced:
            return True
        if not gone.at:
            return self.context.diff.at_head(gone.id) is None and bool(self.context.tree.ignored([gone.id]))
        owner = gone.parent.id if gone.symbol.parent else ""
        rule = faults.MISSING_MEMBER if owner else faults.MISSING_NAME
        if excuses.is_supplied(Fault(gone.version.path, 1, rule, gone.symbol.name, subject=owner), gone.id, family):
            return True
        return self.context.diff.at_head(gone.parent.id) is None and self._is_replaced(gone.parent)


def _orphans(context: Context) -> dict[str, list[Item]]:
    """The names that are gone and that no symbol has any more, with their last bearers."""
    names = {name for name in context.gone if re.fullmatch(r"\w+", name) and not is_standard_member(name)}
    names -= declared_names(context.head, names)
    for pair in context.diff.new_files.values():
        # Members that an annotation generates, such as a getter, are declared without being symbols.
        assert pair.new is not None
        names -= {decl.name for decl in pair.new.facts.decls if decl.kind != "alias"}
    return {
        name: context.gone[name]
        for name in names
        if not any(openings.is_inherited(context, item) or _gave_way(context, item) for item in context.gone[name])
    }


def _gave_way(context: Context, member: Item) -> bool:
    """Whether a member went with its whole type in a change that edits dependencies: a library may have its place."""
    is_type_gone = bool(member.symbol.parent) and context.diff.at_head(member.parent.id) is None
    return is_type_gone and openings.is_dependency_edited(context)
