"""pytest fixtures: a test's parameter is a reference to the fixture of that name, and has its value.

In `def test_total(cart)`, `cart` is what `@pytest.fixture def cart()` gives, here or in a conftest.py above.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, Expr
from gate.facts.file import FILE, IMPORTS, table_key
from gate.languages.python import roots
from gate.languages.python.context import PythonContext
from gate.languages.python.syntax import items_of, last_word, string_content
from gate.packages.paths import folders_above, join
from gate.resolve import tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, NOT_LISTED, External, Found, Namespace, Site
from gate.syntax.nodes import children, nth, text

_PREFIX = "fixture "
_PLUGINS = "<pytest plugins>"
_INSTALLED = {f"{_PREFIX}monkeypatch": "pytest.MonkeyPatch", f"{_PREFIX}mocker": "pytest_mock.MockerFixture"}
"""The fixtures that patch by name, with their types."""


def key(name: str) -> str:
    """The name under which a fixture is declared, and which no other name can shadow."""
    return _PREFIX + name


def supplied_by(result: Expr) -> Expr:
    """What a test is given by a fixture function with this result: what it returns or yields."""
    return x.Unwrap(x.Unwrap(result, "__await__"), "__next__")


def find(resolver: Resolver, name: str, site: Site) -> Found | None:
    """The fixture in the nearest conftest.py, or in a plug-in. One from an installed plug-in is no fault."""
    if not name.startswith(_PREFIX):
        return None
    paths = (site.path, *[join(folder, "conftest.py") for folder in folders_above(site.path)])
    pending = [table_key(FILE, path) for path in paths]
    loaded = [resolver.value(x.Module(spec), site) for spec in roots.pytest_plugins(resolver, site.path)]
    pending += [table for module in loaded if type(module) is Namespace for table in module.tables]
    for table in pending:
        for each in (table, *_imported_from(resolver, table, name.removeprefix(_PREFIX), site)):
            found = tables.in_table(resolver, each, name, ANY, site)
            if found.state == FOUND:
                return found
        # A plug-in comes after every conftest.py, and may load further ones.
        pending += [each for each in _plugins_of(resolver, table) if each not in pending]
    return Found(External(_INSTALLED[name])) if name in _INSTALLED else NOT_LISTED


def load_plugins(cx: PythonContext, listed: Node) -> None:
    """`pytest_plugins = ["support.fixtures"]` imports that module, and offers its fixtures."""
    for item in items_of(listed):
        for spec in (string_content(item) or "").replace(",", " ").split():
            cx.declare(_PLUGINS, "marker", value=cx.refer(x.Module(spec), item, IMPORTS), table=FILE)


def _plugins_of(resolver: Resolver, table: str) -> list[str]:
    modules = [resolver.declared(decl, decl.value).value for decl in resolver.view.get(table, _PLUGINS)]
    return [each for module in modules if type(module) is Namespace for each in module.tables]


def _imported_from(resolver: Resolver, table: str, name: str, site: Site) -> list[str]:
    """The tables of the files that define what `table` imports as `name`. Importing a fixture offers it."""
    if not resolver.view.get(table, name):
        return []
    return [table_key(FILE, target.decl.path) for target in tables.in_table(resolver, table, name, ANY, site).targets]


def other_parameters(cx: PythonContext, name: str, words: set[str], decorators: Sequence[Node]) -> set[str] | None:
    """The parameters that are no fixtures, such as those of `parametrize`. None unless pytest calls the function.

    `words` are the last names of the `decorators`.
    """
    if cx.nested or not (name.startswith("test") or "fixture" in words):
        return None
    given = {"self", "cls", name}
    for decorator in decorators if "parametrize" in words else ():
        first = nth(decorator.child_by_field_name("arguments"), 0)
        if first is not None and last_word(decorator) == "parametrize" and "indirect" not in cx.text(decorator):
            given.update(*[(string_content(each) or "").replace(",", " ").split() for each in items_of(first)])
    return given


def runs_unasked(cx: PythonContext, name: str, decorators: Sequence[Node]) -> bool:
    """Whether a function is one of pytest's hooks, or a fixture with `autouse=True`."""
    return name.startswith("pytest_") or any("autouse=True" in cx.text(each) for each in decorators)


def stated_name(decorators: Sequence[Node]) -> str | None:
    """The name in `@fixture(name="db")`."""
    args = [arg for each in decorators for arg in children(each.child_by_field_name("arguments"))]
    return next((string_content(arg.named_children[-1]) for arg in args if text(nth(arg, 0)) == "name"), None)


def refer_to(cx: PythonContext, name: str, node: Node) -> Expr:
    """A reference to a fixture. It is never broken, since a plugin may supply the fixture."""
    declared, owner = key(name), cx.class_body
    with cx.guard():
        return cx.refer(
            x.Attr(x.Table(owner.table), declared) if owner and declared in owner.names else x.Name(declared), node
        )
