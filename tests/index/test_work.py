"""Cost follows the change. These tests count work, and time nothing."""

import subprocess
import sys
import tempfile
from types import SimpleNamespace

import psutil
import pytest

from gate.index import rows
from gate.syntax import parsing

FILES = {
    "lib.py": "def price(item) -> int:\n    return 1\n",
    "shop.py": "from lib import price\ndef total():\n    return price(1)\n",
    "other.py": "def unrelated(): ...\n",
}


def work(project, *words):
    status = project.gate("index", "--format", "json", *words).json
    return status["parsed"], status["resolved"]


def test_an_update_touches_only_what_it_must(project):
    project.commit(FILES)
    assert [work(project), work(project)] == [(3, 3), (0, 0)]
    project.write({"lib.py": "\n\n" + FILES["lib.py"].replace("return 1", "return 2")})
    assert work(project) == (1, 1)
    project.write({"lib.py": FILES["lib.py"] + "def extra(): ...\n"})
    assert work(project) == (1, 1)
    project.write({"lib.py": FILES["lib.py"].replace("(item)", "(item, tax)")})
    assert work(project) == (1, 2)


def test_going_back_parses_nothing(project):
    project.commit(FILES)
    work(project)
    project.commit({"other.py": "def changed(): ...\n"})
    assert [work(project), work(project, "--rev", "HEAD~1")] == [(1, 1), (0, 1)]


def test_a_new_file_in_a_package_leaves_its_siblings_alone(project):
    project.commit({f"app/A{n}.java": f"package app;\nclass A{n} {{ app.A0 first; }}\n" for n in range(3)})
    work(project)
    project.write({"app/B.java": "package app;\nclass B {}\n"})
    assert work(project) == (1, 1)


def imported_by_check(project):
    script = "import sys\nfrom gate.cli import run\nassert run(['check', '--base', 'HEAD']) == 0\nprint(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-P", "-c", script], cwd=project.root, capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("edit", [{"README.md": "text"}, {"lib.py": '"""Prices."""\n' + FILES["lib.py"]}])
def test_a_change_without_effect_never_opens_the_index(project, edit):
    project.commit(FILES)
    project.write(edit)
    assert "_duckdb" not in imported_by_check(project)
    assert not (project.root / ".git" / "blast-gate" / "index.duckdb").exists()


def test_a_change_without_effect_loads_no_database_however_slow_the_scan(project):
    project.commit({**FILES, "notes.txt": "old", ".gitattributes": "*.txt filter=slow\n"})
    project.git("config", "filter.slow.clean", "test -e .git/slept || sleep 3; touch .git/slept; cat")
    project.write({"notes.txt": "new"})
    assert "_duckdb" not in imported_by_check(project)
    assert not (project.root / ".git" / "blast-gate" / "index.duckdb").exists()


def test_a_warm_check_loads_nothing_that_it_does_not_need(project):
    project.commit({**FILES, "main.go": "package main\n"})
    project.write({"lib.py": FILES["lib.py"].replace("return 1", "return 2")})
    imported_by_check(project)
    unneeded = {
        "duckdb",
        "pygit2",
        "rich",
        "numpy",
        "graspologic_native",
        "multiprocessing",
        "gate.languages.go.language",
        "gate.explore",
        "gate.forge",
    }
    assert imported_by_check(project) & (unneeded | {"_duckdb"}) == {"_duckdb"}


def test_a_check_parses_each_side_of_a_changed_file_once(project, monkeypatch):
    project.commit(FILES)
    work(project)
    project.write({"lib.py": FILES["lib.py"].replace("(item)", "(item, tax)")})
    parsed, parse = [], rows.parse
    monkeypatch.setattr(
        rows, "parse", lambda source, *rest, **named: parsed.append(source.path) or parse(source, *rest, **named)
    )
    assert project.gate("check", "--base", "HEAD", "--format", "json").json["broken"][0]["path"] == "shop.py"
    assert parsed == ["lib.py", "lib.py"]


