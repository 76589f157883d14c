"""A lazy pattern fails only where it is used, so these tests look at all of them at once."""

import ast
import re
from importlib import import_module

from gate.regex import _LazyPattern, lazy
from tests.support import ROOT


def modules():
    for file in sorted((ROOT / "gate").rglob("*.py")):
        yield file, import_module(".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))


def test_it_acts_as_the_compiled_pattern():
    pattern = lazy(r"b(\w)", re.IGNORECASE)
    assert (pattern.findall("Ba be"), pattern.sub("-", "aBc"), pattern.groups) == (["a", "e"], "a-", 1)


def test_every_pattern_compiles():
    patterns = [each for _, module in modules() for each in vars(module).values() if type(each) is _LazyPattern]
    assert len([each.search for each in patterns]) > 400


def test_none_is_handed_to_a_function_of_re():
    misused = [
        f"{file.name}:{call.lineno}"
        for file, module in modules()
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call) and call.args and isinstance(first := call.args[0], ast.Name)
        if ast.unparse(call.func).startswith("re.") and type(vars(module).get(first.id)) is _LazyPattern
    ]
    assert misused == []
