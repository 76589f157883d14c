- name: typescript/path-alias-removed
  why: Editing tsconfig.json breaks an import that nobody touched.
  base:
    tsconfig.json: |
      {"compilerOptions": {"paths": {"@lib/*": ["./lib/*"]}}}
    lib/a.ts: |
      export function f() {}
    b.ts: |
      import { f } from "@lib/a";
      export function g() { f(); }
  head:
    tsconfig.json: |
      {"compilerOptions": {}}
  changes: {tsconfig.json: body}
  reaches: {b.ts::g: 1}
  broken:
    b.ts:1: missing-module

- name: typescript/workspace-export-dropped
  why: Editing package.json breaks the import of a path that it no longer exports.
  base:
    package.json: |
      {"workspaces": ["*"]}
    core/package.json: |
      {"name": "core", "exports": {".": "./a.ts", "./b": "./b.ts"}}
    core/a.ts: |
      export const a = 1;
    core/b.ts: |
      export const b = 1;
    web/package.json: |
      {"dependencies": {"core": "^1.0.0"}}
    web/c.ts: |
      import { a } from "core";
      import { b } from "core/b";
      export const c = a + b;
  head:
    core/package.json: |
      {"name": "core", "exports": {".": "./a.ts"}}
  changes: {core/package.json: body}
  broken:
    web/c.ts:2: missing-module

- name: typescript/file-moved-behind-path-alias
  why: Imports through a tsconfig alias and through a .js specifier both pointed at the file that moved.
  base:
    tsconfig.json: |
      {
        "compilerOptions": {
          "strict": true,
          "target": "es2022",
          "module": "esnext",
          "moduleResolution": "bundler",
          "paths": { "@/*": ["./src/*"] }
        }
      }
    src/util.ts: |
      export function cents(amount: number): number {
        return Math.round(amount * 100);
      }
    src/cart.ts: |
      import { cents } from "@/util";

      export function total(): number {
        return cents(1.5);
      }
    src/refund.ts: |
      import { cents } from "./util.js";

      export function credit(): number {
        return -cents(1.5);
      }
  head:
    src/util.ts: null
    src/money.ts: |
      export function cents(amount: number): number {
        return Math.round(amount * 100);
      }
  changes: {src/util.ts::cents: moved}
  broken:
    src/cart.ts:1: missing-module
    src/refund.ts:1: missing-module

- name: typescript/published-release-of-the-same-package
  why: 'No workspace links them: the site installs an older release.'
  base:
    lib.ts: |
      export function f(a: number) { return a; }
      export function keep() { return 0; }
    package.json: |
      {"name":"tides","version":"1.9.0","main":"lib.ts"}
    website/package.json: |
      {"name":"site","dependencies":{"tides":"1.2.0"}}
    website/use.ts: |
      import { f } from 'tides';
      export function use() { return f(1); }
  head:
    lib.ts: |
      export function keep() { return 0; }
  broken: {}

- name: typescript/range-that-the-workspace-version-misses
  why: ^0.2.0 does not admit 0.5.0, so npm installs the published release.
  base:
    p/app/package.json: |
      {"name":"app","dependencies":{"tides":"^0.2.0"}}
    p/app/use.ts: |
      import { f } from 'tides';
      export function use() { return f(1); }
    p/lib/lib.ts: |
      export function f(a: number) { return a; }
      export function keep() { return 0; }
    p/lib/package.json: |
      {"name":"tides","version":"0.5.0","main":"lib.ts"}
    package.json: |
      {"workspaces":["p/*"]}
  head:
    p/lib/lib.ts: |
      export function keep() { return 0; }
  broken: {}

- name: typescript/workspace-entries-lead-to-source
  why: Entries of package.json that point at build output lead to the source, and an installed namesake does not.
  files:
    package.json: |
      {"workspaces": ["packages/*"]}
    packages/core/package.json: |
      {"name": "@shop/core", "exports": {".": {"types": "./dist/index.d.ts", "import": "./dist/esm/index.mjs"}, "./parts/*": "./dist/*.js"}, "imports": {"#tax": "./dist/tax.js"}}
    packages/core/src/index.ts: |
      export * from "./tax";
    packages/core/src/tax.ts: |
      export function tax() {}
    packages/core/src/own.ts: |
      import { tax } from "#tax";
      export function own() { tax(); }
    packages/web/a.ts: |
      import { tax } from "@shop/core";
      import * as part from "@shop/core/parts/tax";
      export function whole() { tax(); }
      export function deep() { part.tax(); }
    packages/old/package.json: |
      {"dependencies": {"@shop/core": "npm:other@1"}}
    packages/old/b.ts: |
      import { tax } from "@shop/core";
      export function other() { tax(); }
  target: packages/core/src/tax.ts::tax
  direct: [packages/core/src/own.ts::own, packages/web/a.ts::whole, packages/web/a.ts::deep]
  never: [packages/old/b.ts::other]

- name: typescript/tsconfig-extends-and-references
  why: Paths come from a referenced configuration and are relative to the one that it extends.
  files:
    tsconfig.json: |
      {"files": [], "references": [{"path": "./tsconfig.app.json"}]}
    tsconfig.app.json: |
      {
        // the app
        "extends": ["./config/tsconfig.base"], "include": ["src/**/*"],
      }
    config/tsconfig.base.json: |
      {"compilerOptions": {"baseUrl": "../src", /* aliases */ "paths": {"~/*": ["gone/*", "lib/*",]}}}
    src/lib/a.ts: |
      export default function make() {}
    src/b.ts: |
      import one from "~/a";
      import two from "lib/a";
      export function aliased() { one(); }
      export function based() { two(); }
  target: src/lib/a.ts::make
  direct: [src/b.ts::aliased, src/b.ts::based]
  never: []

