// Turns a result into rows: each symbol once, at its nearest, linked to the row before it on its path.
import { compare, folderOf, nameOf, pathOf } from "./words.js";

export const TESTS = "Tests";

export const NO_FILTERS = {
  change: "",
  depth: "",
  confidence: "",
  without: "",
  tests: "",
  untested: "",
  text: "",
  module: "",
  file: "",
};

/** One word for what a reviewer should know of a row. */
export function statusOf(row) {
  if (row.sites.length) return row.sites.every((site) => site.suspect) ? "suspect" : "broken";
  return row.test ? "test" : row.untested ? "untested" : "tested";
}

const ATTENTION = ["broken", "suspect", "untested", "tested", "test"];
export const attention = (row) => ATTENTION.indexOf(statusOf(row));

export function byAttention(a, b) {
  return !a.sites.length - !b.sites.length || a.depth - b.depth || attention(a) - attention(b) || compare(a.id, b.id);
}

/** The broken sites, then the suspects. */
export const sitesOf = (data) => [...data.broken, ...data.suspects.map((site) => ({ ...site, suspect: true }))];

/** The rows from `row` back to the centre, both included. */
export function pathBack(row) {
  return row.parent ? [row, ...pathBack(row.parent)] : [row];
}

/** `matching` pass the filters; `drawn` adds the rows on their paths; `centre` are the changed or queried symbols. */
export function rowsOf(data, filters) {
  const chosen = data.origins.filter((origin) => origin.id === filters.change);
  const origins = chosen.length ? chosen : data.origins;
  const centre = new Map(
    origins.map((origin, rank) => [origin.id, { ...origin, rank, key: `0:${origin.id}`, depth: 0, sites: [] }]),
  );
  const follows = follower(filters);
  const rows = new Map();
  const add = (reference, parent, test = false) => {
    const untested = data.direction === "upstream" && !test && reference.tested === false && !reference.maybe_tested;
    const module = test ? TESTS : reference.module;
    const row = {
      ...reference,
      key: `1:${reference.id}`,
      file: pathOf(reference.id),
      parent,
      test,
      module,
      untested,
      sites: [],
    };
    rows.set(row.id, row);
    return row;
  };

  const isTest = new Set(data.tests);
  const causes = new Map(sitesOf(data).map((site) => [site.symbol, site.cause]));
  const nearest = new Map();
  for (const origin of origins) {
    const reached = new Set();
    for (const reference of origin.references.map((at) => data.references[at])) {
      if (!follows(reference) || (reference.depth > 1 && !reached.has(reference.via) && !isTest.has(reference.via)))
        continue;
      reached.add(reference.id);
      // Between paths of one length, the one from the change that broke the symbol wins.
      const rank = reference.depth - (causes.get(reference.id) === origin.id ? 0.5 : 0);
      if (rank < (nearest.get(reference.id)?.rank ?? Infinity))
        nearest.set(reference.id, { reference, rank, origin: origin.id });
    }
  }
  const tests = data.testReferences
    .filter(follows)
    .map((reference) => ({ reference, test: true, origin: data.view === "impact" ? origins[0].id : reference.via }));
  for (const { reference, origin, test } of [...nearest.values(), ...tests].sort(
    (a, b) => a.reference.depth - b.reference.depth,
  )) {
    const parent = reference.depth === 1 ? centre.get(origin) : rows.get(reference.via);
    if (!test) add(reference, parent);
    else if (parent) add({ ...reference, depth: parent.depth + 1 }, parent, true);
  }
  markSites(data, chosen.length > 0, centre, rows, add);

  const matching = [...rows.values()].filter(matcher(filters)).sort(byAttention);
  const drawn = [...new Set(matching.flatMap(pathBack))];
  const used = new Set(drawn.filter((row) => !row.depth));
  for (const row of used) row.isUsed = true;
  const changed = [...centre.values()].sort((a, b) => used.has(b) - used.has(a));
  const counted = changed.filter((row) => !row.test || used.has(row));
  return { matching, drawn: drawn.filter((row) => row.depth), centre: counted.length ? counted : changed };
}

function follower(filters) {
  const without = filters.without.split(",");
  const floor = Number(filters.confidence) || 0;
  return (reference) => reference.confidence >= floor && !without.includes(reference.edge);
}

function matcher(filters) {
  const text = filters.text.trim().toLowerCase();
  const depth = Number(filters.depth) || Infinity;
  return (row) =>
    row.depth <= depth &&
    (!row.test || filters.tests || row.sites.length) &&
    (!filters.untested || row.untested) &&
    (!filters.module || row.module === filters.module) &&
    (!filters.file || row.file === filters.file) &&
    (!text || `${row.id} ${nameOf(row.id)}`.toLowerCase().includes(text));
}

/** A broken site or a suspect need not be in any radius: it can be an import, or new code. It then gets a row. */
function markSites(data, oneChange, centre, rows, add) {
  const sites = sitesOf(data);
  if (!sites.length) return;
  const modules = new Map(data.references.map((one) => [one.path, one.module]));
  const testFiles = new Set(data.tests.map(pathOf));
  for (const site of sites) {
    let row = rows.get(site.symbol);
    if (oneChange && !row && !centre.has(site.cause)) continue;
    if (!row) {
      const parent = (site.chain.length > 2 && rows.get(site.chain.at(-2))) || centre.get(site.cause);
      const module = modules.get(site.path) ?? folderOf(site.path);
      const reference = { id: site.symbol, depth: (parent?.depth ?? 0) + 1, path: site.path, line: site.line, module };
      row = Object.assign(add(reference, parent, testFiles.has(site.path)), { outside: true });
    }
    row.sites.push(site);
  }
}
