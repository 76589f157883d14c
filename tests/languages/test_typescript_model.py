"""What the facts of TypeScript keep: null, literals, keys, decorators, defaults, usage, outside names, narrowing."""

import pytest

from gate.facts import exprs as x
from gate.facts import file as f
from gate.resolve.values import Site
from tests.resolve.world import World, show

TYPES = """
class Cat { name: string; friend?: Cat; meow(): Cat {} }
class Dog { name: string }
interface Tagged { tag: string }
declare function probe(value): void
const BASE = "/api"
"""


def probed(body, params=""):
    """The value of each argument of `probe` in a function."""
    world = World({"a.tsx": f"{TYPES}function run({params}) {{ {body} }}"})
    return [first_argument(world, ref) for ref in calls_of(world, "probe")]


def calls_of(world, name):
    return [ref for ref in world.facts["a.tsx"].refs if ref.kind == f.CALLS and x.last_name(ref.expr) == name]


def first_argument(world, ref):
    return show(world.resolver.value(ref.expr.args[0], Site("a.tsx", ref.scope)))


@pytest.mark.parametrize(
    ("params", "source", "expected"),
    [
        ("", "undefined", "null"),
        ("a: Cat | null", "a", "Cat | null"),
        ("a?: Cat", "a", "Cat | null"),
        ("a: Cat | undefined = new Cat()", "a", "Cat"),
        ("a = null", "a", "? | null"),
        ("a: Cat", "a.friend", "Cat | null"),
        ("a: Cat", "a.friend!", "Cat"),
        ("a: Cat", "a.friend?.meow().name", "String | null"),
        ("a: Cat", "a.friend ?? new Dog()", "Cat | Dog"),
        ("a: Cat", "a.friend || a", "Cat"),
        ("a: NonNullable<Cat['friend']>", "a", "Cat"),
        ("{ friend = new Cat() }: Cat", "friend", "Cat"),
        ("a: Cat[]", "a.find((each) => each.name)", "Cat | null"),
        ("a: Map<string, Cat>", "a.get('k')", "Cat | null"),
        ("", "(() => { if (BASE) return; return new Cat() })()", "Cat | null"),
        ("a: 'asc' | 'desc'", "a", '"asc" | "desc"'),
        ("", "BASE + '/boats'", '"/api/boats"'),
        ("", "`${BASE}/boats`", '"/api/boats"'),
        ("a: string", "`${BASE}/${a}`", "String"),
        ("", r"'a\n'", "String"),
        ("a: Cat", "{ id: 'k', a }", '{id: "k", a: Cat}'),
        ("a: Cat", "{ id: 1, ...a.friend }", "{id: Number, ...} | Cat"),
        ("a", "{ id: 1, [a]: 2 }", "{id: Number, ...} | ?"),
        ("a: Cat", "{ k: a }['k']", "Cat"),
    ],
)
def test_values(params, source, expected):
    assert probed(f"probe({source})", params) == [expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (a) probe(a); probe(a)", ["Cat", "Cat | null"]),
        ("if (a === undefined) probe(a); else probe(a)", ["null", "Cat"]),
        ("if (!a) return; probe(a)", ["Cat"]),
        ("if (a) {} else { throw 1 } probe(a)", ["Cat"]),
        ("if (!a) { a = new Cat() } probe(a)", ["Cat"]),
        ("a ??= new Cat(); probe(a)", ["Cat"]),
        ("for (const each of []) { if (null == a) continue; probe(a) } probe(a)", ["Cat", "Cat | null"]),
        ("a && probe(a)", ["Cat"]),
        ("!a || probe(a)", ["Cat"]),
        ("a ? probe(a) : probe(a)", ["Cat", "Cat | null"]),
        ("if (a || BASE) probe(a)", ["Cat | null"]),
        ("while (a) probe(a); for (; a; ) probe(a)", ["Cat", "Cat"]),
        ("assert(a !== null); probe(a)", ["Cat"]),
        ("if (a?.friend) { probe(a); probe(a.friend) }", ["Cat", "Cat"]),
        ("if (!a.friend) return; a.friend = null; probe(a.friend)", ["Cat | null"]),
        ("if (!a.friend) a.friend = new Cat(); probe(a.friend)", ["Cat"]),
        ("if (a.friend) [].map((a: Cat) => probe(a.friend))", ["Cat | null"]),
        ("if (pet instanceof Cat) probe(pet); else probe(pet)", ["Cat", "Dog"]),
        ("if (both instanceof Cat) probe(both)", ["Cat | Tagged"]),
        ("if (typeof id === 'string') probe(id); else probe(id)", ["String", "Cat"]),
        ("let url = '/a'; url += '/b'; probe(url)", ["String"]),
    ],
)
def test_narrowing(body, expected):
    params = "a: Cat | undefined, pet: Cat | Dog, both: (Cat & Tagged) | Dog, id: string | Cat"
    assert probed(body, params) == expected


