"""What a file's name, folder and first line say about it."""

import pytest

from gate import languages
from gate.languages import dialect_of, is_test_path, may_generate_source, script_dialect, unsupported_language
from gate.languages.test_code import is_in_test_block, is_tooling


@pytest.mark.parametrize(
    ("path", "dialect"),
    [
        ("node_modules/a/index.js", None),
        ("web/node_modules/a/package.json", None),
        ("prune_node_modules/a.js", "javascript"),
        ("OLD/MAIN.PY", "python"),
        ("App.JS", "javascript"),
        ("App.Tsx", "tsx"),
        ("MAIN.CPP", "cpp"),
    ],
)
def test_the_dialect_of_a_path(path, dialect):
    assert getattr(dialect_of(path), "name", None) == dialect


def test_an_exact_ending_comes_before_its_lower_case(monkeypatch):
    monkeypatch.setitem(languages._BY_ENDING, ".C", languages._BY_ENDING[".cpp"])
    assert [dialect_of(path).name for path in ("a.C", "a.c")] == ["cpp", "c"]


def test_a_test_may_have_an_upper_case_ending():
    assert is_test_path("test_tax.PY")


@pytest.mark.parametrize(
    ("line", "dialect"),
    [
        ("#!/usr/bin/python3.13t -u", "python"),
        ("#! /usr/bin/env python3\r", "python"),
        ("#!/usr/bin/env -S python3 -X utf8 -W ignore", "python"),
        ("#!/usr/bin/env -Spython3 -u", "python"),
        ("#!/usr/bin/env -S -u HOME PYTHONPATH=/opt/node python3", "python"),
        ('#!/usr/bin/env --split-string="pypy3 -u"', "python"),
        ("#!/usr/bin/env -S uv run --script", "python"),
        ("#!/usr/bin/env -S poetry run python", "python"),
        ("#!/usr/libexec/platform-python", "python"),
        ("#!/usr/bin/env -S NODE_ENV=production node --stack-size 900", "javascript"),
        ("#!/usr/bin/env -S node --import tsx", "typescript"),
        ("#!/usr/bin/env -S deno run --allow-run=python", "typescript"),
        ("#!/usr/bin/env bun", "typescript"),
        ("#!/usr/bin/env -S npx tsx@4", "typescript"),
        ("#!/usr/bin/env ts-node", "typescript"),
        ("#!/opt/python/bin/bash", None),
        ("#!/usr/bin/env -S uv run bash", None),
        ("#!/bin/sh -c python", None),
        ("# python", None),
    ],
)
def test_the_dialect_of_a_script(line, dialect):
    assert getattr(script_dialect(f"{line}\nnode\n".encode()), "name", None) == dialect


@pytest.mark.parametrize("path", ["a.ipynb", "build.gradle.kts", "a.fsx", "a.F", "boot.S", "a.cljs"])
def test_other_programming_languages_are_gaps(path):
    assert unsupported_language(path).endswith("is not supported")


def test_a_notebook_supplies_no_module():
    assert not may_generate_source("report.ipynb")


@pytest.mark.parametrize(
    "path",
    ["run_tests.py", "runtests.py", "noxfile.py", "src/setupTests.ts", "vitest.config.mts", ".mocharc.js",
     "karma.conf.js", "src/test-utils.tsx", "ui/Button.stories.tsx", "internal/testutil/db.go", "examples/a.py"],
)  # fmt: skip
def test_tools(path):
    assert is_tooling(path)


@pytest.mark.parametrize(
    "path",
    ["src/app/app.config.ts", "contest.py", "latest/a.py", "ab_testing.py", "LoadTestController.cs", "avatar.ts"],
)
def test_no_tools(path):
    assert not is_tooling(path)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("#[cfg(test)]\nmod tests;", True),
        ("#[cfg(test)]\nmod tests {\n    use a;\n    use b;", True),
        ("#[cfg(test)]\nmod tests;\nmod spec;", False),
        ("#[cfg(not(test))]\nmod spec;", False),
        ("#[cfg(any(test, unix))]\nmod spec;", False),
        ('#ifdef UNIT_TEST\n#if A\n#endif\n#include "a.h"', True),
        ('#ifdef UNIT_TEST\n#else\n#include "a.h"', False),
        ('#ifndef TESTING\n#include "a.h"', False),
        ('#ifdef LATEST\n#include "a.h"', False),
        ("if (import.meta.vitest) {\n  await import('./a')", True),
        ("if (env === 'test') {\n  a()\n} else {\n  require('./a')", False),
        ("if (env !== 'test') {\n  require('./a')", False),
        ("if settings.TESTING:\n\n    import a", True),
        ("if ab_test.enabled:\n    import a", False),
    ],
)
def test_whether_the_last_line_is_only_for_tests(source, expected):
    lines = source.split("\n")
    assert is_in_test_block(lines, len(lines)) == expected


def test_a_folder_may_say_what_kind_of_tests_it_holds():
    paths = ("shop/tests_e2e/login.py", "integration-tests/pay.ts", "ab_tests/bucket.py", "unit/price.py")
    assert [is_test_path(path) for path in paths] == [True, True, False, False]
