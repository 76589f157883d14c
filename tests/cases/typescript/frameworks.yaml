- name: typescript/alias-that-a-framework-generates
  why: The framework's own alias leads to its library folder although the generated configuration is not committed.
  base:
    .gitignore: |
      .svelte-kit
    package.json: |
      {"name": "blog", "type": "module", "devDependencies": {"@sveltejs/kit": "^2.0.0"}}
    svelte.config.js: |
      export default { kit: {} };
    tsconfig.json: |
      {"extends": "./.svelte-kit/tsconfig.json", "compilerOptions": {"strict": true}}
    src/lib/server/posts.ts: |
      export function listPosts(): string[] {
        return [];
      }

      export const PAGE = 10;
    src/routes/blog/+page.server.ts: |
      import { listPosts } from "$lib/server/posts";

      export function load() {
        return { posts: listPosts() };
      }
  head:
    src/lib/server/posts.ts: |
      export const PAGE = 10;
  changes:
    src/lib/server/posts.ts::listPosts: removed
  reaches:
    src/routes/blog/+page.server.ts::load: 1
  broken:
    src/routes/blog/+page.server.ts:1: missing-name

- name: typescript/member-gone-from-a-decorated-class
  why: A decorator cannot add to a class's type, so reading a field that a schema class lost is broken.
  base:
    src/graphql/recipe.ts: |
      import { Field, ObjectType } from "@nestjs/graphql";

      @ObjectType()
      export class Recipe {
        @Field() title!: string;
        @Field() rating!: number;
      }
    src/graphql/sort.ts: |
      import type { Recipe } from "./recipe";

      export function best(recipes: Recipe[]): Recipe[] {
        return recipes.filter((recipe) => recipe.rating > 4);
      }
  head:
    src/graphql/recipe.ts: |
      import { Field, ObjectType } from "@nestjs/graphql";

      @ObjectType()
      export class Recipe {
        @Field() title!: string;
      }
  changes:
    src/graphql/recipe.ts::Recipe.rating: removed
  reaches:
    src/graphql/sort.ts::best: 1
  broken:
    src/graphql/sort.ts:4: missing-member

- name: typescript/function-imported-automatically
  why: The framework imports the exports of its conventional folders, so a bare call is a use.
  files:
    package.json: |
      {"name": "store", "type": "module", "dependencies": {"nuxt": "^3.15.0"}}
    nuxt.config.ts: |
      export default defineNuxtConfig({});
    composables/useBasket.ts: |
      export function useBasket() {
        return { size: 0 };
      }
    composables/useCheckout.ts: |
      export function useCheckout() {
        return useBasket().size > 0;
      }
  target: composables/useBasket.ts::useBasket
  direct: ['composables/useCheckout.ts::useCheckout']

- name: typescript/service-obtained-by-its-class-token
  why: A field initialised by injecting a class has that class's type.
  files:
    src/app/weather.service.ts: |
      import { Injectable } from "@angular/core";

      @Injectable({ providedIn: "root" })
      export class WeatherService {
        refresh(): boolean {
          return true;
        }
      }

      @Injectable({ providedIn: "root" })
      export class NewsService {
        refresh(): void {}
      }
    src/app/panel.component.ts: |
      import { Component, inject } from "@angular/core";
      import { NewsService, WeatherService } from "./weather.service";

      @Component({ selector: "app-panel", template: "" })
      export class PanelComponent {
        private readonly weather = inject(WeatherService);
        private readonly feed = inject(NewsService);

        reload() {
          this.weather.refresh();
        }

        news() {
          this.feed.refresh();
        }
      }
    src/app/guard.ts: |
      import { inject } from "@angular/core";
      import { WeatherService } from "./weather.service";

      export const freshGuard = () => inject(WeatherService).refresh();
  target: src/app/weather.service.ts::WeatherService.refresh
  direct: ['src/app/panel.component.ts::PanelComponent.reload', 'src/app/guard.ts::freshGuard']
  never: ['src/app/panel.component.ts::PanelComponent.news']

- name: typescript/default-export-loaded-lazily
  why: A lazy wrapper around a bare dynamic import renders that module's default export.
  files:
    src/screens/Reports.tsx: |
      export default function Reports() {
        return <h1>Reports</h1>;
      }
    src/App.tsx: |
      import { lazy } from "react";

      const LazyReports = lazy(() => import("./screens/Reports"));

      export function App() {
        return <LazyReports />;
      }
  target: src/screens/Reports.tsx::Reports
  direct: ['src/App.tsx::LazyReports']

- name: typescript/action-taken-from-a-store-hook
  why: A store's hook, its selector and its state getter all have the state type that the store declares.
  files:
    src/session.ts: |
      import { create } from "zustand";

      interface Session {
        user: string | null;
        signOut: () => void;
      }

      export const useSession = create<Session>()((set) => ({ user: null, signOut: () => set({ user: null }) }));
    src/Menu.tsx: |
      import { useSession } from "./session";

      export function Menu() {
        const { signOut } = useSession();
        return <button onClick={signOut}>Leave</button>;
      }
    src/idle.ts: |
      import { useSession } from "./session";

      export function onIdle() {
        useSession.getState().signOut();
      }
  target: src/session.ts::Session.signOut
  direct: ['src/Menu.tsx::Menu', 'src/idle.ts::onIdle']

