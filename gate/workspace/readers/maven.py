"""The modules of Maven and the projects of Gradle. A build script is a program, and this reads its literal forms.

`implementation(project(":shop:core"))` and `api(projects.shop.core)` both need the project in shop/core.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.packages.ecosystem import Files, parse_xml
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy
from gate.workspace.reader import Needs, Project, Reader

_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_SCRIPTS = ("build.gradle", "build.gradle.kts")
_COMMENT = lazy(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|//.*|/\*[\s\S]*?\*/""")
_STRING = lazy(r"""["']([^"'\n]+)["']""")
_INCLUDE = lazy(r"""\binclude\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)""")
_MOVED = lazy(r"""project\(\s*["']([^"'\n]+)["']\s*\)\.projectDir\s*=[^"'\n]*["'](?:\$\{?\w+\}?/)?([^"'\n]+)""")
_INCLUDED_BUILD = lazy(r"""\bincludeBuild[\s(]*["']([^"'\n]+)""")
_PROJECT = lazy(r"""\bproject[\s(]+(?:path\s*[:=]\s*)?["']([^"'\n]+)""")
_ACCESSOR = lazy(r"\bprojects\.([\w.]+)")


class Maven(Reader):
    unread_sources = (".scala", ".groovy", ".clj", ".kt", ".jsp")
    imports_by_name = False

    def read(self, path: str, files: Files) -> Iterator[Project]:
        folder = folder_of(path)
        if path.endswith("pom.xml"):
            pom = parse_xml(files.text(path))
            is_parent = (pom.findtext("packaging") or "").strip() == "pom"
            yield Project(folder, (pom.findtext("artifactId") or "").strip(), path, is_parent, is_virtual=is_parent)
        elif path.endswith(_SETTINGS):
            yield Project(folder, "", path, is_workspace=True)
            # A project needs no script of its own: the root's may set it up.
            for name, place in _included(folder, files).items():
                if not _has(place, _SCRIPTS, files) and any(each.startswith(f"{place}/") for each in files.paths):
                    yield Project(place, name, path)
        else:
            root = _root(folder, files)
            named = [name for name, place in _included(root, files).items() if place == folder]
            name = named[0] if named else ":" + folder[len(root) :].strip("/").replace("/", ":")
            yield Project(folder, "" if folder == root else name, path, is_workspace=_has(folder, _SETTINGS, files))

    def needs(self, project: Project, files: Files) -> Needs:
        return _pom_needs(project, files) if project.manifest.endswith("pom.xml") else _gradle_needs(project, files)


READER = Maven()


def _pom_needs(project: Project, files: Files) -> Needs:
    """A module inherits the dependencies and plugins of the POMs above it."""
    texts = [files.text(join(folder, "pom.xml")) for folder in folders_above(project.manifest)]
    names = []
    for pom in map(parse_xml, filter(None, texts)):
        managed = {*pom.iterfind(".//dependencyManagement//artifactId"), *pom.iterfind("artifactId")}
        names += [(each.text or "").strip() for each in pom.iter("artifactId") if each not in managed]
    return Needs(names)


def _gradle_needs(project: Project, files: Files) -> Needs:
    root = _root(project.folder, files)
    places = _included(root, files)
    text = _code(project.folder, _SCRIPTS, files) or _code(root, _SCRIPTS, files)
    names = [f":{each.lstrip(':')}" for each in _PROJECT.findall(text)]
    paths = [places.get(name) or join(root, name.replace(":", "/")) for name in names]
    # `projects.shopCore.path` is an accessor with one more step.
    accessors = [f"{each.lower()}." for each in _ACCESSOR.findall(text)]
    for name, place in places.items():
        spelled = re.sub("[-_]", "", name[1:].replace(":", ".")).lower()
        paths += [place] * any(each.startswith(f"{spelled}.") for each in accessors)
    builds = [join(root, each) for each in ("buildSrc", *_INCLUDED_BUILD.findall(_code(root, _SETTINGS, files)))]
    return Needs((), [*paths, *builds], builds)


def _has(folder: str, names: tuple[str, ...], files: Files) -> bool:
    return any(join(folder, name) in files.paths for name in names)


def _code(folder: str, names: tuple[str, ...], files: Files) -> str:
    return "".join(_COMMENT.sub(r"\1", files.text(join(folder, name))) for name in names)


def _root(folder: str, files: Files) -> str:
    """The folder of the build that a project is part of."""
    return next((each for each in folders_above(join(folder, "_")) if _has(each, _SETTINGS, files)), folder)


def _included(root: str, files: Files) -> dict[str, str]:
    """The folder of each project of a build, by its name: {":shop:core": "shop/core"}."""
    text = _code(root, _SETTINGS, files)
    names = [f":{name.lstrip(':')}" for listed in _INCLUDE.findall(text) for name in _STRING.findall(listed)]
    moved = {f":{name.lstrip(':')}": place for name, place in _MOVED.findall(text)}
    return {name: join(root, moved.get(name) or name[1:].replace(":", "/")) for name in names}
