- name: javascript/predicate-passed-by-name
  why: A promise is true, so the filter keeps everything. Mapping to promises is sound.
  base:
    door.js: |
      export function isOpen(door) { return door.state === "open"; }
    use.js: |
      import { isOpen } from "./door.js";
      export const open = (doors) => doors.filter(isOpen);
      export const states = (doors) => Promise.all(doors.map(isOpen));
  head:
    door.js: |
      export async function isOpen(door) { return door.state === "open"; }
  broken: {}
  suspect:
    use.js:2: missing-await