- name: typescript/method-called-through-a-proxy
  why: A proxy has the type of its target.
  files:
    src/ledger.ts: |
      export class Ledger {
        post(): void {}
      }

      export const ledger = new Proxy(new Ledger(), { get: (target, key) => Reflect.get(target, key) });
    src/close.ts: |
      import { ledger } from "./ledger";

      export const closeDay = () => ledger.post();
  target: src/ledger.ts::Ledger.post
  direct: ['src/close.ts::closeDay']

- name: typescript/worker-file-named-by-url
  why: A file started as a worker by its URL has the starting file as a dependent.
  files:
    src/resize.worker.ts: |
      self.onmessage = (event) => self.postMessage(event.data);
    src/upload.ts: |
      new Worker(new URL("./resize.worker.ts", import.meta.url), { type: "module" }).postMessage(1);
  target: src/resize.worker.ts
  direct: [src/upload.ts]

- name: typescript/modules-imported-by-a-glob
  why: Each file that a glob import matches has the importing file as a dependent.
  files:
    src/plugins/audio.ts: |
      export default { name: "audio" };
    src/boot.ts: |
      console.log(import.meta.glob("./plugins/*.ts", { eager: true }));
  target: src/plugins/audio.ts
  direct: [src/boot.ts]

- name: typescript/react-members-lost-behind-wrappers
  why: A context, a class's base and the wrappers add nothing, and a lazy component needs its default export.
  base:
    theme.ts: |
      import { createContext } from "react";
      export interface Theme { accent: string; dense: boolean }
      export const ThemeContext = createContext<Theme>(null!);
    Field.tsx: |
      import * as React from "react";
      export interface FieldProps { caption?: string }
      export const Field = React.memo(React.forwardRef<HTMLElement, FieldProps>((props, ref) => <b ref={ref} />));
    Clock.tsx: |
      import React from "react";
      export class Clock extends React.Component {
        rewind() {}
        render() { return null }
      }
    Page.tsx: "export default function Page() { return null }\n"
    App.tsx: |
      import { lazy, useContext } from "react";
      import { ThemeContext } from "./theme";
      import { Field } from "./Field";
      import { Clock } from "./Clock";
      const Page = lazy(() => import("./Page"));
      export const useAccent = () => useContext(ThemeContext).accent;
      export const Form = () => <Field caption="a" />;
      export const reset = (clock: Clock) => clock.rewind();
  head:
    theme.ts: |
      import { createContext } from "react";
      export interface Theme { dense: boolean }
      export const ThemeContext = createContext<Theme>(null!);
    Field.tsx: |
      import * as React from "react";
      export interface FieldProps { title?: string }
      export const Field = React.memo(React.forwardRef<HTMLElement, FieldProps>((props, ref) => <b ref={ref} />));
    Clock.tsx: |
      import React from "react";
      export class Clock extends React.Component {
        render() { return null }
      }
    Page.tsx: "export function Page() { return null }\n"
  broken:
    App.tsx:5: missing-name
    App.tsx:6: missing-member
    App.tsx:7: unknown-key
    App.tsx:8: missing-member

- name: typescript/react-used-as-documented
  why: New code uses what React supplies, and an edited life-cycle method reaches whoever renders its class.
  base:
    Clock.tsx: |
      import { Component } from "react";
      export class Clock extends Component<{ zone: string }, { now: number }> {
        componentDidMount() { this.setState({ now: 1 }) }
        shouldComponentUpdate() { return true }
        render() { return <b>{this.state.now}</b> }
      }
    App.tsx: |
      import { Clock } from "./Clock";
      export const App = () => <Clock zone="UTC" />;
  head:
    Clock.tsx: |
      import { Component } from "react";
      export class Clock extends Component<{ zone: string }, { now: number }> {
        componentDidMount() { this.setState({ now: 2 }); this.forceUpdate(); this.context.tick(this.props.children) }
        render() { return <b>{this.state.now}</b> }
      }
    Named.tsx: |
      import React, { forwardRef, lazy, useReducer } from "react";
      const Clock = lazy(() => import("./Clock").then((m) => ({ default: m.Clock })));
      const Box = forwardRef((props: { wide?: boolean }, ref) => <div ref={ref} />);
      Box.displayName = "Box";
      export function Named() {
        const [count, bump] = useReducer((n: number) => n + 1, 0);
        React.useEffect(() => bump(), []);
        return <Box wide key="a"><Clock zone={count.toFixed()} /></Box>;
      }
  reaches: {Clock.tsx::Clock: 1, App.tsx::App: 2}
  broken: {}

