"""Each framework's routes have their whole URL, and each kind of client reaches the right handler."""

from collections import defaultdict
from pathlib import Path

import pytest
import yaml

from gate.contracts.http.packs import pack_named
from gate.git import Repo
from gate.index import routes, with_graph
from gate.model import name_of
from gate.resources import resource

TEXTS = [Path(__file__).with_name(name).read_text("utf-8") for name in ("frameworks.yaml", "idioms.yaml")]
APPLICATIONS = yaml.load("".join(TEXTS), yaml.CSafeLoader)


def bare(id_):
    return name_of(id_).partition("(")[0]


@pytest.mark.parametrize("name", APPLICATIONS)
def test_routes_and_requests(project, name):
    application = APPLICATIONS[name]
    project.write(application["files"])
    repo = Repo.open(project.root)
    served, links = with_graph(repo, repo.snapshot(None), lambda graph: (routes.routes(graph), graph.links(0.7)))
    assert sorted(f"{route.label} {bare(route.handler)}" for route in served) == sorted(application["routes"])
    requested = defaultdict(list)
    for link in links:
        if link.kind == "REQUESTS":
            requested[bare(link.source)].append(bare(link.target))
    assert requested == application["requests"]


def test_every_pack_is_well_formed_and_its_cues_are_found():
    for file in resource("rules", "frameworks").glob("*/http.yaml"):
        pack = pack_named(file.parent.name)
        assert not pack.cues or f"cues: >-\n  {pack.cues}\n" in file.read_text("utf-8"), "cues take one line"
        assert pack.calls or pack.decorators or pack.folders
