"""MSBuild projects: which one a file belongs to, whose source it can see, and the usings that it is given.

`of(resolver, "App/Use.cs").references` is `("Lib",)` for a ProjectReference to `../Lib/Lib.csproj`.
`can_see(resolver, "App/Use.cs", "Other/Thing.cs")` is then False, even with a PackageReference to `Other`.
"""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from gate.facts.file import FILE, FOLDER, Decl, Facts, Scope, table_key
from gate.languages.csharp import msbuild
from gate.languages.language import unread
from gate.packages import provider
from gate.packages.configs import config_facts, setting
from gate.packages.paths import folder_of, folders_above, join
from gate.resolve.resolver import Resolver

DIALECTS = ("csproj", "props")
ENDINGS = (".csproj", ".props", ".targets", ".projitems")
SHARES_INTERNALS = "<internals>"
ASSEMBLY = "csharp assemblies"
"""The table of what source files say about their whole project: global usings, and friends."""

_BY_NAME = "msbuild files"
"""The table of every MSBuild file, by its name in lower case."""
_PROJECT = "<csproj>"
_PROVIDED = "provided projects"
"""The table of a provider's projects. Any of them may come with a package that a consumer asks for."""
_IMPLICIT_IMPORTS = ("Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props")


class Project(Struct, frozen=True):
    """The projects of one folder, with what their imports and the `Directory.Build` files above add."""

    folder: str
    references: tuple[str, ...]
    """The folders of the projects that it names and passes on to its own users."""
    private: tuple[str, ...]
    """The folders of those that it keeps to itself."""
    usings: tuple[str, ...]
    compiled: tuple[str, ...]
    """Patterns for the files that it compiles beside those in its folder."""
    removed: tuple[str, ...]
    """Patterns for the files in its folder that it never compiles."""
    friends: bool
    """It has an `InternalsVisibleTo`."""
    packages: bool
    """It has packages or imports, which can add usings of their own."""
    is_open: bool
    """Some of its settings are in a file that was not read, so it may reference any project."""


def extract(source: str, dialect: str) -> Facts:
    if dialect == "props" and "<" not in source:
        return config_facts(source, {})  # Gradle's `versions.props` is no MSBuild file.
    try:
        settings = msbuild.read(source)
    except msbuild.Unreadable as error:
        return unread(str(error))
    return config_facts(source, {name: sorted(settings[name]) for name in msbuild.RESOLUTION_SETTINGS})


def entries(path: str) -> Iterator[Decl]:
    """List an MSBuild file, whether or not it could be read."""
    name = path.rpartition("/")[2].lower()
    yield Decl(_BY_NAME, name, "marker", Scope(FILE))
    if name.endswith(".csproj"):
        yield Decl(FOLDER, _PROJECT, "marker", Scope(FILE))
        if provider.is_provided(path):
            yield Decl(_PROVIDED, _PROJECT, "marker", Scope(FILE))


def of(resolver: Resolver, path: str) -> Project | None:
    """The project whose folder is nearest above `path`."""
    return resolver.view.memo(("project of", folder_of(path)), None, _nearest, resolver, path)


def _project_files(resolver: Resolver, folder: str) -> list[str]:
    return [decl.path for decl in resolver.view.get(table_key(FOLDER, f"{folder}/"), _PROJECT)]


def _nearest(resolver: Resolver, path: str) -> Project | None:
    folder = next((folder for folder in folders_above(path) if _project_files(resolver, folder)), None)
    return None if folder is None else resolver.view.memo(("project", folder), None, _evaluate, resolver, folder)


def _matching(resolver: Resolver, pattern: str) -> list[str]:
    name = pattern.rpartition("/")[2].lower()
    listed = resolver.view.every(_BY_NAME) if "*" in name or "?" in name else resolver.view.get(_BY_NAME, name)
    return [decl.path for decl in listed if msbuild.matches(pattern, decl.path)]


def _first_in(resolver: Resolver, folders: list[str], name: str) -> list[str]:
    return next((found for folder in folders if (found := _matching(resolver, join(folder, name)))), [])


def _with_imports(resolver: Resolver, folder: str) -> tuple[list[str], bool]:
    """The files that make up a folder's projects, and whether they were all read."""
    above = folders_above(join(folder, "_"))
    files = _project_files(resolver, folder)
    files += [file for name in _IMPLICIT_IMPORTS for file in _first_in(resolver, above, name)]
    is_whole = True
    for file in files:
        imports = setting(resolver, file, "imports")
        is_whole = is_whole and imports is not None
        for written in imports or ():
            if name := msbuild.sought_above(written, file):
                beside = name.lower() != file.rpartition("/")[2].lower()
                found = _first_in(resolver, folders_above(file)[0 if beside else 1 :], name)
            else:
                pattern = msbuild.located(written, file, folder_of(file))
                found = [each for each in _matching(resolver, pattern) if each == pattern or not _is_project(each)]
                is_whole = is_whole and (pattern.lower().endswith(ENDINGS) or pattern.endswith("*"))
            files.extend([each for each in found if each not in files])
    return files, is_whole


def _is_project(path: str) -> bool:
    return path.lower().endswith(".csproj")


