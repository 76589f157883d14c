"""Signs that code serves tests, beside a test's own path. They decide whose references make a file production code.

is_tooling("playwright.config.ts")                        # True
is_in_test_block(["#[cfg(test)]", "mod tests;"], line=2)  # True
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from gate.languages import FAMILIES
from gate.regex import lazy


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(filter(None, patterns))


_SIGNS = [family.test_signs for family in FAMILIES]

SAMPLES = lazy(r"_?(examples?|samples|benchmarks?|docs)/")
"""Programs in these top-level folders show the code off."""

_SUPPORT = "utils?|utilities|helpers?|setup|teardown|support|runner|harness|common|lib|main|env|config|base|data|kit"
_TEST_WORDS = (
    rf"(run|setup|all|unit|global)?[._-]?(unit)?(test(s|ing)?|e2e|specs)([._-]?({_SUPPORT}|suite|case|settings|all))?"
    r"|global[._-]?(setup|teardown)|mocks?|fakes?|fixtures?|bench(es|marks?)?|fuzz|stories|storybook|cypress|playwright"
)
_LEVELS = "e2e|unit|integration|functional|acceptance|smoke|system|regression|browser|ui"
# These are compiled on first use, which most checks never make.
_TOOLING = (
    rf"(^|/)[._]*({_TEST_WORDS})_*(/|(\.\w+)?$)"  # testutil/, run_tests.py, setupTests.ts
    rf"|(^|/)(({_LEVELS})[._-]?tests?|tests?[._-]({_LEVELS}))/"  # integration_tests/
    rf"|(^|/)({_any_of(signs.tools for signs in _SIGNS)})$"
    r"|[._-](stories|story|bench|benchmark|mock|fixture|test[._-]?(utils?|helpers?))\.\w+$"  # Button.stories.tsx
)
_FRAMEWORK = rf"({_any_of(signs.frameworks for signs in _SIGNS)})($|[./])"
_DOUBLE = r"(^|[/._-])([Mm]ock|[Ff]ake|[Ss]tub)s?(?![a-z])"
_NEVER_SHIPPED = _any_of(signs.never_shipped for signs in _SIGNS)
_TEST_CONDITION = (
    r"\s*(#\s*(el)?if(def)?\b.*(?<![A-Z])(G|UNIT|DOC|SELF)?TEST(S|ING)?(?![A-Z])"  # #ifdef UNIT_TEST
    rf"|{_any_of(signs.blocks for signs in _SIGNS)}"
    r"|(\}\s*else\s+|el)?if\b.*(\bTESTING\b|[^!=]===?\s*[\"']test(ing)?[\"']"  # if (mode === "test")
    rf"|{_any_of(signs.conditions for signs in _SIGNS)}))"
)
_NEGATION = lazy(r"\bnot\b|!(?!=)|\|\||\bor\b")
"""With one of these, as in `#if !TESTING` or `if TESTING or DEBUG:`, the block can run outside tests."""
_DIRECTIVE = lazy(r"\s*#\s*(if|el|endif)")


def is_tooling(path: str) -> bool:
    """Whether a name marks a test runner's configuration or script, a helper of tests, a benchmark or a sample."""
    return SAMPLES.match(path) is not None or re.search(_TOOLING, path, re.IGNORECASE) is not None


def is_test_framework(spec: str) -> bool:
    """Whether importing this module shows that a file serves tests, whatever it is called."""
    return re.match(_FRAMEWORK, spec) is not None


def is_double(path: str) -> bool:
    """Whether a file is named as a test double, such as `fake_socket.c`."""
    return re.search(_DOUBLE, path) is not None


def is_never_shipped(path: str) -> bool:
    """Whether the build tool itself keeps a file from production code, whatever seems to refer to it."""
    return re.search(_NEVER_SHIPPED, path) is not None


def is_in_test_block(lines: Sequence[str], line: int) -> bool:
    """Whether a line, counted from 1, is compiled or run only for tests."""
    above = lines[:line]
    headers = (*_open_directives(above), *_block_headers(above))
    return any(re.match(_TEST_CONDITION, header) and not _NEGATION.search(header) for header in headers)


def _open_directives(lines: Sequence[str]) -> list[str]:
    """The `#if`, `#elif` or `#else` of each conditional section that is open at the last line."""
    opened: list[str] = []
    for text in lines:
        if found := _DIRECTIVE.match(text):
            if found[1] != "if":
                del opened[-1:]
            if found[1] != "endif":
                opened.append(text)
    return opened


def _block_headers(lines: Sequence[str]) -> Iterator[str]:
    """The last line and those that it is indented under, each with the attributes that stand before it."""
    depth, is_header = None, False
    for text in reversed(lines):
        code = text.lstrip()
        indent, is_attribute = len(text) - len(code), code.startswith("#[")
        if not code or (code.startswith(("#", "//")) and not is_attribute):
            continue
        if depth is None or indent < depth:
            depth, is_header = indent, True
        elif not is_attribute:
            is_header = False
        if is_header:
            yield text
