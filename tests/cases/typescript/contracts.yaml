- name: typescript/only-the-implementation-has-it
  why: The declared type decides in TypeScript. The class has a new method, but its interface does not.
  base:
    host.ts: |
      export interface Host {
        attach(): void
      }
    element.ts: |
      import type { Host } from './host'
      export class Widget implements Host {
        attach() {}
      }
    paint.ts: |
      import type { Host } from './host'
      export const paint = (host: Host) => host.attach()
  head:
    element.ts: |
      import type { Host } from './host'
      export class Widget implements Host {
        attach() {}
        detach() {}
      }
    paint.ts: |
      import type { Host } from './host'
      export const paint = (host: Host) => host.detach()
  broken:
    paint.ts:2: missing-member

- name: typescript/call-under-a-plain-condition
  why: A method that returns boolean is no type guard, so the call under it is still checked.
  base:
    line.ts: |
      export interface Line {
        isOpen(): boolean
        write(text: string): void
      }
    log.ts: |
      import type { Line } from './line'
      export function log(line: Line) {
        if (line.isOpen()) line.write('a')
      }
  head:
    line.ts: |
      export interface Line {
        isOpen(): boolean
        write(text: string, level: number): void
      }
  broken:
    log.ts:3: argument-mismatch

- name: typescript/unions-that-must-be-named-in-full
  why: A `never` check and a `Record` need the new member. A plain default, `Partial` and a narrower type do not.
  base:
    kinds.ts: |
      export type Size = 's' | 'm'
      export type Shape = { kind: 'dot' } | { kind: 'box' }
      export enum Speed { Slow, Fast }
      export function unreachable(value: never): never { throw new Error(value) }
      export function show(value: unknown) { return `${value}` }
    use.ts: |
      import { type Shape, type Size, Speed, show, unreachable } from './kinds'
      export function area(shape: Shape) {
        switch (shape.kind) {
          case 'dot': case 'box': return 1
          default: return unreachable(shape)
        }
      }
      export function days(speed: Speed) {
        switch (speed) {
          case Speed.Slow: case Speed.Fast: return 1
          default: { const rest: never = speed; return rest }
        }
      }
      export function label(size: Size): string {
        switch (size) { case 's': case 'm': return size }
      }
      export function rough(size: Size) {
        switch (size) { case 's': case 'm': return 1; default: return show(size) }
      }
      export function some(speed: Speed.Slow | Speed.Fast) {
        switch (speed) { case Speed.Slow: case Speed.Fast: return 1; default: unreachable(speed) }
      }
      export function only(size: Extract<Size, 's'>) {
        switch (size) { case 's': return 1; default: unreachable(size) }
      }
      export const price: Record<Size, number> = { s: 1, m: 2 }
      export const hours = { [Speed.Slow]: 9, [Speed.Fast]: 1 } satisfies Record<Speed, number>
      export const offer: Partial<Record<Size, number>> = { s: 1, m: 2 }
  head:
    kinds.ts: |
      export type Size = 's' | 'm' | 'l'
      export type Shape = { kind: 'dot' } | { kind: 'box' } | { kind: 'arc' }
      export enum Speed { Slow, Fast, Air }
      export function unreachable(value: never): never { throw new Error(value) }
      export function show(value: unknown) { return `${value}` }
      export function small(size: Size) {
        if (size === 'l') return 0
        switch (size) { case 's': case 'm': return 1; default: unreachable(size) }
      }
  broken:
    use.ts:3: unmatched-variant
    use.ts:9: unmatched-variant
    use.ts:26: missing-key
    use.ts:27: unmatched-variant
  suspect:
    use.ts:15: unmatched-variant

- name: typescript/overrides-and-readonly
  why: An override may take fewer parameters, and not need more. `override` needs a base's member.
  base:
    store.ts: |
      export class Store {
        size = 0
        flush() {}
        get(key: string, fresh: boolean) {}
        put(key: string) {}
        name(): string { return '' }
        drop(key: string) {}
      }
    disk.ts: |
      import { Store } from './store'
      export class Disk extends Store {
        override flush() {}
        get(key: string, fresh: boolean) {}
        put(key: string) {}
        name() { return 'disk' }
        drop(key: string) {}
      }
      export const empty = (store: Store) => { store.size = 0 }
      export const read = (store: Store) => store.size
  head:
    store.ts: |
      export class Store {
        readonly size: number
        constructor() { this.size = 0 }
        get(key: string) {}
        put(key: number) {}
        name(): number { return 0 }
        drop(key: string, force?: boolean) {}
      }
  broken:
    disk.ts:3: override-mismatch
    disk.ts:4: override-mismatch
    disk.ts:5: override-mismatch
    disk.ts:6: override-mismatch
    disk.ts:9: not-writable

- name: typescript/only-the-type-is-imported
  why: '`import type` and `export type` erase the value. An annotation and `typeof` need none.'
  base:
    cart.ts: |
      export class Cart { static empty() { return new Cart() } }
      export const limit = 3
    index.ts: |
      export { Cart } from './cart'
    till.ts: |
      import { Cart } from './index'
      export const open = () => new Cart()
      export const size = (cart: Cart) => cart
    shop.ts: |
      import { Cart, limit } from './cart'
      export const start = () => Cart.empty()
      export let most: typeof limit
  head:
    index.ts: |
      export type { Cart } from './cart'
    shop.ts: |
      import type { Cart, limit } from './cart'
      export const start = () => Cart.empty()
      export let most: typeof limit
  broken:
    till.ts:2: type-as-value
    shop.ts:2: type-as-value

- name: typescript/namesakes-that-clash-or-not
  why: Overloads, merged interfaces, accessors, and a type beside a value may share a name.
  base:
    cart.ts: |
      export const limit = 3
    till.ts: |
      import { limit } from './cart'
      export const most = limit
  head:
    cart.ts: |
      export const limit = 3
      export function sum<T>(items: T[]): number
      export function sum<T>(item: T): number
      export function sum(items: unknown) { return 0 }
      export interface Line { price: number }
      export interface Line { price: number }
      export type Box = { side: number }
      export const Box = { side: 1 }
      export class Cart {
        get size() { return 0 }
        set size(value: number) {}
        static clear() {}
        clear() {}
        add() {}
        add() { this.clear() }
      }
      export const limit = 4
    till.ts: |
      import { limit } from './cart'
      import { Cart, limit } from './cart'
      export const most = limit
  broken:
    cart.ts:15: declared-twice
    cart.ts:17: declared-twice
    till.ts:2: declared-twice

- name: typescript/new-name-without-its-import
  why: A name that other files import is a suspect without its import. One that the repository lacks may be a global.
  base:
    tax.ts: |
      export const addVat = (net: number) => net
    till.ts: |
      import { addVat } from './tax'
      export const sum = () => addVat(1)
  head:
    shop.ts: |
      export const total = () => addVat(2)
      export const track = () => analyticsQueue.push(1)
  broken: {}
  suspect:
    shop.ts:1: missing-name
