"""Seed breaks in a TypeScript monorepo, and see whether `affected` omits a package that the compiler then rejects.

    python benchmarks/affected_breaks.py CHECKOUT --compiler COMMAND [--breaks 20] [--seed 1]

COMMAND is run by the shell in the checkout, and prints errors as `tsc` does.
Seeds are chosen by the text alone, and count only if they bring a new error outside their own package. The checkout's
files are edited and put back, so use a clean one.
"""

import argparse
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gate.git import Repo
from gate.impact.affected import affected
from gate.policy import settings_for
from gate.policy.load import preset

_FUNCTION = r"(?m)^(?:export (?:default )?)?(?:(?:async )?function|const) (?P<name>\w+)(?: = (?:async )?)?"
EDITS = {
    "renamed": (r"export (?:async )?(?:function|const|type|interface|enum) (?P<name>\w+)", r"\g<0>Old"),
    "new parameter": (_FUNCTION + r"\(", r"\g<0>seeded: symbol, "),
    "new result": (_FUNCTION + r"\([^()]*\)(?: =>)? \{", r"\g<0> if (Date.now()) return Symbol();"),
    "new field": (r"export (?:interface|type) (?P<name>\w+)[^{;]*\{\n", r"\g<0>  seeded: symbol;\n"),
    "field's type": (r"(?m)^  (?P<name>\w+)(\??): (?:string|number|boolean);", r"  \g<name>\2: symbol;"),
}
_ERROR = re.compile(r"^(\S[^\n]*?\.\w+)\(\d+,\d+\): error (TS\d+)", re.MULTILINE)


class Seed(NamedTuple):
    kind: str
    name: str
    path: Path
    text: str


def package_of(root: Path, path: Path) -> str:
    return next(str(each) for each in path.parents if (root / each / "package.json").exists())


def seeds(root: Path, paths: list[str], chance: random.Random) -> Iterator[Seed]:
    """Edits outside `apps/` of names that another package spells, each kind in turn."""
    texts = {Path(path): (root / path).read_text() for path in paths if path.endswith((".ts", ".tsx"))}
    words: dict[str, set[str]] = {}
    for path, text in texts.items():
        words.setdefault(package_of(root, path), set()).update(re.findall(r"\w+", text))
    by_kind: dict[str, list[Seed]] = {}
    for path, text in texts.items():
        own = package_of(root, path)
        for kind, (pattern, replacement) in EDITS.items() if not own.startswith("apps/") else ():
            for found in re.finditer(pattern, text):
                if any(found["name"] in spelled for package, spelled in words.items() if package != own):
                    edited = text[: found.start()] + found.expand(replacement) + text[found.end() :]
                    by_kind.setdefault(kind, []).append(Seed(kind, found["name"], path, edited))
    for each in by_kind.values():
        chance.shuffle(each)
    while any(by_kind.values()):
        yield from (each.pop() for each in by_kind.values() if each)


def errors(root: Path, compiler: str) -> Counter[tuple[str, str]]:
    done = subprocess.run(compiler, shell=True, cwd=root, capture_output=True, text=True, check=False)
    return Counter(_ERROR.findall(done.stdout + done.stderr))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--breaks", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    root, repo, count = arguments.checkout, Repo.open(arguments.checkout), Counter[str]()
    settings = settings_for(preset("default"), repo, repo.snapshot("HEAD"))
    before = errors(root, arguments.compiler)
    for seed in seeds(root, sorted(repo.files(repo.snapshot("HEAD"))), random.Random(arguments.seed)):
        original = (root / seed.path).read_bytes()
        try:
            (root / seed.path).write_text(seed.text)
            rejected = {package_of(root, Path(path)) for path, _ in errors(root, arguments.compiler) - before}
            count.update(tried=1)
            if not rejected - {package_of(root, seed.path)}:
                continue
            result = affected(repo, repo.span("HEAD", None), settings)
        finally:
            (root / seed.path).write_bytes(original)
        omitted = rejected - {each.path for each in result.packages}
        count.update(breaks=1, rejected=len(rejected), omitted=len(omitted), named=len(result.packages))
        count.update(by_manifests=len(result.by_manifests))
        sizes = f"{len(rejected)} rejected, {len(result.packages)} named, {len(result.by_manifests)} by manifests"
        print(f"{seed.kind}: {seed.name} in {seed.path}: {sizes}{f'; OMITTED {omitted}' * bool(omitted)}", flush=True)
        if count["breaks"] == arguments.breaks:
            break
    print(dict(count))


if __name__ == "__main__":
    main()
