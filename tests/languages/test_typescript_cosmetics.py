import re

import pytest

from tests.languages.tokens import C_COMMENTS, is_cosmetic, silent_edits, version

SAMPLE = r"""#!/usr/bin/env node
"use client";
import "./polyfill";
import table from "./table.json" with { type: "json" };
export as namespace Tides;
export enum Phase { Ebb = 1, Flood = 0x1f, "Slack water" = 2.5e3 }
export type Keys<in T, out U = string> = { readonly [K in keyof T as `get ${K & string}`]-?: U[] };
type Pick2<T> = T extends (infer U extends object)[] ? [first: U, ...rest: U[]] : typeof import("./a");
interface Port<T> extends Base<T> { abstract: boolean; (a: T): void; new (a?: T): Port<T>; [key: string]: any }
declare module "*.svg";
declare global { var depth: number }
namespace Charts.North { export const scale = 10n }
@sealed() export abstract class Buoy<const T> extends Float implements Lit {
  static #count = 0;
  static { Buoy.#count++ }
  protected abstract override flash(this: Buoy<T>): asserts this is Lit;
  constructor(private readonly id: string, @inject(Sea) sea?: Sea) { super(id) }
  get name() { return this.id! as string }
  async *[Symbol.asyncIterator]() { yield* await list<T>(/a +b/giu) }
}
const Box = styled.div<{ on: boolean }>`a  b ${(p) => p.on}`;
export default function tide({ at = 1, ...rest }: Options, [, second]: Pair): Level {
  outer: for (let i = 0; i < at; i += 2) { if (!i) continue outer; else break }
  for await (const each of rest?.all?.[0] ?? []) using file = open(each);
  switch (typeof at) { case "a b": throw new Error('it is\n'); default: delete rest.a }
  try { (0, rest.run)(); new (pick())(1) } catch ({ code }) { void code } finally { at **= -at }
  do { at = (at + 1) * 2 } while (at in rest && (rest?.a).b);
  const view = <Map.Layer wide {...rest} name="a b">Q&A &amp; {second} <></></Map.Layer>;
  return { view, [at]: import.meta.url, "a-b": null, f() {} } satisfies Level;
}
"""
COMMONJS = """const { a = 1, ...others } = require("./a");
if (ready) { exports.b = b } else { exports.b = require("./c") }
function Old(d) { this.d = d }
Old.prototype.e = function () { return arguments[0] };
module.exports = { ...others, [a]: "x y", f: 1, g() { debugger } };
"""
HARMLESS = {
    "an optional semicolon": lambda edit: edit.old == ";" and not edit.new and re.match(r" *[\n}]", edit.after),
    "a comma or semicolon between a type's members": lambda edit: (
        edit.line.startswith("interface") and {edit.old, edit.new} == {",", ";"}
    ),
}


