// The page of a check or of one symbol: the verdict and its reasons, the radius, then the other findings.
import { faultOf } from "./details.js";
import { badge, group, h, list, prose } from "./dom.js";
import { lineAt } from "./evidence.js";
import { place } from "./page.js";
import { showRadius } from "./radius.js";
import { sitesOf } from "./rows.js";
import { table } from "./table.js";
import { groupBy, nameOf, number, pathOf, plural } from "./words.js";

/** `extra` goes at the end of the heading. */
export function showResult(main, data, extra) {
  const heading = data.view === "report" ? verdict(data) : symbol(data);
  main.append(h(`section.heading.${data.verdict ?? "symbol"}`, h("div", heading, extra), figures(data)));
  const findings = [...changes(data), others(data)].filter(Boolean);
  const sites = sitesOf(data);
  const suspects = sites.filter((site) => site.suspect);
  const cards = [faults("Broken references", data.broken), faults("Suspects: probably broken, not proved", suspects)];
  if (data.origins.length || sites.length) showRadius(main, data, cards, findings);
  else main.append(...findings);
}

function verdict(data) {
  const riskiest = data.origins.find((one) => one.level && !one.harmless) ?? data.origins.find((one) => one.level);
  const reasons = [
    ...data.violations.map((one) => [
      badge(one.action),
      h("span", prose(one.message), " ", h("span.muted", `[${one.rule}]`), one.waived && h("div.muted", one.waived)),
    ]),
    ...data.notices.map((notice) => [badge("note"), h("span", prose(notice))]),
  ];
  return [
    h("h1", h("span.verdict", data.verdict.toUpperCase()), " ", data.summary[0].toUpperCase() + data.summary.slice(1)),
    h("p.muted", data.range),
    riskiest && h("p.level", h("b", nameOf(riskiest.id)), ": ", prose(riskiest.level)),
    h(
      "ul.reasons",
      reasons.map((reason) => h("li", reason)),
    ),
    data.trailer &&
      h(
        "p.muted",
        "To accept the risk, add the commit trailer ",
        h("code", `${data.trailer}: <why this is safe>`),
        data.broken.length > 0 && ". It does not waive broken references.",
      ),
  ];
}

function symbol(data) {
  const [origin] = data.origins;
  const reach =
    data.direction === "upstream" ? origin.radius : `depends on ${plural(origin.references.length, "symbol")}`;
  return [
    h("h1", origin.risk && badge(origin.risk), " ", nameOf(origin.id)),
    h("p.muted", place(origin.path, origin.line), " · ", reach),
    origin.signatures.map(([, signature]) => h("p", h("code", signature))),
  ];
}

function figures(data) {
  if (!data.origins.length) return null;
  const distinct = (items, key) => new Set(items.map((item) => item[key])).size;
  const all = data.references;
  const upstream = data.direction === "upstream";
  const processes = data.origins.flatMap((origin) => origin.processes).filter((one) => one.kind !== "inferred");
  const shown = [
    [
      "direct",
      distinct(
        all.filter((one) => one.depth === 1),
        "id",
      ),
    ],
    ["in all", distinct(all, "id")],
    upstream && [
      "untested",
      distinct(
        all.filter((one) => !one.tested),
        "id",
      ),
    ],
    ["modules", distinct(all, "module"), "module"],
    upstream && ["processes", distinct(processes, "entry"), "process"],
    upstream && ["tests", data.tests.length, "test"],
  ];
  return h(
    "ul.figures",
    shown
      .filter(Boolean)
      .map(([label, count, one = label]) => h("li", h("b", number(count)), " ", count === 1 ? one : label)),
  );
}

/** Broken sites or suspects, with each message said once. */
function faults(heading, found) {
  const site = (one) => h("div.site", place(one.path, one.line), h("span.source", lineAt(one.path, one.line)));
  const fault = ([, sites]) => [faultOf(sites[0]), list(sites, site, 4)];
  const title = h("h2", heading, h("span.count", number(found.length)));
  const groups = [...groupBy(found, (one) => `${one.message} ${one.doubt}`)];
  return found.length > 0 && h("section.card.padded.faults", title, list(groups, fault, 4));
}

/** The harmless changes fold into one line, which opens to their table. */
function changes(data) {
  if (data.view !== "report") return [];
  const shown = data.origins.filter((one) => !one.harmless);
  const harmless = data.origins.filter((one) => one.harmless);
  return [
    shown.length > 0 && changeTable("Changed symbols", shown),
    data.harmless &&
      h("details.card.padded.harmless", h("summary", prose(data.harmless)), changeTable("Harmless changes", harmless)),
  ];
}

function changeTable(title, origins) {
  const listed = table(
    title,
    [
      { title: "Risk", cell: (one) => badge(one.risk) },
      {
        title: "Symbol",
        cell: (one) => [
          h("b", nameOf(one.id)),
          h("div", one.gone ? h("span.place", `${one.path}:${one.line} at the base`) : place(one.path, one.line)),
        ],
      },
      {
        title: "Change",
        cell: (one) => [
          one.what,
          one.level && h("div.muted", prose(one.level)),
          one.signatures.map(([label, text]) => h("div.source", `${label} ${text}`)),
        ],
      },
      {
        title: "Radius",
        cell: (one) => [
          one.test ? "test code" : one.radius,
          one.possible && h("div.muted", one.possible),
          one.possibleCallers.length > 0 && list(one.possibleCallers, (caller) => place(caller.path, caller.line), 3),
        ],
      },
    ],
    25,
  );
  listed.show(origins);
  return listed.element;
}

function others(data) {
  const tests = [...groupBy(data.tests, pathOf)];
  const parts = [
    group("Not fully analysed", data.gaps, (gap) => [h("span.place", gap.path), " ", gap.reason]),
    group("Changed, but in no language that is read", data.notAnalysed, (path) => h("span.place", path)),
    group("Test files that reach it", tests, ([path, found]) => [
      place(path),
      " ",
      h("span.muted", plural(found.length, "test")),
    ]),
    group("Owners of code that is reached but not touched", data.shares, (one) => [
      one.owner,
      " ",
      h("span.muted", plural(one.paths.length, "file")),
    ]),
    group("Silenced by the policy", data.silenced, ({ site, reason }) => [
      place(site.path, site.line),
      ` ${site.rule}: ${reason}`,
    ]),
  ].filter(Boolean);
  return parts.length
    ? h(
        "div.columns",
        parts.map((part) => h("section.card.padded", part)),
      )
    : null;
}
