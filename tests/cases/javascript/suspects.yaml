- name: javascript/arguments-that-no-longer-fit
  why: A new last parameter that the body tests is optional in practice.
  base:
    price.js: |
      export function gross(net) { return net; }
      export function round(sum, digits) { return sum.toFixed(digits); }
      export function show(sum) { return sum; }
    cart.js: |
      import { gross, round, show } from "./price.js";

      gross(1);
      round(1, 2);
      show(1);
  head:
    price.js: |
      export function gross(net, rate) { return net * rate; }
      export function round(sum) { return sum.toFixed(2); }
      export function show(sum, unit) { return unit ? sum + unit : sum; }
  suspect:
    cart.js:3: argument-mismatch
    cart.js:4: argument-mismatch
  broken: {}

- name: javascript/leftovers-in-components
  why: A component that defines the name itself is its bearer.
  base:
    src/util.js: |
      export function format(n) { return n; }
      export const keep = 1;
      export class Cart {
        grandTotal() { return 1; }
        emptyOut() { return 2; }
      }
    src/Sum.vue: |
      <template>
        <p :title="cart.grandTotal()">{{ format(1) }}</p>
        <!-- cart.grandTotal() -->
        <a @click="$refs.list.emptyOut()">grandTotal</a>
      </template>
      <script setup>
      import { format, keep } from "./util";
      </script>
    src/List.vue: |
      <script>
      export default { methods: { emptyOut() {} } };
      </script>
    src/Row.svelte: |
      <p>{cart.grandTotal()}</p>
  head:
    src/util.js: |
      export const keep = 1;
      export class Cart {}
  suspect:
    src/Sum.vue:2: leftover-name
    src/Row.svelte:1: leftover-name
  broken:
    src/Sum.vue:7: missing-name

- name: javascript/literal-key-bears-the-name
  why: The method of an anonymous object is another bearer, and no use.
  base:
    old.js: |
      export function switchTab(tab) { return tab; }
      export const keep = 1;
    form.js: |
      register("form", () => ({
        switchTab(tab) { return tab; },
      }));
    form.html: |
      <a @click="switchTab(1)"></a>
  head:
    old.js: |
      export const keep = 1;
  suspect: {}
  broken: {}

- name: javascript/leftover-destructured
  why: Destructuring reads the member, and its local is no other bearer.
  base:
    cart.js: |
      export class Cart {
        keep() {}
        grandTotal() { return 1; }
      }
    d.js: |
      export const f = (c) => `${c.grandTotal()}`;
      export const g = (c) => c?.grandTotal();
      export function h(c) { const { grandTotal } = c; return grandTotal; }
  head:
    cart.js: |
      export class Cart {
        keep() {}
      }
  broken: {}
  suspect:
    d.js:1: leftover-name
    d.js:2: leftover-name
    d.js:3: leftover-name

- name: javascript/leftover-beside-a-mock
  why: A test's mock does not give the name to production code.
  base:
    cart.js: |
      export class Cart {
        keep() {}
        grandTotal() { return 1; }
      }
    d.js: |
      export const f = (c) => c.grandTotal();
    d.test.js: |
      import { f } from './d.js';
      f({ grandTotal: () => 1 });
  head:
    cart.js: |
      export class Cart {
        keep() {}
      }
  broken: {}
  suspect:
    d.js:1: leftover-name
