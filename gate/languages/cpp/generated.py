"""Whether a build writes a header, or the definition of a name, that the repository's sources lack.

`#include "version.h"` is no fault beside `version.h.in`, nor a call of `yyparse` beside `grammar.y`.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from gate.languages.generated import Missing, Tree
from gate.languages.protobuf import ProtoFile, read_proto
from gate.regex import lazy

_TEMPLATE_ENDINGS = (".in", ".cmake", ".cmakein", ".meson", ".template", ".tmpl", ".tpl", ".j2", ".jinja", ".m4")
_GRAMMARS = (".y", ".yy", ".ypp", ".yxx")
_SCANNERS = (".l", ".ll", ".lpp", ".lxx", ".lex")
_OUTPUTS = (
    # The name of a generated file, with its stem as the group, and the endings of the file that it is made from.
    (r"(.+?)(?:\.grpc)?\.pb(?:-c)?\.(?:h|c|cc)", (".proto",)),
    (r"(.+?)(?:\.tab)?\.(?:h|hh|hpp|hxx|c|cc|cpp)", _GRAMMARS),
    (r"(.+?)(?:\.yy|\.lex)?\.(?:h|hh|hpp|hxx|c|cc|cpp)", _SCANNERS),
    (r"ui_(.+)\.h", (".ui",)),
    (r"qrc_(.+)\.cpp", (".qrc",)),
    (r"rep_(.+)_(?:source|replica|merged)\.h", (".rep",)),
    (r"(.+)_generated\.h", (".fbs",)),
    (r"(.+)_(?:types|constants)\.h", (".thrift",)),
    (r"(.+)\.capnp\.h", (".capnp",)),
    (r"(.+)\.(?:c|cc|cpp|h)", (".rl", ".re", ".gperf", ".idl")),
    (r"(.+)\.h(?:pp)?", (".hin", ".in.h", ".in.hpp")),
)
_FIXED_OUTPUTS = {"y.tab.h": _GRAMMARS, "y.tab.c": _GRAMMARS, "lex.yy.c": _SCANNERS, "lex.yy.h": _SCANNERS}
_MOC = lazy(r"moc_(.+)\.cpp|(.+)\.moc").fullmatch
_BUILD_FILE = lazy(
    r"(^|/)(CMakeLists\.txt|meson\.build|configure\.(ac|in)|(GNUm|M|m)akefile(\.am|\.in)?|BUILD(\.bazel)?|[^/]*\.(cmake|mk))$"
).search
_WRITES = (
    # In each, <file> stands for a path that ends in the name of the file that is written.
    r"configure_file\s*\(\s*[^\s()]+\s+<file>",
    r"\b(?:OUTPUT|BYPRODUCTS|DEFINES_FILE|EXPORT_FILE_NAME)\s+(?:[^\s()]*\.[^\s()]*\s+)*<file>",
    r"file\s*\(\s*WRITE\s+<file>",
    r"\b(?:output\s*:|outs?\s*=)\s*(?:\[[^\]]*?)?<file>",
    r"A[CM]_CONFIG_(?:HEADERS?|FILES)\s*\((?:[^)]*?[\s\[])?<file>",
    r"(?m)^<file>[^:=\n]*:(?!=).*\n\t",
)
_SOURCE_TEMPLATE = lazy(r"\.(h|hh|hpp|hxx|c|cc|cpp|cxx)\.\w+$|\.hin$").search
_INCLUDE = lazy(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
_COMMENT = lazy(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_PREFIX = lazy(r'(?:prefix\s*=?\s*["{]|api\.prefix\s*)\s*(\w+)')
_OF_PARSER = ("parse", "lval", "lloc", "char", "nerrs", "debug")
_OF_SCANNER = lazy(
    r"lex(_init|_init_extra|_destroy)?|in|out|text|leng|lineno|restart|[gs]et_\w+|_\w*(buffer|scan)\w*"
).fullmatch
_ACCESSOR = lazy(r"^(set_allocated|set|has|clear|add|mutable|release)_|_(size|case)$")
_ASSEMBLY_EXPORT = r"(?im)^\s*(\.?globa?l\s+|public\s+|export\s+|(ENTRY|SYM_FUNC_START)\()_?<name>\b"
_EXPORTS = {
    ".s": _ASSEMBLY_EXPORT,
    ".asm": _ASSEMBLY_EXPORT,
    ".rs": r"no_mangle[^;{}]*\bfn\s+<name>\b",
    ".go": r"(?m)^//export <name>\b",
    ".zig": r"\bexport\s+fn\s+<name>\b",
}
_MAX_INCLUDED_FILES = 200


def is_generated(missing: Missing, tree: Tree) -> bool:
    if missing.is_module:
        return bool(_inputs(missing.name, tree)) or _is_written_by_build(posixpath.basename(missing.name), tree)
    name = missing.name
    if any(_supplies(path, name, tree) for spec in _absent_includes(missing, tree) for path in _inputs(spec, tree)):
        return True
    # A generated source file is linked without being included, so it can only define what a header still declares.
    linked = [path for path in tree.paths if path.endswith((*_GRAMMARS, *_SCANNERS)) or _is_source_template(path)]
    if any(_defines(path, name, tree) for path in linked):
        return True
    return _is_qt_signal(missing, tree) or _is_linked_from_another_language(missing, tree)


def _is_linked_from_another_language(missing: Missing, tree: Tree) -> bool:
    """Whether a function that still has its prototype is exported by assembly, Rust, Go or Zig."""
    name = re.escape(missing.name)
    exports = ((path, _EXPORTS.get(posixpath.splitext(path)[1].lower())) for path in tree.paths)
    if not any(re.search(pattern.replace("<name>", name), tree.text(path)) for path, pattern in exports if pattern):
        return False
    prototype = re.compile(rf"(?m)^\w[\w \t*\"]*[ \t*]{name}\s*\([^;{{}}]*\)\s*;")
    headers = (path for path in tree.paths if path.endswith((".h", ".hh", ".hpp", ".hxx")))
    return any(prototype.search(tree.text(path)) for path in (missing.used_in, *headers))


def _inputs(spec: str, tree: Tree) -> list[str]:
    """The files from which a usual generator makes the included file `spec`."""
    name = posixpath.basename(spec)
    wanted = [name + ending for ending in _TEMPLATE_ENDINGS]
    for pattern, endings in _OUTPUTS:
        if found := re.fullmatch(pattern, name):
            wanted += [found[1] + ending for ending in endings]
    if found := _MOC(name):
        wanted += [f"{found[1]}.h", f"{found[1]}.hpp"] if found[1] else [f"{found[2]}.cpp", f"{found[2]}.cc"]
    any_of = _FIXED_OUTPUTS.get(name, ())
    return [path for path in tree.paths if posixpath.basename(path) in wanted or path.endswith(any_of)]


def _is_written_by_build(name: str, tree: Tree) -> bool:
    """Whether a build file names `name` as an output. Listing it among a target's sources is not enough."""
    file = rf"""["']?(?:[^\s"':]*/)?{re.escape(name)}(?![\w.])"""
    for path in filter(_BUILD_FILE, tree.paths):
        text = re.sub(r"(?m)^[ \t]*(#|dnl ).*", "", tree.text(path))
        if name in text and any(re.search(pattern.replace("<file>", file), text) for pattern in _WRITES):
            return True
        targets = re.findall(r"(?i)generate_export_header\s*\(\s*([\w-]+)", text)
        if name in [f"{target.lower()}_export.h" for target in targets]:
            return True
    return False


