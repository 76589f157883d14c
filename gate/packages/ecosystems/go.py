"""Go's modules. go.mod names the exact version of each, so there is no lock file to read.

`require example.org/pad/v2 v2.1.0` is Requirement("example.org/pad/v2", "v2.1.0"), a later `example.org/pad`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gate.packages.ecosystem import Ecosystem, Files, Requirement, Unreadable
from gate.regex import lazy

_MAJOR = lazy(r"[/.]v\d+$")
_LATER_MAJOR = lazy(r"/v([2-9]|[1-9]\d)(?![^./])")


class Go(Ecosystem):
    families = ("go",)
    imports_indirect_packages = False

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        required: dict[str, Requirement] = {}
        replaced: dict[str, list[str]] = {}
        for number, verb, words, comment in _directives(files.text(path)):
            if verb == "require":
                if len(words) != 2:
                    raise Unreadable(f"line {number} does not give a module and its version")
                required[words[0]] = Requirement(words[0], words[1], is_indirect="indirect" in comment)
            elif verb == "replace" and "=>" in words[1:-1]:
                replaced[words[0]] = words[words.index("=>") + 1 :]
        # A replacement without a version is a folder, and so the repository's own code.
        return [
            each._replace(version=replaced[name][1]) if name in replaced else each
            for name, each in required.items()
            if len(replaced.get(name, (name, each.version))) > 1
        ]

    def key(self, name: str) -> str:
        return _MAJOR.sub("", name)

    def is_within(self, name: str, prefix: str, is_import: bool) -> bool:
        return super().is_within(name, prefix, is_import) and not _LATER_MAJOR.match(name, len(prefix))


ECOSYSTEM = Go()


def _directives(text: str) -> Iterator[tuple[int, str, list[str], str]]:
    """The line, verb, arguments and comment of each directive, in a block or not."""
    block = ""
    for number, line in enumerate(text.split("\n"), 1):
        code, _, comment = line.partition("//")
        words = code.replace('"', "").replace("(", " ( ").split()
        if words == [")"] or words[1:] == ["(", ")"]:
            block = ""
        elif words[1:] == ["("]:
            block = words[0]
        elif words:
            yield number, block or words[0], words if block else words[1:], comment
    if block:
        raise Unreadable(f"the `{block}` block is not closed")
