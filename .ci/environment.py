"""The project's own virtual environment, made with nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def python_with(extra: str = "") -> Path:
    """The interpreter of .venv, with the project and `extra` installed. It installs again if pyproject.toml changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this
        sys.exit("blast-gate needs Python 3.11 or later.")
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{extra or 'plain'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not python.exists():
        venv.create(folder, with_pip=True)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {folder} ...", file=sys.stderr)
        project = f".[{extra}]" if extra else "."
        install = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project]
        if extra == "dev":
            install.append("--no-compile")  # Most of these modules are never imported. The tests compile the others.
        if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed; pip's message is above.")
        stamp.write_text(wanted)
    # Where PYTHONDONTWRITEBYTECODE is set, every start would otherwise compile the package again.
    subprocess.check_call([python, "-m", "compileall", "-q", ROOT / "gate"])
    return python


if __name__ == "__main__":
    python_with(*sys.argv[1:])
