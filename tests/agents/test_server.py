import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from gate.agents import server, tools
from gate.git import Repo
from gate.index.lock import locked
from gate.web.views import VIEWS
from tests.monorepos.test_affected import NPM, ROUND
from tests.report.tools import tool
from tests.support import Project

TOOLS = ["query", "context", "impact", "detect_changes", "rename", "sql", "list_repos"]


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setenv("BLAST_GATE_SEARCH_MODE", "keyword")


def talk(target, conversation):
    async def run():
        async with Client(target) as client:

            async def call(name, fails=False, **arguments):
                result = await client.call_tool(name, arguments)
                assert result.is_error == fails, result.content
                return result.content[0].text

            async def read(uri):
                return (await client.read_resource(uri)).contents[0].text

            await conversation(client, call, read)

    asyncio.run(run())


def in_process(folder):
    return server.build(tools.Tools(folder, "keyword"))


def test_a_whole_session_over_stdio(shop):
    async def conversation(client, call, read):
        listed = {each.name: each for each in (await client.list_tools()).tools}
        assert list(listed) == TOOLS
        assert {"target", "direction", "maxDepth", "minConfidence", "includeTests"} <= set(
            listed["impact"].input_schema["properties"]
        )
        assert [name for name, each in listed.items() if not each.annotations.read_only_hint] == ["rename"]
        assert (await call("query", query="persist durably")).startswith("store/db.py::Store.save")
        assert "@data" in await call("context", symbol="Store.save")
        assert "place_order" in await call("impact", target="encodeRow")
        assert "place_order" not in await call("impact", target="encodeRow", maxDepth=1)
        assert "place_order" not in await call("impact", target="encodeRow", minConfidence=0.95)
        assert "encodeRow" in await call("impact", target="replay", direction="downstream")
        assert "encodeRow" in await call("impact", target="Store", direction="downstream", includeMembers=True)
        assert "place_order" in await call("context", symbol="POST /orders")
        assert await call("sql", query="SELECT name FROM modules ORDER BY 1") == "name\nstore\nweb\n(2 rows)\n"
        assert "cohesion" in await read("blast-gate://modules")
        assert "/orders" in await read("blast-gate://processes")
        assert "start_line" in await read("blast-gate://schema")
        assert "3 files" in await read("blast-gate://status")

        assert "+def pack(row):" in await call("rename", symbol="encodeRow", newName="pack")
        assert shop.git("status", "--short") == ""
        await call("rename", symbol="encodeRow", newName="pack", apply=True)
        assert "renamed to pack" in await call("detect_changes")
        shop.write({"store/db.py": "x = 1\n"})
        assert "broken reference" in await call("detect_changes")
        with locked(shop.root / ".git/blast-gate/lock", 0) as free:
            assert free

    words = ["-P", "-m", "gate", "mcp"]
    talk(StdioServerParameters(command=sys.executable, args=words, cwd=shop.root, env=dict(os.environ)), conversation)


def test_the_typescript_client(shop):
    sdk = tool("node_modules", "@modelcontextprotocol", "sdk")
    words = ["node", Path(__file__).with_name("client.mjs"), sdk, sys.executable, "-P", "-m", "gate", "mcp"]
    seen = json.loads(subprocess.run(words, cwd=shop.root, capture_output=True, check=True, timeout=120).stdout)
    assert seen["tools"] == TOOLS
    assert "Store.save" in seen["impact"]["content"][0]["text"]
    assert seen["wrong"]["isError"]
    assert "3 files" in seen["status"]["contents"][0]["text"]


def test_errors_name_their_cause_and_long_answers_say_that_they_are_cut(shop):
    async def conversation(client, call, read):
        assert "Cached.save" in await call("context", fails=True, symbol="save")
        assert "maxDepth" in await call("impact", fails=True, target="replay", maxDepth=0)
        assert "only SELECT" in await call("sql", fails=True, query="DROP TABLE edges")
        assert "nope" in await call("detect_changes", fails=True, base="nope")
        long = await call("sql", query="SELECT repeat('x', 500) FROM range(100)", limit=100)
        assert len(long) < tools.MAX_CHARACTERS + 200
        assert long.rpartition("\n")[2].startswith("[cut: ")

    talk(in_process(shop.root), conversation)


def test_other_repositories_are_served_only_once_registered(shop, tmp_path):
    other = Project.create(tmp_path / "other")
    other.commit({"a.py": "def elsewhere(): ...\n"})

    async def at_home(client, call, read):
        assert "is served" in await call("query", fails=True, query="elsewhere", repo=str(other.root))
        assert "is served" in await call("detect_changes", fails=True, consumers=[str(other.root)])
        assert await call("list_repos") == f"project  {shop.root}  (default)\n"
        assert shop.gate("repos", "--format", "json").json["repos"] == []
        other.gate("repos", "add")
        assert "a.py::elsewhere" in await call("query", query="elsewhere", repo="other")
        assert "Store" in await call("query", query="save", repo="project")
        assert "Consumer other: no import" in await call("impact", target="replay", consumers=["other"])
        assert "Consumer other" in await call("detect_changes", consumers=["other"])
        assert "1 file" in await read("blast-gate://repo/other/status")

    async def outside_any(client, call, read):
        assert "list_repos" in await call("query", fails=True, query="elsewhere")
        assert "a.py::elsewhere" in await call("query", query="elsewhere", repo="other")

    talk(in_process(shop.root), at_home)
    talk(in_process(tmp_path), outside_any)


def test_the_agent_and_the_explorer_are_told_the_affected_packages(project):
    project.commit(NPM)
    project.write(ROUND)
    assert "Affected packages (3)\n  apps/shop" in tools.Tools(project.root).detect_changes(base="HEAD")
    _, data = VIEWS["/"](Repo.open(project.root), {})
    assert [each.path for each in data["packages"]] == ["apps/shop", "packages/cart", "packages/ui"]
