"""What Python's facts keep of the source: null, literals, decorators, defaults, usage, outside names and narrowing."""

import textwrap

import pytest

from gate.facts import file as f
from gate.resolve.values import Site
from tests.resolve.world import World, show

PETS = """
from typing import Any, Literal, Optional
class Cat:
    friend: Cat | Dog | None
class Dog: ...
BASE = "/api"
"""


def seen(body, params="pet: Cat | Dog | None, cold"):
    """The value of the argument of each `see(...)` in a function."""
    world = World({"a.py": f"{PETS}def f({params}):\n{textwrap.indent(body, '    ')}\n"})
    calls = [ref for ref in world.facts["a.py"].refs if ref.kind == f.CALLS]
    return [value(world, ref.expr.args[0], ref.scope) for ref in calls if getattr(ref.expr.callee, "name", "") == "see"]


def value(world, expr, scope):
    return show(world.resolver.value(expr, Site("a.py", scope)))


@pytest.mark.parametrize(
    ("params", "source", "expected"),
    [
        ("", "None", "null"),
        ("a: Optional[Cat]", "a", "Cat | null"),
        ("a: 'Cat | None'", "a", "Cat | null"),
        ("a: Cat = None", "a", "Cat | null"),
        ("a=None", "a", "? | null"),
        ("a: Cat | None", "a or Dog()", "Cat | Dog"),
        ("a: dict[str, Cat]", "a.get('k')", "Cat | null"),
        ("a: dict[str, Cat]", "a.get('k', Cat())", "Cat"),
        ("a: Literal['up', 'down', None]", "a", '"down" | "up" | null'),
        ("", "''", '""'),
        ("", "'''a'''", '"a"'),
        ("", "'a' \"b\" + r'\\d'", '"ab\\d"'),
        ("", "'a\\n'", "str"),
        ("", "b'a'", "outside bytes"),
        ("", "BASE + '/boats'", '"/api/boats"'),
        ("", "f'{BASE}/boats'", '"/api/boats"'),
        ("", "f'{BASE!r}/boats'", "str"),
        ("", "'%s' % BASE", "str"),
        ("", "{'a': Cat(), 'b': None}", "{a: Cat, b: null}"),
        ("rest", "{'a': Cat(), **rest}", "{a: Cat, ...}"),
        ("", "dict(a=Cat())", "{a: Cat}"),
    ],
)
def test_value_of_an_expression(params, source, expected):
    assert seen(f"see({source})", params) == [expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if pet is None: return\nsee(pet)", ["Cat | Dog"]),
        ("if pet: see(pet)\nsee(pet)", ["Cat | Dog", "Cat | Dog | null"]),
        ("if isinstance(pet, Cat): see(pet)\nelif pet: see(pet)\nelse: see(pet)", ["Cat", "Dog", "Dog | null"]),
        ("if not isinstance(pet, Cat): raise E\nsee(pet)", ["Cat"]),
        ("if pet is None: pet = Cat()\nelse: pet = Dog()\nsee(pet)", ["Cat | Dog"]),
        ("if not pet: pet = Cat()\nsee(pet)", ["Cat | Dog"]),
        ("if pet is None or cold: return\nsee(pet)", ["Cat | Dog"]),
        ("if pet is None and cold: return\nsee(pet)", ["Cat | Dog | null"]),
        ("assert pet is not None\nsee(pet)", ["Cat | Dog"]),
        ("pet and see(pet)\nsee(pet) if pet else 0", ["Cat | Dog", "Cat | Dog"]),
        ("[see(a) for a in [Cat(), Dog()] if isinstance(a, Dog)]", ["Dog"]),
        ("for _ in cold:\n    if pet is None: continue\n    see(pet)\nsee(pet)", ["Cat | Dog", "Cat | Dog | null"]),
        ("while pet is None: pet = Cat()\nsee(pet)", ["Cat | Dog"]),
        ("if (a := pet) is not None: see(a)", ["Cat | Dog"]),
        ("a = None\nif cold:\n    a = Cat()\n    see(a)\nsee(a)", ["Cat", "Cat | null"]),
        ("a = None\ntry: a = Cat()\nexcept E: return\nsee(a)", ["Cat"]),
        ("match pet:\n    case None: pass\n    case _: see(pet)", ["Cat | Dog"]),
        ("a = Cat()\nif a.friend is None: return\nsee(a.friend)", ["Cat | Dog"]),
        ("a = Cat()\nif a.friend is None: a.friend = Dog()\nsee(a.friend)", ["Cat | Dog"]),
        (
            "a = Cat()\nif isinstance(a.friend, Dog):\n    see(a.friend)\n    a.roam()\n    see(a.friend)",
            ["Dog", "Cat | Dog"],
        ),
        ("a = Cat()\nif not isinstance(a, Dog): refuse()\nsee(a)", ["Dog | Cat"]),
        ("a = Cat()\nok = isinstance(a, Dog)\nif ok: see(a)", ["Dog | Cat"]),
        ("kind = Cat\nif not isinstance(pet, kind): see(pet)", ["Cat | Dog | null"]),
        ("a = 0\nfor _ in cold:\n    a = Cat()\n    if cold: break\n    a = Dog()\nsee(a)", ["Cat | Dog | int"]),
        ("a = {'k': Cat()}\na['j'] = 1\nsee(a)", ["{k: Cat, ...}"]),
        ("a = 'x'\na += cold\nsee(a)", ["str"]),
    ],
)
def test_what_a_variable_holds(body, expected):
    assert [set(each.split(" | ")) for each in seen(body)] == [set(each.split(" | ")) for each in expected]


