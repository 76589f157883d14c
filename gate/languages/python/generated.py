"""Python modules that a build makes: compiled extensions, version files and what schemas generate.

`from lens._engine import sharpen` is no fault if pyproject.toml says `[tool.maturin] module-name = "lens._engine"`.
"""

from __future__ import annotations

import posixpath
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from gate.languages.generated import Missing, Tree
from gate.languages.protobuf import read_proto
from gate.packages.configs import dig, strings
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_BUILT_FROM = lazy(r"\.(pyx(\.in|\.tp)?|py\.(in|tpl|tmpl|template|j2|jinja2?)|([\w-]+\.)?(so|pyd))")
"""What follows a module's name in the name of its source, its template or its committed binary."""
_FROM_PROTO = lazy(r"(\w+?)_(pb2|pb2_grpc|grpc|connect)")
_FROM_QT = ((r"ui_(\w+)|(\w+)_ui", ".ui"), (r"rc_(\w+)|(\w+)_rc", ".qrc"))
_VERSION_FILES = (
    ("setuptools_scm", "version_file"),
    ("setuptools_scm", "write_to"),
    ("hatch", "build", "hooks", "vcs", "version-file"),
    ("hatch", "build", "hooks", "version", "path"),
    ("hatch", "build", "targets", "wheel", "hooks", "vcs", "version-file"),
    ("pdm", "version", "write_to"),
    ("versioningit", "write", "file"),
)
_BUILD_SCRIPT = lazy(r"(setup|_?build\w*|\w+_build)\.py")
_NAMED_IN_SCRIPT = lazy(
    r"""(?:(?:Extension|\.set_source)\(\s*|Extension\((?:[^()]|\([^()]*\))*?\b(?:name|target)\s*=\s*)["']([\w.]+)["']"""
)
_WRITTEN_BY_SCRIPT = lazy(r"""\b(?:write_to|version_file)["']?\s*[=:]\s*["']([^"']+)\.py["']""")
_COMMENT = lazy(r"^\s*(#(?!\[)|//).*", re.MULTILINE)
_DEFINITIONS = (
    (r"meson\.build", r"(?:extension_module\(\s*'|output\s*:\s*'(?=\w+\.py'))NAME\b"),
    (r"CMakeLists\.txt|.*\.cmake", r"(?i:(?:pybind11|nanobind)_add_module|python3?_add_library)\s*\(\s*NAME\b"),
    (r".*\.(c|cc|cpp|cxx|cu|mm)", r"(?:(?:PYBIND11|NB|BOOST_PYTHON)_MODULE\s*\(\s*|\bPyInit_)NAME\b"),
    (r".*\.rs", r"""#\[pymodule[^{]*?(?:\b(?:fn|mod)\s+|name\s*=\s*")NAME\b"""),
    (r".*\.i", r"%module\s*(?:\([^)]*\)\s*)?NAME\b"),
)
"""By file name: how it defines the module NAME, without saying which package that goes in."""


def is_generated(missing: Missing, tree: Tree) -> bool:
    stems = [posixpath.normpath(path).removesuffix(".py") for path in missing.candidates]
    if missing.is_module:
        # `from app.gen import shop_pb2` needs the package `gen`, which is made along with its modules.
        taken = _names_taken(missing.name, tree.text(missing.used_in))
        if taken and all(_has_schema(name, tree) for name in taken):
            return True
        # An extension can have submodules: `lens._engine.filters`.
        depth = missing.name.strip(".").count(".")
        stems += [above for stem in stems for above in folders_above(stem)[:depth] if not _has_source(above, tree)]
    return any(_is_built(stem, missing.was is None, tree) for stem in stems if stem and not stem.startswith(".."))


def _has_source(stem: str, tree: Tree) -> bool:
    return any(path.startswith(f"{stem}/") and path.endswith(".py") for path in tree.paths)


def _names_taken(module: str, source: str) -> list[str]:
    lists = re.findall(rf"\bfrom\s+{re.escape(module)}\s+import\s*(\([^)]*\)|.*)", re.sub("#.*", "", source))
    return [name for each in lists for name in re.findall(r"(?:^|[(,])\s*(\w+)", each)]


def _is_built(stem: str, is_new: bool, tree: Tree) -> bool:
    """Whether something makes the module whose path would be `stem`. Unless `is_new`, it was source at the base."""
    return (
        any(path.startswith(stem) and _BUILT_FROM.fullmatch(path, len(stem)) for path in tree.paths)
        or _has_schema(posixpath.basename(stem), tree)
        or any(f"/{stem}".endswith(f"/{output}") for folder in folders_above(stem) for output in _outputs(folder, tree))
        or _is_ignored_by_name(stem, is_new, tree)
        or _is_defined_in_another_language(stem, is_new, tree)
    )


