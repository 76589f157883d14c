"""A seeded check that no edit of one token is cosmetic, but for those that a language lists as harmless.

    def test_no_token_is_cosmetic():
        harmless = {"a trailing comma": lambda edit: edit.old == "," and edit.after.lstrip()[:1] in ")]}"}
        assert silent_edits("a.go", SAMPLE, C_COMMENTS, harmless) == []

The tokens come from a plain pattern and not from the grammar, so that text which the grammar gives no node is edited
too. Each token is altered and deleted in turn; inside a string, so is each run of white space. It needs no repository,
and takes a few milliseconds an edit. A plain import has no symbol of its own, so list it as harmless here, and test
what it changes for its users with cases.
"""

import random
import re
from dataclasses import dataclass

from gate.diff.outlines import Pair, Version
from gate.diff.symbol_diff import diff_symbols
from gate.index import rows
from gate.languages import dialect_of
from gate.syntax.fingerprints import Fingerprinter

C_COMMENTS = r"//[^\n]*|/\*(?s:.*?)\*/"
STRINGS = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_TOKEN = re.compile(r"\w+|[^\w\s]")
_TOKEN_OF_A_STRING = re.compile(r"\w+|[^\w\s]| +")
_ALIKE = ("+-*/%", "&|^", "<>=", "!~?", ",;:.", "@#$")


@dataclass(frozen=True)
class TokenEdit:
    before: str
    """The source up to the token."""
    old: str
    new: str
    after: str

    @property
    def line(self):
        """The line as it was."""
        return self.before.rpartition("\n")[2] + self.old + self.after.partition("\n")[0]

    def __str__(self):
        left, right = self.before.rpartition("\n")[2], self.after.partition("\n")[0]
        return f"{self.before.count(chr(10)) + 1}: {left}[{self.old} -> {self.new}]{right}"


def version(path, text, fingerprinter=None):
    source = rows.Source(path, str(hash(text)), dialect_of(path))
    return Version(source, rows.parse(source, text.encode(), fingerprinter or Fingerprinter()))


def is_silent(old, new):
    """Whether no symbol differs between two versions, and no gap warns that one might."""
    return not new.facts.gap and not diff_symbols([Pair(old, new)]).edits


def is_cosmetic(path, before, after):
    """Whether no symbol of a file differs between two texts."""
    return is_silent(version(path, before), version(path, after))


def token_edits(source, comments, strings=STRINGS, seed=1):
    """Two edits of each token outside `comments`, a pattern that also has the docstrings."""
    chance = random.Random(seed)
    for piece in re.finditer(rf"(?P<comment>{comments})|(?P<string>{strings})|{_TOKEN.pattern}", source):
        if piece["comment"] is None:
            for token in (_TOKEN if piece["string"] is None else _TOKEN_OF_A_STRING).finditer(source, *piece.span()):
                for new in (_altered(token[0], chance), ""):
                    yield TokenEdit(source[: token.start()], token[0], new, source[token.end() :])


def _altered(token, chance):
    if token[-1].isdigit():
        return token[:-1] + chance.choice([digit for digit in "1234567" if digit != token[-1]])
    if token[0].isalnum() or token[0] == "_":
        return token + "q"
    others = next((group.replace(token, "") for group in _ALIKE if token in group), "")
    return chance.choice(others) if others else token * 2


def silent_edits(path, source, comments, harmless, *, strings=STRINGS, seed=1, limit=None):
    """The edits that come out cosmetic, and that no test in `harmless` accepts. `limit` draws a sample of the edits."""
    fingerprinter = Fingerprinter()  # Shared, as by the two sides of a change.
    old = version(path, source, fingerprinter)
    assert not old.facts.gap, old.facts.gap
    edits = list(token_edits(source, comments, strings, seed))
    if limit is not None and limit < len(edits):
        edits = random.Random(seed).sample(edits, limit)
    unlisted = [edit for edit in edits if not any(accepts(edit) for accepts in harmless.values())]
    assert unlisted, "every edit is listed as harmless"
    edited = (version(path, edit.before + edit.new + edit.after, fingerprinter) for edit in unlisted)
    return [str(edit) for edit, new in zip(unlisted, edited, strict=True) if is_silent(old, new)]