- name: typescript/members-lost-from-stores
  why: A store has what its type or its literal says, behind middleware, selectors and a slice too.
  base:
    stores.ts: |
      import { create } from "zustand";
      import { persist } from "zustand/middleware";
      import { configureStore, createSlice } from "@reduxjs/toolkit";
      import { useSelector } from "react-redux";
      import { atom } from "jotai";
      export interface Session { user: string; token: string }
      export const useSession = create<Session>()(persist(() => load(), { name: "s" }));
      export const useBears = create(persist((set) => ({ bears: 0, feed: () => set({}) }), { name: "b" }));
      export const cart = createSlice({ name: "cart", initialState: { lines: [] }, reducers: { add() {} } });
      export const store = configureStore({ reducer: { cart: cart.reducer } });
      export const useApp = useSelector.withTypes<ReturnType<typeof store.getState>>();
      export const session = atom<Session>(load());
      declare function load(): any;
    use.ts: |
      import { useAtomValue } from "jotai";
      import { cart, session, useApp, useBears, useSession } from "./stores";
      export const a = () => useSession((state) => state.token);
      export const b = () => useBears.getState().feed();
      export const c = () => cart.actions.add(1);
      export const d = () => useApp((state) => state.cart.lines);
      export const e = () => useAtomValue(session).token;
      export const reset = () => useSession.setState({ token: "" });
    more.ts: |
      import { useLocalObservable } from "mobx-react-lite";
      import { proxy, useSnapshot } from "valtio";
      import type { Session } from "./stores";
      export const f = (start: Session) => useSnapshot(proxy(start)).token;
      export const g = (start: Session) => useLocalObservable(() => start).token;
  head:
    stores.ts: |
      import { create } from "zustand";
      import { persist } from "zustand/middleware";
      import { configureStore, createSlice } from "@reduxjs/toolkit";
      import { useSelector } from "react-redux";
      import { atom } from "jotai";
      export interface Session { user: string }
      export const useSession = create<Session>()(persist(() => load(), { name: "s" }));
      export const useBears = create(persist((set) => ({ bears: 0, nourish: () => set({}) }), { name: "b" }));
      export const cart = createSlice({ name: "cart", initialState: { rows: [] }, reducers: { put() {} } });
      export const store = configureStore({ reducer: { cart: cart.reducer } });
      export const useApp = useSelector.withTypes<ReturnType<typeof store.getState>>();
      export const session = atom<Session>(load());
      declare function load(): any;
  broken:
    use.ts:3: missing-member
    use.ts:4: missing-member
    use.ts:5: missing-member
    use.ts:6: missing-member
    use.ts:7: missing-member
    use.ts:8: missing-member
    more.ts:4: missing-member
    more.ts:5: missing-member

- name: typescript/stores-and-queries-used-as-documented
  why: Partial updates, drafts, slices, action creators and `select` all give other shapes than the source spells.
  base:
    README.md: ""
  head:
    stores.ts: |
      import { create, type StateCreator } from "zustand";
      import { combine, persist } from "zustand/middleware";
      import { immer } from "zustand/middleware/immer";
      import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
      import { atom, useAtom } from "jotai";
      import { observer } from "mobx-react-lite";
      import { proxy } from "valtio";
      export const View = observer(() => proxy({ open: false, user: null }).user.name);
      interface Count { count: number; mode: "up" | "down"; step(): void }
      const counting: StateCreator<Count> = (set) => ({ count: 0, mode: "up", step: () => set({ mode: "down" }) });
      export const useCount = create<Count>()(persist(immer((set) => ({
        count: 0, mode: "up", step: () => set((draft) => draft.count++),
      })), { name: "c" }));
      export const useAll = create((...args) => ({ ...counting(...args), mode: "a", user: null }));
      export const useBoth = create(combine({ bears: 0 }, (set) => ({ feed: () => set({ bears: 1 }) })));
      export const cart = createSlice({
        name: "cart", initialState: { total: 0 },
        reducers: { add(state: { total: number }, action: PayloadAction<string>) { state.total += action.type.length } },
      });
      const doubled = atom((get) => ({ twice: get(atom(1)) * 2 }));
      export function run() {
        useCount.persist.rehydrate();
        useCount.setState({ count: 1 });
        useAll.setState({ mode: "b", user: { name: "a" } });
        const [{ twice }, write] = useAtom(doubled);
        write((old) => old);
        return [useAll().count, useAll().user.name, useBoth().bears, useBoth().feed(), cart.actions.add("a").type, twice];
      }
    queries.ts: |
      import { useMutation, useQuery } from "@tanstack/react-query";
      import type { ColumnDef } from "@tanstack/react-table";
      interface Page { items: string[] }
      export const columns: ColumnDef<Page>[] = [{ header: "a", cell: "b" }, { cell: ({ row, table }) => row.id + table }];
      const fetchPage = async (): Promise<Page> => ({ items: [] });
      const count = (page: Page) => page.items.length;
      export function useItems() {
        const picked = useQuery({ queryKey: ["a"], queryFn: fetchPage, select: (page) => page.items });
        const stated = useQuery<Page, Error, string[]>({ queryKey: ["b"], queryFn: fetchPage });
        const { data, isPending } = useQuery({ queryKey: ["c"], queryFn: fetchPage });
        const { data: raw } = useQuery({ queryKey: ["d"], queryFn: async () => (await fetch("/d")).json() });
        if (raw) raw.length;
        useMutation({ mutationFn: async () => 1 }).mutate(undefined, { onSuccess() {} });
        return isPending ? 0 : count(data) + picked.data.length + stated.data.length;
      }
  broken: {}

