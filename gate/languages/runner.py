"""What a language's test runners do that no reference shows: which files they collect, and what they run unasked.

A language says so in its own `runner.py`, as `RUNNER`. Without one it gets the defaults of `Runner`.

runner_of("go").test_files  # found in "cart_test.go"
runner_of("go").hooks       # found in "func TestMain(m *testing.M) {"
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol, TypeVar

from gate.languages import optional_part

NEVER = "(?!)"
"""A pattern that nothing matches."""


class TestSymbol(Protocol):
    """A symbol of a test file."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...


AnySymbol = TypeVar("AnySymbol", bound=TestSymbol)


class Runner:
    test_files = NEVER
    """Found in the path of a test file that is collected by its name."""
    test_functions = ""
    """The name of a function that makes a test file runnable whatever the file is called. "" takes any file."""
    test_prefix = ""
    """A function of a test file is a test only if its name starts with this."""
    never_run = NEVER
    """Found in the path of a file that is never run by itself."""
    folder_wide = NEVER
    """Found in the path of a file whose top-level code runs before anything else in its folder."""
    nested_folders = True
    """What holds for a folder also holds for those inside it."""
    hooks = NEVER
    """Found in the header of a function of test code that runs unasked, whether or not something refers to it."""
    hooks_outside_tests: tuple[str, ...] = ()
    """The names of functions that `hooks` is tried on in production code too."""
    settings_variables: tuple[str, ...] = ()
    """The names of variables that apply to every test of their file or class."""
    constructing: tuple[str, ...] = ()
    """The methods, other than the constructor, that run whenever an instance or a subclass is made."""
    imports_run = False
    """Importing a file runs its top-level code and initialisers."""
    class_bodies_run = False
    """It also runs the initialisers of the fields in a class's body."""

    def ids(self, path: str, tests: Sequence[AnySymbol], header: Callable[[AnySymbol], str]) -> list[str]:
        """How to name these symbols of one file to the runner. Nothing means that the whole file must be run.

        `header` gives a symbol's source from its first decorator to the line that names it.
        """
        return sorted(test.id for test in tests if test.kind in ("function", "method"))


@cache
def runner_of(family: str) -> Runner:
    return optional_part(family, "runner", Runner())
