- name: typescript/receivers-from-collections-and-callbacks
  why: Element types flow through loops, callbacks, maps, promises and type guards.
  files:
    a.ts: |
      export class Job { run() {} }
      export class Other { run() {} }
      export interface Box<T> { item: T }
      export function isJob(value: unknown): value is Job { return true; }
    b.ts: |
      import { Box, Job, Other, isJob } from "./a";
      export function loop(jobs: readonly Job[]) { for (const job of jobs) job.run(); }
      export function each(jobs: Set<Job>) { [...jobs].filter(Boolean).forEach((job) => job.run()); }
      export function pairs(jobs: Map<string, Job>) { for (const [, job] of jobs) job.run(); }
      export function record(jobs: Record<string, Job>) { Object.values(jobs)[0].run(); }
      export function later(job: Promise<Box<Job>>) { job.then(({ item }) => item.run()); }
      export async function both(a: Promise<Other>, b: Promise<Job>) { const [, job] = await Promise.all([a, b]); job.run(); }
      export async function first(a: Promise<Other>, b: Promise<Job>) { const [one] = await Promise.all([a, b]); one.run(); }
      export function guarded(value: unknown) { if (isJob(value)) value.run(); }
      export function bound<T extends Job>(job: T) { job.run.call(job); }
      function pick(key: string): Job;
      function pick(key: number): Other;
      function pick(key: unknown): unknown { return key; }
      export function byText() { pick("a").run(); }
      export function byNumber() { pick(1).run(); }
  target: a.ts::Job.run
  direct: [b.ts::loop, b.ts::each, b.ts::pairs, b.ts::record, b.ts::later, b.ts::both, b.ts::guarded, b.ts::bound, b.ts::byText]
  never: [b.ts::first, b.ts::byNumber]

- name: typescript/prototype-methods
  why: A constructor function and its prototype make a class.
  files:
    a.js: |
      function Queue() { this.items = []; }
      Queue.prototype.push = function () {};
      Queue.prototype.fill = function () { this.push(); };
      module.exports = Queue;
    b.js: |
      const Queue = require("./a");
      exports.use = () => new Queue().push();
      exports.list = () => [].push(1);
      class Sub extends Queue { add() { super.push(); } }
  target: a.js::Queue.push
  direct: [a.js::Queue.fill, b.js::use, b.js::Sub.add]
  never: [b.js::list]

- name: typescript/members-of-a-named-object
  why: Functions of a named literal are symbols, at any depth and however it is exported.
  files:
    a.js: |
      const api = { users: { list() {}, all() { return this.list(); } }, list: () => 1 };
      module.exports = api;
    b.js: |
      const { users, list } = require("./a");
      function one() { users.list(); }
      function two() { list(); }
    c.mjs: |
      import api from "./a.js";
      export default function () { api.users.list(); }
  target: a.js::api.users.list
  direct: [a.js::api.users.all, b.js::one, c.mjs::default]
  never: [b.js::two]

- name: typescript/keys-and-props-name-fields
  why: A key of a literal and an attribute of an element name a field of the expected type.
  files:
    a.tsx: |
      export interface Props { title: string }
      export function Card(props: Props) { return <i />; }
    b.tsx: |
      import { Card, type Props } from "./a";
      export function typed() { const all: Props[] = [{ title: "a" }]; }
      export function passed() { Card({ title: "a" }); }
      export function returned(): Props { return { title: "a" }; }
      export function element() { return <Card title="a" />; }
      export function plain() { return [{ title: "a" }, <b title="a" />]; }
  target: a.tsx::Props.title
  direct: [b.tsx::typed, b.tsx::passed, b.tsx::returned, b.tsx::element]
  never: [b.tsx::plain]

- name: typescript/hoisted-names-shadow
  why: A function or var that is declared later in a body hides an import throughout.
  files:
    a.js: |
      export function run() {}
    b.js: |
      import { run } from "./a";
      export function late() { run(); function run() {} }
      export function inner() { if (late) { var run = late; } run(); }
      export function real() { { const run = 1; } run(); }
  target: a.js::run
  direct: [b.js::real]
  never: [b.js::late, b.js::inner]

- name: typescript/jsx-use-of-wrapped-component
  why: A component declared through a wrapper call is a symbol, and rendering it in JSX depends on it.
  files:
    src/Badge.tsx: |
      import { memo } from "react";

      export const Badge = memo((props: { text: string }) => <b>{props.text}</b>);
    src/Inbox.tsx: |
      import { Badge } from "./Badge";

      export function Inbox() {
        return <div><Badge text="new" /></div>;
      }

      export const Tags = (props: { tags: string[] }) => (
        <>{props.tags.map((tag) => <Badge text={tag}></Badge>)}</>
      );

      export function Help() {
        return <p>Badge colours are explained below.</p>;
      }
    src/Awards.tsx: |
      function Badge() {
        return <i />;
      }

      export function Awards() {
        return <Badge />;
      }
  target: src/Badge.tsx::Badge
  direct: [src/Inbox.tsx::Inbox, src/Inbox.tsx::Tags]
  never: [src/Inbox.tsx::Help, src/Awards.tsx::Awards]

