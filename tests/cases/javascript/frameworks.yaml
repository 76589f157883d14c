- name: javascript/alias-from-the-bundler-configuration
  why: An alias that only the bundler's configuration declares still leads to the repository's files.
  files:
    vite.config.js: |
      import { fileURLToPath, URL } from "node:url";
      import { defineConfig } from "vite";

      export default defineConfig({
        resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } },
      });
    src/helpers/dates.js: |
      export function weekOf(day) {
        return day / 7;
      }
    src/views/Agenda.jsx: |
      import { weekOf } from "@/helpers/dates";

      export function Agenda() {
        return <p>{weekOf(9)}</p>;
      }
  target: src/helpers/dates.js::weekOf
  direct: ['src/views/Agenda.jsx::Agenda']

- name: javascript/alias-dropped-from-a-configuration
  why: The bundler's file steers resolution, so editing it breaks an import that no edit touched.
  base:
    build/webpack.base.js: |
      const path = require("path");
      module.exports = { resolve: { alias: { Utils: path.resolve(__dirname, "../src/utils"), "@": path.resolve("src") } } };
    src/utils/dates.js: "export const weekOf = () => 1;\n"
    src/agenda.js: "import { weekOf } from 'Utils/dates';\nexport const week = () => weekOf();\n"
  head:
    build/webpack.base.js: |
      const path = require("path");
      module.exports = { resolve: { alias: { "@": path.resolve("src") } } };
    src/plan.js: "import { weekOf } from '@/utils/date';\nweekOf();\n"
  reaches: {src/agenda.js::week: 1}
  broken:
    src/agenda.js:1: missing-module
    src/plan.js:1: missing-module

- name: javascript/aliases-that-lead-outside
  why: An alias of a package, of an asset or of a folder that cannot be worked out proves nothing, and nor does a glob.
  base:
    package.json: '{"dependencies": {"vue": "^3.5.0"}}'
    vite.config.js: |
      import { resolve } from "path";
      const alias = { "~": resolve(__dirname, "node_modules"), vue: "@vue/compat", "@": inParent("src"), "#": "./app" };
      export default { resolve: { alias } };
    app/main.js: "export const all = import.meta.glob('./pages/*.js');\n"
    app/pages/old.js: "export default 1;\n"
  head:
    app/pages/old.js: null
    app/new.js: |
      import { createApp } from "vue";
      import "~/bootstrap/js/dist/tab";
      import "#/style.css";
      import { shared } from "@/shared";
      createApp(shared, new URL("./sw.js", import.meta.url));
  broken: {}

- name: javascript/components-registered-for-every-template
  why: A component that the application registers, or that a plug-in finds in its folder, needs no import.
  base:
    vite.config.js: |
      import Components from "unplugin-vue-components/vite";
      import AutoImport from "unplugin-auto-import/vite";
      export default { plugins: [Components(), AutoImport({ dirs: ["./src/helpers"] })] };
    src/main.js: "import Card from './Card.vue';\napp.component('trail-card', Card);\n"
    src/Card.vue: |
      <script>export default { props: ['km'],
        watch: { km() {} },
        methods: { far() { if (this.km) return this.$props.km } },
      }</script>
    src/components/map/Pin.vue: "<script>export default { props: ['colour'] }</script>\n"
    src/helpers/units.js: "export const toMiles = (km) => km;\n"
    src/List.vue: |
      <template>
        <TrailCard :km="3" />
        <Pin colour="red" />
        {{ toMiles(1) }} <RouterLink to="/" />
      </template>
      <script setup></script>
  head:
    src/Card.vue: |
      <script>export default { props: ['miles'],
        watch: { km() {} },
        methods: { far() { if (this.km) return this.$props.km } },
      }</script>
    src/components/map/Pin.vue: "<script>export default { props: ['tint'] }</script>\n"
    src/helpers/units.js: "export const toFeet = 1;\n"
  broken: {}
  suspect:
    src/Card.vue:2: missing-member
    src/Card.vue:3: missing-member
    src/List.vue:2: missing-member
    src/List.vue:3: missing-member
    src/List.vue:4: missing-name

- name: javascript/decorators-that-may-add-members
  why: In JavaScript only a decorator that a pack lists is known to add nothing.
  base:
    a.js: |
      import { Injectable } from "@nestjs/common";
      import { observed } from "elsewhere";
      @Injectable() export class Known { flushAll() {} }
      @observed export class Other { drainAll() {} }
    b.js: "import { Known, Other } from './a';\nnew Known().flushAll();\nnew Other().drainAll();\n"
  head:
    a.js: |
      import { Injectable } from "@nestjs/common";
      import { observed } from "elsewhere";
      @Injectable() export class Known {}
      @observed export class Other {}
  broken:
    b.js:2: missing-member
  suspect:
    b.js:3: missing-member
