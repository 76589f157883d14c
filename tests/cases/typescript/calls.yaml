- name: typescript/arguments-no-longer-fit
  why: Calls, instantiations and super calls are counted in TypeScript and not in JavaScript.
  base:
    a.ts: |
      export class Base {
        constructor(id: string) {}
        run = (id: string) => {};
      }
      export const make = (id: string) => {};
    b.ts: |
      import { Base, make } from "./a";
      class Sub extends Base {
        constructor() { super("a"); }
      }
      class Plain extends Base {}
      new Plain("a");
      new Sub().run("a");
      make("a");
      make.apply(null, ["a"] as any);
    c.js: |
      import { make } from "./a";
      make("a");
  head:
    a.ts: |
      export class Base {
        constructor(id: string, size: number) {}
        run = (id: string, size: number) => {};
      }
      export const make = (id: string, size: number) => {};
  changes: {a.ts::make: signature, a.ts::Base.constructor: signature}
  broken:
    b.ts:3: argument-mismatch
    b.ts:6: argument-mismatch
    b.ts:7: argument-mismatch
    b.ts:8: argument-mismatch
  suspect:
    c.js:2: argument-mismatch

- name: typescript/parameters-added-that-need-no-argument
  why: Optional, defaulted, rest and this parameters ask nothing new of a caller.
  base:
    src/lib.ts: |
      export function price(item: number): number {
        return item;
      }

      export function tag(name: string): string {
        return name;
      }
    src/shop.ts: |
      import { price, tag } from "./lib";

      export function row(): string {
        return tag("a") + price(10);
      }
  head:
    src/lib.ts: |
      export function price(item: number, tax?: number, fee = 0, ...extras: number[]): number {
        return item + (tax ?? 0) + fee + extras.length;
      }

      export function tag(this: void, name: string): string {
        return name;
      }
  changes: {src/lib.ts::price: signature, src/lib.ts::tag: signature}
  reaches: {src/shop.ts::row: 1}
  broken: {}

- name: typescript/overload-remains
  why: A call is fine while any overload still accepts it, even when the first one does not.
  base:
    src/range.ts: |
      export function range(end: number): number[] {
        return [0, end];
      }
    src/pages.ts: |
      import { range } from "./range";

      export function pages(): number[] {
        return range(5);
      }
  head:
    src/range.ts: |
      export function range(start: number, end: number): number[];
      export function range(end: number): number[];
      export function range(a: number, b?: number): number[] {
        return b === undefined ? [0, a] : [a, b];
      }
  changes: {src/range.ts::range: signature}
  reaches: {src/pages.ts::pages: 1}
  broken: {}

- name: typescript/spread-at-the-call
  why: A spread argument has no count that can be read from the call.
  base:
    src/geo.ts: |
      export const ORIGIN = [0, 0] as const;

      export function place(x: number, y: number): number[] {
        return [x, y];
      }
    src/draw.ts: |
      import { ORIGIN, place } from "./geo";

      export function start(): number[] {
        return place(...ORIGIN);
      }
  head:
    src/geo.ts: |
      export const ORIGIN = [0, 0, 0] as const;

      export function place(x: number, y: number, z: number): number[] {
        return [x, y, z];
      }
  changes: {src/geo.ts::place: signature, src/geo.ts::ORIGIN: body}
  reaches: {src/draw.ts::start: 1}
  broken: {}

- name: typescript/call-through-an-asserted-local
  why: The broken site is the call, not another mention of the same function.
  base:
    lib.ts: |
      export function helper(a: number, b?: number) { return a }
    use.ts: |
      import { helper } from './lib'
      export function run() {
        const callback = helper
        const other = helper
        callback!(1)
        helper(1)
      }
  head:
    lib.ts: |
      export function helper(a: number, b: number) { return a }
  changes: {lib.ts::helper: signature}
  broken:
    use.ts:5: argument-mismatch
    use.ts:6: argument-mismatch
