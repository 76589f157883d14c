- name: typescript/literal-has-a-key-that-never-existed
  why: The caller passes a new option, and the file that should declare it was forgotten.
  base:
    guard.ts: |
      export function guard(options: { secret: string }) {
        return options.secret
      }
    app.ts: |
      import { guard } from './guard'
      export const auth = () => guard({ secret: 's' })
  head:
    app.ts: |
      import { guard } from './guard'
      export const auth = () => guard({ secret: 's', scope: 'admin' })
  broken:
    app.ts:2: unknown-key

- name: typescript/literal-lacks-required-property
  why: An options type gained a required property, and a literal without a spread lacks it.
  base:
    sign.ts: |
      export function sign(text: string, options: { key: string }) {
        return text + options.key
      }
    token.ts: |
      import { sign } from './sign'
      export const token = () => sign('a', { key: 'k' })
  head:
    sign.ts: |
      export function sign(text: string, options: { key: string; digest: string }) {
        return text + options.key + options.digest
      }
  broken:
    token.ts:2: missing-key

- name: typescript/jsx-lacks-required-prop
  why: A component gained a required prop, and an element without a spread lacks it.
  base:
    jsx.d.ts: |
      declare namespace JSX {
        interface Element {}
        interface IntrinsicElements { p: {} }
      }
    Badge.tsx: |
      export const Badge = (props: { text: string }) => <p>{props.text}</p>
    Menu.tsx: |
      import { Badge } from './Badge'
      export const Menu = () => <Badge text="new" />
  head:
    Badge.tsx: |
      export const Badge = (props: { text: string; count: number }) => <p>{props.text + props.count}</p>
  broken:
    Menu.tsx:2: missing-key

- name: typescript/required-property-in-each-kind-of-type
  why: Only the literals whose type now requires `cores` lack it.
  base:
    types.ts: |
      export interface Host { name: string; port?: number }
      export type Tagged = Host & { tag: string }
      export interface Server extends Omit<Host, 'name'> { id: number }
      export type Job = { kind: 'build'; name: string } | { kind: 'idle' }
      export type Kind = 'a' | 'b'
      export const patch = (host: Partial<Host>) => host
      export const rename = (host: Pick<Host, 'name'>) => host
      export const start = (options: { hosts: Host[] }) => options
      export function find(host: Host): void
      export function find(host: { name: string }): void
      export function find(host: unknown) {}
    use.ts: |
      import { Host, Tagged, Server, Job, Kind, patch, rename, start, find } from './types'
      export const plain: Host = { name: 'a' }
      export const tagged: Tagged = { name: 'a', tag: 'b' }
      export const server: Server = { id: 1 }
      export const build: Job = { kind: 'build', name: 'a' }
      export const labels: Record<Kind, string> = { a: 'A', b: 'B' }
      export async function load(): Promise<Host> { return { name: 'a' } }
      export const nested = () => start({ hosts: [{ name: 'a' }] })
      export const idle: Job = { kind: 'idle' }
      export const some: Partial<Record<Kind, string>> = { a: 'A' }
      export const partial = () => patch({ name: 'a' })
      export const picked = () => rename({ name: 'a' })
      export const overloaded = () => find({ name: 'a' })
      export const spread = (host: Host): Host => ({ ...host, name: 'a' })
      export const cast = () => ({ name: 'a' }) as Host
      // @ts-expect-error
      export const expected: Host = { name: 'a' }
  head:
    types.ts: |
      export interface Host { name: string; port?: number; cores: number; zone?: string }
      export type Tagged = Host & { tag: string }
      export interface Server extends Omit<Host, 'name'> { id: number }
      export type Job = { kind: 'build'; name: string; cores: number } | { kind: 'idle' }
      export type Kind = 'a' | 'b' | 'c'
      export const patch = (host: Partial<Host>) => host
      export const rename = (host: Pick<Host, 'name'>) => host
      export const start = (options: { hosts: Host[] }) => options
      export function find(host: Host): void
      export function find(host: { name: string }): void
      export function find(host: unknown) {}
  broken:
    use.ts:2: missing-key
    use.ts:3: missing-key
    use.ts:4: missing-key
    use.ts:5: missing-key
    use.ts:6: missing-key
    use.ts:7: missing-key
    use.ts:8: missing-key

- name: typescript/required-prop-in-each-kind-of-component
  why: A spread or `defaultProps` may supply the prop.
  base:
    parts.tsx: |
      import React, { forwardRef, memo, useState } from 'react'
      type Props = { text: string; children?: unknown }
      export const Typed: React.FC<Props> = ({ text }) => <p>{text}</p>
      export const Kept = memo(({ text }: Props) => <p>{text}</p>)
      export const Held = forwardRef<HTMLElement, Props>((props, ref) => <p />)
      export class Old extends React.Component<Props> {}
      export function useBadge() {
        const [badge, setBadge] = useState<Props>({ text: 'a' })
        return () => setBadge({ text: 'b' })
      }
    filled.tsx: |
      export const Filled = (props: { text: string; children?: unknown }) => <p />
      Filled.defaultProps = { count: 0 }
    page.tsx: |
      import { Typed, Kept, Held, Old } from './parts'
      import { Filled } from './filled'
      export const A = () => <Typed text="a" />
      export const B = () => <Kept text="a" />
      export const C = () => <Held text="a" />
      export const D = () => <Old text="a">b</Old>
      export const E = (rest: any) => <Typed text="a" {...rest} />
      export const F = () => <Filled text="a" />
  head:
    parts.tsx: |
      import React, { forwardRef, memo, useState } from 'react'
      type Props = { text: string; count: number; children?: unknown }
      export const Typed: React.FC<Props> = ({ text }) => <p>{text}</p>
      export const Kept = memo(({ text }: Props) => <p>{text}</p>)
      export const Held = forwardRef<HTMLElement, Props>((props, ref) => <p />)
      export class Old extends React.Component<Props> {}
      export function useBadge() {
        const [badge, setBadge] = useState<Props>({ text: 'a' })
        return () => setBadge({ text: 'b' })
      }
    filled.tsx: |
      export const Filled = (props: { text: string; count: number; children?: unknown }) => <p />
      Filled.defaultProps = { count: 0 }
  broken:
    parts.tsx:8: missing-key
    parts.tsx:9: missing-key
    page.tsx:3: missing-key
    page.tsx:4: missing-key
    page.tsx:5: missing-key
    page.tsx:6: missing-key

