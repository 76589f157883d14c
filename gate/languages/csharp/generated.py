"""The types that C# code can name though no `.cs` file in its reach declares them.

`typeof(Clock)` is sound if the project has `Clock.razor`, and `new Order()` if it compiles a `.proto` file with that
message, or if `Order` now comes from the published package of the project that had it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from gate.languages.csharp import msbuild
from gate.languages.generated import Missing, Tree
from gate.languages.protobuf import ProtoFile, read_proto
from gate.languages.supplied import (
    Supplied,
    first,
    is_now_ignored,
    is_supplied,
    once,
    pascal_case,
    stem,
    without_comments,
)
from gate.model import path_of
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_PROJECTS = (".csproj", ".fsproj", ".vbproj")
_NAMESPACE = r"(?i)^\s*@?namespace\s+(?:rec\s+)?([\w.]+)"
_USING = r"\busing\s+(?:global::)?([\w.]+)\s*;"
_TYPE = lazy(r"\b(?:(?:class|struct|interface|enum|record)\s+)+(\w+)")
_FOREIGN_TYPE = lazy(
    r"(?im)^\s*(?:(?:public|friend|partial|mustinherit|notinheritable|\[<.*>\])\s+)*"
    r"(?:type|and|module|class|structure|interface|enum)\s+(?:(?:rec|public|internal)\s+)?([\w.]+)"
)
_STRING = lazy(r'""".*?"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_OF_EVERY_MESSAGE = frozenset({"Parser", "Descriptor", "Clone", "WriteTo", "MergeFrom", "CalculateSize", "Types"})


class _Project(Struct):
    path: str
    settings: msbuild.Settings
    """Its own, and those of the `Directory.Build` files above it. Paths start at the repository's root."""

    def has(self, path: str) -> bool:
        return folder_of(self.path) in folders_above(path)

    @property
    def namespace(self) -> str | None:
        stated = min(self.settings["namespace"], default=_name_of(self.path))
        return None if "$" in stated else _as_identifier(stated)


def is_generated(missing: Missing, tree: Tree) -> bool:
    own = _holding(tree, missing.used_in)
    user = without_comments(tree.text(missing.used_in))
    around = ".".join(re.findall(_NAMESPACE, user, re.MULTILINE)), *re.findall(_NAMESPACE, user, re.MULTILINE)
    outer = {".".join(each.split(".")[:count]) for each in around for count in range(each.count(".") + 2)}
    usings = {f"{each}.{using}".lstrip(".") for each in outer for using in re.findall(_USING, user)}

    def in_sight(namespace: str) -> bool:
        return namespace in outer or namespace in usings or namespace in once(tree, _global_usings, own)

    return (
        is_supplied(missing, once(tree, _supplied_to, own), in_sight)
        or _is_from_a_generator(missing, tree, own)
        or _is_now_a_package(missing, tree, own)
        or is_now_ignored(missing, tree)
    )


# Projects


def _name_of(project: str) -> str:
    return project.rpartition("/")[2].rpartition(".")[0]


def _as_identifier(name: str) -> str:
    return re.sub(r"(?<![^.])(?=\d)|[^\w.]", "_", name)


def _projects(tree: Tree) -> Iterator[_Project]:
    for path in sorted(path for path in tree.paths if path.lower().endswith(_PROJECTS)):
        shared = [join(each, f"Directory.Build.{end}") for each in folders_above(path) for end in ("props", "targets")]
        settings = msbuild.read("<Project />")
        for file in (path, *[each for each in shared if each in tree.paths]):
            try:
                read = msbuild.read(tree.text(file))
            except msbuild.Unreadable:
                continue  # It is reported as a gap.
            for name, values in read.items():
                is_path = name in ("references", "private", "generators", "inputs")
                settings[name] |= {msbuild.located(each, file, folder_of(path)) if is_path else each for each in values}
        yield _Project(path, settings)


