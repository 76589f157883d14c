// The radius view: one state drives the filters, the drawing, the panel and the table.
import { edgeOf, glyph, marksOf, panel } from "./details.js";
import { button, h } from "./dom.js";
import { lineAt, ownersOf, routesOf } from "./evidence.js";
import { drawScope, filterBar } from "./filters.js";
import { moduleText, nameText, place } from "./page.js";
import { sidePanel } from "./panel.js";
import { radial } from "./radial.js";
import { NO_FILTERS, attention, rowsOf, statusOf } from "./rows.js";
import { skipTo } from "./shell.js";
import { urlState } from "./state.js";
import { table } from "./table.js";
import { nameOf, number, plural } from "./words.js";

/** `above` and `below` stand on either side of the table. */
export function showRadius(main, data, above, below) {
  const state = urlState({ ...NO_FILTERS, tests: data.showTests ? "1" : "", select: "", sort: "" }, update);
  const filters = filterBar(data, state);
  const listed = table(data.direction === "upstream" ? "Dependents" : "Dependencies", columns(data, state), { state });
  const scope = h("div.scope");
  const stage = h("div.stage", scope);
  const aside = sidePanel();
  const drawing = h("section.card", filters.element, stage, legend(data));
  main.append(h("div.split", drawing, aside.element, h("div.stack", above, listed.element, below)));
  skipTo(listed.element);
  const draw = radial(
    stage,
    data.direction,
    (select) => state.set({ select }),
    () => update(state.get(), []),
  );
  addEventListener("keydown", (event) => event.key === "Escape" && state.set({ select: "" }));
  let rows;

  function update(now, differing) {
    if (!rows || differing.some((key) => key !== "select")) {
      rows = rowsOf(data, now);
      listed.show(rows.matching, counted(data, rows.matching));
    }
    filters.update(now);
    drawScope(scope, state, filters.focus);
    listed.mark(rows.matching.find((row) => row.key === now.select));
    const drawn = draw(rows, now.module, now.select);
    aside.show(drawn.selected, panel(data, state, rows, drawn));
  }
  update(state.get(), []);
}

/** `12 of 17, and 3 tests`: the rows, in terms of the total that the heading gives. */
function counted(data, rows) {
  const total = new Set(data.references.map((one) => one.id)).size;
  const outside = rows.filter((row) => row.outside).length;
  const tests = rows.filter((row) => row.test && !row.outside).length;
  const own = rows.length - outside - tests;
  return [
    own === total ? number(total) : `${number(own)} of ${number(total)}`,
    tests && plural(tests, "test"),
    outside && `${plural(outside, "other place")} with a broken reference or a suspect`,
  ]
    .filter(Boolean)
    .join(", and ");
}

function legend(data) {
  const upstream = data.direction === "upstream";
  const entries = [
    ["centre", data.view === "report" ? "changed" : "this symbol"],
    data.broken.length > 0 && ["broken", "broken"],
    data.suspects.length > 0 && ["suspect", "suspect"],
    upstream && ["untested", "no test reaches it"],
    ["tested", upstream ? "a test reaches it, or may" : "dependency"],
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
        ? [edgeOf(row) ?? "refers to", " ", nameText(row.parent.id)]
        : [nameText(row.parent.id), " ", edgeOf(row), " it"],
    );
  const route = ({ id }) => {
    const [first] = routesOf(id);
    return first && !nameOf(id).includes(first) && h("div.source.clipped", { title: routesOf(id).join(", ") }, first);
  };
  const source = ({ path, line }) => [
    place(path, line),
    h("div.source.clipped", { title: lineAt(path, line) }, lineAt(path, line)),
  ];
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
    { title: "Hop", kind: "digit", by: (row) => row.depth, cell: (row) => row.depth },
    {
      title: "Symbol",
      kind: "name",
      by: (row) => nameOf(row.id),
      cell: (row) => [button(nameText(row.id), () => state.set({ select: row.key })), route(row), via(row)],
    },
    upstream && {
      title: "Status",
      kind: "word",
      by: attention,
      cell: (row) => marksOf(row, data.direction).map((mark, at) => h("div.nowrap", !at && glyph(statusOf(row)), mark)),
    },
    { title: "Reference", by: (row) => row.path, cell: reference },
    { title: "Confidence", kind: "word", by: (row) => row.confidence ?? 1, cell: (row) => row.confidence },
    {
      title: "Module",
      kind: "label",
      by: (row) => row.module,
      cell: (row) => h("div.muted.brief", { title: row.module }, moduleText(row.module)),
    },
    data.owners.length > 0 && {
      title: "Owner",
      kind: "owner",
      by: (row) => ownersOf(row.file),
      cell: (row) => h("div.muted", ownersOf(row.file)),
    },
  ].filter(Boolean);
}
