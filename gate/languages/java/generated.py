"""The classes that Java code can name though no Java or Kotlin file declares them.

`import maps.Geo;` is sound if a Scala file of the package `maps` has an `object Geo`,
or if `geo.proto` has `option java_package = "maps";`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from gate.languages.generated import Missing, Tree
from gate.languages.protobuf import proto_files
from gate.languages.supplied import (
    Supplied,
    files,
    first,
    is_now_ignored,
    is_supplied,
    once,
    outside_braces,
    pascal_case,
    stem,
    without_comments,
)
from gate.regex import lazy

_PACKAGE = r"^\s*package\s+(?!object\b)([\w.`]+)"
_DECLARED = lazy(r"(?<!::)\b(?:enum\s+(?!class\b)|(?:class|interface|object|trait|record)\s+)`?(\w+)")
_BUILD_FILES = ("pom.xml", ".gradle", ".gradle.kts", ".versions.toml", "build.sbt", "build.bazel")
_GENERATED_BY = {
    "AutoValue": ("AutoValue_{}", "AutoBuilder_{}"),
    "AutoFactory": ("{}Factory",),
    "Immutable": ("Immutable{}",),
    "Modifiable": ("Modifiable{}",),
    "FreeBuilder": ("{}_Builder",),
    "RecordBuilder": ("{}Builder",),
    "GeneratePojoBuilder": ("{}Builder",),
    "Mapper": ("{}Impl",),
    "Component": ("Dagger{}",),
    "Inject": ("{}_Factory", "{}_MembersInjector"),
    "AndroidEntryPoint": ("Hilt_{}",),
    "Dao": ("{}_Impl",),
    "Database": ("{}_Impl",),
    "Entity": ("Q{}", "{}_"),
    "Embeddable": ("Q{}", "{}_"),
    "MappedSuperclass": ("Q{}", "{}_"),
    "QueryEntity": ("Q{}",),
    "Document": ("Q{}",),
}
"""An annotation on or in a class, and the classes that its processor puts beside that class."""
_OF_A_GRAMMAR = (
    "",
    "Lexer",
    "Parser",
    "Listener",
    "BaseListener",
    "Visitor",
    "BaseVisitor",
    "Constants",
    "TokenManager",
)


def is_generated(missing: Missing, tree: Tree) -> bool:
    if "::" in missing.container:
        return False  # No build adds a member to a class that has a source file.
    user = without_comments(tree.text(missing.used_in))
    packages = {"", first(_PACKAGE, user), *re.findall(r"\bimport\s+([\w.]+)\.\*", user)}
    sources = (_of_other_languages, _of_protobuf, _of_avro, _of_other_schemas, _of_build_plugins)
    return (
        any(is_supplied(missing, once(tree, find), packages.__contains__) for find in sources)
        or is_supplied(missing, _of_processors(tree, missing.name), packages.__contains__)
        or is_now_ignored(missing, tree)
    )


def _of_other_languages(tree: Tree) -> Iterator[Supplied]:
    for path, source in files(tree, ".scala", ".groovy", ".aj", ".xtend", ".java.in", ".aidl"):
        top = outside_braces(source)
        # Scala's `package a` and then `package b` make `a.b`.
        package = ".".join(re.findall(_PACKAGE, top, re.MULTILINE)).replace("`", "")
        names = _DECLARED.findall(top)
        if path.endswith(".groovy") and not names:
            names.append(stem(path))  # A script is a class of its file's name.
        yield from (Supplied(package, name) for name in names)


def _of_protobuf(tree: Tree) -> Iterator[Supplied]:
    for proto in proto_files(tree):
        package, outer = proto.options.get("java_package", proto.package), pascal_case(stem(proto.path))
        types = proto.of("message", "enum", "service")
        uses_edition_2024 = int(first(r"""^\s*edition\s*=\s*["'](\d+)""", tree.text(proto.path)) or 0) >= 2024
        outer += "Proto" if uses_edition_2024 else "OuterClass" * any(each.name == outer for each in types)
        names = [proto.options.get("java_outer_classname", outer)]
        names += [f"{each.name}Grpc" for each in proto.of("service")]
        if uses_edition_2024 or proto.options.get("java_multiple_files") == "true":
            names += [each.name for each in types if not each.parents]
            names += [f"{each.name}OrBuilder" for each in proto.of("message") if not each.parents]
        yield from (Supplied(package, name) for name in names)


