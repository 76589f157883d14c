- name: typescript/export-removed-under-a-component-file
  why: The script block of a single-file component imports a function that is gone.
  base:
    package.json: |
      {"name": "trail", "type": "module", "dependencies": {"vue": "^3.5.0"}}
    src/utils/units.ts: |
      export function toMiles(km: number): number {
        return km * 0.62;
      }

      export function toFeet(m: number): number {
        return m * 3.28;
      }
    src/components/TrailCard.vue: |
      <script setup lang="ts">
      import { toMiles } from "../utils/units";

      const props = defineProps<{ km: number }>();
      </script>

      <template>
        <p>{{ toMiles(props.km) }}</p>
      </template>
  head:
    src/utils/units.ts: |
      export function toFeet(m: number): number {
        return m * 3.28;
      }
  broken:
    src/components/TrailCard.vue:2: missing-name

- name: typescript/component-file-deleted-under-its-importer
  why: A router imports a component file that was deleted.
  base:
    package.json: |
      {"name": "wiki", "dependencies": {"vue": "^3.5.0"}}
    src/pages/About.vue: |
      <template><p>About</p></template>
    src/router.ts: |
      import About from "./pages/About.vue";

      export const routes = [{ path: "/about", component: About }];
      export const home = "/";
  head:
    src/pages/About.vue: null
    src/router.ts: |
      import About from "./pages/About.vue";

      export const routes = [{ path: "/about", component: About }];
      export const home = "/start";
  broken:
    src/router.ts:1: missing-module

- name: typescript/function-used-only-in-a-component-template
  why: The template calls what the script block imports.
  files:
    src/units.ts: |
      export const toMiles = (km: number) => km * 0.62;
    src/Trail.vue: |
      <template>
        <p>{{ toMiles(3) }}</p>
      </template>

      <script setup lang="ts">
      import { toMiles } from "./units";
      </script>
  target: src/units.ts::toMiles
  direct: [src/Trail.vue]

