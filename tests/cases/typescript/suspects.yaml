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
