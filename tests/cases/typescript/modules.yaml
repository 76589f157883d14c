- name: typescript/pnpm-is-set-to-link-a-range
  why: With the setting, the range means the workspace member, which lacks the name.
  base:
    pnpm-workspace.yaml: |
      packages: ["p/*"]
    .npmrc: |
      link-workspace-packages=true
    p/app/package.json: |
      {"name": "app", "dependencies": {"tides": ">=1.2 <2"}}
    p/app/use.ts: |
      import { high } from "tides";
      export const use = () => high();
    p/lib/package.json: |
      {"name": "tides", "version": "1.4.0", "main": "lib.ts"}
    p/lib/lib.ts: |
      export function high() {}
      export function low() {}
  head:
    p/lib/lib.ts: |
      export function low() {}
  broken: {"p/app/use.ts:1": missing-name}

- name: typescript/dependency-moves-to-a-published-release
  why: pnpm now installs the package, so the member's deletion breaks nothing.
  base:
    pnpm-workspace.yaml: |
      packages: ["p/*"]
      catalog: {tides: "workspace:*"}
    p/app/package.json: |
      {"name": "app", "dependencies": {"tides": "catalog:"}}
    p/app/use.ts: |
      import { high } from "tides";
      export const use = () => high();
    p/lib/package.json: |
      {"name": "tides", "version": "1.4.0", "main": "lib.ts"}
    p/lib/lib.ts: |
      export function high() {}
  head:
    pnpm-workspace.yaml: |
      packages: ["p/*"]
      catalog: {tides: ^1.4.0}
    p/lib/lib.ts: null
  broken: {}

- name: typescript/preset-loses-an-alias
  why: An extended configuration counts as source.
  base:
    config/base.json: |
      {"compilerOptions": {"paths": {"~/*": ["${configDir}/src/*"]}}}
    tsconfig.json: |
      {"extends": ["./config/base.json"]}
    src/a.ts: |
      export const a = () => 1;
    src/b.ts: |
      import { a } from "~/a";
      export const b = () => a();
  head:
    config/base.json: |
      {"compilerOptions": {}}
  changes: {config/base.json: body}
  broken: {"src/b.ts:1": missing-module}

- name: typescript/data-named-like-a-preset
  why: A JSON file without compiler options is data, whatever its name and syntax.
  base:
    locales/common.json: |
      {"hello": "Hello"}
  head:
    locales/common.json: |
      {"hello": "Hi" "bye": "Bye"}
  changes: {}
  broken: {}

- name: typescript/worker-with-a-query-is-deleted
  why: The bundler supplies the default export, but not the file.
  base:
    job.ts: |
      export function run() {}
    other.ts: |
      export function run() {}
    main.ts: |
      import Job from "./job?worker";
      export const start = () => new Job();
  head:
    job.ts: null
    more.ts: |
      import source from "./other.ts?raw";
      import text from "./other.ts" with { type: "text" };
      import pages from "./pages/{a,b}";
      export const all = [source.length, text, pages];
  broken: {"main.ts:1": missing-module}

- name: typescript/real-break-beside-protobuf-output
  why: Only a module that a .proto file gives rise to is excused.
  base:
    proto/order.proto: |
      syntax = "proto3";
      message Order {}
  head:
    src/use.ts: |
      import { Order } from "./order_pb";
      import { Refund } from "./refund_pb";
      export const both = [Order, Refund];
  broken: {"src/use.ts:2": missing-module}