- name: typescript/field-lost-under-a-query
  why: The data of a query is what its function gives.
  base:
    api.ts: |
      export interface Boat { berth: number }
      export const fetchBoat = async (): Promise<Boat> => JSON.parse("");
    use.ts: |
      import { useMutation, useQuery } from "@tanstack/react-query";
      import { fetchBoat } from "./api";
      export const useBerth = () => useQuery({ queryKey: ["b"], queryFn: () => fetchBoat() }).data?.berth;
      export const useMoor = async () => (await useMutation({ mutationFn: fetchBoat }).mutateAsync()).berth;
    table.ts: |
      import type { ColumnDef } from "@tanstack/react-table";
      import type { Boat } from "./api";
      export const columns: ColumnDef<Boat>[] = [{ id: "berth", cell: ({ row }) => row.original.berth }];
  head:
    api.ts: |
      export interface Boat { slip: number }
      export const fetchBoat = async (): Promise<Boat> => JSON.parse("");
  broken:
    use.ts:3: missing-member
    use.ts:4: missing-member
    table.ts:3: missing-member

- name: typescript/field-lost-beside-an-outside-type
  why: The outside half of an intersection may have the member, so its stale reader is a suspect.
  base:
    user.ts: |
      import type { Message } from "@bufbuild/protobuf";
      export type User = Message<"User"> & { displayName: string; id: number };
    show.ts: "import type { User } from './user';\nexport const show = (user: User) => user.displayName + user.$typeName;\n"
  head:
    user.ts: |
      import type { Message } from "@bufbuild/protobuf";
      export type User = Message<"User"> & { shownName: string; id: number };
  broken: {}
  suspect:
    show.ts:2: missing-member

- name: typescript/members-lost-from-pinia-stores
  why: Both forms of a store have just their state, getters and actions. In markup a fault is a suspect.
  base:
    stores.ts: |
      import { defineStore } from "pinia";
      import { ref } from "vue";
      export interface User { nickname: string }
      export const useCart = defineStore("cart", {
        state: () => ({ lines: [] as string[] }),
        getters: { size: (state) => state.lines.length },
        actions: { empty() { this.lines = [] } },
      });
      export const useAuth = defineStore("auth", () => {
        const user = ref<User>();
        function signOut() {}
        return { user, signOut };
      });
    Bar.vue: |
      <script setup lang="ts">
      import { storeToRefs } from "pinia";
      import { useAuth, useCart } from "./stores";
      const auth = useAuth();
      const { user } = storeToRefs(auth);
      useCart().empty();
      auth.user.nickname;
      </script>
      <template>
        <a @click="auth.signOut()" />
        {{ user.nickname }}
      </template>
  head:
    stores.ts: |
      import { defineStore } from "pinia";
      import { ref } from "vue";
      export interface User { name: string }
      export const useCart = defineStore("cart", {
        state: () => ({ rows: [] as string[] }),
        getters: { size: (state) => state.lines.length },
        actions: { clear() { this.rows = [] } },
      });
      export const useAuth = defineStore("auth", () => {
        const user = ref<User>();
        function leave() {}
        return { user, leave };
      });
  broken:
    stores.ts:6: missing-member
    Bar.vue:6: missing-member
    Bar.vue:7: missing-member
  suspect:
    Bar.vue:10: missing-member
    Bar.vue:11: missing-member

- name: typescript/pinia-and-refs-used-as-documented
  why: A store unwraps its refs and getters, a plug-in adds to it, and markup unwraps an imported ref.
  base:
    README.md: ""
  head:
    stores.ts: |
      import { defineStore } from "pinia";
      import { computed, reactive, ref } from "vue";
      declare module "pinia" { interface PiniaCustomProperties { router: any } }
      export const show = (count: number) => count.toFixed();
      export const limit = ref(3);
      export const useCart = defineStore("cart", {
        state: () => ({ count: 0, mode: "a", owner: null }),
        getters: { twice: (state) => state.count * 2, more(): number { return this.twice + 1 } },
        actions: { add() { this.$patch({ count: 1 }); this.mode = "b"; this.router.push(this.owner.name) } },
      });
      export const useMore = defineStore("more", { ...JSON.parse(""), actions: { go() { return this.shared } } });
      export const useTabs = defineStore("tabs", () => {
        const open = ref(0);
        return { open, next: computed(() => open.value + 1), ...reactive({ limit }) };
      });
    Bar.vue: |
      <script setup lang="ts">
      import { limit, show, useCart, useTabs } from "./stores";
      withDefaults(defineProps<{ tabs: string[]; wide?: boolean }>(), { wide: true });
      const cart = useCart();
      cart.$reset();
      cart.$persist();
      show(cart.twice + show(cart.more).length);
      show(useTabs().open) + show(useTabs().next) + show(useTabs().limit);
      </script>
      <template>{{ show(limit) }} {{ limit.toFixed() }}</template>
  broken: {}

