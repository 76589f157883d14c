import json

import pytest

from gate.languages.typescript.language import LANGUAGE
from gate.syntax.fingerprints import Fingerprinter


def read(source, dialect="typescript"):
    return LANGUAGE.read(source.encode(), dialect, fingerprinter=Fingerprinter())


def prints(source, dialect="tsx"):
    facts = read(source, dialect)
    assert not facts.gap
    return {
        symbol.qualified: (each.signature, each.body)
        for symbol, each in zip(facts.symbols, facts.fingerprints, strict=True)
    }


@pytest.mark.parametrize(
    ("dialect", "source", "expected"),
    [
        (
            "typescript",
            "export class A { constructor(private b: B) {} #c = 1; d = () => {}; get e() {} set e(v) {} 'f'() {} }",
            "A:class A.constructor:constructor A.b:field A.#c:field A.d:method A.e:property A.f:method",
        ),
        ("typescript", "function f(a: A): A;\nfunction f(a) { function g() {} class H {} }", "f:function"),
        (
            "typescript",
            "enum E { A, B = 2 }\ntype T = { a: 1 } | { b: 2 }",
            "E:enum E.A:enum_member E.B:enum_member T:type T.a:field T.b:field",
        ),
        (
            "typescript",
            "namespace A { export const f = 1 }\nnamespace B { export const f = 1 }",
            "f(A):constant f(B):constant",
        ),
        ("typescript", "export default () => {}\nlet { a, b: [c] } = d", "default:function a:variable c:variable"),
        ("javascript", "module.exports = function make() {}\nexports.f = () => {}", "make:function f:function"),
        (
            "javascript",
            "module.exports = class { m() { this.n = 1 } }",
            "default:class default.m:method default.n:field",
        ),
        ("javascript", "const { a } = require('a')\nmodule.exports = { a, b() {}, c: 1 }", "b:function c:variable"),
        ("javascript", "if (a) { function f() {} const g = 1 } else { function f() {} }", "f:function"),
    ],
)
def test_symbols(dialect, source, expected):
    assert " ".join(f"{each.qualified}:{each.kind}" for each in read(source, dialect).symbols[1:]) == expected


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("typescript", "export type * from './a'\nexport type * as b from './b'"),
        ("typescript", "interface A {\n  (a: A): B\n  // Another.\n  <T extends A>(a: T): T\n}"),
        ("typescript", "interface A<in T, out U, in out V> {}"),
        ("typescript", "let a: import('./a').A<B>; const b = await load<typeof import('./b')>()"),
        ("typescript", "interface A {\n  name: string\n  in: string\n  in_use?: boolean\n}"),
        (
            "typescript",
            "interface A {\n  abstract: string\n  accessor?: string\n}\nclass B { static accessor c = 1 }",
        ),
        (
            "typescript",
            "export { a } from './a.json' with { type: 'json' }\nimport b from './b.json' assert { type: 'json' }",
        ),
        ("typescript", "for (using a of b) {}\nawait using c = d()"),
        ("typescript", "declare module 'a' {\n  global {\n    var b: number\n  }\n}"),
        ("typescript", "export default function (a: A): void;\nexport default abstract class B {}"),
        ("typescript", "const rows = await sql<Row[]>`select ${a}`"),
        (
            "typescript",
            "class A { constructor(override readonly b: B) {} abstract override c: C; declare static d: D }",
        ),
        ("tsx", "const a = <a href='?b=1&c=2'>Q&A, this & that</a>"),
        ("tsx", "const f = <T,>(a: T) => <B<T> {...a} />"),
        ("javascript", "#!/usr/bin/env node\nconst type = 1, abstract = <b />; a < b > (c); return"),
    ],
)
def test_valid_code_leaves_no_gap(dialect, source):
    assert read(source + "\n", dialect).gap == ""


def test_an_accessor_pair_spans_both_definitions():
    pair = read("class A {\n  get b() {}\n  set b(value) {\n  }\n}").symbols[2]
    assert (pair.qualified, pair.start_line, pair.end_line) == ("A.b", 2, 4)


def test_invalid_code_is_a_gap():
    assert read("export const a = 1\nfunction (( {\n").gap == "syntax error at line 2"
    assert read('{"name": }', "package.json").gap == "syntax error at line 1"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("const [, a] = b", "const [a] = b"),
        ("f((a + b) * c)", "f(a + b * c)"),
        ("f(a && (b || c))", "f((a && b) || c)"),
        ("for (a;;) {}", "for (;a;) {}"),
        ("f('a')", "f(a)"),
        ("f(<b>a <i /></b>)", "f(<b>a\n<i /></b>)"),
        ("type A = (B | C)[]", "type A = B | C[]"),
        ("'use client'", "'use server'"),
        ("import './a'", "import './b'"),
        ("/** @jsxImportSource a */", "/** @jsxImportSource b */"),
        ("/// <reference types='a' />", "// nothing"),
        ("class A { @b() c() {} }", "class A { @d() c() {} }"),
        ("class A { constructor(private b: B) {} }", "class A { constructor(public b: B) {} }"),
        ("const a = 1", "let a = 1"),
    ],
)
def test_small_edits_are_seen(old, new):
    assert prints(old) != prints(new)


