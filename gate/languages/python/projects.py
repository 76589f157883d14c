"""pyproject.toml and setup.cfg: where a project's packages are, what it depends on, and which scripts it installs.

`[tool.setuptools.packages.find] where = ["lib"]` gives the setting `roots = ("lib",)`.
"""

from __future__ import annotations

import configparser
import posixpath
import re
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import reduce
from typing import Any

from gate.facts.exprs import Attr, Expr, Module
from gate.facts.file import FILE, EntryPoint, Facts, Scope
from gate.languages.language import unread
from gate.packages.configs import config_facts, dig, strings
from gate.regex import lazy

DIALECTS = ("pyproject", "setup.cfg")

ROOTS = "roots"
NAME = "name"
PACKAGES = "packages"
"""The top-level packages that the project lists."""
MOUNTS = "mounts"
"""`package=path`, for a package whose folder has another name, and for a project that is a single module."""
MEMBERS = "members"
"""The patterns of a workspace's members. Those that it excludes start with `!`."""
DEPENDENCIES = "dependencies"
PUBLISHED = "published"
"""The dependencies that are known to come from an index, a URL or another repository."""

PYTEST_PLUGINS = "pytest plugins"
"""The modules that pytest loads, by an entry point or by `-p` among its options."""

_Settings = dict[str, list[str]]
_REQUIREMENT = lazy(r"(?:#egg=|^\s*(?!-))([A-Za-z0-9][\w.-]*)")


def extract(source: str, dialect: str) -> Facts:
    try:
        settings, scripts = _pyproject(tomllib.loads(source)) if dialect == "pyproject" else _setup_cfg(source)
    except (tomllib.TOMLDecodeError, configparser.Error) as error:
        return unread(f"syntax error: {str(error).splitlines()[0]}")
    entry_points = []
    for name, target in sorted(scripts.items()):
        module, _, function = target.partition("[")[0].partition(":")
        start: Expr = Module(module.strip())
        handler = reduce(Attr, filter(None, function.strip().split(".")), start)
        entry_points.append(EntryPoint("script", name, 0, Scope(FILE), handler))
    settings[MOUNTS] += [f"{name}={folder}{name}.py" for name in settings[NAME] for folder in ("", "src/")]
    facts = config_facts(source, {key: sorted(set(data)) for key, data in settings.items() if data}, entry_points)
    # A new dependency is no change of the file. What it makes an import mean shows where that import is.
    facts.fingerprints = config_facts(source, {ROOTS: sorted(set(settings[ROOTS]))}).fingerprints
    return facts


def is_member(folder: str, patterns: list[str]) -> bool:
    matching = [pattern for pattern in patterns if fnmatchcase(folder, posixpath.normpath(pattern.lstrip("!")))]
    return bool(matching) and not any(pattern.startswith("!") for pattern in matching)


def _names(requirements: Iterable[str]) -> list[str]:
    """`Acme.Clock[tz]>=1` is `acme_clock`."""
    found = [_REQUIREMENT.search(each) for each in requirements]
    return [re.sub(r"[-_.]+", "_", each[1]).lower() for each in found if each]


def _items(value: object) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else []


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _table(value: object) -> dict[str, str]:
    return {key: item for key, item in _items(value) if isinstance(item, str)}


def _pyproject(data: dict[str, object]) -> tuple[_Settings, dict[str, str]]:
    tool, project = dig(data, "tool"), dig(data, "project")
    workspaces = [dig(tool, name, "workspace") for name in ("uv", "pdm", "rye")]
    settings = {
        **_layout(tool),
        **_dependencies(data),
        NAME: _names(strings(dig(project, "name") or dig(tool, "poetry", "name"))),
        PYTEST_PLUGINS: _pytest_plugins(project, tool),
        MEMBERS: [
            mark + pattern
            for workspace in workspaces
            for key, mark in (("members", ""), ("exclude", "!"))
            for pattern in strings(dig(workspace, key))
        ],
    }
    scripts = [dig(tool, "poetry", "scripts"), dig(project, "gui-scripts"), dig(project, "scripts")]
    return settings, {name: target for each in scripts for name, target in _table(each).items()}