- name: typescript/names-lost-from-a-nuxt-project
  why: Composables, components and aliased modules are used without a path to their files.
  base:
    web/nuxt.config.ts: "export default defineNuxtConfig({ imports: { dirs: ['helpers'] } });\n"
    web/app/composables/basket.ts: "export const useBasket = () => useState<{ size: number }>('b');\nexport const useTax = () => 1;\n"
    web/app/helpers/money.ts: "export const inPounds = (n: number) => n;\n"
    web/app/lib/dates.ts: "export const today = 1;\n"
    web/app/components/shop/ShopCart.vue: "<script setup>defineProps({ compact: Boolean })</script>\n"
    web/app/components/base/Badge.vue: "<template><b /></template>\n"
    web/app/pages/boats/[id].vue: |
      <script setup lang="ts">
      import { today } from "~/lib/dates";
      import { useTax } from "#imports";
      const basket = useBasket();
      inPounds(today + useTax());
      </script>
      <template>
        <lazy-shop-cart compact />
        <BaseBadge />
        {{ basket.size }}
      </template>
  head:
    web/app/composables/basket.ts: "export const useBasket = () => useState<{ count: number }>('b');\n"
    web/app/helpers/money.ts: "export const other = 1;\n"
    web/app/lib/dates.ts: null
    web/app/components/shop/ShopCart.vue: "<script setup>defineProps({ dense: Boolean })</script>\n"
    web/app/components/base/Badge.vue: null
  processes: ["page /boats/{id}"]
  broken:
    web/app/pages/boats/[id].vue:2: missing-module
    web/app/pages/boats/[id].vue:3: missing-name
    web/app/pages/boats/[id].vue:5: missing-name
  suspect:
    web/app/pages/boats/[id].vue:8: missing-member
    web/app/pages/boats/[id].vue:9: missing-name
    web/app/pages/boats/[id].vue:10: missing-member

- name: typescript/nuxt-used-as-documented
  why: A composable may move between the scanned files, and Nuxt and its modules supply names of their own.
  base:
    nuxt.config.ts: "export default defineNuxtConfig({});\n"
    composables/basket.ts: "export const useBasket = () => ({ size: 1 });\n"
    components/ShopCart.vue: "<template><b /></template>\n"
    pages/index.vue: "<script setup>useBasket()</script><template><ShopCart /></template>\n"
  head:
    composables/basket.ts: null
    utils/shop.ts: "export const useBasket = () => ({ size: 1 });\n"
    components/ShopCart.vue: null
    components/shop/Cart.client.vue: "<template><b /></template>\n"
    pages/help.vue: |
      <script setup lang="ts">
      import { useRoute } from "#imports";
      import logo from "~/assets/logo.svg";
      const { data, pending } = await useFetch("/x", { pick: ["a"] });
      const open = ref(useBasket().size);
      useHead({ title: useI18n().t(useRoute().name) });
      </script>
      <template><NuxtLink :to="logo">{{ data.a }} {{ pending }} {{ open.toFixed() }}</NuxtLink></template>
  broken: {}

- name: typescript/sveltekit-page-under-a-store
  why: A page is a process, `$store` has the type of what the store holds, and the configuration may add aliases.
  base:
    svelte.config.js: "export default { kit: { alias: { $parts: 'src/parts' } } };\n"
    src/lib/user.ts: |
      import { writable } from "svelte/store";
      export interface User { nickname: string }
      export const user = writable<User>();
    src/parts/Badge.svelte: "<b>a</b>\n"
    src/routes/(shop)/boats/[id=int]/+page.svelte: |
      <script lang="ts">
        import Badge from "$parts/Badge.svelte";
        import { user } from "$lib/user";
      </script>
      <Badge />{$user.nickname}
  head:
    src/lib/user.ts: |
      import { writable } from "svelte/store";
      export interface User { name: string }
      export const user = writable<User>();
    src/parts/Badge.svelte: null
  processes: ["page /boats/{id}"]
  broken:
    src/routes/(shop)/boats/[id=int]/+page.svelte:2: missing-module
  suspect:
    src/routes/(shop)/boats/[id=int]/+page.svelte:5: missing-member

