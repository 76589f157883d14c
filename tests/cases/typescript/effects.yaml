- name: typescript/console-line-and-local-renamed
  why: Two harmless edits together are harmless.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    deny.ts: |
      export function deny(reason: string) {
        const status = 401;
        return { code: status, reason };
      }
    page.ts: |
      import { deny } from "./deny";

      export const page = () => deny("no session");
  head:
    deny.ts: |
      export function deny(reason: string) {
        const unauthorised = 401;
        console.warn(`denied: ${reason}`);
        return { code: unauthorised, reason };
      }
  risk: LOW
  broken: {}

- name: typescript/local-renamed-in-a-shorthand
  why: The local's name is also the key of the result.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    deny.ts: |
      export function deny(reason: string) {
        const status = 401;
        return { status, reason };
      }
    page.ts: |
      import { deny } from "./deny";

      export const page = () => deny("no session");
  head:
    deny.ts: |
      export function deny(reason: string) {
        const code = 401;
        return { code, reason };
      }
  risk: CRITICAL
  broken: {}
