"""Measure how cost grows with the repository and with the change.

    python benchmarks/scale.py size DJANGO       Django against ten renamed copies of it
    python benchmarks/scale.py change DJANGO     large changes in Django
    python benchmarks/scale.py far CHECKOUT      a branch 500 commits away, and back

DJANGO is a git repository of Django's source distribution. CHECKOUT is any repository with that much history.
"""

import argparse
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from measure import GATE, Cost, Edit, clone, cold, git, median, run, settle

CHECK = [*GATE, "check", "--base", "measured"]
EDIT = Edit("django/utils/text.py", "value = str(value)\n    if allow", 'value = str(value) + "{n}"\n    if allow')
STATEMENT = re.compile(rb"^( +)(?=return |self\.assert)", re.MULTILINE)
ROUNDS = 21


def add_copies(folder: Path, copies: int) -> None:
    """Each copy has its own package name and contents, and every twentieth file calls into the copy before it."""
    files = [path for path in git(folder, "ls-files", "-z", "django/*.py", "tests/*.py").split("\0") if path]
    for copy in range(1, copies):
        name, before = f"django{copy}", f"django{copy - 1 or ''}"
        for at, path in enumerate(files):
            text = (folder / path).read_bytes().replace(
                b"django", name.encode()
            ) + f"\nCOPY = {copy * 10**5 + at}\n".encode()
            if at % 20 == 0:
                text += f"from {before}.utils import html as _html\ndef _across(s): return _html.escape(s)\n".encode()
            top, _, rest = path.partition("/")
            target = folder / (f"{name}/{rest}" if top == "django" else f"copy{copy}/{path}")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(text)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Add copies")
    git(folder, "repack", "-dq")
    settle(folder)


def warm(folder: Path, number: int) -> dict[str, Cost]:
    """One edit: in the working tree, staged, committed on a new branch, and after the base has gained a commit."""
    git(folder, "checkout", "-qb", f"topic{number}", "measured")
    EDIT.apply(folder, number)
    costs = {"working tree": run(folder, CHECK)}
    git(folder, "add", EDIT.path)
    costs["staged"] = run(folder, [*CHECK, "--staged"])
    git(folder, "commit", "-qm", "Edit")
    costs["new branch"] = run(folder, [*CHECK, "--head", "HEAD"])
    git(folder, "checkout", "-q", "measured")
    append(folder / "django/utils/dates.py", f"\ndef added{number}(): return {number}\n")
    git(folder, "commit", "-qam", "Move the base")
    git(folder, "rebase", "-q", "measured", f"topic{number}")
    costs["new base"] = run(folder, [*CHECK, "--head", "HEAD"])
    return costs


def append(file: Path, text: str) -> None:
    with file.open("a") as stream:
        stream.write(text)


def size(small: Path) -> None:
    """The two sizes take turns, so that a machine whose speed drifts treats them alike."""
    large = clone(small, small.with_name("large"))
    add_copies(large, 10)
    print(f"{len(git(large, 'ls-files', '*.py').splitlines())} Python files", flush=True)
    costs: dict[str, dict[Path, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for folder in (small, large, small):
        costs["cold"][folder].append(cold(folder))
    for number in range(ROUNDS):
        for folder in (small, large):
            for name, cost in warm(folder, number).items():
                costs[name][folder].append(cost)
    for name, found in costs.items():
        one, ten = median(found[small]), median(found[large])
        ratios = f"{ten.seconds / one.seconds:.2f}x time, {ten.megabytes / one.megabytes:.2f}x memory"
        print(f"{name}: {one} -> {ten}: {ratios}")


def change(folder: Path) -> None:
    def many_files() -> None:
        files = [folder / path for path in git(folder, "ls-files", "-z", "*.py").split("\0") if path]
        for file in [file for file in files if STATEMENT.search(file.read_bytes())][:1000]:
            file.write_bytes(STATEMENT.sub(rb"\1print(); ", file.read_bytes(), count=1))

    (folder / "hub.py").write_text("def hub(): return 1\n")
    (folder / "callers").mkdir()
    for at in range(200):
        callers = "".join(f"def caller{number}(): return hub()\n" for number in range(50))
        (folder / f"callers/file{at}.py").write_text(f"from hub import hub\nAT = {at}\n{callers}")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Add a symbol with 10,000 callers")
    settle(folder)
    print(f"cold: {cold(folder)}")
    changes: dict[str, Callable[[], object]] = {
        "one line": lambda: EDIT.apply(folder, 0),
        "a comment": lambda: append(folder / EDIT.path, "# A comment.\n"),
        "a new export in django/db/models/__init__.py": lambda: append(
            folder / "django/db/models/__init__.py", "from django.utils.text import slugify\n"
        ),
        "a symbol with 10,000 callers": lambda: (folder / "hub.py").write_text("def hub(): return 2\n"),
        "a function in each of 1,000 files": many_files,
    }
    for name, make in changes.items():
        make()
        files = git(folder, "diff", "--shortstat").partition(",")[0]
        cost = median([run(folder, CHECK) for _ in range(1 if make is many_files else 3)])
        print(f"{name} ({files}): {cost}", flush=True)
        git(folder, "checkout", "-q", ".")


def far(folder: Path) -> None:
    print(f"cold: {cold(folder)}")
    print(git(folder, "diff", "--shortstat", "HEAD~500", "HEAD"))
    for name, rev in (("500 commits away", "HEAD~500"), ("and back", "HEAD"), ("and away again", "HEAD~500")):
        print(f"{name}: {run(folder, [*GATE, 'index', '--rev', rev])}", flush=True)


def main() -> None:
    measures = {"size": size, "change": change, "far": far}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("checkout", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measures[args.measure](clone(args.checkout, Path(scratch, "clone")))


if __name__ == "__main__":
    main()
