// The cards that stand around the radius: faults, new links across a boundary, consumers, packages and the rest.
import { faultOf } from "./details.js";
import { badge, group, h, list, prose } from "./dom.js";
import { lineAt } from "./evidence.js";
import { pathText, place } from "./page.js";
import { groupBy, nameOf, number, pathOf, plural } from "./words.js";

const card = (kind, title, count, ...content) =>
  h(`section.card.padded.${kind}`, h("h2", title, h("span.count", number(count))), content);

const ownSite = (one) => h("div.site", place(one.path, one.line), h("span.source", lineAt(one.path, one.line)));

/** A place in another checkout. This repository's source and links say nothing about it. */
const foreignSite = (one) => h("div.site", h("span.place", pathText(one.path, one.line)), nameOf(one.symbol ?? one.id));

function byMessage(sites, draw) {
  const groups = [...groupBy(sites, (one) => `${one.message} ${one.doubt}`)];
  return list(groups, ([, alike]) => [faultOf(alike[0]), list(alike, draw, 3)], 3);
}

/** Broken sites or suspects, with each message said once. */
export function faults(heading, sites) {
  return sites.length > 0 && card("faults", heading, sites.length, byMessage(sites, ownSite));
}

/** The references by which a change crosses one of the policy's boundaries, or closes a cycle. */
export function crossings({ violations = [] }) {
  const link = (one) =>
    h(
      "div.site",
      place(one.path, one.line),
      h(
        "span",
        `${one.source_part || nameOf(one.source)} → ${one.target_part || nameOf(one.target)} `,
        one.added ? badge("new") : h("span.muted", "already there"),
      ),
    );
  return violations
    .filter((one) => one.links.length)
    .map((one) =>
      card("crossings", `References that break the rule ${one.rule}`, one.links.length, list(one.links, link)),
    );
}

export function consumers(data) {
  const consumer = (one) => [
    h(
      "p",
      h("b", one.name),
      ` ${one.summary} `,
      h("span.muted", one.withheld ? "Its details are withheld." : `at ${one.head.slice(0, 10)}`),
    ),
    byMessage([...one.broken, ...one.suspects.map((site) => ({ ...site, suspect: true }))], foreignSite),
    group("Dependents", one.dependents, foreignSite, 3),
    group("Possible callers", one.possible, foreignSite, 3),
    group("Not fully analysed", one.gaps, gap, 3),
  ];
  return (
    data.consumers.length > 0 && card("consumers", "Consumers", data.consumers.length, list(data.consumers, consumer))
  );
}

const gap = ({ path, reason }) => [h("span.place", pathText(path)), " ", prose(reason)];

export function others(data) {
  const tests = [...groupBy(data.tests, pathOf)];
  const parts = [
    group("Affected packages", data.packages ?? [], (one) => [
      h("b", one.name),
      " ",
      h("span.place", pathText(one.path)),
      h("div.muted", prose(one.reason)),
    ]),
    group("Not fully analysed", data.gaps, gap),
    group("Changed, but in no language that is read", data.notAnalysed, (path) => h("span.place", pathText(path))),
    group("Test files that reach it", tests, ([path, found]) => [
      place(path),
      " ",
      h("span.muted.nowrap", plural(found.length, "test")),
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
  const cards = parts.map((part) => h("section.card.padded", part));
  return cards.length > 0 && h("div.columns", cards);
}
