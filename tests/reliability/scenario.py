"""One change with a known verdict, and ways to run the gate on it as a process."""

import hashlib
import os
import subprocess
import sys

LIBRARY = "def charge(amount):\n    return amount\n"
BREAKING = {"shop/pay.py": LIBRARY.replace("amount)", "amount, currency)")}
CHECK = ("check", "--base", "HEAD~1", "--head", "HEAD", "--format", "json")


def files(fillers=0, version=0):
    found = {
        "shop/__init__.py": "",
        "shop/pay.py": LIBRARY,
        "shop/cart.py": "from shop.pay import charge\n\n\ndef checkout():\n    return charge(1)\n",
    }
    for n in range(fillers):
        found[f"more/m{n}.py"] = f"from shop.cart import checkout\n\n\ndef f{n}_{version}():\n    return checkout()\n"
    return found


def break_a_call(project, fillers=0):
    project.commit(files(fillers))
    project.commit(BREAKING)
    return project


def assert_caught(report):
    assert report["verdict"] == "fail"
    assert [(site["path"], site["line"]) for site in report["broken"]] == [("shop/cart.py", 5)]
    assert report["gaps"] == []


def cache_of(project):
    return project.root / ".git" / "blast-gate" / "index.duckdb"


# A suite that runs as a background job has SIGINT ignored, and its children would inherit that.
_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


def start(project, *words, prelude="", env=None, **options):
    """The gate in a process group of its own. `prelude` is Python that runs in it first."""
    command = [sys.executable, "-P", "-c", f"{_CTRL_C}\n{prelude}\nfrom gate.cli import main\nmain()", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        command, cwd=project.root, env=os.environ | (env or {}), start_new_session=True, **pipes, **options
    )


def finish(process, seconds=180):
    """(status, output, errors). Workers share the pipes, so this also fails if one is left running."""
    try:
        out, err = process.communicate(timeout=seconds)
    finally:
        process.kill()
    return process.returncode, out, err


def user_state(project):
    """A digest of every file in the project and in .git, but for the gate's cache."""
    found = (file for file in project.root.rglob("*") if file.is_file() and "blast-gate" not in file.parts)
    return {str(file): hashlib.sha256(file.read_bytes()).digest() for file in found}
