"""Templates that are named or written in strings which the graph does not follow.

`render(f"mail/{kind}.html")` may render `templates/mail/welcome.html`, and `Template("{% pager page %}")` runs `pager`.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from gate.impact.testing.sources import Sources
from gate.index.keys import Key
from gate.languages import dialect_of
from gate.regex import lazy

_HOLE = lazy(r"\$?\{[^{}]*\}|%(?:\(\w+\))?[sdv]")
_FILE_NAME = lazy(r"""["'`]((?:[\w./%$-]|\{[^{}"'`\n]*\}){0,200}\.[a-z][a-z\d]{0,6})["'`]""")
_INLINE = lazy(r"\{%-?\s*(\w+)[^\n]{0,200}?%\}|\{\{[^\n]{0,200}?\}\}")
_FILTER = lazy(r"\|\s*(\w+)")


class Templates:
    """The text is searched only when it is first needed."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def _names(self) -> dict[str, dict[str, set[Key]]]:
        """By ending: the strings that look like a file's name, and who spells each."""
        found: dict[str, dict[str, set[Key]]] = defaultdict(lambda: defaultdict(set))
        for symbol, match in self._sources.find(_FILE_NAME, self._sources.files):
            found[match[1].rpartition(".")[2]][_HOLE.sub("*", match[1]).lstrip("./")].add(symbol)
        return found

    def naming(self, path: str) -> set[Key]:
        """Who spells the end of a path."""
        names = self._names.get(path.rpartition(".")[2], {})
        return {each for name, symbols in names.items() if f"/{path}".endswith(f"/{name}") for each in symbols}

    def composing(self, path: str) -> set[Key]:
        """Who has a name with unknown parts that fits a path. More of it must be known than its ending."""
        names = self._names.get(path.rpartition(".")[2], {})
        partial = (name for name in names if "*" in name and name.rpartition(".")[0].strip("*/"))
        return {each for name in partial if _fits(name.split("*"), path) for each in names[name]}

    def composing_any(self, path: str) -> set[Key]:
        """Who has a name such as `f"{page}.html"`."""
        ending = path.rpartition(".")[2]
        names = self._names.get(ending, {})
        return {
            each for name in names if not name.rpartition(".")[0].strip("*/") and "*" in name for each in names[name]
        }

    @cached_property
    def _inline(self) -> dict[str, set[Key]]:
        """By the name of a tag or a filter, and under "" for any: the code that has it in a template of its own."""
        found: dict[str, set[Key]] = defaultdict(set)
        for symbol, match in self._sources.find(_INLINE, filter(dialect_of, self._sources.files)):
            for name in filter(None, (match[1], *_FILTER.findall(match[0]))):
                found[name].add(symbol)
                found[""].add(symbol)
        return found

    def written_with(self, name: str) -> set[Key]:
        return self._inline.get(name, set())


def _fits(parts: list[str], path: str) -> bool:
    """Whether the known parts of a name stand in a path in their order, the last at its end."""
    rest = f"/{path}"
    for part in [f"/{parts[0]}", *parts[1:-1]]:
        _, found, rest = rest.partition(part) if part else ("", "-", rest)
        if not found:
            return False
    return rest.endswith(parts[-1])
