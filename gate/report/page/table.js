// A table that sorts, grows a page at a time, and works by keyboard.
import { button, h, put } from "./dom.js";
import { compare, number } from "./words.js";

/** A marked row further down than this is added on its own, because drawing all before it would be slow. */
const MAX_REVEALED = 500;

/**
 * Each column is `{ title, cell(item), by(item)?, kind? }`. One with `by` sorts, and `kind` is a class that sizes it.
 * The order is the key `sort` of `state`, such as "Module" or "-Module", and the view passes it back to `show`.
 */
export function table(title, columns, { pageSize = 50, state } = {}) {
  let sorted = [];
  let shown = 0;
  let current = null;
  const drawn = new Map();
  const count = h("span.count");
  const body = h("tbody", { onkeydown: step });
  const more = button("", () => focusIn(grow(pageSize * 4)), "button.more");
  const sortBy = ({ title }) => state.set({ sort: state.get().sort === title ? `-${title}` : title });
  const heads = columns.map((column) =>
    h(
      "th",
      { scope: "col", class: column.kind },
      column.by ? button(column.title, () => sortBy(column), "button.sort") : column.title,
    ),
  );
  const focusIn = (row) => row?.querySelector("a, button")?.focus();

  function step(event) {
    const row = event.target.closest("tr");
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    focusIn(next);
  }

  function rowOf(item) {
    const cells = () => columns.map((column) => h("td", column.cell(item)));
    if (!drawn.has(item)) drawn.set(item, h("tr", { "aria-current": item === current && "true" }, cells()));
    return drawn.get(item);
  }

  function grow(size) {
    const added = sorted.slice(shown, shown + size).map(rowOf);
    shown += added.length;
    body.append(...added);
    if (sorted.indexOf(current) >= shown) body.append(rowOf(current));
    more.hidden = shown === sorted.length;
    put(more, `Show more (${number(sorted.length - shown)} left)`);
    return added[0];
  }

  /** `counted` stands beside the title in place of the number of items. */
  function show(items, counted = number(items.length)) {
    const order = state?.get().sort ?? "";
    const column = columns.find((each) => each.by && each.title === order.replace(/^-/, ""));
    const sign = order.startsWith("-") ? -1 : 1;
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[columns.indexOf(column)]?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    sorted = column ? [...items].sort((a, b) => sign * compare(column.by(a), column.by(b))) : items;
    shown = 0;
    drawn.clear();
    put(body);
    put(count, counted);
    grow(pageSize);
  }

  function mark(item) {
    drawn.get(current)?.removeAttribute("aria-current");
    if (current !== item && sorted.indexOf(current) >= shown) drawn.get(current)?.remove();
    current = item;
    const at = sorted.indexOf(item);
    if (at >= shown && at < MAX_REVEALED) grow(Math.ceil((at + 1 - shown) / pageSize) * pageSize);
    else if (at >= shown && !drawn.get(item)?.isConnected) body.append(rowOf(item));
    drawn.get(item)?.setAttribute("aria-current", "true");
  }

  const sized = columns.some((column) => column.kind);
  const grid = h(sized ? "table.sized" : "table", { "aria-label": title }, h("thead", h("tr", heads)), body);
  return { element: h("section.card", h("h2", title, count), h("div.scroll", grid), more), show, mark };
}