- name: typescript/every-place-where-markup-holds-code
  why: Each file uses the helper in one other kind of place. Locals, comments and plain text only look like uses.
  files:
    u.ts: "export const fmt = (a?: unknown) => [a];\n"
    Bind.vue: '<script setup>import { fmt } from "./u"</script><template><p :class="{ on: a &amp;&amp; fmt(1) }" /></template>'
    Event.vue: '<script setup>import { fmt } from "./u"</script><template><p @click="a = 1; fmt($event)" /></template>'
    Loop.vue: '<script setup>import { fmt } from "./u"</script><template><p v-for="({ a }, at) of fmt()" /></template>'
    Style.vue: '<script setup>import { fmt } from "./u"</script><style>p { top: v-bind(''fmt()'') }</style>'
    Quiet.vue: |
      <script setup>import { fmt } from "./u"</script>
      <template>
        <p v-for="fmt in list">{{ fmt }}</p> <!-- {{ fmt() }} --> fmt() <p v-pre>{{ fmt() }}</p>
        <List #row="{ fmt }">{{ fmt() }}</List>
      </template>
    Options.vue: '<script>import { fmt } from "./u"; export default {}</script><template>{{ fmt() }}</template>'
    Each.svelte: '<script>import { fmt } from "./u"</script>{#each all as fmt, at (fmt.id)}{fmt}{:else}{fmt("}")}{/each}'
    Use.svelte: '<script>import { fmt } from "./u"</script><p use:fmt class="a {b < 1}" />'
    Const.svelte: '<script lang="ts">import { fmt } from "./u"</script>{#if a}{@const b = fmt()}{b}{/if}'
    Store.svelte: '<script>import { fmt } from "./u"</script>{$fmt}'
    Quiet.svelte: |
      <script>import { fmt } from "./u"</script>
      {#await job then fmt}{fmt}{/await} {#snippet row(fmt)}{fmt()}{/snippet} <List let:fmt>{fmt}</List>
    Nested.astro: |
      ---
      import { fmt } from "./u";
      ---
      {all.map((a) => <dt>It's {a}<br></dt><!-- } --><dd title={fmt(a)} />)}
    Client.astro: '<script>import { fmt } from "./u"; fmt();</script>'
    Quiet.astro: |
      ---
      import { fmt } from "./u";
      ---
      <p title="{fmt()}">{all.map((fmt) => <b>{fmt}</b>)}</p>
  target: u.ts::fmt
  direct: [Bind.vue, Event.vue, Loop.vue, Style.vue, Each.svelte, Use.svelte, Const.svelte, Store.svelte, Nested.astro, Client.astro]
  never: [Quiet.vue, Options.vue, Quiet.svelte, Quiet.astro]

- name: typescript/props-renamed-under-their-parents
  why: Every way to declare a prop or an event. An attribute that was never a prop stays quiet.
  base:
    Typed.vue: '<script setup lang="ts">withDefaults(defineProps<{ trailKm?: number }>(), {}); defineEmits<{ picked: [] }>()</script>'
    Listed.vue: '<script>export default { props: { trailKm: Number, title: String } }</script>'
    Old.svelte: '<script>export let trailKm;</script>'
    Runes.svelte: '<script>let { trailKm = 1 } = $props();</script>'
    Card.astro: "---\ninterface Props { trailKm?: number }\n---\n"
    Setup.vue: |
      <script setup>import Typed from "./Typed.vue"</script>
      <template>
        <typed :trail-km="3" class="wide" tabindex="1" />
        <Typed @picked="go" @click="go" />
      </template>
    Options.vue: |
      <script>import Listed from "./Listed.vue"; export default { components: { TrailRow: Listed } }</script>
      <template>
        <trail-row v-model:trail-km="km" title="a" />
      </template>
    Page.svelte: |
      <script>import Old from "./Old.svelte"; import Runes from "./Runes.svelte"; let trailKm;</script>
      <Old {trailKm} />
    Other.svelte: |
      <script>import Runes from "./Runes.svelte";</script>
      <Runes bind:trailKm={km} />
    page.astro: "---\nimport Card from './Card.astro';\n---\n{ok && <Card trailKm={3} client:load />}\n"
  head:
    Typed.vue: '<script setup lang="ts">withDefaults(defineProps<{ length?: number }>(), {}); defineEmits<{ chosen: [] }>()</script>'
    Listed.vue: '<script>export default { props: { length: Number, title: String } }</script>'
    Old.svelte: '<script>export let length;</script>'
    Runes.svelte: '<script>let { length = 1 } = $props();</script>'
    Card.astro: "---\ninterface Props { length?: number }\n---\n"
    Options.vue: |
      <script>import Listed from "./Listed.vue"; import Typed from "./Typed.vue"; export default { components: { TrailRow: Listed, Typed } }</script>
      <template>
        <trail-row v-model:trail-km="km" title="a" />
        <Typed title="a" />
      </template>
  broken: {}
  suspect:
    Setup.vue:3: missing-member
    Setup.vue:4: missing-member
    Options.vue:3: missing-member
    Page.svelte:2: missing-member
    Other.svelte:2: missing-member
    page.astro:4: missing-member

- name: typescript/members-of-the-options-api
  why: A method of the component, one of its mixin and a key of its data are gone. What a plug-in adds stays quiet.
  base:
    dates.js: "export default { methods: { dueLabel() {}, isLate() {} } };\n"
    Form.vue: |
      <template>
        <p @click="submit">{{ $t("due") }} {{ isLate() }}</p>
        <p>{{ dueLabel() }}</p>
        <p v-if="busy" />
      </template>
      <script>
      import dates from "./dates.js";
      export default {
        mixins: [dates],
        data() { return { busy: false }; },
        methods: { submit() {} },
      };
      </script>
    Plain.vue: |
      <script>
      export default {
        methods: { reload() { this.$root.emit(); } },
        mounted() { this.reload(); },
      };
      </script>
  head:
    dates.js: "export default { methods: { isLate() {} } };\n"
    Form.vue: |
      <template>
        <p @click="submit">{{ $t("due") }} {{ isLate() }}</p>
        <p>{{ dueLabel() }}</p>
        <p v-if="busy" />
      </template>
      <script>
      import dates from "./dates.js";
      export default {
        mixins: [dates],
        data() { return { saving: false }; },
        methods: { send() {} },
      };
      </script>
    Plain.vue: |
      <script>
      export default {
        methods: { refresh() { this.$root.emit(); this.$toast(); } },
        mounted() { this.reload(); },
      };
      </script>
  broken: {}
  suspect:
    Plain.vue:4: missing-member
    Form.vue:2: missing-name
    Form.vue:3: missing-name
    Form.vue:4: missing-name

- name: typescript/typed-script-of-a-component
  why: Only a script in TypeScript has its arguments counted, and in markup the same fault is a suspect.
  base:
    u.ts: "export function fmt(a: number) {}\n"
    Typed.vue: |
      <script setup lang="ts">
      import { fmt } from "./u";
      const load = () => fmt(1);
      </script>
      <template>{{ fmt(1) }}</template>
  head:
    u.ts: "export function fmt(a: number, unit: string) {}\n"
  broken:
    Typed.vue:3: argument-mismatch
  suspect:
    Typed.vue:5: argument-mismatch

- name: typescript/field-behind-a-ref-and-a-loop
  why: Markup unwraps a ref, and the script reads its value. A component without a required prop is a suspect.
  base:
    trail.ts: "export interface Trail { km: number; name: string }\n"
    Row.vue: '<script setup lang="ts">defineProps<{ name: string }>()</script>'
    List.vue: |
      <script setup lang="ts">
      import { computed, ref } from "vue";
      import type { Trail } from "./trail";
      import Row from "./Row.vue";
      const trails = ref<Trail[]>([]);
      const first = computed(() => trails.value[0]);
      const km = () => first.value.km;
      </script>
      <template>
        <p v-for="trail in trails">{{ trail.km }} {{ trails.length }}</p>
        <Row :name="first.name" class="wide" />
        <Row v-bind="first" /> <Row name="a" :rank="1" />
      </template>
  head:
    trail.ts: "export interface Trail { name: string }\n"
    Row.vue: '<script setup lang="ts">defineProps<{ name: string; rank: number; wide?: boolean }>()</script>'
  broken:
    List.vue:7: missing-member
  suspect:
    List.vue:10: missing-member
    List.vue:11: missing-key

- name: typescript/table-that-markup-reads-by-a-variable
  why: A new key is no harmless addition where markup can read any key.
  base:
    icons.ts: 'export const ICONS = { a: 1 };'
    A.vue: '<script setup>import { ICONS } from "./icons"; ICONS.a</script><template>{{ ICONS[kind] }}</template>'
    B.vue: '<script setup>import { ICONS } from "./icons"</script><template><p v-for="a in ICONS" /></template>'
    C.svelte: '<script>import { ICONS } from "./icons"</script>{ICONS[kind]}'
    D.svelte: '<script>import { ICONS } from "./icons"</script>{ICONS[kind]}'
    E.svelte: '<script>import { ICONS } from "./icons"</script>{ICONS[kind]}'
  head:
    icons.ts: 'export const ICONS = { a: 1, b: 2 };'
  risk: MEDIUM
  broken: {}

- name: typescript/markup-that-only-looks-different
  why: Comments, indentation and the layout of a script are cosmetic.
  base:
    A.vue: "<script setup>\nconst a = 'x'\n</script>\n<template>\n<p>{{ a }}</p>\n</template>\n"
    B.svelte: "<p>\n{a}\n</p>\n"
  head:
    A.vue: "<script setup>\n  const a = \"x\"; // why\n</script>\n\n<template>\n  <!-- why -->\n  <p>{{ a }}</p>\n</template>\n"
    B.svelte: "<p>\n\t{a}\n</p>\n"
  changes: {}
  broken: {}

- name: typescript/markup-that-counts
  why: Text, a style, a space between tags, the layout in a pre and the kind of script all count. What cannot be read is a gap.
  base:
    Text.vue: '<template><p>Save</p></template>'
    Style.svelte: '<style>p { top: 0 }</style>'
    Space.astro: '<b>a</b><b>b</b>'
    Pre.vue: "<template><pre>\na</pre></template>"
    Setup.vue: '<script setup>go()</script>'
    Module.svelte: '<script module>go();</script><script></script>'
    Kind.vue: '<script>export default { methods: { total() {} }, computed: {} }</script>'
    Torn.vue: '<template><p :a="b" /></template>'
    Pug.vue: '<template lang="pug">p a</template>'
  head:
    Text.vue: '<template><p>Send</p></template>'
    Style.svelte: '<style>p { top: 1px }</style>'
    Space.astro: '<b>a</b> <b>b</b>'
    Pre.vue: "<template><pre>\n  a</pre></template>"
    Setup.vue: '<script>go()</script>'
    Module.svelte: '<script module></script><script>go();</script>'
    Kind.vue: '<script>export default { methods: {}, computed: { total() {} } }</script>'
    Torn.vue: '<template><p :a="b +" /></template>'
    Pug.vue: '<template lang="pug">p b</template>'
  changes: {Text.vue: body, Style.svelte: body, Space.astro: body, Pre.vue: body, Setup.vue: body, Module.svelte: body, Kind.vue::total: signature, Torn.vue: body, Pug.vue: body}
  broken: {}
  gaps: [Torn.vue, Pug.vue]

- name: typescript/method-used-only-in-a-template
  why: A component's template calls its class's method, so the component depends on that method.
  files:
    src/app/cart.service.ts: |
      import { Injectable } from "@angular/core";

      @Injectable({ providedIn: "root" })
      export class CartService {
        empty(): void {}
      }
    src/app/cart.component.html: |
      <button (click)="cart.empty()">Empty</button>
    src/app/cart.component.ts: |
      import { Component } from "@angular/core";
      import { CartService } from "./cart.service";

      @Component({ selector: "app-cart", templateUrl: "./cart.component.html" })
      export class CartComponent {
        constructor(public cart: CartService) {}
      }
  target: src/app/cart.service.ts::CartService.empty
  direct: ['src/app/cart.component.ts::CartComponent']

- name: typescript/members-gone-under-angular-templates
  why: A field behind each kind of loop, an input and a method, in a file and inline. Locals and pipes stay quiet.
  base:
    line.ts: "export interface Line { id: number; price: number }\n"
    row.ts: |
      import { Component, Input } from "@angular/core";
      @Component({ selector: "app-row", template: `
        <b (click)="drop($event)">{{ count | number: "1.0" }}</b>` })
      export class Row {
        @Input() count = 0;
        protected drop(event: Event) {}
      }
    cart.ts: |
      import { Component } from "@angular/core";
      import { Line } from "./line";
      @Component({ selector: "app-cart", templateUrl: "./cart.html" })
      export class Cart { lines: Line[] = []; }
    cart.html: |
      <p *ngFor="let line of lines; let at = index; trackBy: byId">{{ line.id }} {{ at }}</p>
      @for (line of lines; track line.id; let at = $index) { {{ line.price }} } @empty { {{ (a | async)?.price }} }
      @if (lines[0]; as first) { <app-row [count]="first.id" #row class="wide" /> }
  head:
    line.ts: "export interface Line { id: number }\n"
    row.ts: |
      import { Component, Input } from "@angular/core";
      @Component({ selector: "app-row", template: `
        <b (click)="drop($event)">{{ amount | number: "1.0" }}</b>` })
      export class Row {
        @Input() amount = 0;
      }
  broken: {}
  suspect:
    cart.html:2: missing-member
    cart.html:3: missing-member
    row.ts:3: missing-member

- name: typescript/svelte-prop-becomes-required
  why: The inline type lists it without a question mark, and it has no default.
  base:
    src/lib/Tag.svelte: |
      <script lang="ts">
        let { text }: { text: string } = $props();
      </script>
      <span>{text}</span>
    svelte.config.js: |
      export default { kit: {} };
    src/routes/+page.svelte: |
      <script lang="ts">
        import Tag from "$lib/Tag.svelte";
        const text = "a";
      </script>
      <Tag {text} />
  head:
    src/lib/Tag.svelte: |
      <script lang="ts">
        let { text, tone }: { text: string; tone: string } = $props();
      </script>
      <span>{text}</span>
  broken: {}
  suspect:
    src/routes/+page.svelte:5: missing-key

- name: typescript/page-data-under-a-generated-load-type
  why: The generated type says no more than the function does.
  base:
    svelte.config.js: |
      export default { kit: {} };
    src/routes/blog/+page.server.ts: |
      import type { PageServerLoad } from "./$types";
      export const load: PageServerLoad = async () => {
        return { articles: [{ title: "a" }] };
      };
    src/routes/blog/+page.svelte: |
      <script lang="ts">
        let { data } = $props();
      </script>
      {#each data.articles as a}<p>{a.title}</p>{/each}
  head:
    src/routes/blog/+page.server.ts: |
      import type { PageServerLoad } from "./$types";
      export const load: PageServerLoad = async () => {
        return { posts: [{ title: "a" }] };
      };
  broken: {}
  suspect:
    src/routes/blog/+page.svelte:4: lost-key

- name: typescript/angular-bindings-keep-their-names-as-aliases
  why: A parent's template binds the alias.
  base:
    badge.component.ts: |
      import { Component, Input, Output, EventEmitter, output, model } from "@angular/core";
      @Component({ selector: "app-badge", template: "<b></b>" })
      export class BadgeComponent {
        @Output() picked = new EventEmitter<number>();
        @Input() size = 1;
        @Input("tone") colour = "";
      }
    list.component.ts: |
      import { Component } from "@angular/core";
      @Component({ selector: "app-list", templateUrl: "./list.component.html" })
      export class ListComponent { go() {} }
    list.component.html: |
      <app-badge (picked)="go()" />
      <app-badge [size]="2" />
      <app-badge [tone]="'a'" />
  head:
    badge.component.ts: |
      import { Component, Input, Output, EventEmitter, output, model } from "@angular/core";
      @Component({ selector: "app-badge", template: "<b></b>", inputs: ["tone"] })
      export class BadgeComponent {
        @Output("picked") chosen = new EventEmitter<number>();
        @Input({ alias: "size" }) width = 1;
        tone = "";
      }
  broken: {}

- name: typescript/angular-alias-renamed
  why: An alias is lost as a member is.
  base:
    badge.component.ts: |
      import { Component, Input, Output, EventEmitter, output, model } from "@angular/core";
      @Component({ selector: "app-badge", template: "<b></b>" })
      export class BadgeComponent {
        @Output() picked = new EventEmitter<number>();
        @Input() size = 1;
        @Input("tone") colour = "";
      }
    list.component.ts: |
      import { Component } from "@angular/core";
      @Component({ selector: "app-list", templateUrl: "./list.component.html" })
      export class ListComponent { go() {} }
    list.component.html: |
      <app-badge (picked)="go()" />
      <app-badge [size]="2" />
      <app-badge [tone]="'a'" />
  head:
    badge.component.ts: |
      import { Component, Input, Output, EventEmitter, output, model } from "@angular/core";
      @Component({ selector: "app-badge", template: "<b></b>" })
      export class BadgeComponent {
        @Output() chosen = new EventEmitter<number>();
        @Input() width = 1;
        @Input("hue") colour = "";
      }
  broken: {}
  suspect:
    list.component.html:1: missing-member
    list.component.html:2: missing-member
    list.component.html:3: missing-member

- name: typescript/vue-optional-prop-with-a-default
  why: Inside the component, `rows` always has a number, and `gap` may have none.
  base:
    tsconfig.json: '{"compilerOptions": {"strict": true}}'
    Grid.vue: |
      <script setup lang="ts">
      const props = defineProps<{ rows: number; gap: number }>();
      const cells = props.rows * 2;
      const space = props.gap * 2;
      </script>
  head:
    Grid.vue: |
      <script setup lang="ts">
      const props = withDefaults(defineProps<{ rows?: number; gap?: number }>(), { rows: 8 });
      const cells = props.rows * 2;
      const space = props.gap * 2;
      </script>
  broken: {}
  suspect: {Grid.vue:4: possibly-null}