def _pytest_plugins(project: object, tool: object) -> list[str]:
    points = _table(dig(project, "entry-points", "pytest11")) | _table(dig(tool, "poetry", "plugins", "pytest11"))
    options = strings(dig(tool, "pytest", "ini_options", "addopts")) + strings(dig(tool, "pytest", "addopts"))
    return [*points.values(), *re.findall(r"(?<!\S)-p\s*([\w.]+)(?!\S)", " ".join(options))]


def _layout(tool: object) -> _Settings:
    poetry = _list(dig(tool, "poetry", "packages"))
    hatch = [dig(tool, "hatch", "build"), dig(tool, "hatch", "build", "targets", "wheel")]
    hatch_packages = [path.rstrip("/") for build in hatch for path in strings(dig(build, "packages"))]
    folders = _table(dig(tool, "setuptools", "package-dir"))
    roots = [
        *strings(dig(tool, "setuptools", "packages", "find", "where")),
        *strings(folders.get("")),
        *strings(dig(tool, "pytest", "ini_options", "pythonpath")),
        *strings(dig(tool, "pytest", "pythonpath")),
        *strings(dig(tool, "maturin", "python-source")),
        *strings(dig(tool, "pdm", "build", "package-dir")),
        *strings(dig(tool, "uv", "build-backend", "module-root")),
        *[root for package in poetry for root in strings(dig(package, "from"))],
        *[root for build in hatch for root in strings(dig(build, "sources"))],
        *[root for build in hatch for root, to in _items(dig(build, "sources")) if not to],
        *[posixpath.dirname(path) for path in hatch_packages + strings(dig(tool, "scikit-build", "wheel", "packages"))],
    ]
    packages = [
        *[name for package in poetry for name in strings(dig(package, "include"))],
        *map(posixpath.basename, hatch_packages),
        *strings(dig(tool, "setuptools", "packages")),
        *strings(dig(tool, "setuptools", "packages", "find", "include")),
        *strings(dig(tool, "uv", "build-backend", "module-name")),
        *strings(dig(tool, "flit", "module", "name")),
    ]
    mounts = [f"{package}={folder}" for package, folder in folders.items() if package]
    for module in strings(dig(tool, "setuptools", "py-modules")):
        mounts.append(f"{module}={posixpath.join(folders.get('', ''), module)}.py")
    tops = [re.split(r"[./*]", name)[0] for name in packages]
    return {ROOTS: roots, PACKAGES: [top for top in tops if top], MOUNTS: mounts}


def _dependencies(data: dict[str, object]) -> _Settings:
    tool = dig(data, "tool")
    groups = [
        dig(data, "project", "optional-dependencies"),
        dig(data, "dependency-groups"),
        dig(tool, "pdm", "dev-dependencies"),
    ]
    listed = strings(dig(data, "project", "dependencies"))
    listed += [each for table in groups for _, group in _items(table) for each in strings(group)]
    poetry = [dig(tool, "poetry", "dependencies"), dig(tool, "poetry", "dev-dependencies")]
    poetry += [dig(group, "dependencies") for _, group in _items(dig(tool, "poetry", "group"))]
    sources = [item for table in (*poetry, dig(tool, "uv", "sources")) for item in _items(table)]
    local = [name for name, specs in sources for spec in _list(specs) if dig(spec, "path") or dig(spec, "workspace")]
    sourced = _names(name for name, _ in sources)
    return {DEPENDENCIES: _names(listed) + sourced, PUBLISHED: list(set(sourced) - set(_names(local)))}


def _setup_cfg(source: str) -> tuple[_Settings, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(source)

    def lines(section: str, option: str) -> list[str]:
        return parser.get(section, option, fallback="").splitlines()

    def pairs(section: str, option: str) -> dict[str, str]:
        parts = [line.partition("=") for line in lines(section, option)]
        return {key.strip(): value.strip() for key, equals, value in parts if equals}

    folders = pairs("options", "package_dir")
    roots = " ".join(lines("options.packages.find", "where") + lines("tool:pytest", "pythonpath")).split()
    settings = {
        ROOTS: roots + strings(folders.get("")),
        NAME: _names(lines("metadata", "name")),
        MOUNTS: [f"{package}={folder}" for package, folder in folders.items() if package],
        DEPENDENCIES: _names(lines("options", "install_requires")),
    }
    return settings, pairs("options.entry_points", "console_scripts")
