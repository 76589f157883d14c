- name: typescript/method-turned-static
  why: A value has no static members.
  base:
    a.ts: |
      export class K { m() { return 1 } }
    c.ts: |
      import { K } from './a'
      export function g(k: K) { return k.m() }
  head:
    a.ts: |
      export class K { static m() { return 1 } }
  changes: {'a.ts::K.m': signature}
  broken:
    c.ts:2: static-mismatch

- name: typescript/made-async
  why: A promise has none of the members of its result.
  base:
    a.ts: |
      export interface U { name: string }
      export function f(): U { return {name: ''} }
    c.ts: |
      import { f } from './a'
      export function g() { return f().name }
      export async function h() { return (await f()).name }
  head:
    a.ts: |
      export interface U { name: string }
      export async function f(): Promise<U> { return {name: ''} }
  changes: {'a.ts::f': signature}
  broken:
    c.ts:2: missing-await

- name: typescript/static-both-sides
  why: A base or a merged namespace can supply the static side.
  base:
    a.ts: |
      export class B {  }
      export class K extends B { m() {} static s() {} }

      export function g(k: K) { k.m(); K.s(); K.prototype.m();  }
  head:
    a.ts: |
      export class B { static m() {} }
      export class K extends B { m() {} s() {} }
      export namespace K { export function s() {} }
      export function g(k: K) { k.m(); K.s(); K.prototype.m(); K.m() }
  changes: {'a.ts::K.s': signature}
  broken: {}

- name: typescript/field-gone-two-hops-out
  why: A changed return type passes through an unannotated function to a read of a field that it lacks.
  base:
    auth.ts: |
      export interface User { id: string; role: string }
      export interface Claims { id: string }
      export async function verify(token: string): Promise<User | null> { return JSON.parse(token); }
    session.ts: |
      import { verify } from "./auth";
      export async function currentUser(token: string) {
        const user = await verify(token);
        return user;
      }
    middleware.ts: |
      import { currentUser } from "./session";
      export async function requireAdmin(token: string) {
        const user = await currentUser(token);
        if (!user || user.id === "") return false;
        return user.role === "admin";
      }
  head:
    auth.ts: |
      export interface User { id: string; role: string }
      export interface Claims { id: string }
      export async function verify(token: string): Promise<Claims | null> { return JSON.parse(token); }
  changes: {auth.ts::verify: signature}
  reaches: {session.ts::currentUser: 1, middleware.ts::requireAdmin: 2}
  broken:
    middleware.ts:5: missing-member

- name: typescript/field-gone-from-an-inline-type
  why: A return type without a name is followed too, even when another type has such a field.
  base:
    auth.ts: |
      export interface Other { role: string }
      export function verify(token: string): { id: string; role: string } { return JSON.parse(token); }
    session.ts: |
      import { verify } from "./auth";
      export async function currentUser(token: string) {
        const user = await verify(token);
        return user;
      }
    middleware.ts: |
      import { currentUser } from "./session";
      export async function requireAdmin(token: string) {
        const user = await currentUser(token);
        if (!user || user.id === "") return false;
        return user.role === "admin";
      }
  head:
    auth.ts: |
      export interface Other { role: string }
      export function verify(token: string): { id: string } { return JSON.parse(token); }
  changes: {auth.ts::verify: signature}
  reaches: {session.ts::currentUser: 1, middleware.ts::requireAdmin: 2}
  broken:
    middleware.ts:5: missing-member

- name: typescript/field-gone-from-an-inferred-type
  why: The type of a returned literal is followed.
  base:
    auth.ts: |
      export const verify = (token: string) => ({ id: token, role: "a" });
    session.ts: |
      import { verify } from "./auth";
      export async function currentUser(token: string) {
        const user = await verify(token);
        return user;
      }
    middleware.ts: |
      import { currentUser } from "./session";
      export async function requireAdmin(token: string) {
        const user = await currentUser(token);
        if (!user || user.id === "") return false;
        return user.role === "admin";
      }
  head:
    auth.ts: |
      export const verify = (token: string) => ({ id: token });
  changes: {auth.ts::verify: body}
  reaches: {session.ts::currentUser: 1, middleware.ts::requireAdmin: 2}
  broken:
    middleware.ts:5: missing-member

