// Builds elements. Strings only ever become text nodes, so nothing from a repository is read as markup.
import { printable } from "./words.js";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace the children of `element`. Lists are flattened; null, false and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(printable(String(child)));
  }
  return element;
}

/** `h("p.note", { title }, ...children)`; the attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, rest[0]?.constructor === Object ? rest.shift() : {}, rest);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A message of the gate's, with what it puts in backticks as code. */
export function prose(message) {
  const parts = message.replace(/\s+/g, " ").split("`");
  return parts.length % 2 ? parts.map((part, at) => (at % 2 ? h("code", part) : part)) : parts.join("`");
}

export function badge(word) {
  return h(`span.badge.${word.toLowerCase()}`, word);
}

export function button(label, onclick, selector = "button.link") {
  return h(selector, { type: "button", onclick }, label);
}

/** A list that shows `step` items, and more on demand. */
export function list(items, draw, step = 6) {
  const element = h("ul.plain");
  const more = button("", () => grow(100).querySelector("a, button")?.focus());
  function grow(count) {
    const added = items
      .slice(element.children.length, element.children.length + count)
      .map((item) => h("li", draw(item)));
    element.append(...added);
    const left = items.length - element.children.length;
    more.hidden = !left;
    put(more, `${left.toLocaleString("en")} more…`);
    return added[0];
  }
  grow(items.length === step + 1 ? step + 1 : step);
  return [element, more];
}

/** A titled `list`, or nothing if it is empty. */
export function group(title, items, draw, step, counted = items.length.toLocaleString("en")) {
  const heading = h("h3", title, h("span.count", counted));
  return items.length > 0 && h("div.group", heading, list(items, draw, step));
}

/** A definition list of the pairs that have a value. */
export function facts(pairs) {
  return h(
    "dl",
    pairs.filter(([, value]) => value).map(([term, value]) => [h("dt", term), h("dd", value)]),
  );
}
