"""What a user reads about routes: the report, `impact` and `processes`."""

import doctest
import re

import pytest

from gate.git import Repo
from gate.index import routes, with_graph
from tests.support import ROOT

API = """\
from fastapi import FastAPI
app = FastAPI()
@app.get("/api/{}/{{key}}")
@app.put("/api/moorings/{{key}}")
def boat(key): ...
@app.post("/api/moorings/{{key}}")
def moor(key): ...
"""
WEB = "export const load = (key) => fetch(`/api/boats/${key}`);\nexport const far = () => fetch('https://example.org/a');\n"


@pytest.fixture
def dock(project):
    project.commit({"api.py": API.format("boats"), "web.ts": WEB})
    return project


def test_the_report_has_the_old_and_the_new_url(dock):
    dock.commit({"api.py": API.format("vessels")})
    report = dock.check()
    (suspect,) = report["suspects"]
    assert suspect["message"] == (
        "`GET /api/boats/{}` matches no route: `boat` answered `GET /api/boats/{key}`, and now answers"
        " `GET /api/vessels/{key}`; update the request."
    )
    assert suspect["cause"] == "api.py::boat"
    assert "Routes changed: GET /api/boats/{key} is now GET /api/vessels/{key}." in report["notices"]


def test_impact_takes_a_route_in_any_spelling(dock):
    for text in ("GET /api/boats/{key}", "get /api/boats/:id", "/api/boats/7"):
        result = dock.gate("impact", text, "--format", "json").json
        assert (result["target"], result["dependents"][0]["edge"]) == ("api.py::boat", "REQUESTS")
    assert [each["name"] for each in result["processes"]] == ["GET /api/boats/{key}", "PUT /api/moorings/{key}"]
    assert result["counts"]["processes"] == 1
    assert "api.py::moor  (POST /api/moorings/{key})" in dock.gate("impact", "/api/moorings/1").err
    assert "Did you mean GET /api/boats/{key}" in dock.gate("impact", "GET /api/boat/{key}").err


def test_what_matches_nothing_is_kept(dock):
    repo = Repo.open(dock.root)
    requests, unused = with_graph(
        repo, repo.snapshot(None), lambda graph: (routes.unmatched_requests(graph), routes.unrequested_routes(graph))
    )
    assert [(each.source, each.host, each.label) for each in requests] == [("web.ts::far", "example.org", "GET /a")]
    assert [each.label for each in unused] == ["POST /api/moorings/{key}", "PUT /api/moorings/{key}"]


def test_the_stored_graph_follows_the_gateways(dock):
    def dependents(policy):
        dock.write({"proxy.ts": "fetch('/gate/boats/1')", ".blast-gate.yaml": policy})
        return {each["id"] for each in dock.gate("impact", "boat", "--format", "json").json["dependents"]}

    assert dependents("gateways: {/gate: /api}") == {"web.ts::load", "proxy.ts"}
    assert dependents("version: 1") == {"web.ts::load"}
    dock.write({".blast-gate.yaml": "gateways: {gate: /api}"})
    assert "'gate' in gateways must start with /" in dock.gate("impact", "boat").err


def test_the_example_in_the_readme(project):
    boats = (
        'from fastapi import APIRouter\nfrom pydantic import BaseModel\n\nrouter = APIRouter(prefix="/boats")\n'
        '@router.get("/{key}")\ndef boat(key: int): ...\n'
    )
    project.commit(
        {
            "api/boats.py": boats,
            "api/main.py": "from fastapi import FastAPI\nfrom api import boats\n"
            'app = FastAPI()\napp.include_router(boats.router, prefix="/api")\n',
            "web/api.ts": "export async function loadBoat(key: number) {\n  return fetch(`/api/boats/${key}`);\n}\n",
            "web/Berth.tsx": 'import { loadBoat } from "./api";\n\nexport function Berth() {\n  loadBoat(1);\n}\n',
        }
    )
    project.write({"api/boats.py": boats.replace("/boats", "/vessels")})
    example = (ROOT / "README.md").read_text("utf-8").split("```")[1]
    shown = re.sub(r"\| main, .*", "| ...", example.partition("$ git push origin main\n")[2])
    out = project.gate("check", "--base", "HEAD").out
    assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), out


def test_routes_that_could_not_all_be_read_are_a_gap(dock):
    chain = "".join(f"def step{n}(): return step{n + 1}()\n" for n in range(200))
    deep = '@app.get("/deep")\ndef deep(): return step0()\n@app.get("/later")\ndef later(): ...\n'
    dock.commit({"steps.py": chain, "api.py": "from steps import step0\n" + API.format("boats") + deep})
    assert [(gap["path"], gap["reason"]) for gap in dock.check()["gaps"]] == [("api.py", "types nested too deeply")]