def _holding(tree: Tree, path: str) -> str:
    """The project file nearest above `path`, or ""."""
    holders = [each.path for each in once(tree, _projects) if each.has(path)]
    return max(holders, key=lambda each: len(folder_of(each)), default="")


def _named(tree: Tree, patterns: set[str]) -> list[_Project]:
    return [each for each in once(tree, _projects) if any(msbuild.matches(one, each.path) for one in patterns)]


def _in_reach(tree: Tree, own: str) -> list[_Project]:
    """A project and those that it references. A file in none may use anything."""
    if not own:
        return once(tree, _projects) or [_Project("", msbuild.read("<Project />"))]
    found = _named(tree, {own})
    for project in found:
        named = _named(tree, project.settings["references"] | project.settings["private"])
        found.extend([each for each in named if each not in found])
    return found


def _global_usings(tree: Tree, own: str) -> Iterator[str]:
    for project in _named(tree, {own}):
        yield from project.settings["usings"]
    for path in tree.paths:
        if path.endswith(".cs") and folder_of(own) in folders_above(path):
            yield from re.findall(rf"(?m)^\s*global\s+{_USING}", tree.text(path))


# What projects generate


def _supplied_to(tree: Tree, own: str) -> Iterator[Supplied]:
    for project in once(tree, _in_reach, own):
        for path in tree.paths:
            ending = path.rpartition(".")[2].lower()
            if ending == "proto" and (project.has(path) or _is_input(project, path)):
                yield from _of_protobuf(read_proto(path, tree.text(path)))
            elif ending in _READERS and project.has(path):
                yield from _READERS[ending](tree, project, path)


def _is_input(project: _Project, path: str) -> bool:
    return any(msbuild.matches(pattern, path) for pattern in project.settings["inputs"])


def _by_folder(namespace: str | None, top: str, path: str) -> str | None:
    """`namespace`, followed by the folders between `top` and the file."""
    below = folder_of(path).removeprefix(top).replace("/", ".")
    return namespace and _as_identifier(f"{namespace}.{below.strip('.')}".strip("."))


def _of_razor(tree: Tree, project: _Project, path: str) -> Iterator[Supplied]:
    source, is_page = re.sub(r"(?s)@\*.*?\*@", "", tree.text(path)), path.lower().endswith(".cshtml")
    namespace = _by_folder(project.namespace, folder_of(project.path), path)
    for folder in reversed(folders_above(path)):
        imports = tree.text(join(folder, "_ViewImports.cshtml" if is_page else "_Imports.razor"))
        if stated := first(_NAMESPACE, imports):
            namespace = _by_folder(stated, folder, path)
    name = "" if is_page else _as_identifier(stem(path))
    members = frozenset(re.findall(r"\w+", " ".join(re.findall(r"(?s)@inject[^\n]*|@(?:code|functions)\b.*", source))))
    yield Supplied(first(_NAMESPACE, source) or namespace, name, members)


def _of_xaml(tree: Tree, _: _Project, path: str) -> Iterator[Supplied]:
    source = re.sub(r"(?s)<!--.*?-->", "", tree.text(path))
    if stated := first(r"""\w:Class\s*=\s*["']([\w.]+)""", source):
        namespace, _dot, name = stated.rpartition(".")
        named = re.findall(r"""\bName\s*=\s*["'](\w+)""", source)
        yield Supplied(namespace, name, frozenset(["InitializeComponent", *named]))


def _of_resources(tree: Tree, project: _Project, path: str) -> Iterator[Supplied]:
    """Visual Studio's `.Designer.cs` must be committed. A build makes the class only if it is asked to."""
    if "resources" in project.settings["generates"]:
        names = re.findall(r"""<data\s+name=["']([^"']+)""", tree.text(path))
        yield Supplied(None, stem(path), frozenset(re.sub(r"\W", "_", name) for name in names))
        yield Supplied(_by_folder(project.namespace, folder_of(project.path), path), "")


