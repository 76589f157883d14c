"""Tells a guard that only hides a reference from some builds from one that handles the name's absence.

A call under `#ifdef _WIN32` still fails on Windows; one in `try: ... except AttributeError` fails nowhere.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.findings.suspects.context import Context, Use

_ABOUT_FAILURE = re.compile(
    r"\b(try|catch|except|suppress|raises|assertRaises\w*|toThrow\w*|throws|rejects)\b|ignore|expect-error|noqa|disable"
)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(ifn?def|if|elif|else|endif)\b(.*)", re.MULTILINE)


def doubt(context: Context, use: Use) -> str | None:
    """Why a guarded reference proves nothing, or None if its guard shows that the name may be absent."""
    name, text = re.escape(x.last_name(use.ref.expr)), context.tree.text(use.file.path)
    tested = rf"\b(ifn?def|defined|typeof|hasattr|getattr)\b.*\b{name}\b"
    if use.file.language.assignment_declares:
        tested += rf"|[\"']{name}[\"']|\b{name}\s*(\?|&&|\|\||[!=]=)|(\bif\s*\(|!|&&|\|\|)\s*[\w.?]*\b{name}\b(?!\()"
        if any(map(_ABOUT_FAILURE.search, _enclosing_lines(text, use.ref.line))):
            return None
    # The macro that switched the code on may have gone with what the code uses.
    if re.search(tested, text) or not context.gone.keys().isdisjoint(_required_macros(text, use.ref.line)):
        return None
    if use.file.facts.gap:
        return "its file has a syntax error"
    return "the code may not run" if use.file.language.assignment_declares else "only some builds compile this code"


def _required_macros(text: str, line: int) -> list[str]:
    """The names that the `#if` and `#ifdef` lines around a line ask for."""
    conditions: list[str] = []
    for directive, condition in _DIRECTIVE.findall("\n".join(text.split("\n")[: line - 1])):
        if directive.startswith(("el", "end")) and conditions:
            conditions.pop()
        if directive != "endif":
            conditions.append("" if directive == "ifndef" or "!" in condition else condition)
    return re.findall(r"\w+", " ".join(conditions))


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
