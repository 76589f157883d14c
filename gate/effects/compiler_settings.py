"""Proves that a file's edit only tells the compiler how to complain or how hard to try.

`#![recursion_limit = "165"]` becomes `#![recursion_limit = "192"]`, and nothing that imports the file can tell.
"""

from __future__ import annotations

from gate.diff.drift import Drift
from gate.diff.outlines import Pair
from gate.languages.effect_syntax import effect_syntax_of
from gate.text import decode


def is_only_edit(drift: Drift, pair: Pair) -> bool:
    """Whether both sides have the same lines once the settings are taken out."""
    if pair.old is None or pair.new is None or pair.old.facts.gap or pair.new.facts.gap:
        return False
    syntax = effect_syntax_of(pair.new.source.dialect.folder)
    rests = []
    for side in pair.sides():
        source = decode(drift.head.reader.content(side.source.blob)).encode()
        for start, end in reversed(syntax.compiler_settings(source, side.source.dialect.name)):
            source = source[:start] + source[end:].removeprefix(b"\n")
        rests.append(source)
    return rests[0] == rests[1]
