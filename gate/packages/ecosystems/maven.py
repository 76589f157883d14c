"""The JVM's artifacts: Maven, and Gradle with its version catalogues.

`implementation("org.apache.commons:commons-lang3:3.14.0")` is imported as `org.apache.commons.lang3`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from gate.packages import versions
from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Ecosystem, Files, ImportNames, Requirement, entries, parse_toml, parse_xml
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_PACKAGES = {
    "com.google.guava:guava": "com.google.common", "com.google.code.gson:gson": "com.google.gson",
    "com.google.code.findbugs:jsr305": "javax.annotation", "com.google.dagger:dagger": "dagger",
    "com.squareup.okhttp3:okhttp": "okhttp3", "com.squareup.okio:okio": "okio", "com.h2database:h2": "org.h2",
    "com.squareup.retrofit2:retrofit": "retrofit2", "junit:junit": "org.junit junit", "joda-time:joda-time":
    "org.joda.time", "org.projectlombok:lombok": "lombok", "log4j:log4j": "org.apache.log4j",
    "org.apache.httpcomponents:httpclient": "org.apache.http", "io.projectreactor:reactor-core": "reactor",
    "org.springframework.boot:spring-boot-starter-parent": "org.springframework",
    "org.springframework.boot:spring-boot-dependencies": "org.springframework",
    "org.springframework.boot:org.springframework.boot.gradle.plugin": "org.springframework",
}  # fmt: skip
"""The artifacts whose packages do not follow from their names."""
_VARIABLE = lazy(r"\$\{([\w.-]+)\}|\$(\w+)")
_MAX_NESTING = 5
"""How many variables may lead to one another."""
_COMMENT = lazy(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|//.*|/\*[\s\S]*?\*/""")
_ASSIGNMENT = lazy(r"""(\w+)["']?\]?\s*(?:=|,|by\s+extra\()\s*["']([^"'\n]+)["']""")
_PROPERTY = lazy(r"^\s*([\w.-]+)\s*[=:]\s*(\S+)", re.MULTILINE)
_COORDINATES = lazy(r"""\b(\w+)[ (]+["']([a-z][\w.-]+):([\w.-]+)(?::([^"':@\n]+))?[^"'\n]*["']""")
_NAMED_COORDINATES = lazy(
    r"""\b(\w+)[ (]+group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["']"""
    r"""(?:,\s*version\s*[:=]\s*["']([^"'\n]+))?"""
)
_CONFIGURATION = lazy(r"(?i)(implementation|api|compile|only|runtime|processor|kapt|ksp|platform|bom|classpath)$")
_PLUGIN = lazy(r"""\bid[ (]+["']([\w.-]+)["'][ )]+version[ (]+["']([^"'\n]+)""")
_CATALOGUE_USE = lazy(r"\b(\w+)\.(?!versions\.|plugins\.)([\w.]+)")


class Maven(Ecosystem):
    families = ("java", "kotlin")
    shares_variables = True
    hidden_suppliers = r"<parent>|\bprojects?[(.]"

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        if path.endswith("pom.xml"):
            return _pom(path, files)
        if path.endswith(".toml"):
            return [each._replace(supplies=False) for each in _libraries(parse_toml(files.text(path))).values()]
        return () if path.endswith(".properties") else _gradle(path, files)

    def locked(self, path: str, text: str) -> Iterable[tuple[str, str]]:
        return re.findall(r"^([\w.-]+:[\w.-]+):([^=\n]+)=", text, re.MULTILINE)

    def scope(self, path: str, files: Files) -> str:
        return folder_of(folder_of(path)) if path.endswith(".toml") else folder_of(path)

    def is_compatible(self, old: str, new: str) -> bool:
        return versions.is_compatible(old, new, patch_breaks_below=(0, 0))

    def import_names(self, name: str) -> ImportNames:
        """By convention a package starts with the group, or with its parent, and goes on with the artifact's words."""
        if name in _PACKAGES:
            return ImportNames(tuple(_PACKAGES[name].split()))
        group, _, artifact = name.partition(":")
        if group.startswith("commons-"):
            return ImportNames((f"org.apache.{group.replace('-', '.')}",))
        group = group.replace("org.jetbrains.kotlin", "kotlin").replace("-", "")
        words = [word for word in re.split(r"[-.]", artifact) if word not in group.split(".")]
        words = words[1:] if words[1:] and words[0] in group else words  # `spring-web` of `org.springframework`
        parents = [group, group.rpartition(".")[0]] if group.count(".") > 1 and words else [group]
        shorter = [".".join([group, *words[:count]]) for count in reversed(range(len(words)))]
        return ImportNames(tuple(".".join([parent, *words]) for parent in parents), tuple(shorter))


