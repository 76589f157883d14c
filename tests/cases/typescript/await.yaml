- name: typescript/became-async-and-is-tested-for-truth
  why: A promise is always truthy, so the guard now admits everybody.
  base:
    pin.ts: |
      export function pinMatches(given: string, stored: string) {
        return given === stored;
      }
    door.ts: |
      import { pinMatches } from "./pin";

      export function open(given: string) {
        if (!pinMatches(given, "1234")) {
          throw new Error("denied");
        }
        return "open";
      }
  head:
    pin.ts: |
      export async function pinMatches(given: string, stored: string) {
        return given === stored;
      }
  broken:
    door.ts:4: missing-await

- name: typescript/await-dropped-from-a-guard
  why: The guard now tests the promise, which is always truthy.
  base:
    pin.ts: |
      export async function pinMatches(given: string, stored: string) {
        return given === stored;
      }
    door.ts: |
      import { pinMatches } from "./pin";

      export async function open(given: string) {
        if (!(await pinMatches(given, "1234"))) {
          throw new Error("denied");
        }
        return "open";
      }
  head:
    door.ts: |
      import { pinMatches } from "./pin";

      export async function open(given: string) {
        if (!pinMatches(given, "1234")) {
          throw new Error("denied");
        }
        return "open";
      }
  broken:
    door.ts:4: missing-await

- name: typescript/promise-that-is-handled
  why: Returned, chained or gathered, a new promise is no fault.
  base:
    stock.ts: |
      export function count(id: number) {
        return id;
      }
    use.ts: |
      import { count } from "./stock";

      export async function one() {
        return count(1);
      }

      export async function many() {
        return await Promise.all([count(1), count(2)]);
      }

      export async function awaited() {
        return (await count(3)) > 0;
      }
  head:
    stock.ts: |
      export async function count(id: number) {
        return id;
      }
  broken: {}

- name: typescript/each-use-of-a-new-promise
  why: A use of the result is broken, a dropped call is a suspect, and a handled promise is neither.
  base:
    stock.ts: |
      export function count(id: number) { return id }
      export function find(id: number) { return { name: 'a', tags: [id] } }
      export function list() { return [1] }
    pass.ts: |
      import { count } from './stock'
      export function passOn() { return count(1) }
    use.ts: |
      import { count, find, list } from './stock'
      import { passOn } from './pass'
      export function compared() { return count(1) > 0 }
      export function computed() { return `${count(1)} left` }
      export function local() {
        const left = count(1)
        return left ? 'some' : 'none'
      }
      export function either(open: boolean) { if (open || count(1)) return 1 }
      export function twoHops() { if (passOn()) return 1 }
      export function member() {
        const item = find(1)
        return item.name
      }
      export function destructured() { const { name } = find(1); return name }
      export function looped() { for (const id of list()) console.log(id) }
      export function indexed() { return list()[0] }
      export function dropped() { count(1) }
      export function sometimes(due: boolean) {
        let left = null
        if (due) left = count(1)
        return left ? 1 : 0
      }
      export function filtered(ids: number[]) { return ids.filter((id) => count(id)) }
      export function onPurpose() { void count(1) }
      export function chained() { Promise.resolve(count(1)).then(console.log) }
      export async function later() {
        const left = count(1)
        if (left) await left
      }
  head:
    stock.ts: |
      export async function count(id: number) { return id }
      export async function find(id: number) { return { name: 'a', tags: [id] } }
      export async function list() { return [1] }
  broken:
    use.ts:3: missing-await
    use.ts:4: missing-await
    use.ts:6: missing-await
    use.ts:9: missing-await
    use.ts:10: missing-await
    use.ts:13: missing-await
    use.ts:15: missing-await
    use.ts:16: missing-await
    use.ts:17: missing-await
  suspect:
    use.ts:18: dropped-promise
    use.ts:21: missing-await
    use.ts:24: missing-await

