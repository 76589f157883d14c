// Gives each module a sector, and folds its rows by file, then by module, until each ring has room for them.
import { TESTS, byAttention } from "./rows.js";
import { compare, groupBy, largest, moduleName, nameOf, number, plural, sum } from "./words.js";

const MAX_SECTORS = 9;
const MAX_CENTRE = 3;
const CROWD = 75;
/** The part of a turn that is kept free at the top, for the names of the rings. */
const GAP = 0.02;

const single = (row) => ({ key: row.key, rows: [row] });
const bySize = ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compare(a, b);

/** The nodes at the centre, where changes that nothing leads to fold first. `pinned` rows are never folded. */
export function foldCentre(rows, pinned) {
  if (rows.length <= MAX_CENTRE + 1) return rows.map(single);
  const named = Math.min(MAX_CENTRE, rows.filter((row) => row.isUsed).length || 1);
  const rest = { key: "more:0", rows: rows.slice(named), words: (count) => [`${number(count)} more changes`] };
  return [...rows.slice(0, named).map(single), ...unpinned(rest, pinned)];
}

/** Sectors with their turns, and their nodes by hop. Within `focus`, a module, the sectors are its files. */
export function foldSectors(rows, geometry, focus, pinned) {
  const sectors = sectorsOf(rows, focus);
  const shares = sharesOf(sectors, geometry);
  // Past a point more nodes tell less, so a large radius leaves some of its room empty.
  const filled = rows.length > CROWD ? 0.7 : 1;
  let turn = GAP / 2;
  return sectors.map((sector, at) => {
    const cells = [...groupBy(sector.rows, (row) => row.depth)].map(([hop, found]) => {
      const slots = Math.max(1, Math.floor(filled * shares[at] * geometry.capacity(hop) + 0.3));
      const nodes = foldCell(found.sort(byAttention), slots, sector, `${sector.name}:${hop}`);
      return { hop, nodes: nodes.flatMap((node) => (node.words ? unpinned(node, pinned) : node)) };
    });
    const from = turn;
    turn += shares[at] * (1 - GAP);
    return { ...sector, from, to: turn, cells };
  });
}

function sectorsOf(rows, focus) {
  const inside = (row) => row.module === focus;
  const sectorOf = (row) => (inside(row) ? `file:${row.file}` : `module:${row.module}`);
  const sectors = [...groupBy(rows, sectorOf)].sort(bySize).map(([, found]) => {
    const [{ file, module }] = found;
    return inside(found[0])
      ? { name: file, scope: { module, file }, rows: found }
      : { name: module, scope: { module, file: "" }, rows: found };
  });
  if (sectors.length <= MAX_SECTORS) return sectors;
  const urgent = (sector) => sector.name === TESTS || sector.rows.some((row) => row.sites.length);
  const kept = [...sectors].sort((a, b) => urgent(b) - urgent(a)).slice(0, MAX_SECTORS - 1);
  const rest = sectors.filter((sector) => !kept.includes(sector));
  const noun = focus ? "file" : "module";
  const others = {
    name: `${number(rest.length)} other ${noun}s`,
    unit: noun,
    rows: rest.flatMap((sector) => sector.rows),
  };
  return [...sectors.filter((sector) => kept.includes(sector)), others];
}

/** What each sector needs if all fit. Otherwise large ones give way, and each keeps a place on every ring. */
function sharesOf(sectors, geometry) {
  const needs = sectors.map((sector) =>
    largest([...groupBy(sector.rows, (row) => row.depth)].map(([hop, found]) => found.length / geometry.capacity(hop))),
  );
  const total = sum(needs);
  if (total <= 1) return needs.map((need) => need + (1 - total) / needs.length);
  const least = 1 / Math.max(geometry.capacity(1), needs.length);
  const weights = needs.map((need) => Math.max(0, need - least) ** 0.6);
  return weights.map((weight) => least + ((1 - least * needs.length) * weight) / sum(weights));
}

function foldCell(rows, slots, sector, key) {
  if (rows.length <= slots) return rows.map(single);
  const faulty = rows.filter((row) => row.sites.length).slice(0, Math.max(1, slots - 1));
  const unit = sector.unit ?? "file";
  const others = rows.filter((row) => !faulty.includes(row));
  const groups = [...groupBy(others, (row) => row[unit])].sort(bySize);
  const room = Math.max(1, slots - faulty.length);
  const rest = (found) => {
    const within = new Set(found.map((row) => row[unit])).size;
    const words = (count) =>
      [within > 1 && within < count && `${number(count)} in ${plural(within, unit)}`, `${number(count)} more`].filter(
        Boolean,
      );
    return { key: `more:${key}`, rows: found, words, scope: sector.scope };
  };
  const folded = ([name, found]) => {
    const scope = { module: found[0].module, file: unit === "file" ? name : "" };
    const label = unit === "file" ? nameOf(name) : moduleName(name);
    const words = (count) => [`${label} ×${number(count)}`, `×${number(count)}`];
    return found.length === 1 ? single(found[0]) : { key: `fold:${key}:${name}`, rows: found, words, scope };
  };

  let nodes;
  if (groups.length === 1 && room > 1) nodes = [...others.slice(0, room - 1).map(single), rest(others.slice(room - 1))];
  else if (groups.length > room)
    nodes = [...groups.slice(0, room - 1).map(folded), rest(groups.slice(room - 1).flatMap(([, found]) => found))];
  else {
    let spare = room - groups.length;
    nodes = groups
      .reverse()
      .flatMap((each) => ((spare -= each[1].length - 1) >= 0 ? each[1].map(single) : folded(each)));
  }
  return [...faulty.map(single), ...nodes];
}

/** A fold, with its pinned rows taken out as nodes of their own. */
function unpinned(node, pinned) {
  const out = node.rows.filter((row) => pinned.has(row));
  const left = node.rows.filter((row) => !pinned.has(row));
  return [...out.map(single), ...(left.length > 1 ? [{ ...node, rows: left }] : left.map(single))];
}