@pytest.mark.parametrize(
    ("body", "usage"),
    [
        ("go()", f.DROPPED),
        ("a?.go()", f.DROPPED),
        ("a && go()", f.DROPPED),
        ("void go()", f.PASSED_ON),
        ("a = go()", f.STORED),
        ("if (await go()) {}", f.AWAITED),
        ("await go<A>()", f.AWAITED),
        ("if (!go()) {}", f.TESTED),
        ("if (a && go()) {}", f.TESTED),
        ("const ok = go(); ok ? 1 : 2", f.TESTED | f.STORED),
        ("a = go() === 1", f.COMPARED),
        ("switch (go()) {}", f.COMPARED),
        ("a = `${go()}`", f.COMPUTED),
        ("a += go()", f.COMPUTED),
        ("const [b] = go()", f.UNPACKED),
        ("for (const b of go()) {}", f.UNPACKED),
        ("a = go()[0]", f.INDEXED),
        ("return go()", f.RETURNED),
    ],
)
def test_usage(body, usage):
    world = World({"a.tsx": f"async function run(a) {{ {body} }}"})
    assert [ref.usage for ref in calls_of(world, "go")] == [usage]


@pytest.mark.parametrize(
    ("element", "props"),
    [
        ('<Badge key="k" text="new" wide />', '{text: "new", wide: Boolean}'),
        ("<Badge size={1}>a</Badge>", "{size: Number, children: ?}"),
        ("<Badge size={1} {...rest} />", "{size: Number, ...}"),
    ],
)
def test_jsx_props_are_the_keys_of_a_literal(element, props):
    world = World({"a.tsx": f"const a = {element}"})
    assert [first_argument(world, ref) for ref in calls_of(world, "Badge")] == [props]


def test_decorators_and_defaults():
    source = """import { Controller, Get as Read, Input } from "@nestjs/common"
    @Controller("boats") export class Boats { @Input size = 1; @Read(":id") one(id, order = "asc", page = null) {} }"""
    world = World({"a.ts": source})
    decls = {decl.name: decl for decl in world.facts["a.ts"].decls if decl.kind != "alias"}

    def shown(decl, exprs):
        return [each and show(world.resolver.value(each, Site("a.ts", decl.scope))) for each in exprs]

    boats, size, one = decls["Boats"], decls["size"], decls["one"]
    assert shown(boats, [boats.decorators[0].callee]) == ["outside @nestjs/common.Controller"]
    assert shown(size, size.decorators) == ["outside @nestjs/common.Input"]
    assert shown(one, [one.decorators[0].callee, *one.decorators[0].args]) == ["outside @nestjs/common.Get", '":id"']
    assert shown(one, [param.default for param in one.params]) == [None, '"asc"', "null"]


def test_outside_names_pass_through_aliases_and_reexports():
    world = World(
        {
            "io.ts": "export { readFile as read } from 'node:fs'\nexport { default as web } from 'express'",
            "a.ts": "import { read, web } from './io'\nconst c = require('crypto')\nf(«read», web.«Router», c.«hash»)",
        }
    )
    assert world.values() == ["outside fs.readFile", "outside express.Router", "outside node:crypto.hash"]