- name: typescript/sveltekit-used-as-documented
  why: The framework's own modules, its generated types and assets under `$lib` are in no source file.
  base:
    svelte.config.js: "export default { kit: {} };\n"
    src/lib/index.ts: "import { writable } from 'svelte/store';\nexport const tags = writable([]);\n"
  head:
    src/routes/+page.svelte: |
      <script lang="ts">
        import { page } from "$app/stores";
        import { PUBLIC_URL } from "$env/static/public";
        import logo from "$lib/images/logo.svg";
        import { tags } from "$lib";
        import type { PageData } from "./$types";
        export let data: PageData;
        tags.update((all) => [...all, data.tag]);
      </script>
      <img src={logo} alt={$page.url.host + PUBLIC_URL} />{$tags.length}
  broken: {}

- name: typescript/pages-of-next-are-processes
  why: Pages, layouts and middleware start by their paths, in a project of Next.js alone.
  base:
    lib.ts: "export const rate = () => 1;\n"
    site/next.config.js: "module.exports = {};\n"
    site/src/app/(shop)/boats/[...key]/page.tsx: "import { rate } from '../../../../../../lib';\nexport default function Page() { return rate() }\n"
    site/src/middleware.ts: "import { rate } from '../../lib';\nexport const middleware = () => rate();\n"
    site/src/pages/help/index.tsx: |
      import dynamic from "next/dynamic";
      const Chart = dynamic(() => import("../../Chart"), { ssr: false });
      export default function Help() { return <Chart /> }
    site/src/Chart.tsx: "import { rate } from '../../lib';\nexport default function Chart() { return rate() }\n"
    other/pages/About.tsx: "import { rate } from '../../lib';\nexport default function About() { return rate() }\n"
  head:
    lib.ts: "export const rate = () => 2;\n"
  processes: ["page /boats/{key}", "page /help", middleware]
  broken: {}

- name: typescript/members-lost-under-angular
  why: Injection, signals, observables and the interfaces of the life cycle keep the types that the source states.
  base:
    src/app/boats.ts: |
      import { HttpClient } from "@angular/common/http";
      import { Injectable, InjectionToken, inject } from "@angular/core";
      export interface Boat { berth: number }
      export const FLAGSHIP = new InjectionToken<Boat>("flagship");
      @Injectable() export class Boats {
        private http = inject(HttpClient);
        one() { return this.http.get<Boat>("/boat") }
      }
    src/app/dock.ts: |
      import { Component, OnInit, inject, input } from "@angular/core";
      import { Boat, Boats, FLAGSHIP } from "./boats";
      @Component({ template: `@if (boats.one() | async; as boat) { {{ boat.berth }} }` })
      export class Dock implements OnInit {
        boats = inject(Boats);
        boat = input.required<Boat>();
        first = inject(FLAGSHIP).berth;
        ngOnInit() { this.boats.one().subscribe({ next: (boat) => boat.berth }) }
        own() { return this.boat().berth }
      }
  head:
    src/app/boats.ts: |
      import { HttpClient } from "@angular/common/http";
      import { Injectable, InjectionToken, inject } from "@angular/core";
      export interface Boat { slip: number }
      export const FLAGSHIP = new InjectionToken<Boat>("flagship");
      @Injectable() export class Boats {
        private http = inject(HttpClient);
        one() { return this.http.get<Boat>("/boat") }
      }
  broken:
    src/app/dock.ts:7: missing-member
    src/app/dock.ts:8: missing-member
    src/app/dock.ts:9: missing-member
  suspect:
    src/app/dock.ts:3: missing-member

- name: typescript/angular-and-nest-used-as-documented
  why: Edited hooks reach their classes and handlers their publishers, and what the frameworks supply is no fault.
  base:
    dock.ts: |
      import { Directive } from "@angular/core";
      @Directive() export class Dock { ngOnDestroy() { return 1 } }
    jobs.ts: |
      import { Injectable } from "@nestjs/common";
      import { CommandHandler } from "@nestjs/cqrs";
      import { OnEvent } from "@nestjs/event-emitter";
      export class Moor {}
      @Injectable() export class Warm { onModuleInit() { return 1 } }
      export class Mail { @OnEvent("boat.moored") send() { return 1 } }
      @CommandHandler(Moor) export class Mooring { execute() { return 1 } }
    harbour.ts: |
      import { CommandBus } from "@nestjs/cqrs";
      import { EventEmitter2 } from "@nestjs/event-emitter";
      import { Moor } from "./jobs";
      export class Harbour {
        constructor(private events: EventEmitter2, private bus: CommandBus) {}
        arrive() { this.events.emit("boat.moored", {}) }
        leave() { this.events.emit("boat.left", {}) }
        moor() { return this.bus.execute(new Moor()) }
      }
  head:
    dock.ts: |
      import { Directive } from "@angular/core";
      @Directive() export class Dock { ngOnDestroy() { return 2 } }
    jobs.ts: |
      import { Injectable } from "@nestjs/common";
      import { CommandHandler } from "@nestjs/cqrs";
      import { OnEvent } from "@nestjs/event-emitter";
      export class Moor {}
      @Injectable() export class Warm { onModuleInit() { return 2 } }
      export class Mail { @OnEvent("boat.moored") send() { return 2 } }
      @CommandHandler(Moor) export class Mooring { execute() { return 2 } }
    more.ts: |
      import { HttpClient } from "@angular/common/http";
      import { Component, OnChanges, booleanAttribute, inject, input, signal } from "@angular/core";
      import { PartialType } from "@nestjs/mapped-types";
      import { BehaviorSubject, map } from "rxjs";
      class Boat { berth = 1 }
      class Patch extends PartialType(Boat) {}
      @Component({ template: "{{ (berths | async)?.length }}" })
      export class More implements OnChanges {
        http = inject(HttpClient);
        wide = input(false, { transform: booleanAttribute });
        boat = signal<Boat | null>(null);
        berths = new BehaviorSubject<Boat>(new Patch()).pipe(map((boat) => [boat.berth]));
        ngOnChanges() {
          this.boat.set(null);
          this.http.get<Boat>("/boat", { observe: "response" }).subscribe((reply) => reply.headers);
        }
      }
  reaches:
    dock.ts::Dock: 1
    jobs.ts::Warm: 1
    harbour.ts::Harbour.arrive: 1
    harbour.ts::Harbour.moor: 1
  never: [harbour.ts::Harbour.leave]
  broken: {}

