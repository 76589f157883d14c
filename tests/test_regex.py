"""A lazy pattern fails only where it is used, so a test compiles all of them."""

import re
from importlib import import_module

from gate.regex import _LazyPattern, lazy
from tests.support import ROOT


def modules():
    for file in sorted((ROOT / "gate").rglob("*.py")):
        yield import_module(".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))


def test_it_acts_as_the_compiled_pattern():
    pattern = lazy(r"b(\w)", re.IGNORECASE)
    assert (pattern.findall("Ba be"), pattern.sub("-", "aBc"), pattern.groups) == (["a", "e"], "a-", 1)


def test_every_pattern_compiles():
    patterns = [each for module in modules() for each in vars(module).values() if type(each) is _LazyPattern]
    assert len([each.search for each in patterns]) > 400
