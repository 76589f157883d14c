"""What the facts of Go keep: nil, strings, keys, tags, how a result is used, and outside names."""

import pytest

from gate.facts import exprs as x
from gate.facts.file import (
    ALL_RESULTS,
    CALLS,
    COMPARED,
    COMPUTED,
    DROPPED,
    INDEXED,
    PASSED_ON,
    RETURNED,
    TESTED,
    UNPACKED,
)
from gate.languages.go import names
from gate.resolve.link import link
from gate.resolve.values import Site
from tests.resolve.world import World, show

DECLARED = """package shop
type Kind string
type Size struct{ Width, Height int; Unit string }
const Base, Tea Kind = "/api", "tea"
const Root = "/v1"
const Boats string = Root + "/boats"
var Host = "local"
"""


def _world(body):
    return World({"a.go": f"{DECLARED}func run(id string, size *Size) {{\n{body}\n}}\n"})


def _call(world, name):
    (ref,) = [ref for ref in world.facts["a.go"].refs if ref.kind == CALLS and x.last_name(ref.expr) == name]
    return ref


def _shown(world, exprs, scope):
    return [show(world.resolver.value(each, Site("a.go", scope))) for each in exprs]


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("see(nil)", "null"),
        ("see(size)", "Size"),
        ('see("a")', '"a"'),
        (r"see(`a\b`)", r'"a\b"'),
        (r'see("a\n")', "_text"),
        ("see(Tea)", '"tea"'),
        ("see(Boats)", '"/v1/boats"'),
        ('see(Root + "/a" + "/b")', '"/v1/a/b"'),
        ('see("/a/" + id)', "_text"),
        ("see(Host)", "_text"),
        ("see(Root[1:])", "_text"),
        ("path := Root; see(path)", '"/v1"'),
        ("path := Root; path += id; see(path)", "_text"),
        ('path := "a"; if id == "" { path = id }; see(path)', "_text"),
        ('path := "a"; path, err := load(); see(path)', "_text"),
        ('see(&Size{Unit: "cm"})', '{Unit: "cm"}'),
        ('see(map[string]any{"a": nil, "b": size})', "{a: null, b: Size}"),
        ('see(map[string]any{"a": nil, id: size})', "{a: null, ...}"),
        ('see(map[string]Size{"a": {}}["a"])', "Size"),
    ],
)
def test_values(body, shown):
    world = _world(body)
    ref = _call(world, "see")
    assert _shown(world, ref.expr.args, ref.scope) == [shown]


@pytest.mark.parametrize(
    ("body", "operation", "shown"),
    [
        ('_ = Size{1, 2, "cm"}', names.UNKEYED, ["Size", "_number", "_number", '"cm"']),
        ("_ = []Size{{1, 2}}", names.UNKEYED, ["Size", "_number", "_number"]),
        ('units := map[string]string{"a": "b"}; _ = units["c"]', names.LOOKUP, ['{a: "b"}', '"c"']),
    ],
)
def test_elements_without_keys_and_literal_lookups_are_references(body, operation, shown):
    world = _world(body)
    refs = [ref for ref in world.facts["a.go"].refs if type(ref.expr) is x.Intrinsic]
    assert [(ref.expr.operation, _shown(world, ref.expr.args, ref.scope)) for ref in refs] == [(operation, shown)]


@pytest.mark.parametrize(
    ("body", "usage"),
    [
        ("f()", DROPPED),
        ("f[int](1)", DROPPED),
        ("_ = f()", PASSED_ON),
        ("defer f()", ALL_RESULTS),
        ("go f()", ALL_RESULTS),
        ("g(f())", ALL_RESULTS),
        ("if f() {}", TESTED),
        ("if ok := f(); !ok {}", TESTED),
        ("for f() {}", TESTED),
        ("for i := 0; f(); i++ {}", TESTED),
        ('_ = id == "" && f()', TESTED),
        ("if f() == nil {}", COMPARED),
        ("switch f() {}", COMPARED),
        ("_ = 1 + f()", COMPUTED),
        ("id += f()", COMPUTED),
        ("a, b := f()", UNPACKED | ALL_RESULTS),
        ("for range f() {}", UNPACKED),
        ("_ = f()[0]", INDEXED),
        ("return f()", RETURNED),
    ],
)
def test_usage(body, usage):
    assert _call(_world(body), "f").usage == usage


def test_a_tag_is_a_decorator_for_each_key():
    world = World({"a.go": 'package a\ntype T struct { ID int `json:"id,omitempty" db:"key"` }\n'})
    (decl,) = [each for each in world.facts["a.go"].decls if each.name == "ID"]
    tags = [(x.last_name(each), *_shown(world, each.args, decl.scope)) for each in decl.decorators]
    assert tags == [("json", '"id,omitempty"'), ("db", '"key"')]


def test_outside_names():
    source = """package a
import (web "net/http"; "x.org/zap")
type Client = web.Client
func f(client *Client) { web.Get(""); client.Do(nil); zap.New() }
"""
    world = World({"a.go": source})
    called = [each.name for each in link(world.resolver, "a.go", world.facts["a.go"]).outside if each.kind == CALLS]
    assert sorted(called) == ["net/http.Client.Do", "net/http.Get", "x.org/zap.New"]


def test_a_reassigned_local_still_reaches_its_first_function():
    source = """package a
import "net/http"
func serve() {}
func f() { run := serve; run = logged(run); http.HandleFunc("/a", run) }
"""
    world = World({"a.go": source})
    assert [each.symbol for each in link(world.resolver, "a.go", world.facts["a.go"]).entry_points] == ["a.go::serve"]
