"""What is known of a language before any of its files is read. Every command loads this, so it is only data.

Family(name="go", sources={".go": "go"}, configs={r"go\\.mod": "go.mod"}, tests=r"_test\\.go$")
makes `cart.go` a source file, `go.mod` configuration and `cart_test.go` a test.
"""

from typing import NamedTuple


class ContentRule(NamedTuple):
    """A file with one of these endings is configuration of this dialect if `pattern` is found in it."""

    endings: tuple[str, ...]
    pattern: bytes
    dialect: str


class TemplateRule(NamedTuple):
    """A file with one of these endings is source of this dialect if both patterns are found."""

    endings: tuple[str, ...]
    dialect: str
    content: bytes = b""
    path: str = ""
    """A rule that goes by the path alone is tried after all that look at the content."""
    large: str = ""
    """A pattern that the path of a large file must hold too, where most such files are data."""


class TestSigns(NamedTuple):
    """Patterns for code that serves tests. `test_code.py` tries those of every family on every file."""

    frameworks: str = ""
    """A module that only tests import: `pytest`."""
    tools: str = ""
    """The whole name of a file that sets up or runs tests: `noxfile.py`."""
    never_shipped: str = ""
    """Found in the path of a file that the build tool keeps from production code: `cart_test.go`."""
    blocks: str = ""
    """The start of a line that opens code for tests alone: `#[cfg(test)]`."""
    conditions: str = ""
    """Found in the condition of an `if` that holds only in tests: `import.meta.vitest`."""


class Family(NamedTuple):
    """Languages whose files can refer to each other. `gate.languages.<name>.language` has its `LANGUAGE`."""

    name: str
    sources: dict[str, str]
    """File ending -> dialect."""
    configs: dict[str, str]
    """A pattern for the whole file name -> dialect, for the files that steer resolution."""
    tests: str
    """A pattern found in the paths of tests, beside the usual folders."""
    interpreters: dict[str, str] = {}  # noqa: RUF012
    """A program in a `#!` line -> dialect."""
    configs_by_content: tuple[ContentRule, ...] = ()
    templates: tuple[TemplateRule, ...] = ()
    other_names: tuple[str, ...] = ()
    """What else `--language` may call it."""
    installed_folders: tuple[str, ...] = ()
    """The names of folders that hold installed packages. Nothing in them is read, in any language."""
    special_methods: str = ""
    """A pattern for the whole name of a method that runs without being named: `__eq__` for `a == b`."""
    test_signs: TestSigns = TestSigns()
    folder: str = ""
    """Its own folder, for a language that joins the family `name` of an earlier one, as Kotlin does Java's."""