@pytest.mark.parametrize(("path", "source"), [("a.tsx", SAMPLE), ("a.js", COMMONJS)], ids=["typescript", "commonjs"])
def test_no_token_is_cosmetic(path, source):
    assert silent_edits(path, source, C_COMMENTS, HARMLESS, limit=400) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a?.b.c", "(a?.b).c"),
        ("a?.b()", "(a?.b)()"),
        ("a?.[0].b[1]", "((a?.[0].b))[1]"),
        ("a?.b!.c", "(a?.b)!.c"),
        ("a?.().b", "(a?.()).b"),
        ("await f<T>(a).b", "(await f<T>(a)).b"),
        ("a + b!.c", "(a + b)!.c"),
        ("a + f<T>()", "(a + f)<T>()"),
        ("a ?? b as T", "(a ?? b) as T"),
        ("type A = new () => B | C", "type A = (new () => B) | C"),
        ("(0, a.b)()", "a.b()"),
        ("new (f())()", "new f()()"),
        ("new (a().b)", "new a().b"),
        ("function f() { 'use strict' }", "function f() { ('use strict') }"),
        ("f([hole, a])", "f([, a])"),
        ("f({ '1e3': a })", "f({ 1e3: a })"),
        ("class A { m() { f({ '0x10': a }) } }", "class A { m() { f({ 0x10: a }) } }"),
        ("f(<pre>a  b</pre>)", "f(<pre>a b</pre>)"),
        ('f(<a b="\\\'" />)', 'f(<a b="\'" />)'),
        ("function f() { return <a>b & c & d</a> }", "function f() { return <a>b & c + d</a> }"),
        ("function f() { return sql<{ a: A }>`b` }", "function f() { return sql<{ a: B }>`b` }"),
        ("f(`a<b>`, c<D>`e`)", "f(`a<x>`, c<D>`e`)"),
        ("export type * from 'a'", "export * from 'a'"),
        ("import a from 'a' with { type: 'json' }", "import a from 'a' with { type: 'css' }"),
        ("export { a } from 'a' with { type: 'json' }", "export { a } from 'a' with { type: 'css' }"),
        ("import defer * as a from 'a'", "import * as a from 'a'"),
        ("import {} from 'a'", ""),
        ("import 'a'\nimport b from 'b'", "import b from 'b'\nimport 'a'"),
        ("setUp()\nconst a = require('a')", "const a = require('a')\nsetUp()"),
        ("class A {}\nexport { A }", "class A {}\nexport type { A }"),
        ("const a = 1\nexport default a as B", "const a = 1\nexport default a as C"),
        ("namespace A { export const b = 1 }", "namespace C { export const b = 1 }"),
        ("export namespace A { export const b = 1 }", "namespace A { export const b = 1 }"),
        ("/**\n * Tests.\n * @jest-environment node\n */", "/**\n * Tests.\n * @jest-environment jsdom\n */"),
        ("/* @jsxRuntime classic @jsx h */", "/* @jsxRuntime classic @jsx g */"),
        ("import(/* webpackIgnore: true */ a)", "import(/* webpackIgnore: false */ a)"),
        ("const a = (/* @__PURE__ */ f())", "const a = (f())"),
        ("const a = { ...b, c() {} }", "const a = { c() {}, ...b }"),
        ("const a = { c: 1, c() {} }", "const a = { c() {}, c: 1 }"),
        ("const a = next()\nconst b = next()", "const b = next()\nconst a = next()"),
        ("const f = () => 1\nf()", "f()\nconst f = () => 1"),
        ("const f = () => 1\nconst a = f()", "const a = f()\nconst f = () => 1"),
        ("const f = () => 1\ng()\nfunction g() { f() }", "g()\nconst f = () => 1\nfunction g() { f() }"),
        ("class A {}\nclass B extends A {}", "class B extends A {}\nclass A {}"),
        ("enum A { X }\nclass B { static c = A.X }", "class B { static c = A.X }\nenum A { X }"),
        (
            "class A { static { f() } }\nclass B { static { g() } }",
            "class B { static { g() } }\nclass A { static { f() } }",
        ),
        ("class A { static b = 1; static { f() } }", "class A { static { f() } static b = 1 }"),
        ("class A { b = () => 1; c = this.b() }", "class A { c = this.b(); b = () => 1 }"),
        ("class A { @Get(':id') b() {} @Get('me') c() {} }", "class A { @Get('me') c() {} @Get(':id') b() {} }"),
        ("function f() { a }\nfunction f() { b }", "function f() { b }\nfunction f() { a }"),
        ("if (a) { function f() {} } else { function g() {} }", "if (a) { function g() {} } else { function f() {} }"),
        ("module.exports = { ...a, b }", "module.exports = { b, ...a }"),
        ("module.exports = { ...a, ...b }", "module.exports = { ...b, ...a }"),
        ("module.exports = { a: b, a: c }", "module.exports = { a: c, a: b }"),
        ("module.exports = { ...f(1) }", "module.exports = { ...f(2) }"),
    ],
)
def test_an_edit_that_can_matter_is_not_cosmetic(old, new):
    assert not version("a.tsx", old).facts.gap
    assert not version("a.tsx", new).facts.gap
    assert not is_cosmetic("a.tsx", old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("module.exports = { a }", "exports = { a }"),
        ("exports.a = b\nexports.a = c", "exports.a = c\nexports.a = b"),
        ("if (a) { exports.b = b } else { f() }", "if (a) { } else { f(); exports.b = b }"),
        ("module.exports = { a }\nexports.f = () => 1", "exports.f = () => 1\nmodule.exports = { a }"),
        ("module.exports = { a }\nmodule.exports.b = b", "module.exports.b = b\nmodule.exports = { a }"),
        ("const a = () => 1\nmodule.exports = { a }", "module.exports = { a }\nconst a = () => 1"),
        ("const a = () => 1\nexport default a", "export default a\nconst a = () => 1"),
    ],
)
def test_the_order_and_form_of_exports_count(old, new):
    assert not is_cosmetic("a.js", old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f('a', (b), 1.50, 0XAB, 1E+03,)", 'f("a", b, 1.5, 0xab, 1e3);'),
        ("(a?.b)?.c", "a?.b?.c"),
        ("f((a?.b)!)", "f(a?.b!)"),
        ("(a.b).c", "a.b.c"),
        ("f(); 'a'", "f(); ('a')"),
        ("f({ 'a': 1, '2': 3 })", "f({ a: 1, 2: 3 })"),
        ("f(<a>b <i />\n  c\n  d</a>)", "f(<a>\n  b{' '}\n  <i />c d\n</a>)"),
        ("const A = tag<{ a: 'b', c: D }>`e`", 'const A = tag<{\n  a: "b";\n  c: D;\n}>`e`;'),
        ("interface A { abstract: B }", "interface A {\n  'abstract': B;\n}"),
        ("// @ts-ignore one reason\nf()", "// @ts-ignore another\nf()"),
        ("import a from 'a'\nimport b from 'b'\nimport 'c'", "import b from 'b'\nimport a from 'a'\nimport 'c'"),
        ("f()\nfunction f() {}", "function f() {}\nf()"),
        ("const f = () => g()\nconst g = () => 1", "const g = () => 1\nconst f = () => g()"),
        ("class A { b = new B() }\nclass B {}", "class B {}\nclass A { b = new B() }"),
        ("const a = { b() {}, c() {} }", "const a = { c() {}, b() {} }"),
        ("module.exports = { ...a, b, c }", "module.exports = { ...a, c, b }"),
    ],
)
def test_what_cannot_matter_is_cosmetic(old, new):
    assert is_cosmetic("a.tsx", old, new)