- name: typescript/method-lost-from-a-nest-provider
  why: A provider that is fetched by its class has that type, and a guard's interface supplies nothing else.
  base:
    guard.ts: |
      import { CanActivate, Injectable } from "@nestjs/common";
      @Injectable() export class Guard implements CanActivate {
        canActivate() { return true }
        warm() {}
      }
    main.ts: |
      import { NestFactory } from "@nestjs/core";
      import { Guard } from "./guard";
      export const start = async () => (await NestFactory.create(Object)).get(Guard).warm();
  head:
    guard.ts: |
      import { CanActivate, Injectable } from "@nestjs/common";
      @Injectable() export class Guard implements CanActivate {
        canActivate() { return true }
      }
  broken:
    main.ts:3: missing-member

- name: typescript/columns-renamed-under-typeorm
  why: Rows, the keys of options, lists of relations and a builder's strings all name the entity's fields.
  base:
    entities.ts: |
      import { BaseEntity, Column, Entity, ManyToOne } from "typeorm";
      @Entity() export class Card extends BaseEntity { @Column() holder: string; loans: Loan[] }
      @Entity() export class Loan {
        @Column() due: Date;
        @ManyToOne(() => Card, (card) => card.loans) card: Card;
      }
    desk.ts: |
      import { Repository } from "typeorm";
      import { Card, Loan } from "./entities";
      export class Desk {
        constructor(private loans: Repository<Loan>) {}
        async first() { return (await this.loans.findOneByOrFail({})).due }
        late() { return this.loans.find({ where: [{ due: new Date() }] }) }
        held() { return this.loans.count({ where: { card: { holder: "a" } } }) }
        cards() { return Card.find({ relations: ["loans"] }) }
        named() {
          const query = this.loans.createQueryBuilder("loan").leftJoin("loan.card", "c");
          return query.where("c.holder = :name", { name: "a" });
        }
      }
  head:
    entities.ts: |
      import { BaseEntity, Column, Entity, ManyToOne } from "typeorm";
      @Entity() export class Card extends BaseEntity { @Column() owner: string; lent: Loan[] }
      @Entity() export class Loan {
        @Column() deadline: Date;
        @ManyToOne(() => Card, (card) => card.loans) card: Card;
      }
  broken:
    entities.ts:5: missing-member
    desk.ts:5: missing-member
    desk.ts:6: stale-string
    desk.ts:7: stale-string
    desk.ts:8: stale-string
  suspect:
    desk.ts:11: stale-string

- name: typescript/typeorm-used-as-documented
  why: Operators, a key's column, lists of rows and what the base supplies are no faults, and a listener reaches its entity.
  base:
    card.ts: |
      import { BaseEntity, BeforeInsert, Column, Entity } from "typeorm";
      @Entity() export class Card extends BaseEntity {
        @Column() holder: string;
        @BeforeInsert() trim() { return 1 }
      }
  head:
    card.ts: |
      import { BaseEntity, BeforeInsert, Column, Entity } from "typeorm";
      @Entity() export class Card extends BaseEntity {
        @Column() holder: string;
        @BeforeInsert() trim() { return 2 }
      }
    desk.ts: |
      import { DataSource, In } from "typeorm";
      import { Card } from "./card";
      export async function tidy(db: DataSource) {
        const cards = db.getRepository(Card).extend({});
        const [all, count] = await Card.findAndCount({ where: { holder: In(["a"]) }, select: { holder: true }, take: 1 });
        await all[0].reload();
        await Card.save(Card.create([{ holder: "a" }]).slice(count));
        await db.getRepository(Card).createQueryBuilder("c").where("c.branchId = 1").getRawMany();
        return (await cards.save([all[0]])).length + (await Card.count());
      }
  reaches: {card.ts::Card: 1}
  broken: {}

