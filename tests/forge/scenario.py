"""A repository on a forge, and the checkouts and variables that its jobs get."""

import copy
import json
import re
from dataclasses import dataclass

from tests.forge.server import TOKEN
from tests.report.tools import document
from tests.support import Outcome, Project

FILES = {
    ".blast-gate.yaml": "warn_on: low\nfail_on: low\n",
    ".github/CODEOWNERS": "users.py @keeper\n",
    "db.py": "def load(key):\n    return key\n\n\ndef spare():\n    return 0\n",
    "users.py": "from db import load\n\n\ndef find(key):\n    return load(key)\n",
}
RISKY = {"db.py": FILES["db.py"].replace("return key", "return str(key)")}
HARMLESS = {"db.py": "# Storage.\n" + FILES["db.py"]}


def checkout(origin, folder, commit, depth):
    """As actions/checkout does it: one commit, detached, and with depth 0 every branch too."""
    clone = Project.create(folder)
    clone.git("remote", "add", "origin", origin.root.as_uri())
    wanted = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
    clone.git("fetch", "-q", "--no-tags", "origin", *wanted, commit)
    clone.git("checkout", "-q", "--detach", commit)
    return clone


def read_outputs(file):
    pairs = re.findall(r"^([\w-]+)(?:=([^\n]*)|<<(\w+)\n(.*?)\n\3)$", file.read_text("utf-8"), re.M | re.S)
    return {name: line or block for name, line, _, block in pairs}


@dataclass
class Result(Outcome):
    outputs: dict
    summary: str

    @property
    def report(self):
        with open(self.outputs["report"]) as file:
            return json.load(file)

    @property
    def commands(self):
        return [line for line in (self.out + self.err).splitlines() if line.lstrip().startswith("::")]


class Scenario:
    def __init__(self, origin, folder, github, monkeypatch):
        self.origin, self.folder, self.github, self._monkeypatch = origin, folder, github, monkeypatch
        origin.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.base = origin.commit(FILES)
        origin.git("branch", "topic")
        self._jobs = 0

    def push(self, files, branch="topic", message="Change"):
        self.origin.git("checkout", "-q", branch)
        commit = self.origin.commit(files, message)
        if branch == "topic":
            self.github.head = commit
        return commit

    def merge(self):
        self.origin.git("checkout", "-q", "--detach", "main")
        self.origin.git("merge", "-q", "--no-ff", "--no-edit", "topic")
        return self.origin.git("rev-parse", "HEAD")

    def pull_request(self, name="pull_request", depth=1):
        """Get ready for a job on the merge result. The payload's base lags behind, as GitHub's can."""
        payload = self._example(name)
        pull = payload["pull_request"]
        pull["number"], pull["head"]["sha"] = 7, self.github.head
        pull["base"] |= {"sha": self.base, "ref": "main"}
        pull["labels"] = [{"name": "blast-radius-accepted"}]  # stale, so never to be believed
        return self._start(name, payload, self.merge(), depth)

    def merge_group(self, base, head, ahead=None):
        payload = self._example("merge_group")
        ref = f"refs/heads/gh-readonly-queue/main/pr-7-{ahead or base}"
        payload["merge_group"] |= {"base_sha": base, "head_sha": head, "head_ref": ref, "base_ref": "refs/heads/main"}
        return self._start("merge_group", payload, head, 1)

    def pushed(self, before, after, branch):
        payload = self._example("push") | {"before": before, "after": after, "ref": f"refs/heads/{branch}"}
        payload["repository"]["default_branch"] = "main"
        return self._start("push", payload, after if after.strip("0") else self.base, 1)

    def _example(self, name):
        event = next(event for event in document("github-webhooks.json") if event["name"] == name)
        return copy.deepcopy(event["examples"][0])

    def _start(self, name, payload, commit, depth):
        self._jobs += 1
        job = self.folder / f"job {self._jobs}"
        self.clone = checkout(self.origin, job / "work", commit, depth)
        (job / "event.json").write_text(json.dumps(payload))
        self.output_file, self.summary_file = job / "output", job / "summary"
        self.set(
            GITHUB_ACTIONS="true",
            GITHUB_EVENT_NAME=name,
            GITHUB_EVENT_PATH=job / "event.json",
            GITHUB_SHA=commit,
            GITHUB_REPOSITORY="team/shop",
            GITHUB_SERVER_URL="https://forge.example.org",
            GITHUB_OUTPUT=self.output_file,
            GITHUB_STEP_SUMMARY=self.summary_file,
            GITHUB_TOKEN=TOKEN,
            GITHUB_RUN_ID="20",
            GITHUB_RUN_ATTEMPT="1",
            RUNNER_TEMP=self.folder / "temp",
        )
        return self

    def set(self, **variables):
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))
        return self

    def ci(self, *words):
        """Run `blast-gate ci` in this process."""
        self.output_file.write_text("")
        self.summary_file.write_text("")
        done = self.clone.gate("ci", *words)
        return self.result(done, read_outputs(self.output_file))

    def result(self, done, outputs):
        result = Result(done.code, done.out, done.err, outputs, self.summary_file.read_text("utf-8"))
        assert TOKEN not in repr(result) + repr(self.github.comments)
        return result
