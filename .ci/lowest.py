#!/usr/bin/env python3
"""Run the tests with every dependency at its lower bound in pyproject.toml. Arguments go to pytest. Needs uv."""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT

project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
with tempfile.TemporaryDirectory() as folder:
    python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
    # `click>=8.2,<9` becomes `click==8.2,<9`.
    lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    subprocess.check_call(["uv", "venv", "--quiet", "--python", sys.executable, folder])
    # In two steps, since the development tools ask for newer releases of some of the same libraries.
    for wanted in (["-e", ".[dev]"], lowest):
        subprocess.check_call(["uv", "pip", "install", "--quiet", "--python", python, *wanted], cwd=ROOT)
    sys.exit(subprocess.call([python, "-m", "pytest", "-q", *(sys.argv[1:] or ["-n", "auto"])], cwd=ROOT))