@pytest.mark.parametrize(
    "source",
    [
        "const A = styled.div<{ on: boolean; f: () => B<C> }>`a`",
        "const A = styled(B).attrs({})<{\n  on?: 'a' | 'b'\n}>`a`",
        "interface A { abstract: string; accessor?(): void }",
        "type A = {\nabstract?: string\n}",
        "class A { abstract = 1; readonly abstract: B; abstract() {} static abstract; private abstract!: C }",
        "class A {\n  abstract\n  b = 1\n}",
        "const { abstract } = a; f({ abstract, b: a.abstract })",
        "export import a = require('a')",
        "import type A = B.C",
        "import source a from './a.wasm'\nawait import.source('./b.wasm')",
        "export * from './a.json' with {\n  type: 'json',\n}",
        "for (await using a of b) {}",
        "export { a as 'b c' }; import { 'd e' as f } from 'g'",
        "class A { static async *#b<const T>() {} c() { return #b in this } }",
        "let a: <T>(b: T) => asserts b is T, c: abstract new () => D, e: unique symbol",
        "let a = /[\\p{L}--[a-z]]/v, b = c satisfies D as E, f = g<H>",
        "interface A { get b(): C; set b(c: C) }",
    ],
)
def test_valid_code_parses(source):
    assert version("a.ts", source + "\n").facts.gap == ""


def test_a_member_named_abstract_keeps_its_name_and_place():
    symbols = version("a.ts", "interface Paper { abstract: string; title: string }").facts.symbols
    assert [(each.qualified, each.places) for each in symbols[2:]] == [
        ("Paper.abstract", ((1, 18),)),
        ("Paper.title", ((1, 36),)),
    ]