- name: typescript/files-loaded-without-an-import
  why: A glob uses the exports of what it matches, a test those of its manual mock, and a worker needs its file.
  base:
    src/plugins/audio.ts: "export const start = () => 1;\n"
    src/plugins/draft.ts: "export const start = () => 1;\n"
    src/boot.ts: "export const all = () => import.meta.glob(['./plugins/*.ts', '!**/draft.ts']);\n"
    src/drafts.ts: "export const one = (name: string) => import(`./plugins/d${name}.ts`);\n"
    src/job.ts: "postMessage(1);\n"
    src/run.ts: "export const run = () => new Worker(new URL('./job.ts', import.meta.url));\n"
    src/mail.ts: "export const send = () => 1;\n"
    src/__mocks__/mail.ts: "export const send = () => 1;\n"
    src/mail.test.ts: "vi.mock('./mail');\n"
    src/other.test.ts: "vi.mock('./mail', () => ({}));\n"
  head:
    src/plugins/audio.ts: "export const start = () => 2;\n"
    src/job.ts: null
    src/__mocks__/mail.ts: "export const send = () => 2;\n"
  reaches: {src/boot.ts::all: 1}
  never: [src/drafts.ts::one]
  tests: [src/mail.test.ts]
  not_tests: [src/other.test.ts]
  broken:
    src/run.ts:1: missing-module

- name: typescript/imported-json-edited
  why: A JSON file reaches those who read a key that differs, and one that nothing imports is no change.
  base:
    tsconfig.json: '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}'
    src/limits.json: '{"mail": {"retries": 3, "size": 1}, "timeout": 5, "name": "a"}'
    src/prices.json: "{}"
    src/broken.json: "[1]"
    other/limits.json: '{"name": "a"}'
    src/use.ts: |
      import limits from "@/limits.json";
      import prices from "./prices.json";
      export const retries = () => limits.mail.retries;
      export const timeout = () => limits.timeout;
      export const size = () => limits.mail.size + limits.name.length;
      export const all = () => Object.keys(limits.mail);
      export const listed = () => require("./broken.json");
  head:
    src/limits.json: '{"name": "a", "mail": {"attempts": 3, "size": 1}, "timeout": 6}'
    src/prices.json: null
    src/broken.json: "[1,"
    other/limits.json: "{}"
  changes: {src/limits.json: body, src/prices.json: removed, other/limits.json: cosmetic}
  reaches: {src/use.ts::retries: 1, src/use.ts::timeout: 1, src/use.ts::all: 1, src/use.ts::listed: 1}
  never: [src/use.ts::size]
  gaps: [src/broken.json]
  broken:
    src/use.ts:2: missing-data
  suspect:
    src/use.ts:3: missing-data

- name: typescript/imported-json-laid-out-anew
  why: Layout, the order of keys and a key that nobody reads change nothing.
  base:
    limits.json: '{"retries": 3, "timeout": 5}'
    use.ts: "import { retries } from './limits.json';\nexport const tries = () => retries;\n"
  head:
    limits.json: "\uFEFF{\r\n  \"timeout\": 6,\r\n  \"retries\": 3\r\n}\r\n"
  changes: {}
  broken: {}

- name: typescript/file-name-that-looks-like-a-dotted-path
  why: In `vite.config.js`, `vite.config` is not the variable `config` of that file.
  base:
    .gitignore: "vite.config.js.timestamp-*\n"
    vite.config.js: "const config = {};\nexport default config;\n"
  head:
    vite.config.js: "export default {};\n"
  broken: {}

- name: typescript/key-lost-from-a-load-function
  why: A page's data is what its own and its layouts' functions return, and any other component's is not.
  base:
    svelte.config.js: "export default {};\n"
    src/routes/+layout.server.ts: "export const load = () => ({ user: 1 });\n"
    src/routes/blog/+page.server.ts: "export async function load() {\n  return { posts: [1], total: 1 };\n}\n"
    src/routes/blog/+page.svelte: |
      <script lang="ts">
        import type { PageProps } from "./$types";
        let { data }: PageProps = $props();
      </script>
      {data.user} {data.total}
      {#each data.posts as post}{post}{/each}
    src/routes/blog/Row.svelte: "<script>export let data;</script>{data.posts}\n"
    shop/routes/+page.js: "export const load = () => ({ boats: [] });\n"
    shop/routes/+page.svelte: "<script>export let data;</script>{data.boats}\n"
  head:
    shop/routes/+page.js: "export const load = () => ({ ships: [] });\n"
    src/routes/blog/+page.server.ts: "export async function load() {\n  return { entries: [1], total: 1 };\n}\n"
  reaches: {src/routes/blog/+page.svelte: 1}
  never: [src/routes/blog/Row.svelte]
  broken: {}
  suspect:
    src/routes/blog/+page.svelte:6: missing-member
    shop/routes/+page.svelte:1: lost-key
