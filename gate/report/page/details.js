// The panel beside the radius: an overview, or all that is known of the selection.
import { hueOf } from "./backdrop.js";
import { countOf, membersOf, placeOfChange } from "./changes.js";
import { badge, button, facts, group, h, list, prose } from "./dom.js";
import { excerpt, lineAt, ownersOf, routesOf } from "./evidence.js";
import { link, moduleText, nameText, pathText, place, processLink } from "./page.js";
import { TESTS, byAttention, pathBack, statusOf } from "./rows.js";
import { groupBy, nameOf, number, pathOf, plural } from "./words.js";

export const glyph = (status) => h(`i.glyph.${status}`, { "aria-hidden": "true" });
export const edgeOf = (row) => row.edge && row.edge.toLowerCase() + (row.dispatch ? " by dispatch" : "");

/** The status of a row in words. Downstream, nothing is said about coverage. */
export function marksOf(row, direction) {
  const status = statusOf(row);
  const touched = row.updated ? "updated" : row.edited && "edited";
  const word = status === "tested" && row.maybe_tested ? "maybe tested" : status;
  return [(status !== "tested" || direction === "upstream") && word, touched].filter(Boolean);
}

/** What is wrong at a site, its rule, and for a suspect why that is not proved. */
export function faultOf(site) {
  return h(
    site.suspect ? "p.fault.suspect" : "p.fault",
    prose(site.message),
    " ",
    h("span.muted", `[${site.rule}]`, site.doubt && [" ", prose(site.doubt)]),
  );
}

function possibleCallers(origin) {
  const caller = (one) => [
    nameOf(one.id),
    h("div", place(one.path, one.line)),
    h("div.source", lineAt(one.path, one.line)),
  ];
  return group("Possible callers", origin.possibleCallers, caller, 4);
}

/** The counted processes, whose number the heading gives, apart from the inferred ones. */
function processGroups(processes) {
  const counted = processes.filter((one) => one.kind !== "inferred");
  const byEntry = [...groupBy(counted, (one) => one.entry).values()];
  const onlyRoutes = counted.every((one) => one.kind === "route");
  const inferred = [...groupBy(processes, (one) => one.kind === "inferred" && one.entry)].filter(([entry]) => entry);
  const links = (found) => [...groupBy(found, (one) => one.name).values()].map(([one]) => h("div", processLink(one)));
  return [
    group(onlyRoutes ? "Processes (routes)" : "Processes", byEntry, links, 4),
    group("Inferred flows, not counted", inferred, ([, found]) => links(found), 2),
  ];
}

export function panel(data, state, rows, { sectors, selected }) {
  const pick = (row) => button(nameText(row.id), () => state.set({ select: row.key }));
  const entry = (row) => [glyph(row.depth ? statusOf(row) : "centre"), pick(row)];
  const context = { data, state, pick, entry };
  if (!selected) return overview(context, rows, sectors);
  const [row] = selected.rows;
  return [
    button("← Overview", () => state.set({ select: "" }), "button.link.back"),
    selected.words ? fold(context, selected) : row.depth ? dependent(context, row) : origin(context, row),
  ];
}

function overview({ data, state, pick }, rows, sectors) {
  const hues = new Map(sectors.map((sector, at) => [sector.name, hueOf(sector, at)]));
  const now = state.get();
  const unit = now.module ? "file" : "module";
  const parts = [
    ...groupBy(
      rows.matching.filter((row) => now.module || !(row.test || row.outside)),
      (row) => row[unit],
    ),
  ].sort((a, b) => b[1].length - a[1].length);
  const part = ([name, found]) =>
    h(
      "div.spread",
      h(
        "span",
        h(`i.swatch.${hues.get(name) ?? "hue-none"}`),
        button(moduleText(name), () => state.set({ [unit]: name }, true)),
      ),
      h("span.muted", number(found.length)),
    );
  const changed = [...rows.centre].sort((a, b) => a.harmless - b.harmless || a.rank - b.rank);
  const origins = data.origins.filter((one) => !now.change || one.id === now.change);
  return [
    data.view === "report" &&
      group(
        "Changed",
        changed,
        (row) => h("div.spread", h("span", pick(row), " ", h("span.muted", prose(row.what))), badge(row.risk)),
        4,
        countOf(changed),
      ),
    group(now.module ? "Files" : "Modules", parts, part, 8),
    processGroups(origins.flatMap((one) => one.processes)),
    data.view === "impact" && origins[0]?.possible && h("p.muted", `${origins[0].possible}.`),
    data.view === "impact" && origins[0] && possibleCallers(origins[0]),
    h(
      "p.hint",
      rows.matching.length
        ? "Select a symbol to light its path and read the line that refers to it."
        : "Nothing to show here.",
    ),
  ];
}

