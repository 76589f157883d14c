- name: javascript/argument-count-is-free
  why: Too few and too many arguments are both legal in plain JavaScript.
  base:
    lib.mjs: |
      export function price(item) {
        return item;
      }

      export function label(name, loud) {
        return loud ? name.toUpperCase() : name;
      }
    shop.mjs: |
      import { label, price } from "./lib.mjs";

      export function row() {
        return label("a", false) + price(10);
      }
  head:
    lib.mjs: |
      export function price(item, tax) {
        return item + (tax || 0);
      }

      export function label(name) {
        return name;
      }
  changes: {lib.mjs::price: signature, lib.mjs::label: signature}
  reaches: {shop.mjs::row: 1}
  broken: {}
  suspect:
    shop.mjs:4: argument-mismatch
