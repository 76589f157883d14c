"""The first step of action.yml: where the installation and the index go, and the key that they are cached under."""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

NO_REPOSITORY = "There is no git repository here. Run actions/checkout before this action."
DUBIOUS = (
    "Git reports dubious ownership: another user owns this checkout. "
    "Keep it inside the job's workspace, or add it to git's safe.directory before this action."
)


def cache_key(source: Path) -> str:
    """Changes with the action's source and with the Python that runs it."""
    digest = hashlib.sha256(f"{sys.executable} {sys.version} {platform.machine()} {platform.libc_ver()}".encode())
    shipped = [file for folder in ("gate", "rules", "hooks") for file in (source / folder).rglob("*")]
    for file in sorted([source / "pyproject.toml", *shipped]):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.relative_to(source).as_posix().encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:24]


def main() -> int:
    # Run in the action's own folder, since Windows looks for `git` in the current one first.
    here = Path.cwd()
    os.chdir(os.environ["GITHUB_ACTION_PATH"])
    git = subprocess.run(["git", "-C", here, "rev-parse", "--git-common-dir"], capture_output=True, check=False)
    if git.returncode:
        print(f"::error title=blast-gate::{DUBIOUS if b'safe.directory' in git.stderr else NO_REPOSITORY}")
        return 2
    key = cache_key(Path(os.environ["GITHUB_ACTION_PATH"]))
    venv = Path(os.environ["RUNNER_TEMP"], f"blast-gate-{key}")
    outputs = {
        "key": key,
        "venv": venv,
        "python": venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"),
        "index": Path(here, os.fsdecode(git.stdout).rstrip("\r\n"), "blast-gate").resolve(),
    }
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in outputs.items())
    return 0


if __name__ == "__main__":
    sys.exit(main())