def test_a_check_that_stops_early_leaves_no_scan_behind(project, monkeypatch, tmp_path):
    project.commit(FILES)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    before = psutil.Process().children()
    assert "unknown revision" in project.gate("check", "--base", "nowhere").err
    assert (list(scratch.iterdir()), set(psutil.Process().children()) - set(before)) == ([], set())


def test_a_replay_resolves_each_head_once(project, monkeypatch):
    project.commit(FILES)
    work(project)
    for price in (2, 3, 4):
        project.commit({"lib.py": FILES["lib.py"].replace("return 1", f"return {price}")})
    resolved, add_resolved = [], rows.add_resolved
    monkeypatch.setattr(rows, "add_resolved", lambda *given: resolved.append(given[2]) or add_resolved(*given))
    assert project.gate("backtest", "--format", "json").json["total"] == 3
    assert resolved == ["lib.py"] * 3
    assert work(project) == (0, 0)


def test_an_upgrade_leaves_the_importers_of_a_go_module_alone(project):
    manifest = "module example.org/shop\nrequire example.org/tax v1.0.0\n"
    project.commit({"go.mod": manifest, "shop.go": 'package shop\nimport "example.org/tax"\nvar Rate = tax.Rate\n'})
    work(project)
    project.write({"go.mod": manifest.replace("v1.0.0", "v1.1.0")})
    assert work(project) == (1, 1)


def test_a_new_dependency_or_an_upgrade_resolves_only_the_manifest(project):
    cargo = '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nlog = "0.4.1"\n'
    package = '{"packageManager": "pnpm@10.1.0", "dependencies": {"react": "^18.2.0"}}'
    main = 'use log::info;\nfn main() { let name = String::new(); info!("{name}"); other::run(); }\n'
    page = 'import { useId } from "react";\nexport const id = useId();\n'
    project.commit({"Cargo.toml": cargo, "src/main.rs": main, "package.json": package, "page.ts": page})
    work(project)
    project.write({"Cargo.toml": cargo.replace("4.1", "4.2") + 'regex = "1"\n'})
    assert work(project) == (1, 1)
    project.write({"package.json": package.replace("18.2", "19.0").replace("10.1", "11.0")})
    assert work(project) == (1, 1)


def test_a_new_import_in_a_go_file_leaves_the_users_of_its_types_alone(project):
    server = 'package app\nimport "context"\ntype Server struct { Life context.Context }\n'
    user = "package app\nfunc stop(s *Server) { s.Life.Done() }\n"
    project.commit({"go.mod": "module example.com/app\n", "server.go": server, "stop.go": user})
    work(project)
    project.write({"server.go": server.replace("type", 'import "fmt"\nvar _ = fmt.Sprint()\ntype')})
    assert work(project) == (1, 1)


def test_a_warm_check_parses_no_prelude_and_no_stub(project):
    model = "from django.db import models\nclass Boat(models.Model):\n    def size(self):\n        return self.pk\n"
    project.commit({"boats.py": model})
    project.write({"boats.py": model.replace("self.pk", "self.pk or 1")})
    script = (
        "from gate.cli import run\nfrom gate.languages.language import Language\nread = Language.read\n"
        "Language.read = lambda *given: print('parsed') or read(*given)\nrun(['check', '--base', 'HEAD'])"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-P", "-c", script], cwd=project.root, text=True).split("parsed\n")
        for _ in range(2)
    )
    assert len(first) - 1 > 2
    assert (len(second) - 1, second[-1]) == (2, first[-1])


def test_a_check_makes_one_tree_of_each_side(project, monkeypatch):
    project.commit(FILES)
    work(project)
    project.write({"lib.py": FILES["lib.py"].replace("return 1", "print(item)\n    return 1")})
    sources, parser = [], parsing._parser

    def counting(name):
        return SimpleNamespace(parse=lambda source: sources.append(source) or parser(name).parse(source))

    monkeypatch.setattr(parsing, "_parser", counting)
    assert project.gate("check", "--base", "HEAD", "--format", "json").json["changes"][0]["id"] == "lib.py::price"
    assert sources.count(FILES["lib.py"].encode()) == 1
