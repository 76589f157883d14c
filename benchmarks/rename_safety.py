#!/usr/bin/env python3
"""Rename random symbols of a scratch clone, one after another: python benchmarks/rename_safety.py CLONE FOLDER

It edits CLONE. Run the project's own tests or type check before and after, and compare. A rename that leaves a possible
use alone (anything but a comment, a local name or a file that is not source) needs a person, and is not applied.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from gate.errors import UsageError
from gate.explore import rewrite
from gate.explore.rename import plan, sites
from gate.explore.workspace import Workspace
from gate.git import Repo
from gate.impact.reach import is_test

HARMLESS = (sites.COMMENT, sites.OTHER_NAME, sites.OTHER_FILE)


def main(clone, folder, count, seed):
    space = Workspace(Repo.open(clone))
    nodes = [
        node
        for node in space.ask(lambda graph: graph.all_nodes())
        if node.kind not in ("file", "constructor") and node.id.startswith(folder)
    ]
    ids = [node.id for node in nodes if not is_test(node, space.settings) and not node.name.endswith("__")]
    names = {node.id: node.name for node in nodes}
    outcomes = Counter()
    for id_ in random.Random(seed).sample(ids, min(count, len(ids))):
        space = Workspace(space.repo)
        if not space.ask(lambda graph, id_=id_: graph.by_id([id_])):
            outcomes["already renamed, or its type was"] += 1
            continue
        try:
            result, rewrites = plan(space, id_, f"{names[id_]}Zq")
        except UsageError as error:
            outcome, detail = "refused", " ".join(str(error).split())[:300]
        else:
            doubts = [each for each in result.uncertain if each.reason not in HARMLESS]
            if doubts or result.notices:
                outcome, detail = "needs a person", doubts[0].reason if doubts else result.notices[0]
            else:
                rewrite.write_all(rewrites)
                outcome, detail = "applied", f"{len(result.edits)} edits"
                outcomes["edits"] += len(result.edits)
        outcomes[outcome] += 1
        print(f"{outcome}: {id_}: {detail}", flush=True)
    print(dict(outcomes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("folder", help="rename symbols under this path")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
