"""Finds the file behind a specifier: by its path, by tsconfig.json, by a package or by a bundler's alias.

`"./cart.js"` may lead to `cart.ts`, and `"@/cart"` by `paths` to `src/cart/index.ts`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gate.facts.file import FOLDER, OPEN, table_key
from gate.languages import UNSUPPORTED
from gate.languages.typescript import folders, workspaces
from gate.languages.typescript.builtins import GLOBAL_NAMES
from gate.languages.typescript.names import (
    AS_DATA,
    BUNDLED_FROM,
    COMPONENT_ENDINGS,
    EXPORTS,
    FAMILY,
    PROGRAM,
    TYPED_ENDINGS,
    standard_module,
)
from gate.languages.typescript.tsconfig import match, options_for
from gate.languages.typescript.workspaces import MANIFEST, packages_above, split_package
from gate.packages.configs import setting
from gate.packages.conventions import aliases_table, setting_name
from gate.packages.paths import exists, folder_of, folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver, prelude_path
from gate.resolve.values import OPAQUE, External, MissingModule, Namespace, Value

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts")
_PLATFORMS = tuple(
    f".{name}{ending}" for name in ("native", "ios", "android", "web") for ending in (".ts", ".tsx", ".js")
)
"""React Native takes `./a` to mean `a.ios.ts` too."""
_MAX_ENDING = 6
"""A path with no dot among so many last characters has no ending, as `bin/cli`."""
_COMPILED_FROM = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx", ".jsx"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_BUNDLER_CONFIGS = [f"{tool}.config.{ending}" for tool in ("vite", "tsup", "tsdown") for ending in ("ts", "mts", "js")]
_SOURCE_ENDING = lazy(r"(\.d)?\.[cm]?[jt]sx?$")
_ASSET = lazy(
    r"[?!]|\.(json[c5]?|css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm"
    r"|html?|mdx?|txt|csv|xml|ya?ml|toml|graphql|gql|wasm|node|pdf|glsl|hbs|ejs|pug|sql|proto)$",
    re.IGNORECASE,
)
_BUILD_FOLDERS = lazy(r"^(?:(?:dist|build|lib|out|output|es|esm|cjs|umd|types|typings|commonjs)(?:-\w+)?/)+")
_GENERATED = lazy(r"(^|/)(dist|build|out|node_modules|_*generated_*|gen|paraglide|\.[\w-]+|[$+]types)(/|$)")
_GLOB = lazy(r"\*|\{[^{}]*,[^{}]*\}")
_QUERY = lazy(r"(?<=.)[?#].*")
_SAME_MODULE = lazy(r"#.*|\?(v|t|version|update)=[^&]*|\?\d+")
"""A fragment, or a query that only defeats a cache."""
_NODE_MODULES = frozenset(
    "assert async_hooks buffer child_process cluster console constants crypto dgram dns domain events fs http http2 "  # noqa: SIM905
    "https inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder "
    "timers tls tty url util v8 vm worker_threads zlib".split()
)


def find(resolver: Resolver, spec: str, how: str, path: str) -> Value:
    """The module that `spec` names in the file at `path`."""
    if path.startswith("<"):
        return External(spec)  # One stub imports another.
    opaque: Value = OPAQUE
    folder = folder_of(path)
    found = resolver.view.memo(("module", spec, how, folder), opaque, _find, resolver, spec, how, folder)
    if type(found) is not MissingModule:
        return found
    # A module that git ignores is excused. Use the importer's ending, so that `*.js` in .gitignore excuses no `.ts`.
    ending = ".ts" if path.endswith(TYPED_ENDINGS) else ".js"
    if spec.endswith(TYPED_ENDINGS):
        ending = spec[spec.rindex(".") :]
    places = [place + ending for stem in found.candidates for place in (stem, join(stem, "index"))]
    return MissingModule(spec, found.sure, tuple(places))


def _find(resolver: Resolver, spec: str, how: str, folder: str) -> Value:
    if how == PROGRAM:
        return _module_at(resolver, spec, _entry_source(resolver, folder, [spec])) or OPAQUE
    found = _without_query(resolver, spec, "" if how == AS_DATA else how, folder)
    query = _QUERY.search(spec) if type(found) is not Namespace and "!" not in spec else None
    if query is not None:
        found = _without_query(resolver, spec[: query.start()], "", folder)
    if how == AS_DATA or (query is not None and not _SAME_MODULE.fullmatch(query[0])):
        return _transformed(spec, found)
    # A bundler expands `./rules/*.ts`, which names no single file.
    return OPAQUE if type(found) is MissingModule and _GLOB.search(spec) else found


def _transformed(spec: str, found: Value) -> Value:
    """`./job.ts?worker` depends on that file, and has whatever exports the bundler gives it."""
    if type(found) is Namespace:
        return Namespace(spec, (table_key(standard_module("*"), prelude_path(FAMILY)),), found.paths)
    return MissingModule(spec, False, found.candidates) if type(found) is MissingModule else found


def _without_query(resolver: Resolver, spec: str, how: str, folder: str) -> Value:
    if spec in (".", "..") or spec.startswith(("./", "../")):
        return _relative(resolver, spec, folder)
    projects = options_for(resolver, folder)
    mapped = [place for options in projects for place in options.mapped(spec)]
    based = [join(options.base_url, spec) for options in projects if options.base_url is not None]
    found = (
        first_file(resolver, [*mapped, *based])
        or _source_of_output(resolver, mapped)
        or _in_package(resolver, spec, how, folder)
    )
    return _module_at(resolver, spec, found) or _not_in_repository(resolver, spec, folder, mapped)


def aliased(resolver: Resolver, spec: str, folder: str) -> list[str]:
    """Where the nearest build tool that has an alias for `spec` says that it is."""
    for root in folders_above(join(folder, "_")):
        found = [match(decl.data, spec) or [] for decl in resolver.view.get(aliases_table(FAMILY), root)]
        if any(found):
            return [join("", place) for places in found for place in places]
    return []


def _relative(resolver: Resolver, spec: str, folder: str) -> Value:
    stem = join(folder, spec)
    only_folder = spec.endswith(("/", "."))
    found = _in_folder(resolver, stem) if only_folder else first_file(resolver, [stem])
    if not found and not _is_asset(spec):
        roots = [root for options in options_for(resolver, folder) for root in options.root_dirs]
        inside = [stem[len(root) :] for root in roots if stem.startswith(f"{root}/")]
        found = first_file(resolver, [join(root, f".{rest}") for rest in inside for root in roots])
        found = found or _source_of_output(resolver, [stem])
    return _module_at(resolver, spec, found) or _missing(spec, [stem], sure=not stem.startswith(".."))


def _is_asset(spec: str) -> bool:
    return _ASSET.search(spec) is not None or "." + spec.rpartition(".")[2] in UNSUPPORTED


def _missing(spec: str, stems: list[str], sure: bool) -> Value:
    if _is_asset(spec):
        # A JSON file goes by its path from the root, under which a change of it finds its readers.
        return External(f"./{stems[0]}" if stems and spec.endswith(".json") else spec)
    plain = [_SOURCE_ENDING.sub("", stem) for stem in stems]
    # An ending that is not known here may be that of an asset which a bundler loads.
    known = all(stem not in stems or "." not in stem.rpartition("/")[2] for stem in plain)
    known = known or spec.endswith(COMPONENT_ENDINGS)
    return MissingModule(spec, sure and known and not any(map(_GENERATED.search, plain)), tuple(plain))


def _not_in_repository(resolver: Resolver, spec: str, folder: str, mapped: list[str]) -> Value:
    name = split_package(spec)[0]
    standard = table_key(standard_module(spec.removeprefix("node:")), prelude_path(FAMILY))
    if resolver.view.get(standard, OPEN):
        return Namespace(spec, (standard,))
    if name in _NODE_MODULES or ":" in name or workspaces.is_installed(resolver, name, folder):
        return External(_outside_name(spec))
    # These come last, since a test runner's aliases, which lead to stand-ins, are among them.
    by_alias = aliased(resolver, spec, folder)
    if found := _module_at(resolver, spec, first_file(resolver, by_alias)):
        return found
    inside = spec.partition("/")[2]
    known = [place for place in by_alias if folders.has_sources(resolver, place.removesuffix(inside).rstrip("/"))]
    # No package can be called `@/cart`, so if `paths` or an alias leads nowhere, the module is surely missing.
    sure = bool(mapped or known) and spec.startswith(("@/", "~/", "#", "$lib/", "~~/", "@@/"))
    return _missing(spec, mapped or known or by_alias or _expected_in_package(resolver, spec, folder), sure)


def _outside_name(spec: str) -> str:
    """`node:fs` and `fs` are one module. `crypto` is `node:crypto`, to tell it from the global of that name."""
    plain = spec.removeprefix("node:")
    if split_package(plain)[0] not in _NODE_MODULES:
        return spec
    return f"node:{plain}" if plain in GLOBAL_NAMES else plain


def _module_at(resolver: Resolver, spec: str, path: str) -> Namespace | None:
    """A JavaScript file's declarations may stand beside it."""
    if not path:
        return None
    stem, _, ending = path.rpartition(".")
    twin = f"{stem}.d.{ending.replace('j', 't').removesuffix('x')}"
    paths = (path, twin) if "j" in ending and exists(resolver, twin) else (path,)
    return Namespace(spec, tuple([table_key(EXPORTS, each) for each in paths]), paths)


