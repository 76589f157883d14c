// The controls above the radius. They only read and write the view's state.
import { button, h, put } from "./dom.js";
import { NO_FILTERS } from "./rows.js";
import { clip, largest, moduleName, nameOf } from "./words.js";

/** Gives the bar, and the function that brings it in line with the state. */
export function filterBar(data, state) {
  const updates = [];
  const all = [...data.references, ...data.testReferences];
  const distinct = (key) => [...new Set(all.map((one) => one[key]))].sort();

  function bound(element, update) {
    updates.push((now) => update(element, now));
    return element;
  }

  function choice(label, key, options) {
    const select = h(
      "select",
      { "aria-label": label, onchange: () => state.set({ [key]: select.value }) },
      options.map(([value, text]) => h("option", { value }, text)),
    );
    return options.length > 1 && bound(select, (element, now) => (element.value = now[key]));
  }

  function toggle(label, isOn, changes) {
    const box = h("input", { type: "checkbox", onchange: () => state.set(changes(box.checked, state.get())) });
    return h(
      "label.toggle",
      bound(box, (element, now) => (element.checked = isOn(now))),
      label,
    );
  }

  const flag = (label, key) =>
    toggle(
      label,
      (now) => Boolean(now[key]),
      (on) => ({ [key]: on ? "1" : "" }),
    );
  const without = (now) => now.without.split(",").filter(Boolean);
  const edge = (kind) =>
    toggle(
      kind.toLowerCase(),
      (now) => !without(now).includes(kind),
      (on, now) => ({
        without: [...without(now).filter((each) => each !== kind), ...(on ? [] : [kind])].join(","),
      }),
    );

  const reaching = data.origins.filter((origin) => origin.references.length);
  const hops = Array.from(
    {
      length:
        largest(
          all.map((one) => one.depth),
          1,
        ) - 1,
    },
    (_, at) => [at + 1, at ? `Hops 1 to ${at + 1}` : "Hop 1"],
  );
  const text = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
    oninput: () => state.set({ text: text.value }),
  });
  const element = h(
    "div.filters",
    { role: "group", "aria-label": "Filters" },
    bound(text, (input, now) => input.value !== now.text && (input.value = now.text)),
    reaching.length > 1 &&
      choice("Changed symbol", "change", [
        ["", "All changes"],
        ...reaching.map(({ id }) => [id, clip(nameOf(id), 60)]),
      ]),
    choice("Depth", "depth", [["", "All hops"], ...hops]),
    choice("Confidence", "confidence", [
      ["", "Any confidence"],
      ...distinct("confidence")
        .slice(1)
        .map((floor) => [floor, `At least ${floor}`]),
    ]),
    h("span.set", { role: "group", "aria-label": "Edge kinds" }, distinct("edge").map(edge)),
    h(
      "span.set",
      data.testReferences.length > 0 && flag("tests", "tests"),
      data.direction === "upstream" && flag("untested only", "untested"),
    ),
  );
  return { element, focus: () => text.focus(), update: (now) => updates.forEach((update) => update(now)) };
}

/** Says what the view is narrowed to, with the way back. A button here vanishes when used, and `refocus` is called. */
export function drawScope(element, state, refocus) {
  const now = state.get();
  const hadFocus = element.contains(document.activeElement);
  const widen = (label, changes) => [button(label, () => state.set({ ...changes, select: "" }, true)), " › "];
  const trail = now.module && [
    widen("All modules", { module: "", file: "" }),
    now.file ? [widen(moduleName(now.module), { file: "" }), now.file] : moduleName(now.module),
  ];
  const filtered = Object.keys(NO_FILTERS).some((key) => key !== "tests" && now[key]);
  put(
    element,
    trail || (filtered && button("Clear the filters", () => state.set({ ...NO_FILTERS, tests: now.tests }))),
  );
  if (hadFocus) refocus();
}
