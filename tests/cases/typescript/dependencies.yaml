- name: typescript/dependency-removed-while-imported
  why: A clean install no longer has it.
  base:
    package.json: |
      {"name": "a", "dependencies": {"padder": "1.0.0"}}
    cell.ts: |
      import pad from "padder";

      export const cell = (text: string) => pad(text, 4);
  head:
    package.json: |
      {"name": "a", "dependencies": {}}
  changes: {package.json::padder: removed}
  reaches: {cell.ts::cell: 1}
  broken: {}
  suspect: {cell.ts:1: removed-dependency}

- name: typescript/dependency-upgraded-in-one-package-of-a-workspace
  why: The other package keeps its own version. `lodash.get`, Node's `buffer` and types alone lose no supplier.
  base:
    package.json: '{"workspaces": ["*"], "dependencies": {"lodash": "4", "lodash.get": "4", "buffer": "6", "@types/pg": "8"}}'
    web/package.json: '{"dependencies": {"@kit/grid": "^1.0.0"}}'
    web/page.ts: |
      import { Grid } from "@kit/grid/react";
      import get from "lodash.get";
      import { Buffer } from "buffer";
      export function page() { return new Grid(); }
      export function other() { return get.call(1); }
    admin/package.json: '{"dependencies": {"@kit/grid": "^1.0.0"}}'
    admin/page.ts: |
      import { Grid } from "@kit/grid";
      export function page() { return new Grid(); }
  head:
    package.json: '{"workspaces": ["*"], "dependencies": {"lodash.get": "4"}}'
    web/package.json: '{"dependencies": {"@kit/grid": "^2.0.0"}}'
  reaches: {web/page.ts::page: 1}
  never: [admin/page.ts::page, web/page.ts::other]
  broken: {}
