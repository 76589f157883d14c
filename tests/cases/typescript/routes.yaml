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
