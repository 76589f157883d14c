"""Only listed edits of Python are cosmetic, and Python's own parser agrees that they change nothing."""

import ast
import io
import random
import re
import tokenize
import warnings
from itertools import islice

import pytest

from tests.languages.tokens import is_cosmetic, is_silent, token_edits, version

SAMPLE = r'''"""A sample of every kind of syntax."""
from __future__ import annotations
import os
from re import compile as build
import shop.signals
try:
    import ujson as json
except (ImportError, OSError) as error:
    json = None

LIMIT: int = 0x1F + 1_0 - 2.5e-3 * 4j
low, (high, *rest) = first = -1, (~2, +3)

TEXT = r"\d\"" 'a b\n' f"{low!r:>{high}.2f} {low = } {{x}}{high: d}"
DATA = b"\x00\u00e9"

double = lambda n, /, *a, k=1, **o: n ** 2 // 3 % 4 @ k

@register(name="box")
class Box(Base[int,], metaclass=Meta):
    size: dict[str, (A | B)[C]] = {"a": 1, **rest}
    sign: Literal[1, -1]
    @property
    def area(self) -> Annotated[int, (1 + 2) * 3]:
        global LIMIT
        self.cache: list[int] = [n for n in self.a[1:2, ::3] if n if not n]
        return (self.a or self.b) and self.c is not None

async def fetch(url, *, tries: int = 3):
    import shop.late
    async with open(url) as a, lock:
        await a.read(*url, key=(n := 1), **os.environ)
    async for a, in url:
        yield a,
    with (a, url):
        del a[0], a.b

def retry(a):
    while 0 < tries <= 9 != a:
        tries -= 1; tries <<= 2
        continue
    else:
        assert tries in {1, 2}, build

def fail(a):
    try:
        raise A from None
    except* B:
        print({k: v for k, v in a}, (x for x in a), a[1,], (), (1,))
    finally:
        def inner():
            nonlocal a
            yield from a if a & 1 else a ^ 2 | 3 >> 1

def sort(a):
    match a, url:
        case -1 | 1 + 2j, [b, *_] if b:
            return True
        case Point(1, y=-2) as p, {"k": -3, **more}:
            return False
        case (-4, None),:
            pass
        case _:
            return ...

if __name__ == "__main__":
    fetch(1)
elif low:
    pass
'''
COMMENTS = r'#[^\n]*|"""(?s:.*?)"""'
PLAIN_IMPORTS = ("import os", "from re import compile as build")
each_piece = pytest.mark.parametrize("source", SAMPLE.split("\n\n"), ids=lambda source: source.split()[0])
"""An edit is judged by reading its whole text again, so short texts keep the tests fast."""


class Normalised(ast.NodeTransformer):
    """Drops what the manual lists as cosmetic and `ast` still shows. Order is not dropped: no edit here alters it."""

    def generic_visit(self, node):
        super().generic_visit(node)
        for name in ("body", "orelse", "finalbody"):
            if isinstance(body := getattr(node, name, None), list):
                setattr(node, name, [each for each in body if not is_filler(each)])
        return node

    def visit_Constant(self, node):
        return ast.Constant(node.value)

    def visit_JoinedStr(self, node):
        self.generic_visit(node)
        is_plain = all(isinstance(each, ast.Constant) for each in node.values)
        return ast.Constant("".join(each.value for each in node.values)) if is_plain else node

    def visit_Delete(self, node):
        self.generic_visit(node)
        return ast.Delete(node.targets[0].elts) if [type(each) for each in node.targets] == [ast.Tuple] else node


