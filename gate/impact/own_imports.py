"""Imports that look like the repository's own and resolve to nothing, so that users behind them may be missed.

    unresolved(graph, settings)                    # [UnresolvedImport("app.py", 1, "shop.tax", "libs/shop/tax.py")]
    naming(graph, changed_versions, settings)      # those that could name one of these files

This is a check on each language's module finder, and so uses none. An import looks like ours if its words fit a file's
path and it takes a name that the file has.
"""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from gate.diff.outlines import Version
from gate.facts import exprs as x
from gate.facts.file import STAR
from gate.impact.settings import Settings
from gate.index.file_graph import files_reached
from gate.index.graph import Config, Graph
from gate.index.status import UnresolvedImport
from gate.index.unlinked import FILLERS, UnlinkedImport
from gate.index.unlinked import words_of as spec_words
from gate.languages import dialect_of
from gate.packages.paths import folders_above
from gate.regex import lazy
from gate.text import decode

_ALIAS_SIGNS = ("@", "~", "#", "$")
"""How a path alias starts: `@/shop/tax`, `~/tax`, `#tax`, `$lib/tax`."""
_OWN_NAME = lazy(r"""(?m)(?:^|\{)\s*(?:"?name"?\s*[:=]|module)\s*["']?([\w@./-]+)""")
"""The first match in a manifest is the name that its package goes by."""
_REQUIREMENTS = lazy(r"(^|/)(requirements[^/]*(/[^/]*)?\.(txt|in)|setup\.py|Pipfile)$")


def unresolved(graph: Graph, settings: Settings) -> list[UnresolvedImport]:
    """Every such import outside excluded files, in order of place."""
    matcher = _ImportMatcher(graph, settings)
    imports = matcher.considered(graph.unlinked_imports())
    files = {path: dialect.family for path in graph.paths() if (dialect := dialect_of(path)) and not dialect.config}
    fitting = list(matcher.fitting(imports, files))
    names: dict[str, set[str]] = defaultdict(set)
    for node in graph.in_files({path for _, path, _ in fitting}) if fitting else ():
        if node.kind != "file" and "." not in node.id.partition("::")[2].partition("(")[0]:
            names[node.path].add(node.name)
    named: dict[UnlinkedImport, str | None] = {}
    for each, path, rest in fitting:
        if each not in named and matcher.may_mean(each, path, names[path], rest):
            named[each] = path
    named |= {each: None for each in matcher.surely_missing(imports) if each not in named}
    return [UnresolvedImport(each.path, each.line, each.spec, named[each]) for each in imports if each in named]


def naming(graph: Graph, changed: Iterable[Version], settings: Settings) -> list[UnresolvedImport]:
    """The imports that could name one of the changed files, by what it declares on either side of the change."""
    files, names = {}, defaultdict[str, set[str]](set)
    for version in changed:
        if not version.source.dialect.config:
            files[version.path] = version.source.dialect.family
            names[version.path] |= {symbol.name for symbol in version.facts.symbols[1:] if not symbol.parent}
    matcher = _ImportMatcher(graph, settings)
    words = {word for path in files for word in _path_words(path)}
    words |= {package.words[-1] for each in files.items() if (package := matcher.package_of(*each))}
    imports = matcher.considered(graph.unlinked_imports(words)) if words else []
    return [
        UnresolvedImport(each.path, each.line, each.spec, path)
        for each, path, rest in matcher.fitting(imports, files)
        if matcher.may_mean(each, path, names[path], rest)
    ]


def _path_words(path: str) -> list[str]:
    stem = posixpath.splitext(path)[0].removesuffix(".d")
    return [word.replace("-", "_") for word in stem.split("/") if word not in FILLERS]


class _Package(NamedTuple):
    folder: str
    words: list[str]
    """Of its name."""