function dependent({ data, entry }, row) {
  const sites = [...groupBy(row.sites, (site) => site.message)].map(([, found]) => [
    list(found, (site) => [place(site.path, site.line), excerpt(site.path, site.line)], 1),
    faultOf(found[0]),
  ]);
  const step = (each) =>
    h(
      "li",
      entry(each),
      each.parent &&
        h(
          "div.under",
          [data.direction === "upstream" ? "↓" : "↑", edgeOf(each), each.confidence].filter(Boolean).join(" "),
        ),
    );
  return [
    h("h2", nameText(row.id)),
    h("p", h("span.badge", `hop ${row.depth}`), marksOf(row, data.direction).map(badge)),
    sites,
    !row.sites.some((site) => site.line === row.line) && [place(row.path, row.line), excerpt(row.path, row.line)],
    facts([
      ["Serves", routesOf(row.id).join(", ")],
      ["Edge", edgeOf(row)],
      ["Confidence", row.confidence],
      ["File", row.file !== row.path && place(row.file)],
      [
        "Module",
        row.module !== TESTS &&
          row.edge &&
          link(moduleText(row.module), "/modules", {}, `#${new URLSearchParams({ select: row.module })}`),
      ],
      ["Owner", ownersOf(row.file) || "none"],
    ]),
    row.parent && [
      h("h3", data.view === "report" ? "Path to the change" : "Path"),
      h("ol.plain.path", pathBack(row).map(step)),
    ],
    explore(data, row.id),
  ];
}

function origin({ data, state }, row) {
  return [
    h("h2", nameText(row.id)),
    h("p", row.risk && badge(row.risk), prose(row.what)),
    placeOfChange(row),
    !row.gone && excerpt(row.path, row.line),
    membersOf(row),
    facts([
      ...row.signatures.map(([label, text]) => [label || "Signature", h("code", text)]),
      ["Level", row.level && prose(row.level)],
      ["Radius", data.direction === "upstream" && row.radius],
      ["Left out", row.possible],
      ["Owner", ownersOf(pathOf(row.id)) || "none"],
    ]),
    data.origins.length > 1 &&
      !state.get().change &&
      row.references.length > 0 &&
      button("Show only this change", () => state.set({ change: row.id }, true), "button"),
    possibleCallers(row),
    processGroups(row.processes),
    !row.gone && row.subject !== "dependency" && explore(data, row.id),
  ];
}

function fold({ state, entry }, { rows, scope }) {
  const now = state.get();
  const narrower = scope && (scope.module !== now.module || scope.file !== now.file);
  const files = [...groupBy([...rows].sort(byAttention), (row) => pathOf(row.id))].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const members = files.flatMap(([, found]) => found);
  return [
    h("h2", `${plural(rows.length, "symbol")} in ${files.length > 1 ? plural(files.length, "file") : files[0][0]}`),
    narrower &&
      h(
        "p",
        button(
          `Unfold this ${scope.file ? "file" : "module"}`,
          () => state.set({ ...scope, select: "" }, true),
          "button",
        ),
      ),
    group(
      "Symbols",
      members,
      (row) => [entry(row), files.length > 1 && h("div.under.place", pathText(pathOf(row.id)))],
      12,
    ),
  ];
}

function explore(data, id) {
  return (
    data.repository &&
    h(
      "p.actions",
      link("What depends on it", "/symbol", { id }),
      link("What it depends on", "/symbol", { id, direction: "downstream" }),
    )
  );
}
