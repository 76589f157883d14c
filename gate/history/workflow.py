"""The GitHub workflow that `init` writes."""

from __future__ import annotations

import json
import re
from importlib import metadata

from gate.regex import lazy
from gate.resources import resource

PLACEHOLDER = "OWNER/REPOSITORY@COMMIT"
_REMINDER = lazy(r"^ *# Name the GitHub repository.*\n", re.MULTILINE)
_ON_GITHUB = lazy(r"[\w+]+://(?:[^/]*@)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def workflow_text() -> str:
    """It names this very commit of the action, if the gate was installed from a git URL on GitHub."""
    text = resource("rules", "workflow.yml").read_text("utf-8")
    # pip and uv record that URL, and the commit that it led to, in direct_url.json (PEP 610).
    for installed in metadata.distributions(name="blast-radius-gate"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        found, commit = _ON_GITHUB.fullmatch(origin.get("url", "")), origin.get("vcs_info", {}).get("commit_id")
        if found and commit:
            return _REMINDER.sub("", text).replace(PLACEHOLDER, f"{found[1]}@{commit}")
    return text
