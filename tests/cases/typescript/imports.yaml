- name: typescript/re-export-retargeted-outside
  why: The users of a re-export depend on which package it names.
  base:
    i.ts: |
      export { debounce } from 'lodash'
    c.ts: |
      import { debounce } from './i'
      export function g() { return debounce() }
  head:
    i.ts: |
      export { debounce } from 'underscore'
  changes: {i.ts: body}
  reaches: {'c.ts::g': 1}
  broken: {}

- name: typescript/react-import-dropped
  why: The types of React are global.
  base:
    a.tsx: |
      import React from 'react'
      export function A(p: { c: React.ReactNode }) { return <div/> }
  head:
    a.tsx: |2

      export function A(p: { c: React.ReactNode }) { return <div/> }
  changes: {}
  broken: {}

- name: typescript/re-export-dropped
  why: Dropping a re-export reaches only the users of that name.
  base:
    a.ts: |
      export function f() {}
      export function g() {}
    index.ts: |
      import { f } from "./a";
      export { f };
      export { g } from "./a";
    b.ts: |
      import { f } from "./index";
      export function one() { f(); }
    c.ts: |
      import { g } from "./index";
      export function two() { g(); }
  head:
    index.ts: |
      export { g } from "./a";
  changes: {index.ts: body}
  reaches: {b.ts::one: 1}
  never: [c.ts::two]
  broken:
    b.ts:1: missing-name

- name: typescript/import-dropped
  why: A name whose import is gone is broken at each use.
  base:
    a.ts: |
      export function f() {}
    b.ts: |
      import { f } from "./a";
      export function one() { f(); }
  head:
    b.ts: |
      // nothing
      export function one() { f(); }
  changes: {b.ts::one: body}
  broken:
    b.ts:2: missing-name

- name: typescript/default-becomes-named
  why: The form of an export is part of the signature.
  base:
    a.ts: |
      function f() {}
      export default f;
    b.ts: |
      import f from "./a";
      f();
  head:
    a.ts: |
      function f() {}
      export { f };
  changes: {a.ts::f: signature}
  broken:
    b.ts:1: missing-name

- name: typescript/file-renamed-with-its-importers
  why: A rename that its importers follow breaks nothing.
  base:
    a.ts: |
      export class Cart {
        total(): { net: number } { return { net: 1 }; }
      }
    b.ts: |
      import { Cart } from "./a";
      export const net = new Cart().total().net;
  head:
    a.ts: null
    cart.ts: |
      export class Cart {
        total(): { net: number } { return { net: 1 }; }
      }
    b.ts: |
      import { Cart } from "./cart";
      export const net = new Cart().total().net;
  changes: {a.ts::Cart: moved, a.ts::Cart.total: moved}
  never: [b.ts::net]
  broken: {}

- name: typescript/export-keyword-removed
  why: A function that is no longer exported breaks its importer and not its own file.
  base:
    src/text.ts: |
      export function slug(title: string): string {
        return title.toLowerCase();
      }

      export function anchor(title: string): string {
        return "#" + slug(title);
      }
    src/blog.ts: |
      import { slug } from "./text";

      export function url(): string {
        return "/" + slug("A");
      }
  head:
    src/text.ts: |
      function slug(title: string): string {
        return title.toLowerCase();
      }

      export function anchor(title: string): string {
        return "#" + slug(title);
      }
  changes: {src/text.ts::slug: signature}
  reaches: {src/blog.ts::url: 1, src/text.ts::anchor: 1}
  broken:
    src/blog.ts:1: missing-name

- name: typescript/renamed-under-a-named-re-export
  why: The stale re-export is the one broken line, and the importers of the barrel are not repeated.
  base:
    src/money/cents.ts: |
      export function cents(amount: number): number {
        return Math.round(amount * 100);
      }
    src/money/index.ts: |
      export { cents } from "./cents";
    src/cart.ts: |
      import { cents } from "./money";

      export function total(): number {
        return cents(1.5);
      }
  head:
    src/money/cents.ts: |
      export function toCents(amount: number): number {
        return Math.round(amount * 100);
      }
  changes: {src/money/cents.ts::cents: moved}
  broken:
    src/money/index.ts:1: missing-name

