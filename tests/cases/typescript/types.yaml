- name: typescript/values-that-no-longer-fit
  why: Arguments, props, keys, fields and results. An overload, a cast and a silenced line are quiet.
  base:
    tsconfig.json: |
      {"compilerOptions": {"strict": true}}
    model.tsx: |
      export type Size = 's' | 'm'
      export interface Order { id: string; size: Size; note: string | null }
      export interface Ticket { id: string; sizes: Size[] }
      export interface Stub { id: string }
      export type Page<T> = { items: T[] }
      export class Store {}
      export const defaults = { mode: 'a' }
      export function save(order: Partial<Order>) {}
      export function sort(sizes: Size[]) {}
      export function punch(stub: Stub) {}
      export function count(): number { return 1 }
      export function first<T>(items: unknown[]) {}
      export function show(value: string): void
      export function show(value: string | boolean): void
      export function show(value: unknown) {}
      export const Badge = (props: { count: string; onPick: (id: string) => void }) => null
    app.tsx: |
      import { Badge, Store, count, defaults, first, punch, save, show, sort } from './model'
      import type { Order, Page, Ticket } from './model'

      export function run(order: Order, ticket: Ticket, page: Page<string>): number {
        save({
          id: 'a',
          size: 'm',
        })
        save({ size: 's' })
        save({ id: 'a' } as any)
        order.note = null
        punch(ticket)
        sort(ticket.sizes)
        sort([...ticket.sizes])
        show('a')
        first<string>([])
        defaults.mode = 'a'
        // @ts-expect-error
        order.id = 'b'
        const total: number = count()
        return count()
      }
      export const open = (store: Store) => store
      export const Menu = () => <Badge count="1" onPick={() => {}} />
  head:
    model.tsx: |
      export type Size = 's' | 'medium'
      export interface Order { id: number; size: Size; note: string }
      export interface Ticket { id: string; sizes: readonly Size[] }
      export interface Stub { id: boolean }
      export type Page<T, Cursor = string> = { items: T[] }
      export class Store<T> {}
      export const defaults = { mode: 'a' }
      export function save(order: Partial<Order>) {}
      export function sort(sizes: Size[]) {}
      export function punch(stub: Stub) {}
      export function count(): string { return '1' }
      export function first(items: unknown[]) {}
      export function show(value: number): void
      export function show(value: string | boolean): void
      export function show(value: unknown) {}
      export const Badge = (props: { count: number; onPick: (id: number) => void }) => null
    app.tsx: |
      import { Badge, Store, count, defaults, first, punch, save, show, sort } from './model'
      import type { Order, Page, Ticket } from './model'

      export function run(order: Order, ticket: Ticket, page: Page<string>): number {
        save({
          id: 'a',
          size: 'm',
        })
        save({ size: 's' })
        save({ id: 'a' } as any)
        order.note = null
        punch(ticket)
        sort(ticket.sizes)
        sort([...ticket.sizes])
        show('a')
        first<string>([])
        defaults.mode = 'b'
        // @ts-expect-error
        order.id = 'b'
        const total: number = count()
        return count()
      }
      export const open = (store: Store) => store
      export const Menu = () => <Badge count="1" onPick={() => {}} />
  broken:
    app.tsx:6: type-mismatch
    app.tsx:7: type-mismatch
    app.tsx:11: possibly-null
    app.tsx:12: type-mismatch
    app.tsx:13: type-mismatch
    app.tsx:16: type-argument-count
    app.tsx:20: type-mismatch
    app.tsx:21: type-mismatch
    app.tsx:23: type-argument-count
    app.tsx:24: type-mismatch

- name: typescript/values-that-became-optional
  why: A chain, an assertion, a default, a test and an assignment in both arms are quiet.
  base:
    shelf.ts: |
      export interface Box { size: number }
      export interface Shelf { top: Box; close: () => void }
      export function pick(): Box { return { size: 1 } }
      export async function fetchBox(): Promise<Box> { return { size: 1 } }
      export function pack(box: Box) {}
      export function wrap(box: Box = { size: 0 }) {}
      export function stock(order: { box: Box }) {}
      export function amend(order: Partial<{ box: Box }>) {}
    desk.ts: |
      import { amend, fetchBox, pack, pick, stock, wrap } from './shelf'
      import type { Box, Shelf } from './shelf'

      export async function unguarded(shelf: Shelf) {
        const { size } = pick()
        console.log(shelf.top.size)
        pack(pick())
        stock({ box: pick() })
        amend({ box: pick() })
        wrap(pick())
        shelf.close()
        return (await fetchBox()).size
      }

      export function guarded(shelf: Shelf, full: Required<Shelf>, spare: Box, flag: boolean) {
        const { top = spare } = shelf
        let box = pick()
        if (flag) box = spare
        else box = top
        shelf.close?.()
        if (shelf.top) pack(shelf.top)
        return [pick()?.size, pick()!.size, (pick() ?? spare).size, top.size, box.size, full.top.size]
      }
  head:
    shelf.ts: |
      export interface Box { size: number }
      export interface Shelf { top?: Box; close?: () => void }
      export function pick(): Box | undefined { return { size: 1 } }
      export async function fetchBox(): Promise<Box | null> { return { size: 1 } }
      export function pack(box: Box) {}
      export function wrap(box: Box = { size: 0 }) {}
      export function stock(order: { box: Box }) {}
      export function amend(order: Partial<{ box: Box }>) {}
  broken: {}
  suspect:
    desk.ts:5: possibly-null
    desk.ts:6: possibly-null
    desk.ts:7: possibly-null
    desk.ts:8: possibly-null
    desk.ts:11: possibly-null
    desk.ts:12: possibly-null