- name: typescript/field-no-longer-picked
  why: Pick has only the fields that it names.
  base:
    auth.ts: |
      type User = { id: string; role: string };
      export function verify(token: string): User { return JSON.parse(token); }
    session.ts: |
      import { verify } from "./auth";
      export async function currentUser(token: string) {
        const user = await verify(token);
        return user;
      }
    middleware.ts: |
      import { currentUser } from "./session";
      export async function requireAdmin(token: string) {
        const user = await currentUser(token);
        if (!user || user.id === "") return false;
        return user.role === "admin";
      }
  head:
    auth.ts: |
      type User = { id: string; role: string };
      export function verify(token: string): Pick<User, "id"> { return JSON.parse(token); }
  changes: {auth.ts::verify: signature}
  reaches: {session.ts::currentUser: 1, middleware.ts::requireAdmin: 2}
  broken:
    middleware.ts:5: missing-member

- name: typescript/field-removed-from-its-users
  why: Reads, writes, patterns and keys all name the field, unless a test or a directive allows for its absence.
  base:
    a.ts: |
      export interface User { id: string; name: string }
      export function save(user: User) {}
    b.ts: |
      import { save, User } from "./a";
      export function f(user: User, all: User[]) {
        user.name = "a";
        const { name } = user;
        save({ id: "a", name });
        all.find((each) => each.id === "a")?.name;
        // @ts-ignore
        user.name;
        (user as any).name;
        save({ id: "a", name } as User);
      }
    c.ts: |
      import { User } from "./a";
      export function g(user: User) { return "name" in user ? user.name : ""; }
  head:
    a.ts: |
      export interface User { id: string }
      export function save(user: User) {}
  changes: {a.ts::User.name: removed}
  broken:
    b.ts:3: missing-member
    b.ts:4: missing-member
    b.ts:5: missing-member
    b.ts:6: missing-member

- name: typescript/member-hidden
  why: A private member is for its class and a protected one for subclasses too.
  base:
    a.ts: |
      export class Base {
        public one() {}
        protected two() { this.one(); }
        public three() {}
      }
    b.ts: |
      import { Base } from "./a";
      class Sub extends Base {
        a() { this.one(); }
        b() { this.three(); }
      }
      new Base().three();
      new Base()["one"]();
  head:
    a.ts: |
      export class Base {
        private one() {}
        protected two() { this.one(); }
        protected three() {}
      }
  changes: {a.ts::Base.one: signature}
  broken:
    b.ts:3: not-visible
    b.ts:6: not-visible

- name: typescript/javascript-method-removed
  why: A method that is gone breaks its caller, unless a mixin, an assignment or a test allows for it.
  base:
    a.js: |
      export class Plain { one() {} }
      export class Mixed { two() {} }
      export class Patched { three() {} }
      export class Tested { four() {} }
    b.js: |
      import { Plain, Mixed, Patched, Tested } from "./a";
      import extra from "extra";
      Object.assign(Mixed.prototype, extra);
      new Plain().one();
      new Mixed().two();
      const patched = new Patched();
      patched.three = extra;
      patched.three();
      const tested = new Tested();
      if (tested.four) tested.four();
  head:
    a.js: |
      export class Plain {}
      export class Mixed {}
      export class Patched {}
      export class Tested {}
  changes: {a.js::Plain.one: removed}
  broken:
    b.js:4: missing-member
  suspect:
    b.js:5: missing-member

- name: typescript/assets-are-never-missing
  why: Only an import of source that is nowhere is broken.
  base:
    .gitignore: |
      schema.ts
    App.vue: |
      <template />
    a.ts: |
      export {};
    data.json: |
      {}
  head:
    a.ts: |
      import "./gone.css";
      import logo from "./logo.svg?url";
      import App from "./App";
      import Other from "./Other.vue";
      import data from "./data";
      import { Row } from "./schema";
      import left from "left-pad";
      try { require("./optional"); } catch {}
      import { gone } from "./gone";
  changes: {a.ts: body}
  broken:
    a.ts:4: missing-module
    a.ts:9: missing-module

- name: typescript/new-javascript-calls-what-is-not-there
  why: New code is broken by a call of what is absent, and not by a mere read.
  base:
    a.js: |
      class Cart {}
      module.exports = { Cart };
  head:
    b.js: |
      const a = require("./a");
      const { one } = require("./a");
      const { two } = require("./a");
      one();
      a.three();
      console.log(two, a.four, new a.Cart().five);
      new a.Cart().six();
  changes: {b.js: added}
  broken:
    b.js:2: missing-name
    b.js:5: missing-name
    b.js:7: missing-member

