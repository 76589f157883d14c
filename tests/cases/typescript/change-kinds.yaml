- name: typescript/move-gains-export
  why: A short function that has to be exported from its new file has still moved.
  base:
    a.ts: |
      function calc(x: number) { return x * 2 }
      export function g() { return calc(1) }
  head:
    a.ts: |
      import { calc } from './b'
      export function g() { return calc(1) }
    b.ts: |
      export function calc(x: number) { return x * 2 }
  changes: {'a.ts::calc': moved}
  never: ['a.ts::g']
  broken: {}

- name: typescript/reformatted
  why: What a formatter does is cosmetic.
  base:
    a.tsx: |
      import {b, a} from 'x'
      type Kind = 'a' | "b"
      interface Row { 'id': number, size: Array<Kind>, }
      export const f = x => new Map
      export class Box { constructor(private row: { a: 1, b: 2 }) {}; }
      export function g(a, b) { ;return a && (b && 1.50) ? 'it\'s' : <p title='a'>one two <b>three</b></p> }
  head:
    a.tsx: |
      import { a, b } from "x";

      type Kind =
        | "a"
        | "b";
      interface Row {
        id: number;
        size: Array<Kind>;
      }
      /** Makes a map. */
      export const f = (x) => new Map();
      export function g(a, b) {
        return a && b && 1.5 ? (
          "it's"
        ) : (
          <p title="a">
            one
            two{" "}
            <b>three</b>
          </p>
        );
      }
      export class Box {
        constructor(private row: { a: 1; b: 2 }) {}
      }
  changes: {}
  broken: {}

- name: typescript/tiny-edits-are-not-cosmetic
  why: A space in a template or a regular expression, and a line break after return, all change behaviour.
  base:
    src/lib.ts: |
      export function fullName(first: string, last: string) {
        return `${first} ${last}`;
      }

      export function split(line: string) {
        return line.split(/, /);
      }

      export function limit(): unknown {
        return 10;
      }
    src/shop.ts: |
      import { fullName, limit, split } from "./lib";

      export function page() {
        return [fullName("a", "b"), split("a, b"), limit()];
      }
  head:
    src/lib.ts: |
      export function fullName(first: string, last: string) {
        return `${first}  ${last}`;
      }

      export function split(line: string) {
        return line.split(/,/);
      }

      export function limit(): unknown {
        return
        10;
      }
  changes: {src/lib.ts::fullName: body, src/lib.ts::split: body, src/lib.ts::limit: body}
  reaches: {src/shop.ts::page: 1}
  broken: {}

- name: typescript/return-type-reaches-middleware
  why: A middleware two hops out reads a field of a changed return type, so it is in the radius although it still compiles.
  base:
    src/auth.ts: |
      export interface User {
        roles: string[];
      }

      export interface Claims {
        roles: string;
      }

      export function verify(token: string): User {
        return { roles: token.split(" ") };
      }
    src/session.ts: |
      import { verify } from "./auth";

      export function currentUser(headers: Record<string, string>) {
        return verify(headers["token"]);
      }
    src/middleware.ts: |
      import { currentUser } from "./session";

      export function requireAdmin(headers: Record<string, string>): boolean {
        return currentUser(headers).roles.includes("admin");
      }

      export function requestId(headers: Record<string, string>): string {
        return headers["id"];
      }
  head:
    src/auth.ts: |
      export interface User {
        roles: string[];
      }

      export interface Claims {
        roles: string;
      }

      export function verify(token: string): Claims {
        return { roles: token };
      }
  changes: {src/auth.ts::verify: signature}
  reaches: {src/session.ts::currentUser: 1, src/middleware.ts::requireAdmin: 2}
  never: [src/middleware.ts::requestId]
  broken: {}

- name: typescript/body-reaches-three-deep
  why: The radius follows callbacks and nested functions for three hops, takes the shortest path and stops before the fourth.
  base:
    src/tax.ts: |
      export function tax(net: number): number {
        return net * 0.2;
      }
    src/pricing.ts: |
      import { tax } from "./tax";

      export function taxes(nets: number[]): number[] {
        return nets.map(tax);
      }

      export function totalTax(nets: number[]): number {
        const sum = () => taxes(nets).reduce((a, b) => a + b, 0);
        return sum();
      }
    src/orders.ts: |
      import { taxes, totalTax } from "./pricing";

      export function invoice(): number {
        return totalTax([10]);
      }

      export function summary(): number[] {
        return [invoice(), ...taxes([10])];
      }
    src/web.ts: |
      import { invoice } from "./orders";

      export function checkout(): number {
        return invoice();
      }
  head:
    src/tax.ts: |
      export function tax(net: number): number {
        return net * 0.21;
      }
  changes: {src/tax.ts::tax: body}
  reaches: {src/pricing.ts::taxes: 1, src/pricing.ts::totalTax: 2, src/orders.ts::summary: 2, src/orders.ts::invoice: 3}
  never: [src/web.ts::checkout]
  broken: {}

- name: typescript/constant-moves-past-a-statement
  why: A module runs from top to bottom.
  base:
    app.ts: |
      export const limit = 1
      console.log(limit)
  head:
    app.ts: |
      console.log(limit)
      export const limit = 1
  changes: {app.ts: body, app.ts::limit: cosmetic}
  broken: {}

- name: typescript/constants-are-sorted-and-exported
  why: Neither their order nor a new export changes the file.
  base:
    app.ts: |
      import { x } from 'outside'
      console.log(x)
      const b = 2, c = 3
      export const a = 1
      console.log(a, b)
  head:
    app.ts: |
      import { x } from 'outside'
      console.log(x);
      export const a = 1;
      export const b = 2;
      const c = 3;
      console.log(a, b);
  changes: {app.ts::b: signature, app.ts::a: cosmetic, app.ts: cosmetic}
  broken: {}

- name: typescript/then-on-an-awaited-generic-call
  why: The `await` applies to the whole chain, although the grammar binds it to the callee when type arguments follow.
  base:
    db.ts: |
      export async function query<T = unknown>(text: string): Promise<T> {
        return JSON.parse(text);
      }
  head:
    stats.ts: |
      import { query } from "./db";

      export async function visits() {
        const row = await query<{ visits: number }>("select").then((found) => found.visits);
        return row;
      }
  broken: {}