- name: typescript/type-argument-count
  why: A generic type gained a parameter without a default.
  base:
    page.ts: |
      export type Page<T> = { items: T[] }
    list.ts: |
      import type { Page } from './page'
      export const size = (page: Page<string>) => page.items.length
  head:
    page.ts: |
      export type Page<T, Cursor> = { items: T[]; next?: Cursor }
  broken:
    list.ts:2: type-argument-count

- name: typescript/nullability
  why: A field stopped taking null, and null is still assigned.
  base:
    slot.ts: |
      export interface Slot {
        value: string | null
      }
    reset.ts: |
      import type { Slot } from './slot'
      export function reset(slot: Slot) {
        slot.value = null
      }
  head:
    slot.ts: |
      export interface Slot {
        value: string
      }
  broken: {}
  suspect:
    reset.ts:3: possibly-null

- name: typescript/string-outside-its-union
  why: A new literal is passed, and the union that should list it was forgotten.
  base:
    shapes.ts: |
      export type Shape = 'dot' | 'square'
      export const draw = (shape: Shape) => shape.length
    menu.ts: |
      import { draw } from './shapes'
      export const pick = () => draw('dot')
  head:
    menu.ts: |
      import { draw } from './shapes'
      export const pick = () => draw('star')
  broken:
    menu.ts:2: type-mismatch

- name: typescript/argument-of-another-primitive
  why: The parameter became a number, and a string is still passed.
  base:
    wait.ts: |
      export const wait = (span: string) => span.length;
    job.ts: |
      import { wait } from "./wait";
      export const job = (span: string) => wait(span);
  head:
    wait.ts: |
      export const wait = (span: number) => span * 1000;
  broken:
    job.ts:2: type-mismatch

- name: typescript/operands-conditions-and-standard-receivers
  why: A retyped value is still compared, computed with, tested and read as the old type. Joining it to a string is sound.
  base:
    tsconfig.json: |
      {"compilerOptions": {"strict": true}}
    shop.ts: |
      export type Mode = "light" | "dark";
      export interface Cart { id: string; mode: Mode; total: number }
      export declare function price(): number;
      export declare function tags(): string[];
      export declare function check(): boolean;
      export declare function save(): number;
      export function mode(): Mode { return "light"; }
    use.ts: |
      import { Cart, Mode, check, mode, price, save, tags } from "./shop";
      export const twice = () => price() * 2;
      export const label = () => "price " + price();
      export const isDark = (cart: Cart) => cart.mode === "dark";
      export const wasDark = () => mode() === "dark";
      export const isLight = (cart: Cart) => cart.mode === "light";
      export function shade(given: Mode) {
        switch (given) {
          case "dark": return 1;
          default: return 2;
        }
      }
      export const loud = (cart: Cart) => cart.id.toUpperCase();
      export const shown = (cart: Cart) => cart.id.toString();
      export const count = () => tags().length;
      export const each = () => tags().forEach(console.log);
      export const more = (cart: Cart) => cart.total * 2;
      export const safe = (cart: Cart) => (cart.total ? cart.total * 2 : (cart.total ?? 0) + 1);
      export function open() { if (!check()) throw new Error(); }
      export function saved(): number { return save(); }
  head:
    shop.ts: |
      export type Mode = "light" | "dim";
      export interface Cart { id: number; mode: Mode; total?: number }
      export declare function price(): string;
      export declare function tags(): Set<string>;
      export declare function check(): { ok: boolean };
      export declare function save(): void;
      export function mode(): Mode { return "light"; }
  broken:
    use.ts:2: operand-mismatch
    use.ts:4: operand-mismatch
    use.ts:5: operand-mismatch
    use.ts:9: operand-mismatch
    use.ts:13: receiver-mismatch
    use.ts:15: receiver-mismatch
  suspect:
    use.ts:17: possibly-null
    use.ts:19: condition-mismatch
    use.ts:20: type-mismatch

- name: typescript/callback-parameters
  why: A callback's stated parameter must suit what it is given.
  base:
    dock.ts: |
      export function watch(run: (id: number) => void) {}
    use.ts: |
      import { watch } from "./dock";
      watch((id: number) => {});
      watch((id) => {});
      watch(() => {});
  head:
    dock.ts: |
      export function watch(run: (id: string) => void) {}
  broken:
    use.ts:2: type-mismatch

- name: typescript/augmented-interface-with-defaults-elsewhere
  why: The library's own declaration gives `Storage` a default.
  base:
    gap.ts: "export const one = 1;\n"
  head:
    gap.ts: |
      export const one = 1;
      declare module "editor-kit" {
        interface NodeConfig<Options, Storage> {
          parent?: NodeConfig<Options>;
        }
      }
  broken: {}
