"""Signs that code serves tests, beside a test's own path. They decide whose references make a file production code.

is_tooling("playwright.config.ts")                        # True
is_in_test_block(["#[cfg(test)]", "mod tests;"], line=2)  # True
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

SAMPLES = re.compile(r"_?(examples?|samples|benchmarks?|docs)/")
"""Programs in these top-level folders show the code off."""

_SUPPORT = "utils?|utilities|helpers?|setup|teardown|support|runner|harness|common|lib|main|env|config|base|data|kit"
_TEST_WORDS = (
    rf"(run|setup|all|unit|global)?[._-]?(unit)?(test(s|ing)?|e2e|specs)([._-]?({_SUPPORT}|suite|case|settings|all))?"
    r"|global[._-]?(setup|teardown)|mocks?|fakes?|fixtures?|bench(es|marks?)?|fuzz|stories|storybook|cypress|playwright"
)
_LEVELS = "e2e|unit|integration|functional|acceptance|smoke|system|regression|browser|ui"
_RUNNERS = "jest|vitest|vite|playwright|cypress|karma|wdio|mocha|ava|jasmine|protractor|nightwatch|web-test-runner"
_TOOLING = re.compile(
    rf"(^|/)[._]*({_TEST_WORDS})_*(/|(\.\w+)?$)"  # testutil/, run_tests.py, setupTests.ts
    rf"|(^|/)(({_LEVELS})[._-]?tests?|tests?[._-]({_LEVELS}))/"  # integration_tests/
    rf"|(^|/)\.?({_RUNNERS})(rc|[._-][^/]*)?\.\w+$"  # vitest.config.ts, .mocharc.js
    r"|(^|/)(noxfile|conftest|gulpfile|gruntfile)\.\w+$"
    r"|[._-](stories|story|bench|benchmark|mock|fixture|test[._-]?(utils?|helpers?))\.\w+$",  # Button.stories.tsx
    re.IGNORECASE,
)
_FRAMEWORK = re.compile(
    r"(pytest|unittest|django\.test|hypothesis|playwright|vitest|mocha|chai|sinon|supertest|node:test|bun:test|@jest"
    r"|@playwright/test|@testing-library|@storybook|testing|org\.junit|org\.testng|org\.mockito|Xunit|NUnit|gtest|gmock"
    r"|catch2)($|[./])"
)
_DOUBLE = re.compile(r"(^|[/._-])([Mm]ock|[Ff]ake|[Ss]tub)s?(?![a-z])")
_NEVER_SHIPPED = re.compile(r"_test\.go$|(^|/)src/(test|\w+Test|testFixtures|it)/java/")
_TEST_CONDITION = re.compile(
    r"\s*(#\s*(el)?if(def)?\b.*(?<![A-Z])(G|UNIT|DOC|SELF)?TEST(S|ING)?(?![A-Z])"  # #ifdef UNIT_TEST
    r"|#\[cfg\((all\(.*)?\btest\b"
    r"|(\}\s*else\s+|el)?if\b.*(import\.meta\.vitest|\bTESTING\b|JEST_WORKER_ID|\bVITEST\b|PYTEST_"
    r"|[^!=]===?\s*[\"']test(ing)?[\"']|[\"'](py)?test[\"'] in sys\.)"
    r"|def (_?test(_\w+)?|load_tests)\()"
)
_NEGATION = re.compile(r"\bnot\b|!(?!=)|\|\||\bor\b")
_DIRECTIVE = re.compile(r"\s*#\s*(if|el|endif)")


def is_tooling(path: str) -> bool:
    """Whether a name marks a test runner's configuration or script, a helper of tests, a benchmark or a sample."""
    return SAMPLES.match(path) is not None or _TOOLING.search(path) is not None


def is_test_framework(spec: str) -> bool:
    """Whether importing this module shows that a file serves tests, whatever it is called."""
    return _FRAMEWORK.match(spec) is not None


def is_double(path: str) -> bool:
    return _DOUBLE.search(path) is not None


def is_never_shipped(path: str) -> bool:
    """Whether the build tool itself keeps a file from production code, whatever seems to refer to it."""
    return _NEVER_SHIPPED.search(path) is not None


def is_in_test_block(lines: Sequence[str], line: int) -> bool:
    """Whether a line, counted from 1, is compiled or run only for tests."""
    above = lines[:line]
    headers = (*_open_directives(above), *_block_headers(above))
    return any(_TEST_CONDITION.match(header) and not _NEGATION.search(header) for header in headers)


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