def _has_schema(name: str, tree: Tree) -> bool:
    """`shop_pb2` comes from shop.proto, `shop_pb2_grpc` from its services, and `ui_main` from Qt's main.ui."""
    if found := _FROM_PROTO.fullmatch(name):
        protos = [path for path in tree.paths if posixpath.basename(path).replace("-", "_") == f"{found[1]}.proto"]
        # grpcio writes its file even where there is no service.
        return any("pb2" in found[2] or read_proto(path, tree.text(path)).of("service") for path in protos)
    wanted = {(form[1] or form[2]) + end for pattern, end in _FROM_QT if (form := re.fullmatch(pattern, name))}
    return bool(wanted) and any(posixpath.basename(path) in wanted for path in tree.paths)


def _outputs(project: str, tree: Tree) -> Iterator[str]:
    """The modules that the build of the project in a folder names, as paths without an ending."""
    settings = _toml(join(project, "pyproject.toml"), tree)
    tool = dig(settings, "tool")
    modules = [
        *_each(dig(tool, "setuptools", "ext-modules"), "name"),
        *_each(dig(tool, "setuptools-rust", "ext-modules"), "target"),
        *_maturin_modules(project, settings, tree),
    ]
    files = [file for keys in _VERSION_FILES for file in strings(dig(tool, *keys))]
    files += _each(dig(tool, "scikit-build", "generate"), "path")
    for path in tree.paths:
        if path.endswith(".py") and folder_of(path) == project and _BUILD_SCRIPT.fullmatch(posixpath.basename(path)):
            script = _COMMENT.sub("", tree.text(path))
            modules += _NAMED_IN_SCRIPT.findall(script)
            files += _WRITTEN_BY_SCRIPT.findall(script)
    for module in modules:
        yield module.replace(".", "/") if "." in module else join(project, module)
    yield from (posixpath.normpath(file).removesuffix(".py") for file in files)


def _maturin_modules(project: str, settings: object, tree: Tree) -> list[str]:
    """Without `module-name`, the crate `lens` becomes `lens.lens`."""
    maturin = dig(settings, "tool", "maturin")
    if maturin is None and dig(settings, "build-system", "build-backend") != "maturin":
        return []
    crate = _toml(join(project, *strings(dig(maturin, "manifest-path")) or ["Cargo.toml"]), tree)
    choices = (
        dig(maturin, "module-name"),
        dig(crate, "package", "metadata", "maturin", "name"),
        dig(crate, "lib", "name"),
        dig(crate, "package", "name"),
    )
    names = [name.replace("-", "_") for choice in choices for name in strings(choice)][:1]
    return [name if "." in name else f"{name}.{name}" for name in names]


def _is_ignored_by_name(stem: str, is_new: bool, tree: Tree) -> bool:
    """`_engine.*.so` in .gitignore tells of a build. `*.so` is in nearly every one, and tells nothing."""
    endings = (".so", ".pyd", ".abi3.so", ".cpython-312-x86_64-linux-gnu.so", *["/__init__.py"] * is_new)
    other = join(folder_of(stem), "any-other-name")
    ignored = tree.ignored([each + ending for each in (stem, other) for ending in endings])
    return any(stem + ending in ignored and other + ending not in ignored for ending in endings)


def _is_defined_in_another_language(stem: str, is_new: bool, tree: Tree) -> bool:
    """`PYBIND11_MODULE(_core, m)` in the same project. To stand for a module that is gone, it must name its package."""
    package, name = posixpath.basename(folder_of(stem)), posixpath.basename(stem)
    manifests = ("pyproject.toml", "setup.py", "setup.cfg")
    project = next((f for f in folders_above(stem) if any(join(f, each) in tree.paths for each in manifests)), "")
    inside = [path for path in tree.paths if not project or path.startswith(f"{project}/")]
    for files, definition in _DEFINITIONS:
        # SWIG makes both `shapes.py` and `_shapes.so`.
        defines = re.compile(definition.replace("NAME", re.escape(name.lstrip("_") if "%" in definition else name)))
        for path in [path for path in inside if re.fullmatch(files, posixpath.basename(path))]:
            source = tree.text(path)
            is_defined = name.lstrip("_") in source and defines.search(_COMMENT.sub("", source))
            if is_defined and (is_new or re.search(rf"\b{re.escape(package)}\b", f"{path} {source}")):
                return True
    return False


def _each(tables: object, key: str) -> list[str]:
    return [value for table in (tables if isinstance(tables, list) else ()) for value in strings(dig(table, key))]


def _toml(path: str, tree: Tree) -> dict[str, Any]:
    try:
        return tomllib.loads(tree.text(path))
    except tomllib.TOMLDecodeError:
        return {}  # It shows no build, and is reported as a gap where it is read for its settings.