@pytest.mark.parametrize(
    ("dialect", "old", "new"),
    [
        (
            "tsx",
            "export const a = 1",
            "import b from 'b'\nexport const a = 1\nexport const c = () => b\nexport * from 'd'",
        ),
        ("tsx", "class A { b() {} }", "class A { @c() d() {} b() {} e = 1 }"),
        ("tsx", "const a = { b() {} }", "const a = { b() {}, c: () => {} }"),
        (
            "tsx",
            "type A = { b: B }\nnamespace N { function g() {} }",
            "type A = { b: B; c: C }\nnamespace N { function g() {} export function f() {} }",
        ),
        (
            "javascript",
            "function a() {}\nmodule.exports = { a }",
            "const b = require('b')\nfunction a() {}\nmodule.exports = { a, b, c() {} }",
        ),
        ("javascript", "var a = module.exports = b()", "var a = (module.exports = b());\nexports.c = function () {}"),
    ],
)
def test_an_addition_changes_nothing_that_was_there(dialect, old, new):
    assert prints(old, dialect).items() <= prints(new, dialect).items()


@pytest.mark.parametrize(
    "manifest", ["", "[]", "null", '{"exports": 1, "bin": [], "name": {}, "scripts": {"a": null}}']
)
def test_a_manifest_of_any_shape_is_read(manifest):
    assert not read(manifest, "package.json").gap
    assert not read(manifest, "tsconfig").gap


def test_entry_points(project):
    use = "import { core } from './core'\n"
    project.commit(
        {
            "package.json": json.dumps(
                {"bin": {"tool": "dist/cli.js"}, "scripts": {"seed": "tsx --watch src/seed.ts"}}
            ),
            "src/core.ts": "export function core() {}",
            "src/cli.ts": use + "core()",
            "src/seed.ts": use + "core()",
            "src/web.ts": use + "function list() { core() }\napp.get('/users', auth, list)",
            "src/nest.ts": use + "class Users { @Post(':id') add() { core() } }",
            "src/route.ts": use + "export const GET = async () => core()",
            "src/commands.ts": use + "function build() { core() }\nprogram.command('build').action(build)",
            "src/client.ts": use
            + "function load() { core() }\ncache.get('users', load)\nawait api.post('/users', load())",
        }
    )
    processes = project.gate("impact", "core", "--format", "json").json["processes"]
    assert {each["entry"]: each["kind"] for each in processes if each["kind"] != "inferred"} == {
        "src/cli.ts": "script",
        "src/seed.ts": "script",
        "src/web.ts::list": "route",
        "src/nest.ts::Users.add": "route",
        "src/route.ts::GET": "route",
        "src/commands.ts::build": "command",
    }


def test_new_code_that_compiles_is_not_broken(project):
    project.commit({"README.md": ""})
    project.commit({"a.ts": NARROWED_AND_MERGED, "more.ts": AUGMENTATION})
    assert project.check()["broken"] == []
    project.commit({"b.ts": "import { Animal } from './a'\nnew Animal().wings()"})
    assert [(each["path"], each["rule"]) for each in project.check()["broken"]] == [("b.ts", "missing-member")]


AUGMENTATION = """
import './a'
declare module './a' { interface Animal { tag: string } }
"""

NARROWED_AND_MERGED = """
export class Animal {
  static count = 0
  isPet(): this is { owner: string } { return true }
  self() { return this.isPet() ? this.owner : Animal.name + Animal.prototype.tag }
}
const swims = (animal: Animal): animal is Animal & { fins: number } => true
function assertOld(animal: Animal): asserts animal is Animal & { age: number } {}
function older(animal: Animal): asserts animal is Animal & { years: number } {}
class Pen { animal = new Animal() }
const shared = new Animal()
export function uses(a: Animal, b: Animal, c: Animal, all: Animal[], pen: Pen, d: Animal, e: Animal) {
  const wet = swims(a)
  if (wet) a.fins
  assertOld(b)
  older(d)
  b.age + d.years
  if ('paws' in c) c.paws
  if (swims(pen.animal)) pen.animal.fins
  if (swims(shared)) shared.fins
  while (!swims(e)) {}
  return all.filter(swims)[0].fins + all.find((each) => swims(each))!.fins + e.fins
}
enum Mood { Calm = 'calm' }
Mood.Calm.toUpperCase()
class Signal<T> { send(value: T) {} }
new Signal<void>().send()
type Done = void
function finish(result: Done) {}
finish()
function helper() {}
namespace helper { export const version = 1 }
helper.version + helper.length
interface Bag { [key: string]: number }
const bag: Bag = {}
bag.anything
const merged = { ...bag, ...{ left: 1 }, right: 2 }
merged.left + merged.right
interface Maker { new (size: number): Pen; (): Pen }
declare const Maker: Maker
new Maker(1).animal, Maker().animal, Maker.name
const Mixed = <T extends new (...args: any[]) => {}>(base: T) => class extends base { extra() {} }
class Both extends Mixed(Pen) {}
new Both().extra(), new Both().animal
class Secret { private constructor(private key: string) {} static make() { return new Secret('a').key } }
class Copy implements Pen { animal = shared }
class Failure extends Error { constructor() { super('a'); Object.setPrototypeOf(this, new.target.prototype) } }
new Failure().stack
function outer() { const Pen = { size: 1 }; const pen: Pen = new Copy(); return Pen.size + pen.animal.tag }
enum Hook { Mounted = 'm' }
interface Hooks { [Hook.Mounted]: number }
declare const hooks: Hooks
hooks.m
namespace outside.inside { export type $Pen = Pen }
new Pen() satisfies outside.inside.$Pen
let late
late = new Pen()
function widen(value: {} | Pen, options = {} as Record<string, Pen>) { return options.any.animal }
function pair(): [Pen, Animal] { return [new Pen(), shared] }
const [first, second] = pair()
first.animal, second.tag, pair().length
"""
