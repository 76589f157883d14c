"""Runs the cases in tests/cases; its README has the format."""

import json
import re
from collections import Counter
from pathlib import Path

import pygit2
import pytest
import yaml

FOLDER = Path(__file__).parent / "cases"
FILES = {file: yaml.load(file.read_text("utf-8"), yaml.CSafeLoader) for file in sorted(FOLDER.rglob("*.yaml"))}
CASES = [case for cases in FILES.values() for case in cases]
BLOB = pygit2.enums.FileMode.BLOB
RESOLUTION_KEYS = {"name", "why", "files", "target", "direct", "never"}
CHANGE_KEYS = {
    "name",
    "why",
    "base",
    "head",
    "policy",
    "changes",
    "reaches",
    "never",
    "broken",
    "suspect",
    "risk",
    "gaps",
    "processes",
    "tests",
    "not_tests",
}


def cases_with(key):
    return pytest.mark.parametrize("case", [case for case in CASES if key in case], ids=lambda case: case["name"])


def matching(wanted, ids):
    return [found for found in ids if wanted in (found, found.partition("(")[0])]


def commit(project, files):
    """Through pygit2, which spares two processes, and takes a file that the case's own .gitignore names."""
    project.write(files)
    repo, author = pygit2.Repository(str(project.root)), pygit2.Signature("Test", "test@example.org")
    for path, text in files.items():
        if text is None:
            repo.index.remove(path)
        else:
            repo.index.add(pygit2.IndexEntry(path, repo.create_blob_fromdisk(str(project.root / path)), BLOB))
    parents = [] if repo.head_is_unborn else [repo.head.target]
    repo.index.write()
    repo.create_commit("HEAD", author, author, "Change", repo.index.write_tree(), parents)


def rules_by_place(sites):
    found = {}
    for site in sites:
        found.setdefault(f"{site['path']}:{site['line']}", set()).add(site["rule"])
    return {place: " ".join(sorted(rules)) for place, rules in found.items()}


def test_cases_are_filed_by_language_and_topic():
    topics = re.findall(r"^\| `([\w-]+\.yaml)`", (FOLDER / "README.md").read_text("utf-8"), re.MULTILINE)
    for file, cases in FILES.items():
        assert file.name in topics, f"{file} is not a topic of the README"
        assert {FOLDER / case["name"].partition("/")[0] for case in cases} == {file.parent}
    assert [name for name, count in Counter(case["name"] for case in CASES).items() if count > 1] == []


def test_cases_have_known_keys_and_name_their_rules():
    for case in CASES:
        assert case.keys() <= (RESOLUTION_KEYS if "files" in case else CHANGE_KEYS), case["name"]
        for key in ("broken", "suspect"):
            assert isinstance(case.get(key, {}), dict), f"{case['name']}: `{key}` must map `path:line` to a rule"


@cases_with("files")
def test_resolution(project, case):
    project.write(case["files"])
    result = project.gate("impact", case["target"], "--max-depth", "1", "--format", "json").json
    found = [dependent["id"] for dependent in result["dependents"]]
    assert [name for name in case["direct"] if not matching(name, found)] == [], found
    assert [name for name in case.get("never", []) if matching(name, found)] == []


@cases_with("base")
def test_change(project, case):
    commit(project, case["base"] | ({".blast-gate.yaml": json.dumps(case["policy"])} if "policy" in case else {}))
    commit(project, case["head"])
    report = project.check()
    check_kinds(case, report)
    check_radius(case, report)
    check_flows(case, report)
    check_verdict(case, report)


def check_kinds(case, report):
    kinds = {change["id"]: change["kind"] for change in report["changes"]}
    if case.get("changes") == "any":
        assert kinds
    elif "changes" in case:
        for name, kind in case["changes"].items():
            assert kind in ([kinds[found] for found in matching(name, kinds)] or ["cosmetic"]), (name, kinds)
        edited = case["head"] if case["changes"] else ()
        assert {name: kind for name, kind in kinds.items() if name.partition("::")[0] not in edited} == {}


def check_radius(case, report):
    dependents = [dependent for change in report["changes"] for dependent in change["dependents"]]
    depths = {each["id"]: each["depth"] for each in sorted(dependents, key=lambda each: -each["depth"])}
    for name, depth in case.get("reaches", {}).items():
        assert min((depths[found] for found in matching(name, depths)), default=None) == depth, (name, depths)
    assert [name for name in case.get("never", []) if matching(name, depths)] == []


def check_flows(case, report):
    names = {process["name"] for change in report["changes"] for process in change["processes"]}
    assert names == set(case.get("processes", names))
    tested = {test["path"] for test in report["tests"]}
    assert tested >= set(case.get("tests", [])) and tested.isdisjoint(case.get("not_tests", [])), tested


def check_verdict(case, report):
    assert rules_by_place(report["broken"]) == case["broken"], report["broken"]
    assert rules_by_place(report["suspects"]) == case.get("suspect", {}), report["suspects"]
    assert not report["suspects"] or report["verdict"] != "pass"
    assert set(case.get("gaps", [])) <= {gap["path"] for gap in report["gaps"]}
    assert report["risk"] == case.get("risk", report["risk"])
    assert (report["verdict"] == "fail") == (bool(case["broken"]) or case.get("risk") == "CRITICAL")
