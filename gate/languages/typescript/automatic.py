"""Finds the names that a build imports by itself, where a pack says that it does.

In a Nuxt project, `useBasket()` is an export of a file in `composables/`, and `<ShopCart>` `components/shop/Cart.vue`.
"""

from __future__ import annotations

import msgspec

from gate.facts.exprs import ANY
from gate.facts.file import FILE, Scope, table_key
from gate.languages import is_test_path
from gate.languages.typescript import folders
from gate.languages.typescript.names import EXPORTS, FAMILY
from gate.packages.conventions import Automatic, automatic_table
from gate.packages.paths import closeness, folders_above
from gate.regex import lazy
from gate.resolve import tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, FOUND, OPAQUE, Found, Namespace, Site

_WORD = lazy(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+")
_VARIANT = lazy(r"(\.(client|server|global|island))*\.\w+$")
"""`Chart.client.vue` is the component `Chart` too."""

_Offers = list[tuple[Automatic, dict[str, list[str]]]]
"""Each with its files, by the name that they offer. Those that offer their exports are under ""."""


def find(resolver: Resolver, name: str, site: Site, module: str = "") -> Found | None:
    """A free name, or with `module` a name that is imported from one which the build makes up."""
    root = next((each for each in folders_above(site.path) if resolver.view.get(automatic_table(FAMILY), each)), None)
    if root is None:
        return None
    nothing: list[tuple[str, Found]] = []
    found = resolver.view.memo(("automatic", root, name, module), nothing, _bearers, resolver, root, name, module)
    if found:  # A project's server and its client may each have the name.
        return max(found, key=lambda each: closeness(each[0], site.path))[1]
    # A module without files proves nothing, unless the name led to the repository before.
    is_offered = module and any(module in offer.offered_by for offer, _ in _offers(resolver, root))
    return Found(OPAQUE, state=ABSENT, within=Namespace(module, ())) if is_offered else None


def _bearers(resolver: Resolver, root: str, name: str, module: str) -> list[tuple[str, Found]]:
    """The files that offer a name, each with what it means there. The project's own come before any module's."""
    offers = [(offer, files) for offer, files in _offers(resolver, root) if not module or module in offer.offered_by]
    places = []
    for offer, files in offers:
        names = dict.fromkeys([name, *[name.removeprefix(prefix) or name for prefix in offer.prefixes]])
        places += [(path, table_key(EXPORTS, path), name) for path in files.get("", ())]
        places += [(path, table_key(EXPORTS, path), "default") for each in names for path in files.get(each, ())]
    modules = [("", resolver.frameworks.module_table(each), name) for offer, _ in offers for each in offer.modules]
    return _looked_up(resolver, places) or _looked_up(resolver, modules)


def _looked_up(resolver: Resolver, places: list[tuple[str, str, str]]) -> list[tuple[str, Found]]:
    found = [(path, tables.in_table(resolver, at, name, ANY, Site(path, Scope(FILE)))) for path, at, name in places]
    return [each for each in found if each[1].state == FOUND]


def _offers(resolver: Resolver, root: str) -> _Offers:
    nothing: _Offers = []
    return resolver.view.memo(("automatic", root), nothing, _read_offers, resolver, root)


def _read_offers(resolver: Resolver, root: str) -> _Offers:
    offers: _Offers = []
    for decl in resolver.view.get(automatic_table(FAMILY), root):
        offer, files = msgspec.json.decode(decl.data[0], type=Automatic), dict[str, list[str]]()
        for glob in offer.globs:
            for path in folders.matching(resolver, glob):
                for name in _names(offer, glob, path) if not is_test_path(path.removeprefix(root)) else ():
                    files.setdefault(name, []).append(path)
        offers.append((offer, files))
    return offers


def _names(offer: Automatic, glob: str, path: str) -> list[str]:
    """The names of a file's default export, and "" if its other exports are offered too."""
    steps = _VARIANT.sub("", path).split("/")
    if offer.named_by == "export":
        own = _component_name(steps[-2:-1] if steps[-1] == "index" else steps[-1:])
        return ["", own[:1].lower() + own[1:]] if own else [""]
    steps = steps[glob.partition("**")[0].count("/") :]
    steps = steps[:-1] if steps[-1] == "index" else steps
    return list(filter(None, [_component_name(steps[-1:] if offer.named_by == "file" else steps)]))


def _component_name(steps: list[str]) -> str:
    """`base/foo/Button` is `BaseFooButton`, and so is `base/foo/FooButton`, since the file repeats its folder."""
    folders_, own = [_WORD.findall(step) for step in steps[:-1] if not step.startswith("(")], steps[-1:]
    words = [word for step in own for word in _WORD.findall(step)]
    lowered, kept = [word.lower() for word in words], [word for folder in folders_ for word in folder]
    for at in range(len(folders_)):
        repeated = [word.lower() for folder in folders_[at:] for word in folder]
        if repeated == lowered[: len(repeated)] or [word.lower() for word in folders_[at]] == lowered:
            kept = [word for folder in folders_[:at] for word in folder]
            break
    return "".join([word[0].upper() + word[1:] for word in (*kept, *words)])