- name: typescript/moved-but-re-exported
  why: A file that becomes a folder with a star re-export and an aliased re-export keeps its old names.
  base:
    src/util.ts: |
      export function cents(amount: number): number {
        return Math.round(amount * 100);
      }

      export function slug(title: string): string {
        return title.toLowerCase().replace(" ", "-");
      }
    src/shop.ts: |
      import { cents, slug } from "./util";

      export function row(): string {
        return slug("A b") + cents(1.5);
      }
  head:
    src/util.ts: null
    src/util/index.ts: |
      export * from "./money";
      export { slugify as slug } from "./text";
    src/util/money.ts: |
      export function cents(amount: number): number {
        return Math.round(amount * 100);
      }
    src/util/text.ts: |
      export function slugify(title: string): string {
        return title.toLowerCase().replace(" ", "-");
      }
  changes: {src/util.ts::cents: moved}
  broken: {}

- name: typescript/new-import-with-a-glob-specifier
  why: A specifier with a wildcard is expanded by the bundler and names no single missing file.
  base:
    src/rules/age.rule.ts: |
      export default { name: "age" };
  head:
    src/registry.ts: |
      import found from "./rules/**/*.rule.ts";

      export const rules = found;
  broken: {}

- name: typescript/import-shadows-a-global
  why: '`fetch` is another implementation now. `node:path` is `path`.'
  base:
    get.ts: |
      import { join } from 'path';
      export function get(url: string) { return fetch(url); }
      export function inside(name: string) { return join('a', name); }
  head:
    get.ts: |
      import { join } from 'node:path';
      import fetch from 'node-fetch';
      export function get(url: string) { return fetch(url); }
      export function inside(name: string) { return join('a', name); }
  changes: {get.ts::get: body, get.ts::inside: cosmetic}
  broken: {}

- name: typescript/namespaces-and-globals
  why: A namespace is left out of ids, and a declaration file needs no import.
  files:
    a.d.ts: |
      declare namespace App.Log { function write(): void }
    b.ts: |
      import write = App.Log.write;
      export function one() { App.Log.write(); }
      export function two() { write(); }
      export function three(write: () => void) { write(); }
  target: a.d.ts::write
  direct: [b.ts::one, b.ts::two]
  never: [b.ts::three]

- name: typescript/star-over-commonjs
  why: A wildcard re-export sees through a CommonJS module that stands for another.
  files:
    a.js: |
      exports.run = function () {};
    b.js: |
      module.exports = require("./a");
    c.mjs: |
      export * from "./b.js";
    d.mjs: |
      import { run } from "./c.mjs";
      export function go() { run(); }
  target: a.js::run
  direct: [d.mjs::go]
  never: []

- name: typescript/nested-barrels-with-rename
  why: An import from an index file must follow star and renaming re-exports down to the definition.
  files:
    src/lib/text/slug.ts: |
      export function make(title: string): string {
        return title.toLowerCase();
      }
    src/lib/text/index.ts: |
      export { make as makeSlug } from "./slug";
    src/lib/index.ts: |
      export * from "./text";

      export function make(size: number): number[] {
        return new Array(size);
      }
    src/post.ts: |
      import { make, makeSlug } from "./lib";

      export function permalink(title: string) {
        return "/" + makeSlug(title);
      }

      export function slots() {
        return make(3);
      }
  target: src/lib/text/slug.ts::make
  direct: [src/post.ts::permalink]
  never: [src/post.ts::slots]

- name: typescript/namespace-import-member
  why: Only members taken from a namespace import belong to that module, not same-named methods on other values in the file.
  files:
    src/users.ts: |
      export function find(id: number) {
        return { id };
      }
    src/pages.ts: |
      import * as users from "./users";

      export function profile(id: number) {
        return users.find(id);
      }

      export function owner(id: number) {
        const { find } = users;
        return find(id);
      }

      export function firstEven(values: number[]) {
        return values.find((value) => value % 2 === 0);
      }
  target: src/users.ts::find
  direct: [src/pages.ts::profile, src/pages.ts::owner]
  never: [src/pages.ts::firstEven]

