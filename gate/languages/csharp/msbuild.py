"""Reads one MSBuild file, and the paths that it names.

    read('<Project><ItemGroup><ProjectReference Include="../Lib/Lib.csproj" /></ItemGroup></Project>')
    gives {"references": {"../Lib/Lib.csproj"}, ...}

MSBuild evaluates conditions and properties. Here an item counts whatever its condition, and a property may have any
value, so that what cannot be evaluated never hides a real dependency.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from gate.packages.paths import folder_of, join
from gate.regex import Regex, lazy

Settings = dict[str, set[str]]

RESOLUTION_SETTINGS = ("references", "private", "imports", "compiled", "removed", "usings", "traits", "namespace")
"""The settings that decide what a name means."""
ANYWHERE = "**"
"""Starts a path of which only the end is known."""

_GENERATION_SETTINGS = ("packages", "generators", "inputs", "names", "generates", "generated names")
"""The settings that show code which the build supplies."""
_INPUTS = ("AdditionalFiles", "OpenApiReference", "Protobuf", "Antlr4")
_RESOURCE_CLASSES = lazy(r"(?i)StronglyTyped|GenerateSource|MSBuild:Compile|Resx\w*Generator|Generator\.Resx")
_PROPERTIES = {"PackageId": "names", "AssemblyName": "names", "RootNamespace": "namespace"}
_WEB_SDK = lazy(r"Microsoft\.NET\.Sdk\.(Web|Worker|Razor|Blazor)")
_HOSTING = ("Microsoft.Extensions.Configuration", "Microsoft.Extensions.Hosting", "Microsoft.Extensions.Logging")
_SDK_USINGS = {
    "Worker": _HOSTING,
    "Web": (*_HOSTING, *[f"Microsoft.AspNetCore.{name}" for name in ("Builder", "Hosting", "Http", "Routing")]),
}
"""What an SDK imports into every file."""
_THIS_FOLDER = lazy(r"^\$\(MSBuildThisFileDirectory\)", re.IGNORECASE)
_PROJECT_FOLDER = lazy(r"^\$\((MSBuildProjectDirectory|ProjectDir)\)", re.IGNORECASE)
_UNEVALUATED = lazy(r".*[$@%]\(.*\)(?:/*\.\.(?=/))*", re.DOTALL)
_FILE_ABOVE = lazy(r"""GetPathOfFileAbove\(\s*['"`]?([^,'"`]+?)['"`]?\s*(?:,|\)+$)""")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class Unreadable(Exception):
    """Says why a file is no MSBuild project."""


def read(source: str) -> Settings:
    try:
        root = fromstring(source.lstrip("\ufeff \t\r\n"))
    except ParseError as error:
        raise Unreadable(f"invalid XML: {error}") from error
    found: Settings = {name: set() for name in (*RESOLUTION_SETTINGS, *_GENERATION_SETTINGS)}
    for element, is_conditional in _elements(root, False):
        _add_settings(found, element, is_conditional)
    return found


def _elements(element: Element, is_conditional: bool) -> Iterator[tuple[Element, bool]]:
    is_conditional = is_conditional or "Condition" in element.attrib or _tag(element) in ("Choose", "Target")
    yield element, is_conditional
    for inner in element:
        yield from _elements(inner, is_conditional)


def _tag(element: Element) -> str:
    """Without the XML namespace that older projects declare."""
    return element.tag.rpartition("}")[2]


def _add_settings(found: Settings, element: Element, is_conditional: bool) -> None:
    tag = _tag(element)
    # Metadata is an attribute or a child: `<Using Include="A" Alias="B" />`, `<Using Include="A"><Alias>B</Alias>`.
    written = {_tag(inner): inner.text or "" for inner in element} | element.attrib
    data = {name.lower(): value.strip().replace("\\", "/") for name, value in written.items()}
    included = _listed(data.get("include", ""))
    match tag.lower():
        case "projectreference":
            found[_reference_kind(data)].update(included)
            if data.get("outputitemtype", "").lower() == "analyzer":
                found["generators"].update(included)
        case "reference" if "packages/" not in data.get("hintpath", "").lower():
            # `<Reference Include="Lib">` may be the assembly that a project of that name builds.
            found["references"].update(f"$(Any)/{each.partition(',')[0]}.csproj" for each in included)
        case "packagereference" | "globalpackagereference":
            found["packages"].update(included)
            found["traits"].add("packages")
        case "compile":
            found["compiled"].update(included)
            removed = _listed("" if is_conditional else data.get("remove", ""))
            found["removed"].update(each for each in removed if "(" not in each)
        case "using":
            prefix = "static " if data.get("static", "").lower() == "true" else ""
            prefix = f"{data['alias']}=" if data.get("alias") else prefix
            found["usings"].update(prefix + each for each in included)
        case "import":
            found["traits"].add("packages")
            found["imports"].update(_listed("" if "sdk" in data else data.get("project", "")))
    if tag in _INPUTS:
        found["inputs"].update(included)
        found["generated names"].update(data.get(name, "") for name in ("classname", "namespace"))
    if tag in ("EmbeddedResource", "PackageReference") and _RESOURCE_CLASSES.search(str(data)):
        found["generates"].add("resources")
    if tag in _PROPERTIES and element.text:
        found[_PROPERTIES[tag]].add(element.text.strip())
    if "InternalsVisibleTo" in tag or "InternalsVisibleTo" in data.get("include", ""):
        found["traits"].add("friends")
    if sdk := _WEB_SDK.search(element.get("Sdk") or element.get("Name") or ""):
        found["usings"].update(["Microsoft.Extensions.DependencyInjection", *_SDK_USINGS.get(sdk[1], ())])


def _reference_kind(data: dict[str, str]) -> str:
    """Whether a project's types are passed on to its users, are for it alone, or are not seen at all."""
    if data.get("referenceoutputassembly", "").lower() == "false":
        return "generators"
    return "private" if {"all", "compile"} & set(_listed(data.get("privateassets", "").lower())) else "references"


def _listed(value: str) -> list[str]:
    return [each.strip().replace("%20", " ") for each in value.split(";") if each.strip()]


def located(written: str, file: str, folder: str) -> str:
    """A path that `file` names, as a pattern from the repository's root. A relative one starts at `folder`.

    `$(RepoRoot)src/Lib/Lib.csproj` gives `**src/Lib/Lib.csproj`.
    """
    if _THIS_FOLDER.match(written):
        written, folder = _THIS_FOLDER.sub("", written), folder_of(file)
    elif file.lower().endswith("proj"):
        written = _PROJECT_FOLDER.sub("", written)
    if unevaluated := _UNEVALUATED.match(written):
        return ANYWHERE + written[unevaluated.end() :]
    return join(folder, written.lstrip("/"))


def sought_above(written: str, file: str) -> str:
    """The name of the file that an import looks for in the folders above, or ""."""
    found = _FILE_ABOVE.search(written)
    name = found[1] if found else written.rpartition("/")[2] if "GetDirectoryNameOfFileAbove" in written else ""
    return file.rpartition("/")[2] if "$(MSBuildThisFile" in name else "" if "$" in name else name


def matches(pattern: str, path: str) -> bool:
    """Case does not count, because many projects are only ever built on Windows."""
    if "*" not in pattern and "?" not in pattern:
        return pattern.lower() == path.lower()
    return _compiled(pattern).fullmatch(path) is not None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Regex[str]:
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", re.sub(r"\*{3,}", "**", pattern))
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts), re.IGNORECASE)
