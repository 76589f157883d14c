- name: typescript/unreadable-configuration-is-a-gap
  why: The file that steers the import lacks a comma, so the change's users cannot be known.
  base:
    tsconfig.json: |
      {"compilerOptions": {"strict": true "paths": {"@app/*": ["./src/*"]}}}
    src/tax.ts: |
      export const tax = (net: number) => net / 5;
    bill.ts: |
      import { tax } from "@app/tax";

      export const bill = () => tax(10);
  head:
    src/tax.ts: |
      export const tax = (net: number) => net / 4;
  gaps: [tsconfig.json]
  broken: {}

- name: typescript/type-argument-of-a-template-tag
  why: The type between a tag and its template is a use of it.
  files:
    props.ts: |
      export interface Props { on: boolean }
    box.ts: |
      import styled from "styled-components";
      import type { Props } from "./props";
      export const Box = styled.div<Props>`color: red`;
      export const Row = styled.div<{
        inner: Props;
      }>`color: blue`;
  target: props.ts::Props
  direct: [box.ts::Box, box.ts::Row]

- name: typescript/await-applies-to-a-whole-generic-chain
  why: The chain's result is awaited, and its first call is not.
  base:
    db.ts: |
      export class Row { save() {} }
      export class Query { async first(): Promise<Row> { return new Row(); } }
      export function query<T>(text: string): Query { return new Query(); }
    use.ts: |
      import { query } from "./db";
      export async function use() {
        const row = await query<number>("a").first();
        row.save();
      }
  head:
    db.ts: |
      export class Row { }
      export class Query { async first(): Promise<Row> { return new Row(); } }
      export function query<T>(text: string): Query { return new Query(); }
  broken: {"use.ts:4": missing-member}

- name: typescript/non-null-assertion-after-an-operator
  why: The `!` belongs to the last operand, although the grammar gives it the whole comparison.
  files:
    cart.ts: |
      export class Cart { total(): number { return 1; } }
    use.ts: |
      import { Cart } from "./cart";
      export const isPaid = (paid: number, cart?: Cart) => paid === cart!.total();
  target: cart.ts::Cart.total
  direct: [use.ts::isPaid]
