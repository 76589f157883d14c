"""Go code that a build generates and git does not hold: from templ, protobuf, sqlc and `go:generate`.

    views.About()   // No fault, if views/about.templ says `templ About()`.

Where the generator is known, only the names that its input declares are excused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.languages.generated import Missing, Tree
from gate.languages.go import manifests
from gate.languages.protobuf import ProtoFile, proto_files
from gate.model import path_of
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_ANY_NAME = r"\w+"
_PACKAGE = lazy(r"^package\s+(\w+)", re.M)
_QUOTED = lazy(r'"([^"\s]+)"')
_IN_TEMPL = lazy(r"^(?:templ|css|script|func|type|var|const)\s+(?:\([^)]*\)\s*)?(\w+)", re.M)
_GROUP = lazy(r"^(?:type|var|const)\s*\((.*?)^\)", re.M | re.S)
_DIRECTIVE = lazy(r"^//go:generate[ \t]+(.*)", re.M)
_OUTPUT = lazy(r"(?:\s--?(?:o|out|output|outfile|destination|dst)[= ]|>)\s*[\"']?([\w./$-]+\.go)\b")
_KNOWN_ENDINGS = ("_templ.go", ".pb.go", ".pb.gw.go", ".connect.go", ".sql.go", "_string.go", "wire_gen.go", "_test.go")
_SQLC_CONFIG = lazy(r"(^|/)sqlc\.(ya?ml|json)$")
_SQLC_FOLDER = lazy(r"\b(?:out|path)\"?\s*:\s*[\"']?([\w./-]+)")
_SQL_TYPE = lazy(r"(?i)\bcreate\s+(?:\w+\s+){0,3}?(table|view|type)\s+(?:if\s+not\s+exists\s+)?(?:\w+\.)?[\"`]?(\w+)")


class Output(NamedTuple):
    """A file that a generator writes."""

    path: str
    names: str
    """A pattern for the names that it declares."""
    kind: str = ""
    """How such files end, if the generator's input proves the names. Otherwise git must ignore the file."""
    receivers: str = ""
    """A pattern for the hand-written types to which it adds methods."""


def is_generated(missing: Missing, tree: Tree) -> bool:
    for folder in _folders(missing, tree):
        outputs = [each for found in (_templates, _protobuf, _sqlc, _directives) for each in found(folder, tree)]
        explained = {each.path for each in outputs}
        outputs += [each for each in _ignore_rules(folder, tree) if each.path not in explained]
        if any(_supplies(output, missing, tree) for output in outputs):
            return True
    return False


def _supplies(output: Output, missing: Missing, tree: Tree) -> bool:
    """Whether `output` is not committed, is not meant to be, and would declare the missing name."""
    if output.path in tree.paths or not (missing.is_module or re.fullmatch(output.names, missing.name)):
        return False
    if "::" in missing.container and not re.fullmatch(output.receivers, missing.container.rpartition("::")[2]):
        return False
    if missing.was is not None and output.names == _ANY_NAME and path_of(missing.was) != output.path:
        return False  # It was written by hand, and nothing shows that a generator has taken it over.
    if tree.ignored([output.path]):
        return True
    # A repository that commits such files has forgotten this one.
    return bool(output.kind) and missing.was is None and not any(path.endswith(output.kind) for path in tree.paths)


def _files_in(folder: str, ending: str, tree: Tree) -> list[str]:
    return sorted(path for path in tree.paths if path.endswith(ending) and folder_of(path) == folder)


def _module_paths(tree: Tree) -> dict[str, str]:
    """The folder of each module, by its path."""
    files = sorted(path for path in tree.paths if path.rpartition("/")[2] == "go.mod")
    return {name: folder_of(path) for path in files if (name := manifests.declared_module(tree.text(path)))}


def _folders_of_import(spec: str, roots: dict[str, str]) -> list[str]:
    return [join(root, spec[len(name) + 1 :]) for name, root in roots.items() if f"{spec}/".startswith(f"{name}/")]


