// Names, counts and their wording.
const CONTROL = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** `text` on one line, with control and direction characters spelled out. */
export function printable(text) {
  return text.replaceAll("\t", "    ").replace(CONTROL, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const pathOf = (id) => id.split("::", 1)[0];
export const folderOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/"))) || ".";
export const number = (count) => count.toLocaleString("en");
export const plural = (count, noun, many = `${noun}s`) => `${number(count)} ${count === 1 ? noun : many}`;
export const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const largest = (values, least = 0) => values.reduce((most, value) => Math.max(most, value), least);

/** A file's own name, with its folder's where many files have that name. */
export const fileName = (path) =>
  path
    .split("/")
    .slice(/\/(__init__|__main__|index|mod|main|base)\.\w+$/.test(path) ? -2 : -1)
    .join("/");

/** The qualified name in an id; for a file, its own name. */
export const ownName = (id) => (id.includes("::") ? id.slice(id.indexOf("::") + 2) : fileName(id));

/** By id, the names that tell this page's namesakes apart, such as `GET /boats`. They come with its data. */
export const toldApart = new Map();
export const nameOf = (id) => toldApart.get(id) ?? ownName(id);

/** The last part of a qualified name. */
export const bareName = (id) => (id.includes("::") ? ownName(id).split("(")[0].split(".").pop() : fileName(id));

/** The module of the files at the root has the name `.`, which is easy to miss. */
export const moduleName = (name) => name.replace(/^\.(?= |$)/, "top level");

export const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
export const clipStart = (text, length) => (text.length > length ? `…${text.slice(1 - length)}` : text);
export const clipMiddle = (text, length) =>
  text.length > length ? `${text.slice(0, length / 4)}…${text.slice(1 - (length * 3) / 4)}` : text;

/** A module's name leads with its largest part, so it loses the folders above that first, and then its end. */
export function clipModule(name, length) {
  if (name.length <= length) return name;
  return /[{+]/.test(name) ? clip(name.replace(/^[^{ ]*\//, "…/"), length) : clipStart(name, length);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
