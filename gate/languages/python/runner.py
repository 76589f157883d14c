"""What pytest and unittest collect, and what they run unasked.

`def test_total` in `class TestCart` of `test_cart.py`
is run as `test_cart.py::TestCart::test_total`.
"""

from collections.abc import Callable, Sequence

from gate.languages.runner import AnySymbol, Runner, TestSymbol
from gate.model import name_of


class PythonRunner(Runner):
    test_files = r"(^|/)(test_[^/]*|[^/]*_test|tests)\.py$"
    test_functions = r"test_\w*"
    test_prefix = "test"
    never_run = r"(^|/)(conftest|__init__)\.py$|\.pyi$"
    folder_wide = r"(^|/)(conftest|__init__)\.py$"
    hooks = (
        r"autouse\s*=\s*True|def (pytest_\w+|(async)?([sS]et_?[uU]p|[tT]ear_?[dD]own)"
        r"(_?([cC]lass|[mM]odule|method|function|package|TestData))?)\("
    )
    hooks_outside_tests = ("init",)
    settings_variables = ("pytestmark",)
    constructing = ("__new__", "__post_init__", "__init_subclass__")
    imports_run = True
    class_bodies_run = True

    def ids(self, path: str, tests: Sequence[AnySymbol], header: Callable[[AnySymbol], str]) -> list[str]:
        found = set()
        for test in tests:
            if node_id := _node_id(path, test, header(test)):
                found.add(node_id)
            elif test.kind == "class" or test.name.startswith("test"):
                # `class CartChecks(Base)` may be collected as a TestCase, and only running the file finds out.
                return []
        # The id of a class stands for its tests.
        return sorted(node_id for node_id in found if node_id.rpartition("::")[0] not in found)


def _node_id(path: str, test: TestSymbol, header: str) -> str | None:
    """The id under which pytest is sure to collect a symbol. It refuses a whole run for one id that it lacks."""
    *classes, last = name_of(test.id).split(".")
    is_case = test.kind in ("function", "method") and last.startswith("test") and "fixture" not in header
    if (is_case or (test.kind == "class" and last.startswith("Test"))) and all(c.startswith("Test") for c in classes):
        return "::".join([path, *classes, last])
    return None


RUNNER = PythonRunner()
