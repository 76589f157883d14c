- name: typescript/member-gone-under-an-outside-base-and-on-any
  why: The base is from a package, and `any` has no members to check.
  base:
    ticket.ts: |
      import { Row } from "orm";

      export class Ticket extends Row {
        closeOut() { return 1; }
      }
    desk.ts: |
      import { Ticket } from "./ticket";

      export const finish = (ticket: Ticket) => ticket.closeOut();
      export const loose = (ticket: any) => ticket.closeOut();
  head:
    ticket.ts: |
      import { Row } from "orm";

      export class Ticket extends Row {
        settle() { return 1; }
      }
  suspect:
    desk.ts:3: missing-member
    desk.ts:4: leftover-name
  broken: {}

- name: typescript/parse-error-in-the-user
  why: The call is outside the part that cannot be read.
  base:
    tax.ts: |
      export function vatOf(net: number) { return net; }
      export const keep = 1;
    bill.ts: |
      import { vatOf } from "./tax";

      export const bill = () => vatOf(1);

      export function odd() { return 1 +* ; }
  head:
    tax.ts: |
      export const keep = 1;
  suspect:
    bill.ts:1: missing-name
  broken: {}

- name: typescript/one-word-field-of-a-data-type
  why: One word on loosely typed data is as likely to be a key of something else.
  base:
    filter.ts: |
      export interface Filter {
        id: number;
        shortcut: string;
        dueBerth: string;
        sortMemo: string;
      }
    ui.ts: |
      export function a(messages: Record<string, any>) { return messages.setting?.shortcut; }
      export function b(text: string) { return JSON.parse(text).shortcut; }
      export function c(filter: any) { return filter.shortcut; }
      export function d(row: any) { return row.dueBerth; }
      export function e(messages: Record<string, any>) { return messages.menu.sortMemo; }
  head:
    filter.ts: |
      export interface Filter {
        id: number;
      }
  broken: {}
  suspect:
    ui.ts:3: leftover-name
    ui.ts:4: leftover-name

- name: typescript/new-read-of-loose-data
  why: Who removes a field does not write a new use of it in the same change.
  base:
    filter.ts: |
      export type Filter = {
        id: number;
        dueBerth: string;
      };
    ui.ts: |
      export function a(row: any) {
        return row.dueBerth;
      }
  head:
    filter.ts: |
      export type Filter = {
        id: number;
      };
    ui.ts: |
      export function a(row: any) {
        console.log(1);
        return row.dueBerth;
      }
      export function b(reply: any) { return reply.dueBerth; }
  broken: {}
  suspect:
    ui.ts:3: leftover-name

- name: typescript/private-member-gone
  why: Nothing outside a class reaches its private member.
  base:
    cart.ts: |
      export class Cart {
        keep() {}
        private scrollBehavior = 1;
      }
    d.ts: |
      export const f = (el: any) => el.style.scrollBehavior;
  head:
    cart.ts: |
      export class Cart {
        keep() {}
      }
  broken: {}
  suspect: {}

- name: typescript/static-namesake-on-a-class-from-outside
  why: "`Node.fromSnapshot` is another class's. A value of unknown type may be the class that lost it."
  base:
    cursor.ts: "export class Cursor {\n  static fromSnapshot(data: string) {}\n}\n"
    kit.ts: "export * from 'editor-kit';\n"
    use.ts: |
      import { Node } from "./kit";
      export const read = (data: string) => Node.fromSnapshot(data);
      export const any = (kind: any) => kind.fromSnapshot("");
  head:
    cursor.ts: "export class Cursor {}\n"
  broken: {}
  suspect: {use.ts:3: leftover-name}