def _file_at(resolver: Resolver, stem: str) -> str:
    start, dot, ending = stem.rpartition(".")
    paths = [start + each for each in _COMPILED_FROM.get(dot + ending, ())]
    paths += [stem] * (_SOURCE_ENDING.search(stem) is not None or stem.endswith(COMPONENT_ENDINGS))
    # Vue's own set-up of webpack lets `./Card` mean `Card.vue`.
    paths += [stem + each for each in (*_ENDINGS, ".vue")]
    return next((path for path in paths if exists(resolver, path)), "")


def _in_folder(resolver: Resolver, folder: str) -> str:
    mains = setting(resolver, join(folder, "package.json"), "main")
    return _entry_source(resolver, folder, mains or ()) or _file_at(resolver, join(folder, "index"))


def first_file(resolver: Resolver, stems: Iterable[str]) -> str:
    for stem in stems:
        variants = (each + ending for each in (stem, join(stem, "index")) for ending in _PLATFORMS)
        found = _file_at(resolver, stem) or _in_folder(resolver, stem)
        if found or (found := next((path for path in variants if exists(resolver, path)), "")):
            return found
    return ""


def _entry_source(resolver: Resolver, package: str, targets: Iterable[str]) -> str:
    """The source behind the first of a package's entries that has one."""
    for target in targets:
        path = join(package, target)
        sources = [
            found for stem in _source_stems(resolver, package, path) if (found := _file_or_index(resolver, stem))
        ]
        written = _file_or_index(resolver, path) or (
            path if exists(resolver, path) and "." not in path[-_MAX_ENDING:] else ""
        )
        # Prefer `src/a.ts` to a committed `lib/a.js`. `src/a.js` wins only over a folder such as `dist`.
        built = sources and (not written or _GENERATED.search(target) or sources[0].endswith((".ts", ".tsx")))
        if built or written:
            return sources[0] if built else written
    return ""