def _of_template(tree: Tree, _: _Project, path: str) -> Iterator[Supplied]:
    """A T4 template, unless its output is committed beside it."""
    if f"{path.rpartition('.')[0]}.cs" not in tree.paths:
        source = tree.text(path)
        members = frozenset(re.findall(r"\w+", source))
        yield from (Supplied(first(_NAMESPACE, source) or None, name, members) for name in _TYPE.findall(source))


def _of_other_language(tree: Tree, project: _Project, path: str) -> Iterator[Supplied]:
    source = tree.text(path)
    namespaces: list[str | None] = re.findall(_NAMESPACE, source, re.MULTILINE) or [""]
    if path.lower().endswith(".vb"):
        namespaces = [project.namespace and f"{project.namespace}.{each}".strip(".") for each in namespaces]
    for qualified in _FOREIGN_TYPE.findall(source):
        qualifier, _, name = qualified.rpartition(".")
        yield from (Supplied(qualifier or namespace, name) for namespace in namespaces)


_READERS = {
    "razor": _of_razor, "cshtml": _of_razor, "xaml": _of_xaml, "axaml": _of_xaml, "resx": _of_resources,
    "tt": _of_template, "fs": _of_other_language, "vb": _of_other_language,
}  # fmt: skip


def _of_protobuf(proto: ProtoFile) -> Iterator[Supplied]:
    namespace = proto.options.get("csharp_namespace", ".".join(map(pascal_case, proto.package.split("."))))
    yield Supplied(namespace, f"{pascal_case(stem(proto.path))}Reflection")
    for type_ in [each for each in proto.of("message", "enum", "service") if not each.parents]:
        fields = [pascal_case(each.name) for each in proto.of("field", "oneof") if each.parents == type_.path]
        forms = ("{}", "{}_", "Has{}", "Clear{}", "{}FieldNumber", "{}Case", "{}OneofCase")
        members = {form.format(field) for field in fields for form in forms} | _OF_EVERY_MESSAGE
        if type_.kind == "service":
            members = {f"{type_.name}Base", f"{type_.name}Client", "BindService", "Descriptor"}
        yield Supplied(namespace, type_.name, frozenset(members))


def _is_from_a_generator(missing: Missing, tree: Tree, own: str) -> bool:
    """Whether a source generator of the repository writes the name, or a file that a generator is given has it."""
    if "::" in missing.container and not re.search(r"\bpartial\s", tree.text(path_of(missing.container))):
        return False
    return missing.name in once(tree, _generators_words, own)


def _generators_words(tree: Tree, own: str) -> set[str]:
    texts: list[str] = []
    for project in once(tree, _in_reach, own):
        texts += project.settings["generated names"]
        texts += [tree.text(path) for path in tree.paths if not path.endswith(".proto") and _is_input(project, path)]
        for generator in _named(tree, project.settings["generators"]):
            sources = [path for path in tree.paths if generator.has(path) and path.endswith(".cs")]
            texts += [each for path in sources for each in _STRING.findall(without_comments(tree.text(path)))]
    names = {name for text in texts for name in re.findall(r"\w+(?:\.\w+)*", text)}
    return names | {part for name in names for part in name.split(".")}


def _is_now_a_package(missing: Missing, tree: Tree, own: str) -> bool:
    """Whether the name was in a project that the user does not reference, and whose package it does."""
    if not own or "::" in missing.container:
        return False
    in_reach, was = once(tree, _in_reach, own), path_of(missing.was or "")
    home = _holding(tree, was) if was else ""
    if home and any(each.path == home for each in in_reach):
        return False
    names = {missing.name if missing.is_module else missing.container, _name_of(home), *was.split("/")[:-1]}
    names.update(name for project in _named(tree, {home}) for name in project.settings["names"])
    # `Acme.Sinks.File` brings `Acme` along, and `Acme` may hold the namespace `Acme.Core`.
    vendors = {name.partition(".")[0].lower() for name in names if name}
    return any(name.partition(".")[0].lower() in vendors for each in in_reach for name in each.settings["packages"])
