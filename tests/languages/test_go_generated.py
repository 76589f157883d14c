"""Which missing names Go's generators excuse, and what go.mod and go.work must look like."""

import pathspec
import pytest

from gate.languages.generated import Missing
from gate.languages.go.language import LANGUAGE


class Files:
    def __init__(self, files):
        self.memo = {}
        self.paths = files

    def text(self, path):
        return self.paths.get(path, "")

    def ignored(self, paths):
        return set(pathspec.GitIgnoreSpec.from_lines(self.text(".gitignore").splitlines()).match_files(paths))


BASE = {"go.mod": "module x.org/m\n", "main.go": 'package main\nimport "x.org/m/p"\n', "p/p.go": "package p\n"}
TEMPL = {".gitignore": "*_templ.go", "p/a.templ": "package p\ntempl About() {}\ntempl (c Card) View() {}\n"}
PROTO = {
    ".gitignore": "*.pb.go",
    "api/a.proto": """syntax = "proto3"; option go_package = "x.org/m/p;p";
        message Order { enum State { OPEN = 0; } oneof by { string card_id = 1; } }
        service Shop { rpc Buy(Order) returns (Order); }""",
}
SQLC = {
    ".gitignore": "p/db.go\np/models.go\n*.sql.go",
    "sqlc.yaml": "sql:\n- gen:\n    go:\n      out: p\n",
    "a.sql": "CREATE TABLE order_entries (id int);\n-- name: GetEntry :one\n",
}
STRINGER = {".gitignore": "*_string.go", "p/k.go": "package p\n//go:generate stringer -type=Kind\n"}
MOCKGEN = {".gitignore": "mock_*.go", "a.go": "package main\n//go:generate mockgen -destination=p/mock_$GOFILE\n"}
OWN = {".gitignore": "*_gen.go", "p/k.go": "package p\n//go:generate go run ./tables\n"}


@pytest.mark.parametrize(
    ("files", "container", "excused", "broken"),
    [
        (TEMPL, "p", "About", "Abut"),
        (TEMPL, "p/p.go::Card", "View", "Show"),
        (TEMPL, "p/p.go::Other", "", "View"),
        (TEMPL, "main", "", "About"),
        (TEMPL | {"p/a_templ.go": "package p\n"}, "p", "", "About"),
        (TEMPL | {".gitignore": "", "p/b_templ.go": "package p\n"}, "p", "", "About"),
        (PROTO, "p", "Order Order_State Order_OPEN Order_CardId NewShopClient UnimplementedShopServer", "Cart OPEN"),
        (SQLC, "p", "New Queries OrderEntry GetEntryParams", "Order ListEntriesParams"),
        (STRINGER, "p/k.go::Kind", "String", "Label"),
        (STRINGER, "p/k.go::Other", "", "String"),
        (MOCKGEN, "p", "NewMockStore MockStore", "NewStore"),
        (OWN, "p", "Anything", ""),
        ({".gitignore": "*_gen.go"}, "p", "", "Anything"),
        ({".gitignore": "/p/bindata.go"}, "p", "Asset", ""),
    ],
)
def test_generators_excuse_their_own_names(files, container, excused, broken):
    tree, names = Files(BASE | files), [*excused.split(), *broken.split()]
    found = [
        name for name in names if LANGUAGE.is_generated(Missing(name, "main.go", False, container, (), None), tree)
    ]
    assert found == excused.split()


def test_an_unknown_generator_excuses_no_removal():
    assert not LANGUAGE.is_generated(Missing("F", "main.go", False, "p", (), "p/p.go::F"), Files(BASE | OWN))


@pytest.mark.parametrize(
    ("source", "gap"),
    [
        ('module "a"\r\nrequire ()\r\ntool (\r\n\tb/c // d\r\n)\r\nretract [v1.0.0, v1.1.0]\r\n', ""),
        ("module a\nrequire (\n\tb v1.0.0\n", "syntax error at line 2: a bracket is not closed"),
        ("module a\nreplace b ../b\n", "syntax error at line 2: expected 'replace module => target'"),
        ("modul a\n", "syntax error at line 1: unknown directive 'modul'"),
        ("module a\nrequire b\n", "syntax error at line 2: wrong number of arguments to 'require'"),
    ],
)
def test_gaps_of_go_mod(source, gap):
    assert LANGUAGE.read(source.encode(), "go.mod").gap == gap