def _file_or_index(resolver: Resolver, stem: str) -> str:
    return _file_at(resolver, stem) or _file_at(resolver, join(stem, "index"))


def _source_stems(resolver: Resolver, package: str, path: str) -> Iterator[str]:
    """Where the source would be if `path` is build output."""
    stem = _SOURCE_ENDING.sub("", path)
    for options in options_for(resolver, package)[:1]:
        if options.out_dir and stem.startswith(f"{options.out_dir}/"):
            roots = [options.root_dir] if options.root_dir is not None else [join(package, "src"), package]
            yield from (join(root, stem[len(options.out_dir) + 1 :]) for root in roots)
    inside = stem[len(package) :].lstrip("/") + "/"
    rest = re.sub(r"\.(esm?|cjs|umd|min|module|modern)/$", "", _BUILD_FOLDERS.sub("", inside))
    if _BUILD_FOLDERS.match(inside):
        yield from (each for each in _bundled(resolver, package) if f"{each}/".endswith(f"/{rest}"))
        yield from (join(package, root, rest) for root in ("src", "source", "lib", "") if root or rest)


def _bundled(resolver: Resolver, package: str) -> Iterator[str]:
    """With `entry: ["./entry/index.ts"]` in a bundler's configuration, `dist/index.js` is not made from `src`."""
    for file in _BUNDLER_CONFIGS:
        for path in setting(resolver, join(package, file), setting_name(BUNDLED_FROM)) or ():
            yield _SOURCE_ENDING.sub("", join(package, f"./{path.removeprefix(FOLDER)}"))