def _of_avro(tree: Tree) -> Iterator[Supplied]:
    for _, source in files(tree, ".avsc", ".avpr"):
        try:
            schema = json.loads(without_comments(source), strict=False)
        except ValueError:
            continue  # The build generates nothing from it either.
        yield from _avro_types(schema, "")
    for _, source in files(tree, ".avdl"):
        code = without_comments(source)
        packages = re.findall(r'(?:@namespace\s*\(\s*"|\bnamespace\s+)([\w.]+)', code) or [""]
        names = re.findall(r"\b(?:record|error|enum|fixed|protocol)\s+(\w+)\s*[{(]", code)
        yield from (Supplied(package, name) for package in packages for name in names)


def _avro_types(schema: object, package: str) -> Iterator[Supplied]:
    if isinstance(schema, dict):
        package = str(schema.get("namespace", package))
        if "protocol" in schema or schema.get("type") in ("record", "error", "enum", "fixed"):
            qualifier, _, name = str(schema.get("protocol") or schema.get("name")).rpartition(".")
            package = qualifier or package
            yield Supplied(package, name)
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from _avro_types(inner, package)


def _of_other_schemas(tree: Tree) -> Iterator[Supplied]:
    """Thrift, FlatBuffers, and the grammars of ANTLR, JavaCC and JFlex."""
    for _, source in files(tree, ".thrift", ".fbs"):
        top = outside_braces(source)
        package = first(r"^\s*namespace\s+java\s+([\w.]+)", top)
        package = package or first(r"^\s*namespace\s+(?:\*\s+)?([\w.]+)\s*;?\s*$", top)
        names = re.findall(r"\b(?:struct|union|exception|enum|service|table)\s+(\w+)", top)
        yield from (Supplied(package, name) for name in names)
    for path, source in files(tree, ".g4", ".jj", ".jjt", ".flex", ".jflex"):
        name = first(r"(?:PARSER_BEGIN\s*\(|^%class\s)\s*(\w+)", source) or stem(path)
        yield from (Supplied(first(_PACKAGE, source) or None, name + suffix) for suffix in _OF_A_GRAMMAR)


def _of_build_plugins(tree: Tree) -> Iterator[Supplied]:
    """An XML schema or an API description generates classes only where a build file asks for that."""
    builds = "\n".join(source for _, source in files(tree, *_BUILD_FILES))
    if re.search(r"(?i)jaxb|xjc|wsdl2java|wsimport|cxf-codegen", builds):
        for _, source in files(tree, ".xsd", ".wsdl"):
            named = re.findall(
                r"""[<:](?:complexType|simpleType|element|portType)\s[^>]*?\bname=["']([\w-]+)""", source
            )
            yield from (Supplied(None, pascal_case(name)) for name in (*named, "ObjectFactory"))
    if re.search(r"(?i)openapi.?generator|swagger.?(codegen|generator)", builds):
        packages = re.findall(r"(?:model|api|invoker)Package\W+([\w.]+)", builds)
        suffixes = ("", "Api", "ApiDelegate", *re.findall(r"modelNameSuffix\W+(\w+)", builds))
        for path in tree.paths:
            if path.endswith((".yaml", ".yml", ".json")) and path.rpartition("/")[2] in builds:
                names = set(map(pascal_case, re.findall(r"[\w-]+", tree.text(path))))
                yield from (Supplied(each, n + suffix) for each in packages for n in names for suffix in suffixes)
    if "com.android." in builds:
        for package in re.findall(r"""\b(?:namespace|applicationId)\s*=?\s*["']([\w.]+)""", builds):
            yield from (Supplied(package, name) for name in ("R", "BuildConfig"))
            layouts = [path for path in tree.paths if "/res/layout" in path]
            yield from (Supplied(f"{package}.databinding", f"{pascal_case(stem(each))}Binding") for each in layouts)


def _of_processors(tree: Tree, missing: str) -> Iterator[Supplied]:
    """`OrderMapperImpl` comes from an `OrderMapper` that says `@Mapper`. Only files so named are read."""
    for path in tree.paths:
        if path.endswith((".java", ".kt")) and (name := stem(path)) in missing:
            source = without_comments(tree.text(path))
            for annotation in set(re.findall(r"@(?:\w+\.)*(\w+)", source)):
                for pattern in _GENERATED_BY.get(annotation, ()) if _has_processor(annotation, source) else ():
                    yield Supplied(first(_PACKAGE, source), pattern.format(name))


def _has_processor(annotation: str, source: str) -> bool:
    """Spring's `@Component` and MyBatis's `@Mapper` generate no source."""
    return {"Component": "dagger.", "Mapper": "mapstruct.", "Immutable": "immutables."}.get(annotation, "") in source