- name: typescript/new-code-with-promises
  why: New code that tests a promise is broken. Code that keeps, compares or drops one knowingly is not.
  base:
    jobs.ts: |
      export async function run() { return true }
      export function running(): Promise<boolean> | undefined { return undefined }
      export interface Gate { allows(): Promise<boolean> }
  head:
    use.tsx: |
      import { run, running, Gate } from './jobs'
      export function guard(gate?: Gate) { if (!gate?.allows()) throw new Error() }
      export function Form() {
        const isValid = async () => true
        return () => { if (isValid()) return 1 }
      }
      export function forget() { run() }
      export function isBusy() { return running() ? 1 : 0 }
      export function once(due: boolean, track: (job: unknown) => void) {
        const job = due ? run() : null
        if (due || job) track(job)
      }
      export function isLatest(latest: unknown) {
        const job = run()
        return job === latest
      }
      export function handled() {
        const job = run()
        if (job) job.then(console.log)
      }
  broken:
    use.tsx:2: missing-await
    use.tsx:5: missing-await

- name: typescript/javascript-check-became-async
  why: The comment still says boolean. A library's call that lost its await is a suspect if its result is used.
  base:
    hash.js: |
      /**
       * @returns {boolean} Whether they match
       */
      exports.verify = function (given, stored) {
        return given === stored
      }
    login.js: |
      const hash = require('./hash')
      exports.login = function (user, given) {
        if (user && hash.verify(given, user.password)) return user
      }
    reset.js: |
      const bcrypt = require('bcrypt')
      exports.reset = async function (db, given) {
        const user = await db.findUser()
        await db.log()
        if (!await bcrypt.compare(given, user.password)) throw new Error()
      }
  head:
    hash.js: |
      /**
       * @returns {boolean} Whether they match
       */
      exports.verify = async function (given, stored) {
        return given === stored
      }
    reset.js: |
      const bcrypt = require('bcrypt')
      exports.reset = async function (db, given) {
        const user = db.findUser()
        db.log()
        if (!bcrypt.compare(given, user.password)) throw new Error()
      }
  broken:
    login.js:3: missing-await
  suspect:
    reset.js:3: missing-await
    reset.js:5: missing-await

- name: typescript/then-moved-to-a-helper
  why: The call is as it was, and a helper now waits for what it gives.
  base:
    page.ts: |
      function settle(result: any) { return result.then(String); }
      export function render(make: Function) {
        const result = make.call(null);
        if (result instanceof Promise) return result.then(String);
        return "" + result;
      }
  head:
    page.ts: |
      function settle(result: any) { return result.then(String); }
      export function render(make: Function) {
        const result = make.call(null);
        if (result instanceof Promise) return settle(result);
        return "" + result;
      }
  broken: {}

- name: typescript/dropped-call-that-runs-as-before
  why: A type that admits an old promise, and an `await` on the last statement, delay nothing. An earlier `await` does.
  base:
    store.ts: |
      export interface Store {
        load: () => void;
        save: () => void;
      }
      export const store: Store = {
        load: async () => {
          await fetch("/a");
        },
        save: () => {
          fetch("/a");
          console.log("saved");
        },
      };
    sheet.ts: |
      import { Store } from "./store";
      export function open(store: Store, hide: () => any) {
        const close = () => {
          hide();
        };
        store.load();
        store.save();
        close();
      }
  head:
    store.ts: |
      export interface Store {
        load: () => Promise<void>;
        save: () => Promise<void>;
      }
      export const store: Store = {
        load: async () => {
          await fetch("/a");
        },
        save: async () => {
          await fetch("/a");
          console.log("saved");
        },
      };
    sheet.ts: |
      import { Store } from "./store";
      export function open(store: Store, hide: () => any) {
        const close = async () => {
          await hide();
        };
        store.load();
        store.save();
        close();
      }
  broken: {}
  suspect:
    sheet.ts:7: dropped-promise