def test_a_name_at_the_end_of_a_long_table_is_read():
    rows = "".join(f"'k{at}': ({at}, -1), " for at in range(100))
    assert [ref.expr.name for ref in World({"a.py": f"A = {{{rows} 'z': last}}"}).facts["a.py"].refs] == ["last"]
    assert seen(f"see({{{rows}}})")[0].endswith("k31: (int, ?), ...}")


def test_a_long_run_of_branches_is_read_in_linear_time():
    step = "if pet:\n    if cold: pet = Cat()\nelif cold: pet = pet or Dog()\n"
    assert len(seen(step * 60 + "see(pet)")) == 1


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if a: return\n    return Cat()", "Cat | null"),
        ("if a: return Cat()", "Cat | null"),
        ("if a: return\n    yield Cat()", "Iterator[Cat]"),
    ],
)
def test_inferred_result(body, expected):
    assert World({"a.py": f"{PETS}def f(a):\n    {body}\n«f»(1)"}).values() == [expected]


@pytest.mark.parametrize(
    ("statement", "usage"),
    [
        ("g()", f.DROPPED),
        ("_ = g()", f.STORED),
        ("await g()", f.AWAITED),
        ("if await g(): pass", f.AWAITED),
        ("if not g(): pass", f.TESTED),
        ("ok = g()\n    while ok: pass", f.TESTED | f.STORED),
        ("a = g() or 1", f.TESTED | f.STORED),
        ("a = 0 or g()", f.STORED),
        ("a = g() == 1", f.COMPARED),
        ("a = 1 + g()", f.COMPUTED),
        ("a = f'{g()}'", f.COMPUTED),
        ("a, b = g()", f.UNPACKED),
        ("print(**g())", f.UNPACKED),
        ("for a in g(): pass", f.UNPACKED),
        ("a = g()[0]", f.INDEXED),
        ("return g()", f.RETURNED),
    ],
)
def test_usage(statement, usage):
    refs = World({"a.py": f"async def f():\n    {statement}\n"}).facts["a.py"].refs
    assert [ref.usage for ref in refs if ref.kind == f.CALLS and getattr(ref.expr.callee, "name", "") == "g"] == [usage]


def test_a_literal_key_is_the_argument_of_the_implied_call():
    refs = World({"a.py": "load()['role']"}).facts["a.py"].refs
    assert refs[-1].expr.args[0].texts == ("role",)


def test_decorators_and_defaults():
    source = "from web import route as at\n@at('/a')\n@staticmethod\ndef f(a, b='x', /, c=None): ..."
    world = World({"a.py": source})
    decl = next(each for each in world.facts["a.py"].decls if each.name == "f")
    route, static = decl.decorators
    shown = [value(world, each, decl.scope) for each in (route.callee, *route.args, static)]
    assert shown == ["outside web.route", '"/a"', "outside staticmethod"]
    assert [param.default and value(world, param.default, decl.scope) for param in decl.params] == [None, '"x"', "null"]


def test_fields_of_a_dataclass_keep_their_types_and_defaults():
    source = "from dataclasses import *\n@dataclass\nclass A:\n    a: int\n    b: str = field(default='x')"
    world = World({"a.py": source})
    new = next(each for each in world.facts["a.py"].decls if each.name == f.NEW)
    assert [value(world, param.type, new.scope) for param in new.params] == ["int", "str"]
    assert [param.default and value(world, param.default, new.scope) for param in new.params] == [None, '"x"']


def test_outside_names_survive_aliases_and_reexports():
    files = {
        "compat.py": "from ledger.db import models as m\nimport requests as http",
        "a.py": "from compat import m, http\nm.«Model»\nhttp.Session().«get»",
    }
    assert World(files).values() == ["outside ledger.db.models.Model", "outside requests.Session.get"]


def test_a_nested_class_is_called_by_its_bare_name_after_a_test_of_a_path():
    source = """
        import settings
        if settings.mode is None:
            raise ValueError
        class Boat:
            class Field: ...
            name = «Field»()
    """
    world = World({"a.py": textwrap.dedent(source)})
    assert not world.facts["a.py"].gap
    assert world.values() == ["Field"]
