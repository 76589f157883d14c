"""Searches the head's text for uses of names that are gone.

With `Parcel.customs_label` gone, it finds `{{ parcel.customs_label }}`, unless another `customs_label` is defined.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from gate.facts.file import PRIVATE, TEST
from gate.languages.language import is_minified
from gate.languages.proofs import proofs_of
from gate.proofs import guards, markup
from gate.proofs.change import Change, Item
from gate.proofs.distinctive import can_be_mocked, is_distinctive, words_of
from gate.proofs.edits import declarations
from gate.proofs.file_kinds import PROSE_ENDINGS, kind_of
from gate.proofs.text import loose_data, readings
from gate.proofs.text.mentions import Mention, mentions
from gate.proofs.text.paths import OldPaths
from gate.proofs.text.readings import Reading


class Leftover(NamedTuple):
    mention: Mention
    before: str | None
    """The id of the symbol or file that it names; None if it names an import that `importer` dropped."""
    doubt: str
    importer: str = ""


def leftovers(change: Change, orphans: Mapping[str, Sequence[Item]]) -> Iterator[Leftover]:
    """`orphans` are the names that nothing has any more, with their last bearers.

    A site in `change.reported` is taken neither for a use nor for a bearer.
    """
    return _Search(change, orphans).run()


class _Search:
    def __init__(self, change: Change, orphans: Mapping[str, Sequence[Item]]) -> None:
        self.change, self.orphans = change, orphans
        self.old_paths = OldPaths(change)

    def run(self) -> Iterator[Leftover]:
        by_name: dict[str, list[Mention]] = defaultdict(list)
        for mention in self._mentions(self._patterns(), {*self.orphans, *self.old_paths.by_name}):
            is_analysed = self._is_analysed(mention)
            spelled = self.old_paths.spelled_by(mention, is_analysed)
            if spelled is not None:
                doubt = "the path is only text here" if is_analysed else "this file is not analysed"
                yield Leftover(mention, spelled.symbol, doubt, spelled.path if spelled.symbol is None else "")
            elif mention.name in self.orphans:
                by_name[mention.name].append(mention)
        uses = {name: found for name in by_name if (found := self._uses(name, by_name[name]))}
        # A common word was only searched for behind its owner's name, so its other bearers are still to be found.
        common = [name for name in uses if not is_distinctive(name)]
        with_other_bearer = {each.name for each in self._mentions(common, common) if self._read(each) is Reading.BEARER}
        for name in sorted(uses.keys() - with_other_bearer):
            yield from uses[name]

    def _patterns(self) -> list[str]:
        patterns = {name for name in self.orphans if is_distinctive(name)}
        for name in self.orphans.keys() - patterns:
            for item in self.orphans[name]:
                # `arcel.label` finds both `parcel.label` and `oldParcel.label`.
                last = "".join(words_of(readings.owner_name(item))[-1:])
                patterns.add(f"({last[1:]}|{last.upper()})[?!]*([.]|->|::){name}")
        return sorted({*patterns, *self.old_paths.patterns()})

    def _mentions(self, patterns: Sequence[str], names: Collection[str]) -> list[Mention]:
        head = self.change.head
        paths = [path for path in head.paths_matching(patterns, PROSE_ENDINGS) if kind_of(path).role != "prose"]
        texts = {path: head.text(path) for path in paths}
        found = [each for path, text in texts.items() if not is_minified(text) for each in mentions(path, text, names)]
        head.files(mention.path for mention in found)  # One query for all of them.
        return found

    def _uses(self, name: str, found: Sequence[Mention]) -> list[Leftover]:
        """The mentions that use the name, or none if one of them shows that it has another bearer."""
        uses: list[Leftover] = []
        is_mocked = False
        copied_in = {mention.path for mention in found if readings.copies_member_to_local(mention)}
        for mention in found:
            reading, old = self._read(mention), self._meant(mention)
            if reading is Reading.BEARER:
                if mention.path in copied_in and readings.only_reads_a_local(mention):
                    continue
                if not (self.change.is_test(mention.path) and can_be_mocked(old)):
                    return []
                is_mocked = True
            elif reading is not Reading.NEITHER and self._is_about(mention, reading, old):
                uses.append(Leftover(mention, old.id, reading.value))
        # A mock gives the name to tests alone. Production code still calls the real thing.
        return [use for use in uses if not (is_mocked and self.change.is_test(use.mention.path))]

    def _is_about(self, mention: Mention, reading: Reading, old: Item) -> bool:
        """Whether a use of the name is likely to mean this symbol."""
        if not (is_distinctive(mention.name) or readings.is_qualified(mention, old)):
            return False
        if reading is Reading.UNTYPED_USE and self._is_private_to_another_file(mention, old):
            return False
        return self._can_reach(mention.path, old) and not loose_data.is_likely_a_key(self.change, mention, old)

    def _is_private_to_another_file(self, mention: Mention, old: Item) -> bool:
        """`el.style.scrollBehavior` never meant a `private scrollBehavior`. Only tests reach past the modifier."""
        flags = [decl.flags for decl in declarations(old)]
        if not (old.symbol.parent and flags and all(each & PRIVATE for each in flags)) or mention.name.startswith("_"):
            return False
        # In a compiled language, "private" may take in a package or the other parts of a class.
        is_script = proofs_of(old.version.source.dialect.family).assignment_declares
        return is_script and mention.path != old.version.path and not self.change.is_test(mention.path)

    def _meant(self, mention: Mention) -> Item:
        bearers = self.orphans[mention.name]
        return next((each for each in bearers if readings.is_qualified(mention, each)), bearers[0])

    def _read(self, mention: Mention) -> Reading:
        if mention.place in self.change.reported:
            return Reading.NEITHER
        old, file, is_analysed = self._meant(mention), self.change.head.file(mention.path), self._is_analysed(mention)
        in_template = file.uses(mention.name) if file and kind_of(mention.path).role == "template" else []
        if any(use.ref.line == mention.line and use.found.targets for use in in_template):
            return Reading.NEITHER  # `${boat.crew}` still reads `getCrew()` after the field `crew` is renamed.
        uses = file.uses(mention.name) if file and is_analysed and not mention.is_quoted else []
        uses = [use for use in uses if use.ref.line == mention.line]
        if file is not None and any(markup.has_unknown_root(file, use) for use in uses):
            uses, is_analysed = [], False
        if not uses:
            return readings.of_text(mention, kind_of(mention.path), old, is_analysed)
        found = [readings.of_reference(use, mention, old) for use in uses]
        if Reading.BEARER in found:
            return Reading.BEARER
        handled = any(use.ref.guarded and guards.doubt(self.change, use) is None for use in uses)
        is_use = Reading.UNTYPED_USE in found and uses[0].family == old.version.source.dialect.family and not handled
        return Reading.UNTYPED_USE if is_use else Reading.NEITHER

    def _can_reach(self, path: str, old: Item) -> bool:
        """A test's fake copies the names of the real thing, which production code goes on using."""
        is_test, home = self.change.is_test, old.version.path
        return is_test(path) or path == home or not (is_test(home) or old.symbol.flags & TEST)

    def _is_analysed(self, mention: Mention) -> bool:
        file = self.change.head.file(mention.path)
        if file is None or kind_of(mention.path).role != "source":
            return False
        return not any(first <= mention.line <= last for first, last in file.facts.unread)
