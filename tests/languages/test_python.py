"""Python's ids, entry points, syntax and cosmetics. Resolution and breakage are in tests/cases."""

import pytest

from gate.facts.exprs import last_name
from gate.facts.file import OPEN
from gate.languages.python.language import LANGUAGE
from gate.syntax.fingerprints import Fingerprinter


def read(source):
    return LANGUAGE.read(source.encode(), "python", fingerprinter=Fingerprinter())


def entry_points(source):
    facts = read(source)
    return {
        last_name(each.handler) if each.handler else facts.symbols[each.owner].qualified: each.kind
        for each in facts.entry_points
    }


def test_symbols():
    source = """
import enum
LIMIT = low = 1
double = lambda n: n * 2
type Pair[T] = tuple[T, T]
class Color(enum.Enum):
    RED = 1
class Box:
    def __init__(self):
        self.size = self.label = 1
        class Local: pass
    @property
    def size(self): ...
    @size.setter
    def size(self, value):
        def check(): ...
"""
    symbols = {symbol.qualified: symbol for symbol in read(source).symbols}
    assert {name: symbol.kind for name, symbol in symbols.items()} == {
        "": "file",
        "LIMIT": "constant",
        "low": "variable",
        "double": "function",
        "Pair": "type",
        "Color": "enum",
        "Color.RED": "enum_member",
        "Box": "class",
        "Box.__init__": "constructor",
        "Box.size": "property",
        "Box.label": "field",
    }
    assert (symbols["Box.size"].start_line, symbols["Box.size"].end_line) == (12, 16)


def test_entry_points():
    source = """
@app.get("/items")
def items(): ...
@mock.patch("os.name")
def patched(): ...
def home(): ...
app.add_url_rule("/", view_func=home)
def build(args): ...
parser.set_defaults(func=build)
@shared_task
def nightly(): ...
class Orders(View):
    def post(self): ...
"""
    assert entry_points(source) == {
        **dict.fromkeys(["items", "home", "Orders.post"], "route"),
        "build": "command",
        "nightly": "task",
    }


@pytest.mark.parametrize(
    "source",
    [
        "class A[T = int, *Ts, **P]: ...",
        "type(a).b = 1",
        "type Id = int",
        "n = " + " + ".join(["a"] * 7000),
        "n = " + " or ".join(["a"] * 7000),
    ],
    ids=["type default", "type as a function", "type statement", "long sum", "long choice"],
)
def test_valid_code_has_no_gap(source):
    assert read(source).gap == ""


def test_a_line_in_brackets_may_be_indented_less_than_its_block():
    facts = read("def f():\n    x = (a +  # it's (one\n  b.\nc, ')')\n    return d\ndef g(): ...\n")
    assert facts.gap == "" and [symbol.start_line for symbol in facts.symbols[1:]] == [1, 6]
    places = {last_name(ref.expr): (ref.line, ref.column) for ref in facts.refs if not ref.guarded}
    assert places == {"a": (2, 9), "b": (3, 2), "c": (4, 0), "d": (5, 11)}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("""x = 'a"b' 'c'""", r'x = "a\"bc"', True),
        (r"x = r'\d\\'", r'x = "\\d\\\\"', True),
        (r"x = '\u00E9F'", r"x = '\u00e9F'", True),
        (r"x = '\u00e9F'", r"x = '\u00e9f'", False),
        ("x = 'a'", "x = b'a'", False),
        ("x = f'{a}'", "x = '{a}'", False),
        ("x = f'{a!r}'", "x = f'{a!s}'", False),
        ("x = 10.", "x = 1.", False),
        ("x: int", "x: int()", False),
        ("for (a) in b: pass", "for a in b: pass", True),
        ("for (a,) in b: pass", "for a in b: pass", False),
        ("class A(): pass", "class A: ...", True),
        ("x = (a + b) * c", "x = a + b * c", False),
    ],
)
def test_cosmetics(one, other, same):
    assert (read(one).fingerprints == read(other).fingerprints) == same


@pytest.mark.parametrize(
    ("target", "is_open"), [("self", True), ("type(self)", True), ("self.__class__", True), ("self.other", False)]
)
def test_setattr_with_a_computed_name_opens_the_class(target, is_open):
    facts = read(f"class A:\n    def put(self, key):\n        setattr({target}, key, 1)\n")
    assert any(decl.name == OPEN and decl.table == "~A" for decl in facts.decls) == is_open