- name: typescript/field-call-from-same-named-method
  why: A call through a typed field or constructor parameter property goes to the field's class, not to the calling method of the same name.
  files:
    src/repos.ts: |
      export class OrderRepo {
        remove(id: string): void {}
      }

      export class UserRepo {
        remove(id: string): void {}
      }
    src/services.ts: |
      import { OrderRepo, UserRepo } from "./repos";

      export class OrderService {
        constructor(private readonly repo: OrderRepo) {}

        remove(id: string) {
          this.repo.remove(id);
        }
      }

      export class Cleanup {
        #orders = new OrderRepo();

        run = (id: string) => {
          this.#orders.remove(id);
        };
      }

      export class UserService {
        constructor(private readonly repo: UserRepo) {}

        remove(id: string) {
          this.repo.remove(id);
        }
      }
  target: src/repos.ts::OrderRepo.remove
  direct: [src/services.ts::OrderService.remove, src/services.ts::Cleanup.run]
  never: [src/services.ts::UserService.remove]

- name: typescript/awaited-call-with-type-arguments
  why: Explicit type arguments on a call, awaited or not, must not hide the callee.
  files:
    src/http.ts: |
      export async function request<T>(path: string): Promise<T> {
        return JSON.parse(path) as T;
      }
    src/api.ts: |
      import { request } from "./http";

      export async function loadNames() {
        const names = await request<string[]>("/names");
        return names;
      }

      export const loadCount = () => request<{ count: number }>("/count");
    src/bridge.ts: |
      async function request<T>(value: T): Promise<T> {
        return value;
      }

      export async function echo() {
        return await request<string>("hello");
      }
  target: src/http.ts::request
  direct: [src/api.ts::loadNames, src/api.ts::loadCount]
  never: [src/bridge.ts::echo]

- name: typescript/receiver-from-promise-and-optional-type
  why: A receiver keeps its class when it comes from an awaited factory or is reached with optional chaining or a non-null assertion.
  files:
    src/io.ts: |
      export class Connection {
        close(): void {}
      }

      export class Dialog {
        close(): void {}
      }

      export async function connect(): Promise<Connection> {
        return new Connection();
      }
    src/app.ts: |
      import { connect, Connection, Dialog } from "./io";

      export async function probe() {
        const handle = await connect();
        handle.close();
      }

      export function shutdown(handle: Connection | undefined) {
        handle?.close();
      }

      export function abort(handle?: Connection) {
        handle!.close();
      }

      export function dismiss(handle?: Dialog) {
        handle?.close();
      }
  target: src/io.ts::Connection.close
  direct: [src/app.ts::probe, src/app.ts::shutdown, src/app.ts::abort]
  never: [src/app.ts::dismiss]

- name: typescript/type-only-use
  why: An interface used only in type positions has dependents, while a type parameter of the same name is not a use.
  files:
    src/model.ts: |
      export interface Item {
        id: string;
      }
    src/list.ts: |
      import type { Item } from "./model";

      export interface StockItem extends Item {
        count: number;
      }

      export type Draft = Partial<Item>;

      export async function loadAll(): Promise<Item[]> {
        return [];
      }

      export function head<Item>(values: Item[]): Item {
        return values[0];
      }
  target: src/model.ts::Item
  direct: [src/list.ts::StockItem, src/list.ts::Draft, src/list.ts::loadAll]
  never: [src/list.ts::head]

- name: typescript/enum-member-read
  why: Reading an enum member depends on that member and not on a same-named member of another enum.
  files:
    src/states.ts: |
      export enum Ticket {
        Open = "open",
        Closed = "closed",
      }

      export enum Door {
        Open,
        Closed,
      }
    src/rules.ts: |
      import { Door, Ticket } from "./states";

      export function isDone(state: Ticket) {
        return state === Ticket.Closed;
      }

      export function colour(state: Ticket) {
        switch (state) {
          case Ticket.Closed:
            return "grey";
          default:
            return "green";
        }
      }

      export function isShut(state: Door) {
        return state === Door.Closed;
      }
  target: src/states.ts::Ticket.Closed
  direct: [src/rules.ts::isDone, src/rules.ts::colour]
  never: [src/rules.ts::isShut]
