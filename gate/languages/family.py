"""What is known of a language before any of its files is read."""

from typing import NamedTuple


class ContentRule(NamedTuple):
    """A file with one of these endings is configuration of this dialect if `pattern` is found in it."""

    endings: tuple[str, ...]
    pattern: bytes
    dialect: str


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