def is_filler(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return isinstance(node.value.value, str | bytes) or node.value.value is ...
    return isinstance(node, ast.Pass) or (isinstance(node, ast.stmt) and ast.unparse(node) in PLAIN_IMPORTS)


def dump(source):
    """None for a source that Python rejects."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(Normalised().visit(ast.parse(source)))
    except SyntaxError:
        return None


@each_piece
def test_no_edit_of_one_token_is_cosmetic_unless_the_syntax_tree_stays(source):
    old, same = version("a.py", source), dump(source)
    edits = [edit for edit in token_edits(source, COMMENTS) if edit.line not in PLAIN_IMPORTS]
    texts = {str(edit): edit.before + edit.new + edit.after for edit in edits}
    silent = [edit for edit, text in texts.items() if is_silent(old, version("a.py", text)) and dump(text) != same]
    assert edits and silent == []


def layout_edits(source, chance):
    """Endless edits of the kind that a formatter makes, put anywhere: parentheses, commas, spaces and prefixes."""
    starts = [0, *[found.end() for found in re.finditer("\n", source)]]
    tokens = [each for each in tokenize.generate_tokens(io.StringIO(source).readline) if each.string.strip()]
    spans = [[starts[row - 1] + column for row, column in (each.start, each.end)] for each in tokens]
    while True:
        at = chance.randrange(len(spans))
        start, end = spans[at][0], spans[min(at + chance.randrange(7), len(spans) - 1)][1]
        before, middle, after = source[:start], source[start:end], source[end:]
        inside = chance.randrange(start, spans[at][1])
        yield chance.choice([
            f"{before}({middle}){after}",
            f"{before}({middle}){after}",
            f"{before}({middle},){after}",
            f"{before}{middle},{after}",
            f"{before}{middle[1:-1]}{after}",
            f"{before}{chance.choice(['r', 'f', 'b', 'u', '    '])}{middle}{after}",
            f"{before.removesuffix('    ')}{middle.swapcase() if len(middle) < 9 else middle}{after}",
            f"{source[:inside]} {source[inside:]}",
        ])  # fmt: skip


@each_piece
def test_whatever_is_cosmetic_has_the_same_ast(source):
    old, same = version("a.py", source), dump(source)
    plain = {line for line in source.splitlines() if line in PLAIN_IMPORTS}
    edited = {text for text in islice(layout_edits(source, random.Random(1)), 200) if plain <= set(text.splitlines())}
    dumps = {text: dumped for text in edited - {source} if (dumped := dump(text))}
    cosmetic = [text for text in dumps if is_silent(old, version("a.py", text))]
    assert cosmetic and [text for text in cosmetic if dumps[text] != same] == []


LAZY = "from __future__ import annotations\n"
HIDDEN = "if TYPE_CHECKING:\n    from a import B\n"
F, G = "def f(): return 1\n", "def g(): return f()\n"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"x = '\x41\101\N{DIGIT ONE}\d'", r"x = R'AA1\d'"),
        ("x = f'{a+b:>{w}}'", 'x = F"{a + b:>{w}}"'),
        ("def f(a: dict[str, int]) -> A | B: ...", "def f(a: dict[\n str,\n int,\n]) -> (\n A\n | B\n): ..."),
        ("with a as b, c: d", "with (\n a as b,\n c,\n): d"),
        ("match a:\n case b, c: d", "match (a):\n case (b, c): d"),
        ("import os, b\nfrom c import e, d\nb(d, e)", "import b\nfrom c import d\nfrom c import e\nb(d, e)"),
        ("def f():\n import b, a\n a(b)", "def f():\n import a\n import b\n a(b)"),
        ("def f():\n import os\n return 1", "def f():\n return 1"),
        ("try:\n import b, a\nexcept E: pass", "try:\n import a\n import b\nexcept E: pass"),
        ("import numpy as np\nfrom a import b\nx = 1", "x = 1"),
        ("from __future__ import print_function\n# coding: utf-8\nx = 1", "x = 1"),
        (LAZY + "from a import B\ndef f(b: B): ...", LAZY + HIDDEN + "def f(b: B): ..."),
        ("from a import B\ndef f(b: 'B'): c: B = 1", HIDDEN + "def f(b: 'B'): c: B = 1"),
        (F + G + "g()", G + F + "g()"),
        ("@cache\n" + F + "@cache\n" + G, "@cache\n" + G + "@cache\n" + F),
        (LAZY + "class A: ...\ndef f(a: A): ...", LAZY + "def f(a: A): ...\nclass A: ..."),
        ("A = re.compile('a')\nB = re.compile('b')", "B = re.compile('b')\nA = re.compile('a')"),
        ("__all__ = ['a', 'b']", "__all__ = ('b', 'a')"),
        ("'Usage: a'\nx = 1  # __doc__", "'Usage: b'\nx = 1"),
    ],
)
def test_cosmetic(one, other):
    assert is_cosmetic("a.py", one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("x = f'{a=}'", "x = f'{a = }'"),
        ("x = f'{a+b=}'", "x = f'{(a+b)=}'"),
        ("x = f'{a: d}'", "x = f'{a:d}'"),
        (r"x = b'\u00E9'", r"x = b'\u00e9'"),
        (r"x = '\1' '2'", r"x = '\12'"),
        ("x: Literal[1, -1]", "x: Literal[1 -1]"),
        ("match a:\n case -1: b", "match a:\n case 1: b"),
        ("match a:\n case b,: c", "match a:\n case b: c"),
        ("match a,:\n case b: c", "match a:\n case b: c"),
        ("with (a, b), c: d", "with a, b, c: d"),
        ("def f():\n    pass\nx = 1", "def f():\nx = 1"),
        ("a()\nb()", "a()\n  b()"),
        ("import shop.signals\nx = 1", "x = 1"),
        ("import shop.a, shop.b\nshop.a.f()", "import shop.a\nshop.a.f()"),
        ("import readline\nx = 1", "x = 1"),
        ("from shop import signals\nx = 1", "x = 1"),
        ("from . import wiring  # noqa: F401\nx = 1", "x = 1"),
        ("def f():\n from a import b\n return 1", "def f():\n return 1"),
        ("def f():\n import a\n a.b()", "def f():\n a.b()\n import a"),
        ("def f():\n import a\n a.b()", "import a\ndef f():\n a.b()"),
        ("try: import a as j\nexcept E: import b as j", "try: import b as j\nexcept E: import a as j"),
        ("try:\n import a\n import b\nexcept E: pass\na(b)", "import a\ntry:\n import b\nexcept E: pass\na(b)"),
        ("from a import f\nfrom b import f", "from b import f\nfrom a import f"),
        ("from a import *\nfrom b import *", "from b import *\nfrom a import *"),
        ("X = 1\nfrom a import *", "from a import *\nX = 1"),
        ("from a import f\n" + F, F + "from a import f\n"),
        ("patch()\nimport a\na.b()", "import a\npatch()\na.b()"),
        ("from a import B\nclass C(B): ...", "class C(B): ...\nfrom a import B"),
        (LAZY + "x = 1", "x = 1"),
        ("from a import B\ndef f(b: B): ...", HIDDEN + "def f(b: B): ..."),
        (LAZY + "from a import B\nclass C(BaseModel): b: B", LAZY + HIDDEN + "class C(BaseModel): b: B"),
        (LAZY + "from a import B\n@app.get('/')\ndef f(b: B): ...", LAZY + HIDDEN + "@app.get('/')\ndef f(b: B): ..."),
        (HIDDEN + "x = 1", HIDDEN.replace("if", "if not") + "x = 1"),
        (F + "@f\ndef h(): ...\n", "@f\ndef h(): ...\n" + F),
        (F + "def h(a=f): ...\n", "def h(a=f): ...\n" + F),
        (F + "f()\n", "f()\n" + F),
        (F + G + "X = g()\n", G + "X = g()\n" + F),
        ("class A:\n def f(s): ...\n g = f", "class A:\n g = f\n def f(s): ..."),
        ("@app.get('/me')\n" + F + "@app.get('/{a}')\n" + G, "@app.get('/{a}')\n" + G + "@app.get('/me')\n" + F),
        ("@r.get('/')\n" + F + "app.include(r)\n", "app.include(r)\n@r.get('/')\n" + F),
        ("if a:\n b()\n " + F + "if c:\n d()\n", "if a:\n b()\nif c:\n d()\n " + F),
        ("a = next(c)\nb = next(c)", "b = next(c)\na = next(c)"),
        ("a = 1\nb = a\na = 2", "a = 1\na = 2\nb = a"),
        (F + F.replace("1", "2"), F.replace("1", "2") + F),
        ("__all__ = a.__all__", "__all__ = b.__all__"),
        ("'Usage: a'\ndocopt(__doc__)", "'Usage: b'\ndocopt(__doc__)"),
        ("def f():\n 'a'\nprint(f.__doc__)", "def f():\n 'b'\nprint(f.__doc__)"),
        ("import ply.yacc\ndef p_sum(p):\n 'e : e PLUS e'", "import ply.yacc\ndef p_sum(p):\n 'e : e MINUS e'"),
        ("# coding: latin-1\nx = 1", "x = 1"),
        ("#!/usr/bin/python3 -O\nx = 1", "#!/usr/bin/python3\nx = 1"),
        ("# /// script\n# dependencies = ['a']\n# ///\n", "# /// script\n# dependencies = []\n# ///\n"),
    ],
)
def test_not_cosmetic(one, other):
    assert not version("a.py", one).facts.gap
    assert not is_cosmetic("a.py", one, other)
    assert not is_cosmetic("a.py", other, one)