def _folders(missing: Missing, tree: Tree) -> list[str]:
    """The folders of the package that lacks the name."""
    if missing.is_module:
        return _folders_of_import(missing.name, _module_paths(tree))
    if "::" in missing.container:
        return [folder_of(path_of(missing.container))]
    source, roots = tree.text(missing.used_in), _module_paths(tree)
    own = [folder_of(missing.used_in)] if missing.container in ("", *_PACKAGE.findall(source)[:1]) else []
    imported = {folder for spec in _QUOTED.findall(source) for folder in _folders_of_import(spec, roots)}
    return own + [
        folder
        for folder in sorted(imported)
        if any(missing.container in _PACKAGE.findall(tree.text(path)) for path in _files_in(folder, ".go", tree))
    ]


def _templates(folder: str, tree: Tree) -> Iterator[Output]:
    for path in _files_in(folder, ".templ", tree):
        source = tree.text(path)
        grouped = [name for group in _GROUP.findall(source) for name in re.findall(r"^\s*(\w+)", group, re.M)]
        names = "|".join([*_IN_TEMPL.findall(source), *grouped])
        receivers = "|".join(re.findall(r"^(?:templ|func)\s*\((?:\w+\s+)?\*?(\w+)", source, re.M))
        yield Output(f"{path.removesuffix('.templ')}_templ.go", names, "_templ.go", receivers)


def _camel(name: str) -> str:
    return re.sub(r"(?:^|_)([a-z])", lambda found: found[1].upper(), name)


def _is_generated_into(proto: ProtoFile, folder: str) -> bool:
    """The output goes beside the file, to its `go_package`, or to a folder that repeats its path: `gen/shop/v1`."""
    stated = join("", proto.options.get("go_package", "").partition(";")[0])
    endings = filter(None, (stated, proto.package.replace(".", "/")))
    return (
        folder == folder_of(proto.path)
        or f"/{stated}".endswith(f"/{folder}")
        or any(f"/{folder}".endswith(f"/{ending}") for ending in endings)
    )


def _protobuf(folder: str, tree: Tree) -> Iterator[Output]:
    for proto in proto_files(tree):
        stem = join(folder, proto.path.rpartition("/")[2].removesuffix(".proto"))
        services = "|".join(_camel(each.name) for each in proto.of("service"))
        stubs = rf"(?:New|Register|Unimplemented|Unsafe)?(?:{services})"
        if services and folder.endswith("connect") and _is_generated_into(proto, folder_of(folder)):
            yield Output(f"{stem}.connect.go", rf"{stubs}(?:Client|Handler|Name|\w+Procedure)", ".connect.go")
        if not _is_generated_into(proto, folder):
            continue
        yield Output(f"{stem}.pb.go", "|".join(_proto_names(proto)), ".pb.go")
        if services:
            yield Output(f"{stem}_grpc.pb.go", rf"{stubs}(?:Client|Server|_\w+)", ".pb.go")
            yield Output(f"{stem}.pb.gw.go", rf"Register(?:{services})Handler\w*", ".pb.gw.go")


def _proto_names(proto: ProtoFile) -> Iterator[str]:
    """Patterns for the Go names that protoc makes of a file's messages and enums."""
    yield r"File_\w+_proto"
    for each in proto.definitions:
        joined = "_".join(map(_camel, each.path))
        if each.kind in ("message", "field"):
            yield f"{joined}(?:_|_builder)?"  # A field of a `oneof` has a wrapper type.
        elif each.kind == "enum":
            yield f"{joined}(?:_name|_value)?"
        elif each.kind == "value":
            # The values of a nested enum are named after the message around it.
            yield "_".join([*map(_camel, each.parents[:-1] or each.parents), each.name])


