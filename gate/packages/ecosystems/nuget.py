""".NET's packages, with versions in a project or centrally in Directory.Packages.props.

`<PackageReference Include="Harbour.Maps" Version="4.0.0" />` is Requirement("Harbour.Maps", "4.0.0").
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gate.packages import versions
from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Ecosystem, Files, ImportNames, Requirement, entries, parse_json, parse_xml
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_SHARED_FILES = ("Directory.Build.props", "Directory.Packages.props", "eng/Versions.props")
_PROPERTY = lazy(r"\$\((\w+)\)")
_NAMESPACES = {"nunit": "nunit.framework", "mstest.testframework": "microsoft.visualstudio.testtools.unittesting"}
_FLAVOURS = lazy(r"(\.(core|abstractions|client|net|v\d+))+$")


class NuGet(Ecosystem):
    families = ("csharp",)
    shares_variables = True
    hidden_suppliers = r'<ProjectReference\b|<Sdk\b|\bSdk="(?!Microsoft\.NET\.Sdk)'
    opens_namespaces = True

    def declared(self, path: str, files: Files) -> Iterator[Requirement]:
        root = parse_xml(files.text(path))
        shared = [files.text(join(folder, name)) for folder in reversed(folders_above(path)) for name in _SHARED_FILES]
        holders = [*map(parse_xml, filter(None, shared)), root]
        properties = {each.tag: each.text or "" for holder in holders for each in holder.iterfind("PropertyGroup/*")}
        for item in root.iter():
            if item.tag not in ("PackageReference", "PackageVersion", "GlobalPackageReference", "package"):
                continue
            stated = {key.lower(): value for key, value in [*item.items(), *[(each.tag, each.text) for each in item]]}
            version = stated.get("versionoverride") or stated.get("version") or ""
            for _ in range(2):  # A property may be set to another.
                version = _PROPERTY.sub(lambda found: properties.get(found[1], found[0])[:100], version[:200])
            if name := stated.get("include") or stated.get("update") or stated.get("id"):
                supplies = item.tag != "PackageVersion" and "update" not in stated
                yield Requirement(name.strip(), version.strip(), supplies)

    def locked(self, path: str, text: str) -> Iterable[tuple[str, str]]:
        return [
            (name, version)
            for _, packages in entries(parse_json(text).get("dependencies"))
            for name, package in entries(packages)
            for version in strings(dig(package, "resolved"))
        ]

    def key(self, name: str) -> str:
        return name.lower()

    def scope(self, path: str, files: Files) -> str:
        """A file of versions such as `eng/Versions.props` is imported by projects outside its folder."""
        is_imported = path.endswith(".props") and not path.rpartition("/")[2].startswith("Directory.")
        return "" if is_imported else folder_of(path)

    def is_compatible(self, old: str, new: str) -> bool:
        return versions.is_compatible(old, new, patch_breaks_below=(0, 0))

    def import_names(self, name: str) -> ImportNames:
        key = name.lower()
        return ImportNames((_NAMESPACES.get(key, key),), (_FLAVOURS.sub("", key).replace("awssdk.", "amazon."),))

    def is_within(self, name: str, prefix: str, is_import: bool) -> bool:
        return super().is_within(name.lower(), prefix, is_import)

    def is_built_in(self, name: str) -> bool:
        """The shared frameworks hold most of these packages' assemblies too."""
        return name.lower().startswith(("system.", "microsoft.extensions.", "microsoft.aspnetcore."))


ECOSYSTEM = NuGet()