- name: typescript/dynamic-import
  why: Members of a module loaded with a literal dynamic import are dependencies like statically imported ones.
  files:
    src/chart.ts: |
      export function draw(): void {}
    src/map.ts: |
      export function draw(): void {}
    src/panels.ts: |
      export async function openChart() {
        const { draw } = await import("./chart");
        draw();
      }

      export async function refreshChart() {
        const chart = await import("./chart");
        chart.draw();
      }

      export function printChart() {
        return import("./chart").then(({ draw }) => draw());
      }

      export async function openMap() {
        const { draw } = await import("./map");
        draw();
      }
  target: src/chart.ts::draw
  direct: [src/panels.ts::openChart, src/panels.ts::refreshChart, src/panels.ts::printChart]
  never: [src/panels.ts::openMap]

- name: typescript/external-import-with-project-twin
  why: A name imported from an outside package must not bind to the only project symbol of that name, even when a project file is named like the package.
  files:
    src/path.ts: |
      export function join(points: number[], more: number[]): number[] {
        return [...points, ...more];
      }
    src/route.ts: |
      import { join } from "./path";

      export function extend(points: number[]) {
        return join(points, [0]);
      }
    src/files.ts: |
      import { join } from "path";

      export function configFile(home: string) {
        return join(home, "config.json");
      }
  target: src/path.ts::join
  direct: [src/route.ts::extend]
  never: [src/files.ts::configFile]

- name: typescript/local-binding-shadows-import
  why: Parameters, destructured names and catch bindings hide an import only inside their own scope.
  files:
    src/log.ts: |
      export function error(text: string): void {}
    src/jobs.ts: |
      import { error } from "./log";

      export function fail(texts: string[]) {
        for (const error of texts) {
          console.log(error);
        }
        error("failed");
      }

      export function withHandler({ error }: { error: (text: string) => void }) {
        error("failed");
      }

      export function guarded(run: () => void) {
        try {
          run();
        } catch (error) {
          console.log(error);
        }
      }

      export const lengths = (texts: string[]) => texts.map(error => String(error).length);
  target: src/log.ts::error
  direct: [src/jobs.ts::fail]
  never: [src/jobs.ts::withHandler, src/jobs.ts::guarded, src/jobs.ts::lengths]

- name: typescript/reexport-becomes-type-only
  why: The class is no longer there at run time.
  base:
    cart.ts: |
      export class Cart {}
      export interface Line {}
    index.ts: |
      export { Cart, Line } from './cart'
    app.ts: |
      import { Cart, Line } from './index'
      export const make = () => new Cart()
      export const size = (cart: Cart, line: Line) => 1
  head:
    index.ts: |
      export type { Cart, Line } from './cart'
  changes: {index.ts: body}
  reaches: {app.ts::make: 1}
  broken:
    app.ts:2: type-as-value

- name: typescript/exported-import-becomes-type-only
  why: One name of an import that is passed on loses its value.
  base:
    cart.ts: |
      export class Cart {}
      export interface Line {}
    index.ts: |
      import { Cart, Line } from './cart'
      export { Cart, Line }
    app.ts: |
      import { Cart, Line } from './index'
      export const make = () => new Cart()
      export const size = (cart: Cart, line: Line) => 1
  head:
    index.ts: |
      import { type Cart, Line } from './cart'
      export { Cart, Line }
  changes: {index.ts: body}
  reaches: {app.ts::make: 1}
  broken:
    app.ts:2: type-as-value

- name: typescript/interface-becomes-type-only
  why: An interface had no value to lose.
  base:
    cart.ts: |
      export class Cart {}
      export interface Line {}
    index.ts: |
      export { Cart, Line } from './cart'
    app.ts: |
      import { Cart, Line } from './index'
      export const make = () => new Cart()
      export const size = (cart: Cart, line: Line) => 1
  head:
    index.ts: |
      export { Cart, type Line } from './cart'
  changes: {}
  broken: {}

- name: typescript/import-in-use-becomes-type-only
  why: Only the function that needs the value changes.
  base:
    cart.ts: |
      export class Cart {}
      export interface Line {}
    index.ts: |
      export { Cart, Line } from './cart'
    app.ts: |
      import { Cart, Line } from './index'
      export const make = () => new Cart()
      export const size = (cart: Cart, line: Line) => 1
  head:
    app.ts: |
      import type { Cart, Line } from './index'
      export const make = () => new Cart()
      export const size = (cart: Cart, line: Line) => 1
  changes: {app.ts::make: body, app.ts::size: cosmetic}
  broken:
    app.ts:2: type-as-value