def _sqlc(folder: str, tree: Tree) -> Iterator[Output]:
    for config in sorted(filter(_SQLC_CONFIG.search, tree.paths)):
        if folder in [join(folder_of(config), out) for out in _SQLC_FOLDER.findall(tree.text(config))]:
            sql = "\n".join(tree.text(path) for path in sorted(tree.paths) if path.endswith(".sql"))
            queries = "|".join(re.findall(r"(?:--|/\*|#)\s*name:\s*(\w+)", sql))
            yield Output(join(folder, "db.go"), "New|Prepare|Queries|Querier|DBTX", ".sql.go")
            for ending in ("db.go", "query.sql.go"):
                yield Output(join(folder, ending), f"(?:{queries})(?:Params|Row|BatchResults)?", ".sql.go", "Queries")
            yield Output(join(folder, "models.go"), f"(?i:{'|'.join(_models(sql))})", ".sql.go")


def _models(sql: str) -> Iterator[str]:
    """A table gives a struct named in the singular; an enum gives a type, its values and a nullable twin."""
    for kind, name in _SQL_TYPE.findall(sql):
        name = name.replace("_", "")
        singular = re.sub(r"(ies|es|s)$", "", name)
        yield rf"(?:Null)?{name}\w*" if kind.lower() == "type" else f"{singular}(?:y|e|s|es|ies)?"


def _directives(folder: str, tree: Tree) -> Iterator[Output]:
    """A directive writes to its own folder, or to one near it that it names, such as `mocks` or `../mocks`."""
    above = {*folders_above(join(folder, "_"))}
    for path in sorted(tree.paths):
        home = folder_of(path)
        if path.endswith(".go") and (home in above or folder_of(home) in above or "mock" in folder):
            for command in _DIRECTIVE.findall(tree.text(path)):
                command = command.replace("$GOFILE", path.rpartition("/")[2])
                yield from (each for each in _written_by(command, home, tree) if folder_of(each.path) == folder)


def _written_by(command: str, folder: str, tree: Tree) -> Iterator[Output]:
    """The files that one `go:generate` command in `folder` writes."""
    outputs = [join(folder, path) for path in _OUTPUT.findall(command)]
    words = set(re.findall(r"\w+", command))
    if "stringer" in words:
        types = re.findall(r"\w+", "".join(re.findall(r"-type[= ]\"?([\w,]+)", command)))
        for path in outputs or [join(folder, f"{name.lower()}_string.go") for name in types[:1]]:
            yield Output(path, "String", "_string.go", "|".join(types))
    elif "mockgen" in words:
        names = _ANY_NAME if "mock_names" in words else r"(?:New)?Mock\w+"
        yield from (Output(path, names) for path in outputs)
    elif words.isdisjoint({"templ", "protoc", "buf", "sqlc", "wire"}):
        # Wire's functions are declared in its input, which is Go.
        guessed = [join(folder, rule.rpartition("/")[2]) for _, rule in _ignored_go_files(folder, tree)]
        yield from (Output(path, _ANY_NAME, receivers=_ANY_NAME) for path in outputs or guessed)


def _ignored_go_files(folder: str, tree: Tree) -> Iterator[tuple[str, str]]:
    """For each ignore rule over `folder` that names Go files of no known generator: its folder, and such a name."""
    for home in folders_above(join(folder, "_")):
        for rule in map(str.strip, tree.text(join(home, ".gitignore")).splitlines()):
            if rule.endswith(".go") and not rule.endswith(_KNOWN_ENDINGS) and not rule.startswith(("#", "!")):
                yield home, rule.replace("**/", "").replace("*", "x").lstrip("/")


def _ignore_rules(folder: str, tree: Tree) -> Iterator[Output]:
    """A rule such as `/assets/bindata.go` shows that this very package has a file that a build writes."""
    for home, rule in _ignored_go_files(folder, tree):
        # At the root, `*_gen.go` is as likely meant for any other folder.
        if folder_of(join(home, rule)) == folder and (folder or not rule.startswith("x")):
            yield Output(join(home, rule), _ANY_NAME, receivers=_ANY_NAME)
