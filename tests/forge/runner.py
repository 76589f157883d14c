"""Runs action.yml's own shell steps as GitHub's runner would, standing in for the actions that it uses."""

import os
import re
import shutil
import subprocess
import sys

import yaml

from tests.forge.scenario import read_outputs
from tests.support import ROOT, Outcome

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


class Runner:
    def __init__(self, folder):
        self.folder = folder
        self.python = sys.executable
        self.caches = {}
        self.log = []

    def run(self, scenario, **inputs):
        self.log = []
        token = os.environ["GITHUB_TOKEN"]
        self._values = {"github.token": token, "github.sha": os.environ["GITHUB_SHA"]}
        for name, declared in ACTION["inputs"].items():
            self._values[f"inputs.{name}"] = inputs.pop(name.replace("-", "_"), self._expand(declared["default"]))
        assert not inputs
        scenario.summary_file.write_text("")
        done = Outcome(0, "", "")
        for step in ACTION["runs"]["steps"]:
            if done.code == 0 and self._evaluate(step.get("if", "'always'")):
                self.log.append(step["name"])
                outputs = self._use(step) if "uses" in step else self._shell(step, scenario, done)
                self._values |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        return scenario.result(done, {name: self._expand(one["value"]) for name, one in ACTION["outputs"].items()})

    def _evaluate(self, expression):
        def term(text):
            left, *comparison = re.split(" (==|!=) ", text.strip())
            if comparison:
                return (term(left) == term(comparison[1])) == (comparison[0] == "==")
            return left[1:-1] if left.startswith("'") else self._values.get(left, "")

        if "&&" in expression:
            return all(map(term, expression.split("&&")))
        return next(filter(None, map(term, expression.split("||"))), "")

    def _expand(self, text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda found: self._evaluate(found[1]), str(text))

    def _shell(self, step, scenario, done):
        assert step["shell"] == "bash" and "${{" not in step["run"]
        scenario.output_file.write_text("")
        environment = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
        environment |= {"GITHUB_ACTION_PATH": str(ROOT), "RUNNER_TEMP": str(self.folder)}
        environment.setdefault("GITHUB_WORKSPACE", str(scenario.clone.root))
        # pip builds and installs the project alone, offline. Its dependencies come from the tests' own Python.
        environment |= {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_COMPILE": "0"}
        environment |= {name: self._expand(value) for name, value in step.get("env", {}).items()}
        if "VENV" in environment:
            packages = f"{environment['VENV']}/lib/python3.{sys.version_info.minor}/site-packages"
            os.makedirs(packages, exist_ok=True)
            with open(f"{packages}/dependencies.pth", "w") as file:
                file.write("\n".join(path for path in sys.path if path.endswith("site-packages")))
        process = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=scenario.clone.root / self._expand(step.get("working-directory", ".")),
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        done.code, done.out, done.err = process.returncode, done.out + process.stdout, done.err + process.stderr
        return read_outputs(scenario.output_file)

    def _use(self, step):
        action, given = step["uses"].partition("@")[0], {key: self._expand(v) for key, v in step["with"].items()}
        if action == "actions/setup-python":
            assert given["update-environment"] == "False"
            return {"python-path": self.python}
        path, key = given["path"], given["key"]
        if action == "actions/cache/save":
            assert key not in self.caches
            if os.path.exists(path):
                self.caches[key] = path
            return {}
        assert action == "actions/cache/restore"
        near = [one for one in self.caches if one.startswith(given.get("restore-keys", key))]
        if near and (saved := self.caches[key if key in near else near[-1]]) != path:
            shutil.copytree(saved, path)
        return {"cache-hit": str(key in near).lower()} if near else {}
