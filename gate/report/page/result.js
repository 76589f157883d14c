// The page of a check or of one symbol: the verdict and its reasons, the radius, then the other findings.
import { consumers, crossings, faults, others } from "./cards.js";
import { changeTables } from "./changes.js";
import { badge, h, prose, put } from "./dom.js";
import { link, place } from "./page.js";
import { showRadius } from "./radius.js";
import { sitesOf } from "./rows.js";
import { nameOf, number, plural } from "./words.js";

/** `extra` goes at the end of the heading. */
export function showResult(main, data, extra) {
  const heading = data.view === "report" ? verdict(data) : symbol(data);
  const sites = sitesOf(data);
  const suspects = sites.filter((site) => site.suspect);
  put(
    main,
    h(`section.heading.${data.verdict ?? "symbol"}`, h("div", heading, extra), figures(data)),
    faults("Broken references", data.broken),
    faults("Suspects: probably broken, not proved", suspects),
    crossings(data),
    consumers(data),
  );
  const isEmpty = !data.references.length && !sites.length;
  if (data.view === "report" && isEmpty) main.append(h("div.stack", changeTables(data), others(data)));
  else showRadius(main, data, changeTables(data), others(data));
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
    riskiest && h("p.level", h("b", nameOf(riskiest.id)), " ", prose(`${riskiest.what}: ${riskiest.level}`)),
    h(
      "ul.reasons",
      reasons.map((reason) => h("li", reason)),
    ),
    data.routes.length > 0 && routes(data.routes),
    data.trailer &&
      h(
        "p.muted",
        "To accept the risk, add the commit trailer ",
        h("code", `${data.trailer}: <why this is safe>`),
        data.broken.length > 0 && ". It does not waive broken references.",
      ),
  ];
}

function routes(names) {
  const shown = names.slice(0, 3).map((name, at) => [at > 0 && ", ", h("code", name)]);
  const more = names.length > 3 && ` and ${number(names.length - 3)} more`;
  return h("p.routes", h("b", `${plural(names.length, "route")} reached: `), shown, more);
}

function symbol(data) {
  const [origin] = data.origins;
  const reach =
    data.direction === "upstream" ? origin.radius : `depends on ${plural(origin.references.length, "symbol")}`;
  return [
    h("h1", origin.risk && badge(origin.risk), " ", nameOf(origin.id)),
    h("p.muted", place(origin.path, origin.line), " · ", reach),
    origin.signatures.map(([, signature]) => h("p", h("code", signature))),
    data.membersNote && h("p.muted.members", data.membersNote, " ", membersLink(data, origin.id)),
  ];
}

function membersLink({ repository, direction, withMembers }, id) {
  if (withMembers) return repository && link("Leave them out", "/symbol", { id, direction });
  return repository
    ? link("Include the members", "/symbol", { id, direction, members: 1 })
    : prose("`--include-members` adds that.");
}

function figures(data) {
  if (!data.origins.length) return null;
  const distinct = (items, key) => new Set(items.map((item) => item[key])).size;
  const all = data.references;
  const upstream = data.direction === "upstream";
  const processes = data.origins.flatMap((origin) => origin.processes).filter((one) => one.kind !== "inferred");
  const shown = [
    [upstream ? "dependents" : "dependencies", distinct(all, "id"), upstream ? "dependent" : "dependency"],
    [
      "direct",
      distinct(
        all.filter((one) => one.depth === 1),
        "id",
      ),
    ],
    upstream && [
      "untested",
      distinct(
        all.filter((one) => !one.tested && !one.maybe_tested),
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
      // A row of noughts would read as "nothing uses it", which a suspect or a possible caller may belie.
      .filter((figure) => figure && (all.length || figure[1]))
      .map(([label, count, one = label]) => h("li", h("b", number(count)), " ", count === 1 ? one : label)),
  );
}