- name: typescript/field-gone-behind-a-service
  why: The value passes through a method, a getter and a wrapper.
  base:
    auth.ts: |
      export interface User { id: string; role: string }
      export interface Claims { id: string }
      export class Auth {
        async verify(token: string): Promise<User> { return JSON.parse(token); }
      }
    session.ts: |
      import { Auth } from "./auth";
      export class Session {
        constructor(private auth: Auth) {}
        get user() { return this.auth.verify("a"); }
        async wrapped() {
          try {
            return { user: await this.auth.verify("a") };
          } catch {
            return null;
          }
        }
      }
    web.ts: |
      import { Session } from "./session";
      function log(value: unknown) {}
      export const guard = (session: Session) => async () => {
        const user = await session.user;
        log(user);
        console.log(user);
        if (!user.role.includes("a")) return;
        const found = await session.wrapped();
        const { role } = found!.user;
        session.user.then((each) => each.role);
      };
  head:
    auth.ts: |
      export interface User { id: string; role: string }
      export interface Claims { id: string }
      export class Auth {
        async verify(token: string): Promise<Claims> { return JSON.parse(token); }
      }
  changes: {auth.ts::Auth.verify: signature}
  reaches: {web.ts::guard: 2}
  broken:
    web.ts:7: missing-member
    web.ts:9: missing-member
    web.ts:10: missing-member

- name: typescript/class-member-and-enum-member-removed
  why: Static members, enum members, namespace imports and keys of a constant are followed.
  base:
    a.ts: |
      export enum Mode { On, Off }
      export class Kit { static make() {} static use() {} }
      export const limits = { low: 1, high: 2 } as const;
      export function gone() {}
    b.ts: |
      import * as a from "./a";
      a.Mode.Off;
      a.Kit.make();
      a.limits.high;
      a.gone();
      let mode: a.Mode.Off;
      a.Kit.use(), a.limits.low;
  head:
    a.ts: |
      export enum Mode { On }
      export class Kit { static use() {} }
      export const limits = { low: 1 } as const;
  changes: {a.ts::Mode.Off: removed, a.ts::limits: body}
  broken:
    b.ts:2: missing-member
    b.ts:3: missing-member
    b.ts:4: missing-member
    b.ts:5: missing-name
    b.ts:6: missing-member

- name: typescript/field-still-supplied-by-another-type
  why: A field that leaves an interface is still there when it arrives through extends or through a second declaration.
  base:
    src/user.ts: |
      export interface User {
        id: number;
        name: string;
        theme: string;
      }
    src/people.ts: |
      import type { User } from "./user";

      export function guest(): string {
        const user: User = { id: 0, name: "guest", theme: "dark" };
        return user.theme + user.id;
      }
  head:
    src/user.ts: |
      export interface Entity {
        id: number;
      }

      export interface User extends Entity {
        name: string;
      }

      export interface User {
        theme: string;
      }
  changes: {src/user.ts::Entity: added, src/user.ts::User: signature}
  reaches: {src/people.ts::guest: 1}
  broken: {}

- name: typescript/same-name-elsewhere
  why: A namesake in another module, a parameter and a destructured local all hide the changed function.
  base:
    src/csv.ts: |
      export function parse(text: string): string[] {
        return text.split(",");
      }
    src/tsv.ts: |
      export function parse(text: string): string[] {
        return text.split("\t");
      }
    src/app.ts: |
      import { parse } from "./csv";
      import * as tsv from "./tsv";

      export function loadCsv(): string[] {
        return parse("a,b");
      }

      export function loadTsv(): string[] {
        return tsv.parse("a\tb");
      }

      export function loadWith(parse: (text: string) => string[]): string[] {
        return parse("a b");
      }

      export function loadJson(): unknown {
        const { parse } = JSON;
        return parse("[]");
      }
  head:
    src/csv.ts: |
      export function parse(text: string, separator: string): string[] {
        return text.split(separator);
      }
    src/app.ts: |
      import { parse } from "./csv";
      import * as tsv from "./tsv";

      export function loadCsv(): string[] {
        return parse("a,b", ",");
      }

      export function loadTsv(): string[] {
        return tsv.parse("a\tb");
      }

      export function loadWith(parse: (text: string) => string[]): string[] {
        return parse("a b");
      }

      export function loadJson(): unknown {
        const { parse } = JSON;
        return parse("[]");
      }
  changes: {src/csv.ts::parse: signature, src/app.ts::loadCsv: body}
  never: [src/app.ts::loadTsv, src/app.ts::loadWith, src/app.ts::loadJson]
  broken: {}

- name: typescript/already-wrong-at-base
  why: An import and a call that were wrong before the change are not blamed on it.
  base:
    src/lib.ts: |
      export function price(item: number, tax: number): number {
        return item + tax;
      }
    src/legacy.ts: |
      import { discount, price } from "./lib";

      export function quote(): number {
        return price(10) - discount();
      }
  head:
    src/lib.ts: |
      export function price(item: number, tax: number, fee = 0): number {
        return item + tax + fee;
      }
  changes: {src/lib.ts::price: signature}
  reaches: {src/legacy.ts::quote: 1}
  broken: {}