- name: typescript/new-keys
  why: A key is reported on its own line, unless the type may have more than it lists.
  base:
    types.tsx: |
      import type { Extra } from 'outside'
      export const closed = (options: { a?: number } & { b?: number }) => options
      export const indexed = (options: { a?: number; [key: string]: unknown }) => options
      export const mixed = (options: { a?: number } & Extra) => options
      export const generic = <T extends { a?: number }>(options: T) => options
      export const Badge = (props: { text: string }) => <p />
  head:
    use.tsx: |
      import { closed, indexed, mixed, generic, Badge } from './types'
      export const one = () => closed({
        b: 1,
        c: 2,
      })
      export const two = () => [indexed({ c: 1 }), mixed({ c: 1 }), generic({ c: 1 })]
      export const Three = () => <Badge text="a" wide />
      export const Four = () => <Badge text="a" key="k" data-id="1" />
  broken:
    use.tsx:4: unknown-key
    use.tsx:7: unknown-key

- name: typescript/results-of-another-shape
  why: A tuple lost a part, a list became an object, and a plain object lost a key.
  base:
    make.ts: |
      export function pair(): [number, string] { throw new Error() }
      export function rows(): number[] { throw new Error() }
    use.ts: |
      import { pair, rows } from './make'
      export function both() { const [a, b] = pair(); return a + b }
      export function first() { const [a] = pair(); return a }
      export function looped() { for (const row of rows()) console.log(row) }
      export function indexed() { return rows()[0] }
    load.js: |
      export function load() { return { role: 'clerk', name: 'a' } }
    page.js: |
      import { load } from './load'
      const current = () => load()
      export const allowed = () => current().role === 'boss'
      export const title = () => current().name
  head:
    make.ts: |
      export function pair(): [number] { throw new Error() }
      export function rows(): { items: number[] } { throw new Error() }
    load.js: |
      export function load() { return { rank: 'clerk', name: 'a' } }
  broken:
    use.ts:2: value-count
    use.ts:4: unsupported-operation
    use.ts:5: unsupported-operation
  suspect:
    page.js:3: lost-key

- name: typescript/value-that-is-made-elsewhere
  why: A value lacks a new property though no literal stands at the call. A partial type and a cast require nothing.
  base:
    dock.ts: |
      export interface Options { depth: number }
      export interface Chart { depth: number }
      export class Boat { sail() {} }
      export class Raft { drift() {} }
      export function moor(options: Options) {}
      export function tune(options: Partial<Options>) {}
      export function launch(craft: Boat) {}
    use.ts: |
      import { Boat, Chart, Options, launch, moor, tune } from "./dock";
      export function local() { const options = { depth: 1 }; moor(options); }
      export function typed(chart: Chart) { moor(chart); }
      export function sound(chart: Chart, all: Options) { tune(chart); moor(chart as Options); moor(all); }
      export function other() { launch(new Boat()); }
      export const checked = { depth: 1 } satisfies Options;
      export const forced = { depth: 1 } as Options;
  head:
    dock.ts: |
      export interface Options { depth: number; tide: number }
      export interface Chart { depth: number }
      export class Boat { sail() {} }
      export class Raft { drift() {} }
      export function moor(options: Options) {}
      export function tune(options: Partial<Options>) {}
      export function launch(craft: Raft) {}
  broken:
    use.ts:6: missing-key
  suspect:
    use.ts:2: missing-key
    use.ts:3: missing-key
    use.ts:5: missing-key

- name: typescript/surplus-attribute-beside-a-spread
  why: Beside a spread of `any` the compiler checks no attribute. Beside a typed one it does.
  base:
    row.tsx: "export function Row({ id }) { return null; }\n"
    list.tsx: |
      import { Row } from "./row";
      export const loose = (data: any) => <Row {...data} wide={true} />;
      export const typed = (data: { id: string }) => <Row {...data} wide={true} />;
  head:
    row.tsx: |
      interface RowProps { id: string }
      export function Row({ id }: RowProps) { return null; }
  broken: {list.tsx:3: unknown-key}

- name: typescript/prop-renamed-beside-a-spread
  why: Beside a spread of `any` the compiler accepts the old name. The rest of typed props has a type, known or not.
  base:
    row.tsx: "interface Props { wide?: boolean }\nexport function Row({ wide }: Props) { return null; }\n"
    list.tsx: |
      import { Row } from "./row";
      export const loose = (data: any) => <Row {...data} wide={true} />;
      export const typed = ({ id, ...rest }: { id: string }) => <Row {...rest} wide={true} />;
  head:
    row.tsx: "interface Props { broad?: boolean }\nexport function Row({ broad }: Props) { return null; }\n"
  broken: {list.tsx:3: missing-member}
  suspect: {list.tsx:2: missing-member}