def _source_of_output(resolver: Resolver, paths: Iterable[str]) -> str:
    """The source of a path that reaches into some package's build output."""
    for path in paths:
        package = next(packages_above(resolver, folder_of(path)), None) if _GENERATED.search(path) else None
        if package is not None and (
            found := _entry_source(resolver, package, [path.removeprefix(package).lstrip("/")])
        ):
            return found
    return ""


def _private_targets(resolver: Resolver, spec: str, how: str, folder: str) -> tuple[str, list[str]]:
    """The nearest package, and where its `imports` lead `#name`."""
    package = next(packages_above(resolver, folder), "")
    return package, match(setting(resolver, join(package, MANIFEST), f"imports{how}") or (), spec, as_node=True) or []


def _public_targets(resolver: Resolver, package: str, inside: str, how: str) -> list[str]:
    manifest = join(package, MANIFEST)
    exports = setting(resolver, manifest, f"exports{how}")
    if exports is not None:
        return match(exports, f"./{inside}" if inside else ".", as_node=True) or []
    return [inside] if inside else [*(setting(resolver, manifest, f"main{how}") or ()), "index"]


def _in_package(resolver: Resolver, spec: str, how: str, folder: str) -> str:
    if spec.startswith("#"):
        package, targets = _private_targets(resolver, spec, how, folder)
        found = (
            _entry_source(resolver, package, [each]) if each.startswith(".") else _by_name(resolver, each, how, package)
            for each in targets
        )
        return next(filter(None, found), "")
    return _by_name(resolver, spec, how, folder)


def _by_name(resolver: Resolver, spec: str, how: str, folder: str) -> str:
    name, inside = split_package(spec)
    package = workspaces.linked_package(resolver, name, folder) if name not in _NODE_MODULES else None
    if package is None:
        return ""
    targets = _public_targets(resolver, package, inside, how)
    found = _entry_source(resolver, package, targets)
    # A bundler may give its output any name.
    is_deep = inside and setting(resolver, join(package, MANIFEST), "exports") is None
    bundled = is_deep or any(_BUILD_FOLDERS.match(join("", each)) for each in targets)
    return found or (_file_or_index(resolver, join(package, "src", inside)) if bundled else "")


def _expected_in_package(resolver: Resolver, spec: str, folder: str) -> list[str]:
    """Where a module would be that names a package of the repository, and was not found."""
    if spec.startswith("#"):
        package, targets = _private_targets(resolver, spec, "", folder)
        return [join(package, each) for each in targets if each.startswith(".")]
    name, inside = split_package(spec)
    linked = workspaces.linked_package(resolver, name, folder)
    packages = workspaces.packages_named(resolver, name, folder)[:1] if linked is None else [linked]
    paths = [(each, join(each, target)) for each in packages for target in _public_targets(resolver, each, inside, "")]
    # Build output is ignored by git, which would excuse the loss of its source.
    return [stem for each, path in paths for stem in list(_source_stems(resolver, each, path))[:1] or [path]]
