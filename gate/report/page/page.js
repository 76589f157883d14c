// The data that the page was made with, and the links that it can offer. A saved report has none.
import { h } from "./dom.js";
import { moduleName, nameOf, toldApart } from "./words.js";

export const data = JSON.parse(document.getElementById("data").textContent);
for (const [id, name] of data.names ?? []) toldApart.set(id, name);

/** A link to a view of the explorer; in a saved report, just the label. */
export function link(label, path, query = {}, hash = "") {
  if (!data.repository) return label;
  const search = String(new URLSearchParams(query));
  return h("a", { href: path + (search && `?${search}`) + hash }, label);
}

const wrapping = (pieces) => pieces.map((piece, at) => [at > 0 && h("wbr"), piece]);

/** A path that wraps only after a slash, so that no name and no line number is torn. */
export const pathText = (path, line) =>
  wrapping((line ? `${path}:${line}` : path).split(/(?<=\/)/).map((piece) => h("span.nowrap", piece)));

export const moduleText = (name) =>
  wrapping(
    moduleName(name)
      .replace(/\+ (\d+) more$/, "+\u00a0$1\u00a0more")
      .split(/(?<=[/,])/),
  );

/** A symbol's name, which wraps after a dot or a slash where it must. */
export const nameText = (id) => wrapping(nameOf(id).split(/(?<=[./])/));

export function place(path, line) {
  return h("span.place", link(pathText(path, line), "/source", { path }, line ? `#L${line}` : ""));
}

export function processLink({ name, entry, kind }) {
  const label = wrapping(name.split(/(?<=\/)/));
  return [link(label, "/process", { entry }), !["route", "inferred"].includes(kind) && [" ", h("span.muted", kind)]];
}
