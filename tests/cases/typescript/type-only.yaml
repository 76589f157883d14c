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
  broken: {}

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
  broken: {}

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
  broken: {}
