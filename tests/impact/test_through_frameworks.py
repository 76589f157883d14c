"""Tests are selected through requests, middleware, templates and hooks. applications.yaml has the inputs."""

from pathlib import Path, PurePosixPath

import pytest
import yaml

APPLICATIONS = yaml.load(Path(__file__).with_name("applications.yaml").read_text("utf-8"), yaml.CSafeLoader)


def names(paths):
    return sorted(PurePosixPath(path).name.split(".")[0].removeprefix("test_") for path in paths)


@pytest.mark.parametrize("name", APPLICATIONS)
def test_each_edit_selects_its_tests(project, name):
    files = APPLICATIONS[name]["files"]
    project.commit(files)
    for old, wanted in APPLICATIONS[name]["edits"].items():
        (path,) = [path for path, text in files.items() if old in text]
        project.write({path: files[path].replace(old, wanted.get("to", f"{old}_2"))})
        selection = project.gate("tests", "--base", "HEAD", "--format", "json").json
        project.write({path: files[path]})
        widened = names(path for each in selection["widened"] for path in each["paths"])
        known = [each for each in names(test["path"] for test in selection["tests"]) if each not in widened]
        assert (known, widened) == (sorted(wanted.get("known", [])), sorted(wanted.get("widened", []))), old
        assert wanted.get("why", "") in " ".join(each["reason"] for each in selection["widened"]), old


def test_untested_is_said_only_where_it_is_known(project):
    files = APPLICATIONS["django"]["files"]
    uses = "from dock.tax import rate\n"
    views = uses + "def boats(request): rate()\ndef idle(request): rate()\ndef crew(request, key): rate()\n"
    project.write(files)
    project.write(
        {
            "dock/tax.py": "def rate(): ...\ndef unused():\n    rate()\n",
            "dock/hooks.py": uses + files["dock/hooks.py"].replace('"STAMP"', "rate()"),
            "dock/views.py": views,
            "dock/urls.py": files["dock/urls.py"].replace("moor", "idle"),
        }
    )
    result = project.gate("impact", "rate", "--max-depth", "1", "--format", "json").json
    assert {each["id"].partition("::")[2]: (each["tested"], each["maybe_tested"]) for each in result["dependents"]} == {
        "boats": (True, False),
        "Stamp.__call__": (False, True),
        "crew": (False, True),
        "idle": (False, False),
        "unused": (False, False),
    }
    lines = project.gate("impact", "rate", "--max-depth", "1").out.splitlines()
    assert sorted(line.split()[1] for line in lines if line.endswith("untested")) == ["idle", "unused"]
