"""Generated and hostile source, under caps on time and memory."""

import json
import sys

import pytest

from tests.reliability import extremes
from tests.reliability.scenario import CHECK, finish, start

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
"""


def capped_check(project):
    status, out, err = finish(start(project, *CHECK, prelude=CAPS if sys.platform == "linux" else ""))
    assert status in (0, 1), err
    return json.loads(out)


def change_target(project, expression):
    base = {path: text for language in extremes.FRAMES for path, text in extremes.files(language, expression).items()}
    project.commit(base | {"Cargo.toml": '[package]\nname = "p"\n', "go.mod": "module p\n"})
    project.commit({path: text.replace("111", "2") for path, text in base.items()})
    return capped_check(project)


USERS = {path for _, _, path, _ in extremes.FRAMES.values()}


@pytest.mark.parametrize("shape", extremes.WITHIN)
def test_generated_expressions_are_analysed_in_every_language(project, shape):
    report = change_target(project, extremes.WITHIN[shape])
    assert report["gaps"] == report["broken"] == []
    assert {each["path"] for change in report["changes"] for each in change["dependents"]} == USERS


def test_a_file_nested_past_the_limit_is_a_gap_where_it_may_use_the_change(project):
    report = change_target(project, extremes.TOO_DEEP)
    assert {gap["path"] for gap in report["gaps"]} == USERS
    assert {gap["reason"] for gap in report["gaps"]} == {"nested too deeply, where `target` may be used"}


def test_large_minified_and_lfs_files(project):
    user = "from lib import target\ntarget()\n"
    padding, bundle = "# " + "x" * 78 + "\n", "function target(){};" * 6_000
    base = {"lib.py": "def target(): ...\n", "user.py": user + padding * 26_000, "other.py": padding * 26_000}
    project.commit(base | {"grown.py": "def kept(): ...\n", "old.js": bundle, "lfs.py": "def stored(): ...\n"})
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
    project.commit({"lib.py": "", "grown.py": padding * 27_000, "new.js": bundle + ";", "lfs.py": pointer})
    report = capped_check(project)
    assert {gap["path"]: gap["reason"] for gap in report["gaps"]} == {
        "grown.py": "larger than 2 MB",
        "lfs.py": "stored in Git LFS",
        "new.js": "minified",
        "user.py": "larger than 2 MB, where `target` may be used",
    }
    assert [change["id"] for change in report["changes"] if change["kind"] == "removed"] == ["lib.py::target"]


def test_cycles_end_and_hide_nothing(project):
    project.commit(extremes.CYCLES)
    project.commit({path: text.replace("111", "2") for path, text in extremes.CYCLES.items()})
    report = capped_check(project)
    reached = {each["path"] for change in report["changes"] for each in change["dependents"]}
    assert reached == {path for path, text in extremes.CYCLES.items() if "user(" in text}
    assert report["broken"] == []


def test_long_chains_of_bases_and_reexports(project):
    chain = {f"m{n}.py": f"from m{n - 1} import target\n" for n in range(1, 30)}
    bases = "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(1_000))
    first = "def target(): return 111\nclass C0:\n  def method(self): return 111\n"
    users = {
        "near.py": "from m29 import target\nfrom m0 import C30\ndef user(): target()\ndef other(): C30().method()\n",
        "far.py": "from m0 import C1000\ndef user(): C1000().method()\n",
    }
    project.commit({"m0.py": first + bases} | chain | users)
    project.commit({"m0.py": first.replace("111", "2") + bases})
    report = capped_check(project)
    reached = {each["id"] for change in report["changes"] for each in change["dependents"]}
    assert {"near.py::user", "near.py::other"} <= reached
    assert [change["possible_callers"] for change in report["changes"]] == [1, 0]  # far.py is past the limit.


def test_configs_cannot_reach_outside_or_run_code(project, tmp_path):
    (tmp_path / "outside.json").write_text('{"compilerOptions": {"baseUrl": "project", "paths": {"@x": ["lib.ts"]}}}')
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    traps = dict.fromkeys(("setup.py", "conftest.py", "sitecustomize.py", "_duckdb.py", "msgspec.py"), trap)
    user = "import { target } from '@x'\nexport const user = () => target()\n"
    library = "export function target() { return 111 }\n"
    (project.root / "tsconfig.link.json").symlink_to(tmp_path / "outside.json")
    config = '{"extends": ["../outside.json", "./tsconfig.link.json"]}'
    project.commit(traps | {"tsconfig.json": config, "user.ts": user, "lib.ts": library})
    project.commit({"lib.ts": library.replace("111", "2")})
    assert [change["dependents"] for change in capped_check(project)["changes"]] == [[]]
    assert not (tmp_path / "ran").exists()
