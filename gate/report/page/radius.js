// The radius view: one state drives the filters, the drawing, the panel and the table.
import { edgeOf, glyph, marksOf, panel } from "./details.js";
import { button, h, put } from "./dom.js";
import { lineAt, ownersOf } from "./evidence.js";
import { drawScope, filterBar } from "./filters.js";
import { place } from "./page.js";
import { radial } from "./radial.js";
import { NO_FILTERS, attention, rowsOf, statusOf } from "./rows.js";
import { urlState } from "./state.js";
import { table } from "./table.js";
import { moduleName, nameOf, plural } from "./words.js";

/** `above` and `below` stand on either side of the table. */
export function showRadius(main, data, above, below) {
  const state = urlState({ ...NO_FILTERS, tests: data.showTests ? "1" : "", select: "" }, update);
  const filters = filterBar(data, state);
  const listed = table(data.direction === "upstream" ? "Dependents" : "Dependencies", columns(data, state));
  const scope = h("div.scope");
  const stage = h("div.stage", scope);
  const aside = h("aside.card.padded", { "aria-label": "Details", "aria-live": "polite", tabindex: -1 });
  main.append(
    h(
      "div.split",
      h("section.card", filters.element, stage, legend(data)),
      aside,
      h("div.stack", above, listed.element, below),
    ),
  );
  const draw = radial(stage, data.direction, (select) => state.set({ select }));
  addEventListener("keydown", (event) => event.key === "Escape" && state.set({ select: "" }));
  let rows;

  function update(now, differing) {
    if (!rows || differing.some((key) => key !== "select")) {
      rows = rowsOf(data, now);
      listed.show(rows.matching);
    }
    const hadFocus = aside.contains(document.activeElement);
    filters.update(now);
    drawScope(scope, state);
    listed.mark(rows.matching.find((row) => row.key === now.select));
    put(aside, panel(data, state, rows, draw(rows, now.module, now.select)));
    aside.scrollTop = 0;
    if (hadFocus) aside.focus({ preventScroll: true });
  }
  update(state.get(), []);
}

function legend(data) {
  const upstream = data.direction === "upstream";
  const entries = [
    ["centre", data.view === "report" ? "changed" : "this symbol"],
    data.broken.length > 0 && ["broken", "broken"],
    data.suspects.length > 0 && ["suspect", "suspect"],
    upstream && ["untested", "no test reaches it"],
    ["tested", upstream ? "a test reaches it" : "dependency"],
    data.tests.length > 0 && ["test", "test"],
    ["fold", "several, folded"],
    ["dashes", "by dispatch"],
  ];
  return h(
    "ul.legend",
    { "aria-label": "Legend" },
    entries.filter(Boolean).map(([status, words]) => h("li", glyph(status), words)),
  );
}

function columns(data, state) {
  const upstream = data.direction === "upstream";
  const via = (row) =>
    row.parent &&
    h(
      "div.muted",
      upstream
        ? [edgeOf(row) ?? "refers to", " ", nameOf(row.parent.id)]
        : [nameOf(row.parent.id), " ", edgeOf(row), " it"],
    );
  const source = ({ path, line }) => [place(path, line), h("div.source", lineAt(path, line))];
  const reference = (row) =>
    row.sites.length
      ? [
          source(row.sites[0]),
          h(
            `div.fault.${statusOf(row)}`,
            row.sites[0].rule,
            row.sites.length > 1 && `, and ${plural(row.sites.length - 1, "more site")}`,
          ),
        ]
      : source(row);
  return [
    { title: "Hop", by: (row) => row.depth, cell: (row) => row.depth },
    {
      title: "Symbol",
      by: (row) => nameOf(row.id),
      cell: (row) => [button(nameOf(row.id), () => state.set({ select: row.key })), via(row)],
    },
    upstream && {
      title: "Status",
      by: attention,
      cell: (row) => h("span.nowrap", glyph(statusOf(row)), marksOf(row, data.direction).join(", ")),
    },
    { title: "Reference", by: (row) => row.path, cell: reference },
    { title: "Confidence", by: (row) => row.confidence ?? 1, cell: (row) => row.confidence },
    { title: "Module", by: (row) => row.module, cell: (row) => moduleName(row.module) },
    data.owners.length > 0 && { title: "Owner", by: (row) => ownersOf(row.file), cell: (row) => ownersOf(row.file) },
  ].filter(Boolean);
}
