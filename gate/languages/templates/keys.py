"""The keys under which templates, their values, and the functions that they can call are published.

`shop/templates/cart/row.html` goes by `cart/row.html`, and failing that by `templates/cart/row.html` or its whole path.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Literal

from gate.facts.file import FILE, WHOLE_FILE, Decl, Facts, Scope
from gate.regex import lazy

TEMPLATES = "templates"
"""Every template under each of its names. A lower `key` is a better match."""
DEFINED = f"{FILE}<defined>"
"""A template's own table: its macros, or the templates that it defines."""
WHOLE = "."
"""Among a template's values: the one that holds all the others."""
USER = "<user>"
"""Among a template's values: a template that extends or includes it, and so passes on its own."""
Role = Literal["filter", "tag", "global"]
_ROOT = lazy(r"(?:^|/)(?:templates?|jinja2)/")


def values_table(family: str, name: str) -> str:
    """Where the values are published that the template called `name` is given."""
    return f"template values|{family}|{normal(name)}"


def functions_table(family: str, role: Role) -> str:
    return f"template functions|{family}|{role}"


def normal(name: str) -> str:
    """`./a/b.html`, `../a/b.html` and `/a/b.html` end the same path."""
    return re.sub(r"^(\.{0,2}/)+", "", name)


def root_of(path: str) -> str:
    """The innermost folder of templates that holds a file, or else its own folder."""
    return path[: max([found.end() for found in _ROOT.finditer(path)], default=len(posixpath.dirname(path)))]


def names_of(path: str, by_base_name: bool) -> dict[str, int]:
    """The names that a file may go by, with their ranks. Go calls a template `by_base_name`, wherever it is."""
    parts = path.split("/")
    endings = ["/".join(parts[at:]) for at in range(len(parts))]
    roots = list(_ROOT.finditer(path))
    inside = [path[found.end() :] for found in roots]
    # Outside such a folder, the loader may start anywhere.
    names = {each: 2 for each in endings if by_base_name or not inside or len(each) > len(inside[-1])}
    # A loader may put the name of the application or theme first: `admin/base.html` for `admin/templates/base.html`.
    names |= {
        f"{path[: found.start()].rpartition('/')[2]}/{path[found.end() :]}": 1 for found in roots if found.start()
    }
    return names | dict.fromkeys(inside, 0)


def entries(path: str, facts: Facts, by_base_name: bool = False) -> Iterator[Decl]:
    """Publish a template under its names."""
    names = names_of(path, by_base_name)
    names |= {decl.name: 0 for decl in facts.decls if decl.table == DEFINED and decl.kind == "module"}
    for name, rank in names.items():
        yield Decl(TEMPLATES, name, "constant", Scope(FILE), members=DEFINED, key=str(rank), symbol=WHOLE_FILE)
