"""Names that come through `import *` and its like."""

from tests.resolve.world import World


def test_a_wildcard_passes_through_files():
    files = {"a.py": "def f(): ...", "b.py": "from a import *", "c.py": "from b import *\n«f»()\n«g»()"}
    assert World(files).targets() == ["a.py::f", "absent"]


def test_a_wildcard_gives_only_what_all_lists():
    files = {"a.py": "__all__ = ['f']\ndef f(): ...\ndef g(): ...", "b.py": "from a import *\n«f»()\n«g»()"}
    assert World(files).targets() == ["a.py::f", "absent"]


def test_an_outside_wildcard_may_supply_any_name():
    assert World({"a.py": "from numpy import *\n«f»()"}).targets() == ["unlisted"]


def test_a_circle_of_wildcards_ends():
    files = {"a.ts": "export * from './b'", "b.ts": "export * from './a'\nexport function f() {}"}
    assert World(files | {"c.ts": "import * as a from './a'\na.«f»()"}).targets() == ["b.ts::f"]


def test_a_named_import_wins_over_a_wildcard():
    files = {f"{package}/T.java": f"package {package}; public class T {{}}" for package in "ab"}
    assert World(files | {"U.java": "import a.*; import b.T; class U { «T» t; }"}).targets() == ["b/T.java::T"]