- name: typescript/alias-from-nearest-config
  why: When two configs define the same alias, a file uses the config nearest to it and not the one at the root.
  files:
    tsconfig.json: |
      { "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, "include": ["src"] }
    src/env.ts: |
      export function baseUrl(): string {
        return "/api";
      }

      export function healthUrl() {
        return baseUrl() + "/health";
      }
    admin/tsconfig.json: |
      { "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, "include": ["src"] }
    admin/src/env.ts: |
      export function baseUrl(): string {
        return "/admin";
      }
    admin/src/nav/links.ts: |
      import { baseUrl } from "@/env";

      export function homeUrl() {
        return baseUrl() + "/home";
      }
  target: admin/src/env.ts::baseUrl
  direct: [admin/src/nav/links.ts::homeUrl]
  never: [src/env.ts::healthUrl]

- name: typescript/alias-in-a-shared-preset
  why: A preset that a workspace package offers under any file name gives its aliases to the configurations that extend it.
  files:
    pnpm-workspace.yaml: |
      packages: ["apps/*", "packages/*"]
    packages/presets/package.json: |
      {"name": "@acme/presets"}
    packages/presets/base.json: |
      {"compilerOptions": {"strict": true, "paths": {"~/*": ["${configDir}/src/*"]}}}
    apps/shop/package.json: |
      {"name": "shop", "devDependencies": {"@acme/presets": "workspace:*"}}
    apps/shop/tsconfig.json: |
      {"extends": "@acme/presets/base.json", "include": ["src"]}
    apps/shop/src/lib/money.ts: |
      export const format = (cents: number) => String(cents / 100);
    apps/shop/src/price.ts: |
      import { format } from "~/lib/money";

      export const label = () => format(250);
  target: apps/shop/src/lib/money.ts::format
  direct: ['apps/shop/src/price.ts::label']

- name: typescript/source-folder-named-template
  why: A folder called template under src holds live code, so a new import of a missing name is broken.
  base:
    src/template/text.ts: |
      export const trim = (text: string) => text.trim()
    src/template/render.ts: |
      import { trim } from './text'
      export const render = (text: string) => trim(text)
    src/index.ts: |
      export { render } from './template/render'
  head:
    src/template/render.ts: |
      import { escape, trim } from './text'
      export const render = (text: string) => escape(trim(text))
  changes:
    src/template/render.ts::render: body
  broken:
    src/template/render.ts:1: missing-name

- name: typescript/pnpm-workspace-alias
  why: The dependency is another name for a workspace package.
  base:
    p/app/package.json: |
      {"name":"app","dependencies":{"waves":"workspace:tides@*"}}
    p/app/use.ts: |
      import { f } from 'waves';
      export function use() { return f(1); }
    p/lib/lib.ts: |
      export function f(a: number) { return a; }
      export function keep() { return 0; }
    p/lib/package.json: |
      {"name":"tides","version":"1.0.0","main":"lib.ts"}
    pnpm-workspace.yaml: |
      packages: ["p/*"]
  head:
    p/lib/lib.ts: |
      export function keep() { return 0; }
  broken:
    p/app/use.ts:1: missing-name

- name: typescript/workspaces-with-braces
  why: npm expands braces in `workspaces`.
  base:
    apps/app/package.json: |
      {"name":"app","dependencies":{"tides":"*"}}
    apps/app/use.ts: |
      import { f } from 'tides';
      export function use() { return f(1); }
    libs/lib/lib.ts: |
      export function f(a: number) { return a; }
      export function keep() { return 0; }
    libs/lib/package.json: |
      {"name":"tides","version":"1.0.0","main":"lib.ts"}
    package.json: |
      {"workspaces":["{apps,libs}/*"]}
  head:
    libs/lib/lib.ts: |
      export function keep() { return 0; }
  broken:
    apps/app/use.ts:1: missing-name

- name: typescript/longest-export-pattern-wins
  why: Of two patterns with one prefix, the longer applies.
  base:
    package.json: |
      {"name":"tides","type":"module","exports":{"./*":"./src/*/index.ts","./*.js":"./src/*.ts"}}
    src/lib.ts: |
      export function f(a: number) { return a; }
      export function keep() { return 0; }
    src/use.ts: |
      import { f } from 'tides/lib.js';
      export function use() { return f(1); }
  head:
    src/lib.ts: |
      export function keep() { return 0; }
  broken:
    src/use.ts:1: missing-name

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

- name: typescript/package-that-a-bundler-builds-from-another-folder
  why: "`dist/index.js` is made from entry/index.ts, so that file says what the package exports."
  base:
    package.json: '{"workspaces": ["packages/*"], "dependencies": {"client": "*"}}'
    packages/client/package.json: '{"name": "client", "exports": {".": "./dist/index.js"}}'
    packages/client/vite.config.ts: "export default defineConfig({ pack: { entry: ['./entry/index.ts'] } });\n"
    packages/client/entry/index.ts: "export * from '../src';\nexport const shared = 1;\n"
    packages/client/src/index.ts: "export const model = 1;\n"
  head:
    app.ts: |
      import { model, shared } from "client";
      import { absent } from "client";
  broken: {app.ts:2: missing-name}