def _evaluate(resolver: Resolver, folder: str) -> Project:
    files, is_whole = _with_imports(resolver, folder)

    def values(name: str) -> tuple[str, ...]:
        return tuple([value for file in files for value in setting(resolver, file, name) or ()])

    def paths(name: str) -> tuple[str, ...]:
        # An item's path starts at the project, also where an imported file has the item.
        return tuple([msbuild.located(each, f, folder) for f in files for each in setting(resolver, f, name) or ()])

    def folders(name: str) -> tuple[str, ...]:
        found = [path for pattern in paths(name) for path in _matching(resolver, pattern) if _is_project(path)]
        return tuple(sorted({folder_of(path) for path in found}))

    traits = values("traits")
    is_alone = sum(map(_is_project, files)) == 1 and is_whole
    removed = paths("removed") if is_alone else ()
    # A project in another language passes on references of its own.
    has_foreign = any(
        each.lower().endswith((".fsproj", ".vbproj")) for each in (*paths("references"), *paths("private"))
    )
    provided = [folder_of(d.path) for d in resolver.view.get(_PROVIDED, _PROJECT) if provider.takes(folder, d.path)]
    return Project(
        folder, (*folders("references"), *provided), folders("private"), values("usings"), paths("compiled"), removed,
        "friends" in traits, "packages" in traits or not is_whole, has_foreign or not is_whole,
    )  # fmt: skip


def root_namespace(resolver: Resolver, project: Project) -> str:
    """Its `RootNamespace`, which by default is the name of its file."""
    files = _with_imports(resolver, project.folder)[0]
    name = files[0].rpartition("/")[2].rpartition(".")[0]
    stated = next((value for file in files for value in setting(resolver, file, "namespace") or ()), name)
    return stated.replace("$(MSBuildProjectName)", name)


def reachable(resolver: Resolver, project: Project) -> tuple[Project, ...]:
    """A project and those that it references, directly or not."""
    nothing: tuple[Project, ...] = ()
    return resolver.view.memo(("reachable", project.folder), nothing, _reachable, resolver, project)


def _reachable(resolver: Resolver, project: Project) -> tuple[Project, ...]:
    seen, queue = {project.folder: project}, [*project.references, *project.private]
    while queue:
        folder = queue.pop()
        if folder not in seen and (other := of(resolver, join(folder, "_"))) is not None:
            seen[folder] = other
            queue += other.references
    return tuple(seen.values())


def _links(project: Project, path: str) -> bool:
    return any(msbuild.matches(pattern, path) for pattern in project.compiled)


def _compiles(project: Project, path: str) -> bool:
    """A project takes every file below its folder, even those of a project nested in it."""
    is_below = not project.folder or path.startswith(f"{project.folder}/")
    return (is_below and not any(msbuild.matches(each, path) for each in project.removed)) or _links(project, path)


def _linking(resolver: Resolver, path: str) -> list[Project]:
    """The projects that name `path` in a `<Compile Include>`."""
    nothing: list[Project] = []
    return [each for each in resolver.view.memo("linking", nothing, _with_links, resolver) if _links(each, path)]


def _with_links(resolver: Resolver) -> list[Project]:
    found = [of(resolver, decl.path) for decl in resolver.view.every(_BY_NAME) if _is_project(decl.path)]
    return [project for project in found if project is not None and project.compiled]


def is_left_out(resolver: Resolver, path: str) -> bool:
    """Whether a `<Compile Remove>` keeps a file out of every build."""
    project = of(resolver, path)
    return project is not None and not _compiles(project, path) and not _linking(resolver, path)


def can_see(resolver: Resolver, user: str, owner: str) -> bool:
    """Whether the file `user` may be compiled against the file `owner`. Outside every project, nothing is known."""
    own, home = of(resolver, user), of(resolver, owner)
    if own is None or home is None or user == owner or (own.folder == home.folder and not own.removed):
        return True
    if _reaches(resolver, own, owner) or is_left_out(resolver, user):
        return True
    return any(_reaches(resolver, project, owner) for project in _linking(resolver, user))


def _reaches(resolver: Resolver, project: Project, path: str) -> bool:
    return resolver.view.memo(("reaches", project.folder, path), True, _is_in_reach, resolver, project, path)


def _is_in_reach(resolver: Resolver, project: Project, path: str) -> bool:
    return any(each.is_open or _compiles(each, path) for each in reachable(resolver, project))


def declared_by(resolver: Resolver, project: Project | None, name: str) -> list[Decl]:
    """What a project's source files publish under `name` for all of it. A file outside every project counts too."""
    decls = resolver.view.get(ASSEMBLY, name)
    return [d for d in decls if project is None or of(resolver, d.path) in (project, None) or _links(project, d.path)]


def hides_internals(resolver: Resolver, owner: str, user: str) -> bool:
    """Whether the file `user` is provably in another assembly than `owner`, and in no friend of it."""
    theirs, ours = of(resolver, owner), of(resolver, user)
    if theirs is None or ours is None or theirs.friends or theirs.is_open or ours.is_open:
        return False
    if theirs == ours or _links(ours, owner) or _links(theirs, user) or theirs not in reachable(resolver, ours):
        return False
    return not declared_by(resolver, theirs, SHARES_INTERNALS)
