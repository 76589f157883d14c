"""What a job publishes of affected packages and of consumers."""

import json

from tests.forge.scenario import FILES
from tests.support import Project


def test_the_outputs_name_packages_and_the_comment_only_counts_a_consumers_sites(scenario, github, tmp_path):
    packages = {f"{name}/package.json": json.dumps({"name": name}) for name in ("web", "docs")}
    scenario.push(packages | {"kit/__init__.py": FILES["db.py"]}, "main")
    scenario.origin.git("branch", "-f", "topic", "main")
    scenario.push({"kit/__init__.py": FILES["db.py"].replace("spare()", "spare(key)"), "web/a.css": "a {}"})
    private = Project.create(tmp_path / "private")
    head = private.commit({"secret.py": "import kit\n\n\ndef hidden():\n    return kit.spare()\n"})
    words = ("--consumer", str(private.root), "--fail-on", "never")

    result = scenario.pull_request().ci(*words)
    assert (result.code, json.loads(result.outputs["affected"])) == (0, ["web"])
    assert result.report["consumers"][0]["broken"][0]["path"] == "secret.py"
    [comment] = github.comments
    assert "`private`**: 1 broken reference, 1 dependent." in comment["body"]
    assert "Affected packages (1)" in comment["body"]
    public = comment["body"] + result.summary + result.out + result.err
    assert not any(word in public for word in ("secret", "hidden", head[:8]))

    scenario.ci(*words, "--consumer-details")
    assert "`secret.py:5`" in github.comments[0]["body"]
    result = scenario.ci("--consumer", str(tmp_path / "missing"))
    assert (result.code, result.outputs) == (2, {"verdict": "error"})