class _ImportMatcher:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings = graph, settings
        self._referenced_names: dict[str, set[str]] = {}
        self._packages: dict[tuple[str, str], list[str]] = {}

    def considered(self, imports: Iterable[UnlinkedImport]) -> list[UnlinkedImport]:
        return [each for each in imports if not self._settings.is_excluded(each.path)]

    def fitting(
        self, imports: Iterable[UnlinkedImport], families: Mapping[str, str]
    ) -> Iterator[tuple[UnlinkedImport, str, list[str]]]:
        """Each import with each file that it may spell, and the words of the file's path that it leaves over.

        `shop.tax` fits libs/shop/tax.py with none left, and libs/shop/tax/vat.py with ["vat"].
        """
        by_word = defaultdict(list)
        for path, family in families.items():
            if not self._settings.is_excluded(path) and not self._settings.is_test(path):
                words = _path_words(path)
                for end in range(1, len(words) + 1):
                    by_word[family, words[end - 1]].append((len(words) - end, path, words[:end], words[end:]))
                if package := self.package_of(path, family):
                    # The package `@acme/ui` may stand in a folder of any name.
                    rest = _path_words(path[len(package.folder) :].lstrip("/"))
                    by_word[family, package.words[-1]].append((len(rest), path, package.words, rest))
        for each in imports:
            words = spec_words(each.spec)
            if words and not each.spec.startswith("."):
                for _, path, start, rest in sorted(by_word.get((each.family, words[-1]), ())):
                    if path != each.path and self._spells(each, words, start, path):
                        yield each, path, rest

    def _spells(self, each: UnlinkedImport, words: list[str], start: list[str], path: str) -> bool:
        """Whether a specifier's words can mean the folder or file whose words are `start`."""
        if start == _path_words(each.path):
            return False  # `from shop import tax` in shop/__init__.py names the file that it stands in.
        if (
            len(words) > 1
            and start[-len(words) :] == words
            and (each.is_missing or not self._is_a_dependency(each.spec))
        ):
            return True
        package = self.package_of(path, each.family)
        if package is not None and words[: len(package.words)] == package.words:
            inside = words[len(package.words) :]
            if start[-len(inside) :] == inside if inside else start == words:
                return True
        is_alias = words[0].startswith(_ALIAS_SIGNS)
        inside = words[1:] or [words[0]]
        may_be_short = is_alias or (len(words) == 1 and each.is_missing)
        return may_be_short and start[-len(inside) :] == inside and not self._is_a_dependency(each.spec)

    def may_mean(self, each: UnlinkedImport, path: str, declared: Collection[str], rest: list[str]) -> bool:
        """Whether an import may mean the file at `path`, which has the names `declared`.

        C#'s `using Shop.Tax` never has an edge itself, so it does not count if its file reaches `path` anyway.
        """
        if not self._takes_from(each, declared, rest):
            return False
        return each.is_missing or path not in files_reached(self._graph, each.path)

    def _takes_from(self, each: UnlinkedImport, declared: Collection[str], rest: list[str]) -> bool:
        """Whether an import takes a name that a file declares, or from a folder the file or folder that comes next."""
        words = spec_words(each.spec)
        if each.names == (STAR,):
            # With no name to go by, a single word such as `time.h` fits by chance.
            is_distinctive = len(words) > 1 or each.is_missing
            return is_distinctive and len(rest) < 2 and not self._names_in(each.path).isdisjoint(declared)
        if rest and rest[0] in each.names and len(rest) == 1:
            return len(words) > 1 or not self._is_a_dependency(each.spec)
        return len(rest) < 2 and any(name in declared for name in each.names)

    def surely_missing(self, imports: Iterable[UnlinkedImport]) -> Iterator[UnlinkedImport]:
        """Those that can only be ours, such as `./gone`, unless a build may supply them. Tests hold some on purpose."""
        sure = [
            (each, [path for path in each.expected_at if not path.startswith(("..", "/"))])
            for each in imports
            if each.expected_at and not self._settings.is_test(each.path)
        ]
        if sure:
            repo, snapshot = self._graph.reader.repo, self._graph.snapshot
            ignored = repo.ignored([path for _, paths in sure for path in paths], snapshot)
            stems = {_stem(path) for path in self._files}
            yield from (each for each, paths in sure if not any(p in ignored or _stem(p) in stems for p in paths))

    def _names_in(self, path: str) -> set[str]:
        if path not in self._referenced_names:
            refs = (ref for facts in self._graph.facts([path]).values() for ref in facts.refs)
            self._referenced_names[path] = {x.last_name(ref.expr) for ref in refs}
        return self._referenced_names[path]

    @cached_property
    def _files(self) -> dict[str, str]:
        return self._graph.reader.repo.files(self._graph.snapshot)

    @cached_property
    def _configs(self) -> dict[tuple[str, str], list[Config]]:
        """By family and folder."""
        found = defaultdict(list)
        for config in self._graph.configs():
            found[config.family, posixpath.dirname(config.path)].append(config)
        return found

    def _text(self, blob: str) -> str:
        return decode(self._graph.reader.content(blob))

    def package_of(self, path: str, family: str) -> _Package | None:
        """The nearest folder above a file whose manifest gives it a name."""
        for folder in folders_above(path):
            if (family, folder) not in self._packages:
                texts = (self._text(config.blob) for config in self._configs.get((family, folder), ()))
                name = next((found[1] for text in texts if (found := _OWN_NAME.search(text))), "")
                self._packages[family, folder] = spec_words(name)
            if words := self._packages[family, folder]:
                return _Package(folder, words)
        return None

    @cached_property
    def _mentioned(self) -> set[str]:
        """Every word of the manifests and the lists of requirements."""
        blobs = [config.blob for configs in self._configs.values() for config in configs]
        blobs += [blob for path, blob in self._files.items() if _REQUIREMENTS.search(path)]
        text = "\n".join(map(self._text, blobs)).lower().replace("-", "_")
        return set(re.findall(r"@[\w.]+/[\w.]+|\w+", text))

    def _is_a_dependency(self, spec: str) -> bool:
        package = "/".join(spec.split("/")[:2]) if spec.startswith("@") else spec.partition("/")[0]
        return package.lower().replace("-", "_") in self._mentioned


def _stem(path: str) -> str:
    """`shop/tax.proto` and `shop/tax_pb2.py` have the same one."""
    folder, name = posixpath.split(path)
    return posixpath.join(folder, name.partition(".")[0].partition("_pb")[0])
