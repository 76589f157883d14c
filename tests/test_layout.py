"""The rules of layout that import-linter cannot express."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import gate

ROOT = Path(gate.__file__).parent
ANALYSER = ("facts", "syntax", "extract", "resolve", "packages", "languages", "proofs", "index", "diff", "impact")
MAX_ANCESTORS = 2


def module_files(package):
    """A prelude is data in its language's syntax, and no module."""
    files = [file for file in sorted((ROOT / package).rglob("*.py")) if file.stem != "prelude"]
    assert files
    return files


def module_name(file):
    return ".".join(file.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("package", ANALYSER)
def test_every_module_opens_with_a_docstring(package):
    bare = [module_name(file) for file in module_files(package) if not ast.get_docstring(ast.parse(file.read_bytes()))]
    assert bare == []


def test_no_class_of_a_language_has_more_than_two_ancestors_of_ours():
    modules = [import_module(module_name(file)) for file in module_files("languages")]
    ancestors = {
        f"{module.__name__}.{name}": [base.__name__ for base in each.__mro__[1:] if base.__module__.startswith("gate.")]
        for module in modules
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__
    }
    assert ancestors["gate.languages.dynamic_proofs.DynamicProofs"] == ["Proofs"]
    assert {name: bases for name, bases in ancestors.items() if len(bases) > MAX_ANCESTORS} == {}
