- name: typescript/preset-under-any-name
  why: A tsconfig may extend a JSON file of any name, and editing that file can break an import.
  base:
    tsconfig.json: |
      {"extends": "./house-style.json"}
    house-style.json: |
      {"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}
    src/tax.ts: |
      export const tax = (net: number) => net / 5;
    bill.ts: |
      import { tax } from "~/tax";
      export const bill = () => tax(10);
  head:
    house-style.json: |
      {"compilerOptions": {"paths": {"~/*": ["./lib/*"]}}}
    common.json: |
      {"greeting": "hello"}
  changes: {house-style.json: body, common.json: cosmetic}
  broken: {'bill.ts:1': missing-module}
