"""Go's ids, entry points, syntax and build constraints. Resolution and breakage are in tests/cases."""

import pytest

from gate.facts.exprs import last_name
from gate.languages.go import constraints, names
from gate.languages.go.language import LANGUAGE
from gate.syntax.fingerprints import Fingerprinter

SOURCE = """package main

import ("net/http"; "github.com/spf13/cobra")

type Set[T any] struct { a, b T; *http.Client }
type Sizer interface { Size() int }
type ID = int
const ( Low = iota; High )
var handle = func() {}
var _ Sizer = (*Set[int])(nil)

func init() {}
func init() {}
func (s *Set[T]) Size() int { type local struct{ n int }; return 0 }

type api struct{ pb.UnimplementedShopServer }
func (api) Buy() {}
func (api) helper() {}

func list() {}
func serve() {}
func unused() {}
var root = &cobra.Command{Use: "serve", RunE: serve}
func main() {
	http.Handle("GET /items", logged(http.HandlerFunc(list)))
	cache.Get("key", unused)
}
"""


def read(source):
    return LANGUAGE.read(source.encode(), "go", fingerprinter=Fingerprinter())


def entry_points(source):
    facts = read(source)
    return {
        last_name(each.handler) if each.handler else facts.symbols[each.owner].qualified: each.kind
        for each in facts.entry_points
    }


def test_symbols():
    kinds = {symbol.qualified: symbol.kind for symbol in read(SOURCE).symbols}
    assert kinds == {
        "": "file",
        "Set": "struct",
        "api": "struct",
        "Sizer": "interface",
        "ID": "type",
        "root": "variable",
        **dict.fromkeys(["Set.a", "Set.b", "Set.Client", "api.UnimplementedShopServer"], "field"),
        **dict.fromkeys(["Sizer.Size", "Set.Size", "api.Buy", "api.helper"], "method"),
        **dict.fromkeys(["Low", "High"], "constant"),
        **dict.fromkeys(["handle", "init", "list", "serve", "unused", "main"], "function"),
    }


def test_entry_points():
    assert entry_points(SOURCE) == {"main": "main", "list": "route", "api.Buy": "route", "serve": "command"}
    assert entry_points("package lib\nfunc main() {}\n") == {}


@pytest.mark.parametrize(
    "source",
    [
        "package a\nconst ( A = 1; B = 2 )",
        "package a\ntype T struct{}",
        "package a\nvar p, q = new(1 + 2), new(3)\nvar r = new([]int)\n",
        "package a\nvar n = " + " + ".join(["a"] * 7000) + "\n",
        "package a\nvar p = new(list[0])\n",
        "package a\nfunc (s *Set[T]) Map[U ~[]T](f func(T) U) {}\n",
    ],
    ids=["one-line group", "no final newline", "new of a value", "long chain", "new of an element", "generic method"],
)
def test_valid_code_has_no_gap(source):
    assert read(source).gap == ""


@pytest.mark.parametrize("source", ["package a\nfunc f( {\n", "package a\nconst ( A = 1\n", "package a\nvar = 1\n"])
def test_a_syntax_error_is_a_gap(source):
    assert read(source).gap.startswith("syntax error")


def test_an_unread_file_leaves_its_package_open(project):
    project.commit({"a.go": "package a\ntype T struct{}\nfunc F() {}\nfunc (T) M() {}\n"})
    project.commit({"b.go": "package a\nfunc (\n", "c.go": "package a\nfunc use(t T) { G(); t.N() }\n"})
    report = project.check()
    assert (report["broken"], [gap["path"] for gap in report["gaps"]]) == ([], ["b.go"])


@pytest.mark.parametrize(
    ("path", "stated", "holds"),
    [
        ("a_linux.go", "unix", True),
        ("a_windows_test.go", "unix", False),
        ("a_android.go", "linux&&!cgo", True),
        ("a_linux_arm64.go", "amd64||386", False),
        ("windows.go", "linux", True),
        ("a.go", "(fast||safe)&&!fast&&!safe", False),
        ("a.go", "!(linux||darwin)&&unix", True),
    ],
)
def test_constraints(path, stated, holds):
    assert constraints.can_hold(constraints.both(constraints.implied_by(path), stated)) == holds


@pytest.mark.parametrize(
    ("spec", "name"),
    [("net/http", "http"), ("gopkg.in/yaml.v3", "yaml"), ("x.org/go-redis/v9", "redis"), ("x.org/nats.go", "nats")],
)
def test_suggested_names(spec, name):
    assert names.suggested_name(spec) == name
