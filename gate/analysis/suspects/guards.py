"""Tells a guard that only hides a reference from some builds from one that handles the name's absence.

A call under `#ifdef _WIN32` still fails on Windows; one in `try: ... except AttributeError` fails nowhere.
"""

from __future__ import annotations

import re

from gate.analysis.suspects.context import Context, Use
from gate.facts import exprs as x

_ABOUT_FAILURE = re.compile(
    r"\b(try|catch|except|suppress|raises|assertRaises\w*|toThrow\w*|throws|rejects)\b|ignore|expect-error|noqa|disable"
)


def doubt(context: Context, use: Use) -> str | None:
    """Why a guarded reference proves nothing, or None if its guard shows that the name may be absent."""
    name, text = re.escape(x.last_name(use.ref.expr)), context.tree.text(use.file.path)
    tested = rf"\b(ifn?def|defined|typeof|hasattr|getattr)\b.*\b{name}\b"
    if use.file.language.assignment_declares:
        tested += rf"|[\"']{name}[\"']|\b{name}\s*(\?|&&|\|\||[!=]=)|(\bif\s*\(|!|&&|\|\|)\s*[\w.?]*\b{name}\b(?!\()"
        if any(map(_ABOUT_FAILURE.search, _enclosing_lines(text, use.ref.line))):
            return None
    if re.search(tested, text):
        return None
    if use.file.facts.gap:
        return "its file has a syntax error"
    return "the code may not run" if use.file.language.assignment_declares else "only some builds compile this code"


def _enclosing_lines(text: str, line: int) -> list[str]:
    """A line with its neighbours, and the headers of the blocks around it by indentation."""
    lines = text.split("\n")
    found, depth = lines[max(line - 2, 0) : line + 1], _indentation(lines[line - 1])
    for each in reversed(lines[: line - 1]):
        if each.strip() and _indentation(each) < depth:
            found.append(each)
            depth = _indentation(each)
    return found


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