def _absent_includes(missing: Missing, tree: Tree) -> Iterator[str]:
    """What the using file includes, itself or through the repository's headers, that is no file of the tree."""
    by_name: dict[str, list[str]] = {}
    for path in tree.paths:
        by_name.setdefault(posixpath.basename(path), []).append(path)
    files, seen = [missing.used_in], set()
    for path in files:
        for spec in _INCLUDE.findall(tree.text(path)):
            name = posixpath.basename(spec)
            if name not in by_name and name not in seen:
                yield spec
            elif name not in seen and len(files) < _MAX_INCLUDED_FILES:
                files += by_name[name]
            seen.add(name)


def _supplies(path: str, name: str, tree: Tree) -> bool:
    """Whether the header that is generated from `path` may declare `name`."""
    if path.endswith(".proto"):
        return _is_in_proto(read_proto(path, tree.text(path)), name)
    if path.endswith(".ui") and name in ("Ui", "setupUi", "retranslateUi"):
        return True
    if path.endswith(_GRAMMARS) and name in ("YYSTYPE", "YYLTYPE"):
        return True
    text = _COMMENT.sub("", tree.text(path))
    return re.search(rf"\b{re.escape(name)}\b", text) is not None


def _is_in_proto(proto: ProtoFile, name: str) -> bool:
    fields = {each.name.lower() for each in proto.of("field", "oneof")}
    named = {spelled for each in proto.definitions for spelled in (each.name, "_".join(each.path))}
    return name in named or name in proto.package.split(".") or bool(fields & {name, _ACCESSOR.sub("", name)})


def _is_source_template(path: str) -> bool:
    return path.endswith((*_TEMPLATE_ENDINGS, ".hin")) and _SOURCE_TEMPLATE(path) is not None


def _defines(path: str, name: str, tree: Tree) -> bool:
    """Whether the source that is generated from `path` defines `name`, by the generator's rules or in its own code."""
    text = _COMMENT.sub("", tree.text(path))
    prefix = found[1] if (found := _PREFIX.search(text)) else "yy"
    rest = name.removeprefix(prefix) if name.startswith(prefix) else ""
    if (path.endswith(_GRAMMARS) and rest in _OF_PARSER) or (path.endswith(_SCANNERS) and _OF_SCANNER(rest)):
        return True
    head = rf"(?m)^(?!extern\b|#)(?:\w[\w \t*&:<>,]*[ \t*&:])?{re.escape(name)}\s*"
    return re.search(head + r"(\([^;{}]*\)[\w\s]*\{|(\[[^\]]*\])*\s*[=;])", text) is not None


def _is_qt_signal(missing: Missing, tree: Tree) -> bool:
    """moc defines what a class declares under `signals:`."""
    section = r"\b(?:signals|Q_SIGNALS)\s*:(?:(?!\b(?:public|protected|private)\b|\};).)*?"
    declared = re.compile(rf"(?:{section}|\bQ_SIGNAL\b[^;]*)\b{re.escape(missing.name)}\s*\(", re.DOTALL)
    stems = {posixpath.splitext(path.partition("::")[0])[0] for path in (missing.used_in, missing.was or "")}
    stems = {posixpath.basename(stem) for stem in stems}
    headers = [path for path in tree.paths if posixpath.splitext(posixpath.basename(path))[0] in stems]
    return any(declared.search(tree.text(path)) for path in headers)
