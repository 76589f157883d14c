"""Compare the gate's routes with those of the running framework, by method and whole URL.

    python benchmarks/routes.py CHECKOUT --python VENV/bin/python --app django:shop.settings [--folder backend]

It counts the routes whose handler is the repository's own code, and says how many others the framework adds.
Agreement is the routes in both lists, divided by those in either. served_routes.py has the forms of --app.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

from gate.git import Repo
from gate.index import routes, with_graph


def spelled(verb: str, path: str) -> str:
    """The frameworks write a parameter as `<int:key>` or `{key}`. Its name must agree, and its type need not."""
    plain = re.sub(r"<(?:[^<>]*:)?(\w+)>|\{(\w+)[^{}]*\}", lambda found: f"{{{found[1] or found[2]}}}", path)
    return f"{verb} {plain}".strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--python", required=True, help="an interpreter that has the application's dependencies")
    parser.add_argument("--app", required=True)
    parser.add_argument("--folder", default=".", help="where in the checkout the application is started")
    arguments = parser.parse_args()
    root = arguments.checkout.resolve()
    command = [arguments.python, str(Path(__file__).resolve().with_name("served_routes.py")), arguments.app]
    rows = json.loads(subprocess.check_output(command, cwd=root / arguments.folder, text=True).splitlines()[-1])
    repo = Repo.open(root)
    found, tracked = with_graph(repo, repo.snapshot("HEAD"), lambda graph: (routes.routes(graph), graph.paths()))
    own = {str(root / path) for path in tracked}
    served = {spelled(verb, path) for verb, path, file in rows if file in own}
    others = {spelled(verb, path) for verb, path, _ in rows} - served
    ours = {spelled(each.verb, each.url) for each in found if each.handler and not each.in_test} - others
    for title, listed in (("missed", served - ours), ("not served", ours - served)):
        for each in sorted(listed):
            print(f"{title}: {each}")
    both = len(served & ours)
    print(f"served {len(served)}, found {len(ours)}, in both {both}: agreement {both / len(served | ours):.1%}")
    print(f"routes whose handler is outside code: {len(others)}")


if __name__ == "__main__":
    main()
