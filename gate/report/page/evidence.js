// The source lines, owners and routes that came with the result.
import { h } from "./dom.js";
import { data } from "./page.js";
import { groupBy } from "./words.js";

const lines = new Map(data.lines);
const owners = new Map(data.owners);
const processes = (data.origins ?? []).flatMap((origin) => origin.processes);
const routes = groupBy(processes, (one) => one.kind === "route" && one.entry);

/** The routes that a symbol is the handler of. */
export const routesOf = (id) => [...new Set(routes.get(id)?.map((one) => one.name))];
export const ownersOf = (path) => (owners.get(path) ?? []).join(", ");
export const lineAt = (path, line) => lines.get(path)?.[line]?.trim();

/** The line, marked, among those around it. */
export function excerpt(path, line) {
  const known = lines.get(path) ?? {};
  if (!(line in known)) return null;
  const shown = [-2, -1, 0, 1, 2]
    .map((step) => line + step)
    .filter((at) => at === line || (known[at] && at - Math.sign(at - line) in known));
  const indent = Math.min(...shown.map((at) => known[at].match(/^\s*/)[0].length));
  return h(
    "div.excerpt",
    shown.map((at) => h(at === line ? "div.marked" : "div", h("span.number", at), h("code", known[at].slice(indent)))),
  );
}