ECOSYSTEM = Maven()


def _expanded(text: str, variables: dict[str, str]) -> str:
    for _ in range(_MAX_NESTING):
        text = _VARIABLE.sub(lambda found: variables.get((found[1] or found[2]), found[0])[:100], text[:200])
    return text.strip()


def _pom(path: str, files: Files) -> Iterator[Requirement]:
    """A module inherits the properties of the POMs in the folders above it."""
    texts = [files.text(join(folder, "pom.xml")) for folder in reversed(folders_above(path))]
    *parents, root = [parse_xml(text) for text in [*filter(None, texts[:-1]), texts[-1]]]
    variables = {each.tag: each.text or "" for pom in (*parents, root) for each in pom.iterfind("properties/*")}
    own_group = root.findtext("groupId") or root.findtext("parent/groupId")
    managed = {*root.iterfind(".//dependencyManagement/*/dependency"), *root.iterfind("parent")}
    for element in [*root.iterfind("parent"), *root.iter("dependency")]:
        group, artifact, version = (
            _expanded(element.findtext(tag) or "", variables) for tag in ("groupId", "artifactId", "version")
        )
        is_sibling = "${project." in group + version or (element.tag == "parent" and parents and group == own_group)
        if not is_sibling:
            yield Requirement(f"{group}:{artifact}", version, supplies=element not in managed)


def _gradle(path: str, files: Files) -> Iterator[Requirement]:
    """A build script is a program. This reads the literal forms, with variables from the scripts above it."""
    variables: dict[str, str] = {}
    catalogue: dict[str, list[Requirement]] = {}
    for folder in reversed(folders_above(path)):
        variables |= _PROPERTY.findall(files.text(join(folder, "gradle.properties")))
        for script in ("build.gradle", "build.gradle.kts"):
            variables |= _ASSIGNMENT.findall(_COMMENT.sub(r"\1", files.text(join(folder, script))))
        catalogue |= _accessors(files.text(join(folder, "gradle/libs.versions.toml")))
    text = _COMMENT.sub(r"\1", files.text(path))
    for configuration, group, artifact, version in [*_COORDINATES.findall(text), *_NAMED_COORDINATES.findall(text)]:
        if _CONFIGURATION.search(configuration):
            plain = re.sub(r"\$\{(?:\w+\.)*(?:\w+\()?(\w+)\)?\}", r"${\1}", version)  # `${rootProject.ext.x}` is `$x`.
            yield Requirement(f"{group}:{artifact}", _expanded(plain, variables))
    for plugin, version in _PLUGIN.findall(text):
        yield Requirement(f"{plugin}:{plugin}.gradle.plugin", _expanded(version, variables), supplies=False)
    for holder, accessor in _CATALOGUE_USE.findall(text):
        if holder == "libs":
            yield from (each._replace(version="") for each in catalogue.get(accessor.removesuffix(".get"), ()))


def _accessors(text: str) -> dict[str, list[Requirement]]:
    """What a build script gets by `libs.okio.core` or `libs.bundles.network`, without the `libs.`."""
    data = parse_toml(text)
    found = {alias: [library] for alias, library in _libraries(data).items()}
    for name, aliases in entries(data.get("bundles")):
        found[f"bundles.{_dotted(name)}"] = [each for one in strings(aliases) for each in found.get(_dotted(one), ())]
    return found


def _libraries(data: dict[str, Any]) -> dict[str, Requirement]:
    found = {}
    for alias, value in entries(data.get("libraries")):
        parts = strings(value) or strings(dig(value, "module")) or strings([dig(value, "group"), dig(value, "name")])
        group, artifact, inline = [*":".join(parts).split(":"), "", ""][:3]
        reference = "".join(strings(dig(value, "version", "ref")))
        version = dig(data, "versions", reference) if reference else dig(value, "version")
        stated = strings([inline or version, *[dig(version, key) for key in ("strictly", "require", "prefer")]])
        found[_dotted(alias)] = Requirement(f"{group}:{artifact}", "".join(stated[:1]))
    return found


def _dotted(alias: str) -> str:
    return re.sub("[-_]", ".", alias)
