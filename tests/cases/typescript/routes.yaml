- name: typescript/next-route-folder-moved
  why: The folder is the URL.
  base:
    package.json: |
      {"dependencies": {"next": "15.0.0"}}
    app/api/boat/route.ts: |
      export async function GET() {
        return Response.json({ berth: 1 });
      }
    web/boat.ts: |
      export async function berth() {
        const reply = await fetch("/api/boat");
        const body = await reply.json();
        return body.berth;
      }
  head:
    app/api/boat/route.ts: null
    app/api/vessel/route.ts: |
      export async function GET() {
        return Response.json({ berth: 1 });
      }
  broken: {}
  suspect:
    web/boat.ts:2: missing-route

- name: typescript/one-method-of-a-handler-answers-otherwise
  why: Neither an error's body nor another method's hides that the answer to GET lost its field.
  base:
    pages/api/boat.ts: |
      export default function handler(req, res) {
        if (!req.user) return res.status(401).json({ response: "Who?" });
        if (req.method === "GET") return res.status(200).json({ response: 1 });
        else if (req.method === "PUT") return res.status(200).json({ response: 2 });
      }
    use.ts: |
      export const read = () => fetch("/api/boat").then((r) => r.json()).then((body) => body.response);
      export const save = async () => (await (await fetch("/api/boat", { method: "PUT" })).json()).response;
  head:
    pages/api/boat.ts: |
      export default function handler(req, res) {
        if (!req.user) return res.status(401).json({ response: "Who?" });
        if (req.method === "GET") return res.status(200).json({ boat: 1 });
        else if (req.method === "PUT") return res.status(200).json({ response: 2 });
      }
  processes: [/api/boat]
  broken: {}
  suspect:
    use.ts:1: missing-response-field

- name: typescript/nuxt-request-through-an-automatic-import
  why: Beside Nuxt's configuration, `useFetch` comes from the pack's stub.
  base:
    nuxt.config.ts: |
      export default defineNuxtConfig({});
    server/api/cart.get.ts: |
      export default defineEventHandler(() => ({ n: 1 }));
    composables/useMoney.ts: |
      export const useMoney = () => 1;
    pages/index.vue: |
      <script setup lang="ts">
      const { data } = await useFetch("/api/cart");
      const money = useMoney();
      </script>
      <template><p>{{ data }} {{ money }}</p></template>
  head:
    server/api/basket.get.ts: |
      export default defineEventHandler(() => ({ n: 1 }));
    composables/useMoney.ts: |
      export const useCurrency = () => 1;
    server/api/cart.get.ts: null
  broken:
    pages/index.vue:3: missing-name
  suspect:
    pages/index.vue:2: missing-route
