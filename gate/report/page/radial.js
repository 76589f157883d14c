// Draws rows as rings around the change, and lights the path of the selected one.
import { RIM, drawBackdrop, ringNames } from "./backdrop.js";
import { MARGIN, bend, canvas } from "./canvas.js";
import { svg } from "./dom.js";
import { foldCentre, foldSectors } from "./fold.js";
import { placeLabels, widthOf } from "./labels.js";
import { radialStyle } from "./radial_style.js";
import { rings } from "./rings.js";
import { pathBack, statusOf } from "./rows.js";
import { bareName, clip, clipMiddle, clipStart, groupBy, largest, nameOf, printable, toldApart } from "./words.js";

const SIZES = { broken: 19, suspect: 18, untested: 16, tested: 11, test: 10 };
const NO_SHARES = Object.fromEntries(Object.keys(SIZES).map((status) => [status, 0]));
const MAX_FAR = 14;

/** `onResize` is called when the rings should be drawn again, for a frame of another size. */
export function radial(parent, direction, onSelect, onResize) {
  const layer = svg("g", {});
  const { cy, draw } = canvas(parent, {
    label: "The radius as rings. The table below holds the same facts.",
    style: radialStyle,
    onTap: onSelect,
    onResize,
    backdrop: svg("svg", { class: "backdrop", "aria-hidden": "true" }, layer),
  });
  cy.on("viewport", () =>
    layer.setAttribute("transform", `translate(${cy.pan().x} ${cy.pan().y}) scale(${cy.zoom()})`),
  );

  /** Draws, and gives the sectors and the selected node, which holds one row or a fold of several. */
  return function show({ drawn, centre }, focus, selectedKey) {
    const row = [...centre, ...drawn].find((each) => each.key === selectedKey);
    const pinned = new Set(row ? pathBack(row) : []);
    const geometry = rings(
      largest(
        drawn.map((each) => each.depth),
        1,
      ),
      { x: (cy.width() - MARGIN) / 2 - RIM, y: (cy.height() - MARGIN) / 2 - RIM },
    );
    const sectors = foldSectors(drawn, geometry, focus, pinned);
    const middle = placeCentre(foldCentre(centre, pinned), geometry);
    const nodeOf = new Map(middle.flatMap((node) => node.rows.map((each) => [each, node])));
    const outer = placeRings(sectors, geometry, nodeOf);
    const nodes = [...middle, ...outer];
    const selected = nodes.find((node) => node.key === selectedKey);
    const edges = edgesOf(outer, nodeOf, geometry);
    const lit = litBy(selected, drawn, nodeOf);

    const shared = sharedNames(nodes);
    for (const node of outer)
      Object.assign(node, appearance(node, shared), { bold: node === selected || pinned.has(node.rows[0]) });
    const faulty = (node) => ["broken", "suspect"].some((status) => node.status === status || node.shares?.[status]);
    const rank = (node) => (node.bold ? 0 : faulty(node) ? 1 : node.words ? 2 : 3);
    const lines = edges
      .filter((edge) => edge.main && !edge.far)
      .map(({ node, bends, parent }) => [node, ...bends, parent]);
    placeLabels(
      [...outer].sort((a, b) => rank(a) - rank(b)),
      [...middle, ...ringNames(geometry)],
      outer.length <= 30 ? lines : [],
      geometry,
    );
    drawBackdrop(layer, geometry, sectors);
    const [rx, ry] = [geometry.rx + RIM, geometry.ry + RIM];
    draw(
      [
        ...nodes.map((node) => nodeElement(node, selected, lit)),
        ...edges.flatMap((edge) => edgeElement(edge, selected, lit, direction)),
      ],
      { x1: -rx, y1: -ry, w: 2 * rx, h: 2 * ry },
    );
    return { sectors, selected };
  };
}

function placeCentre(nodes, geometry) {
  const room = geometry.rx * geometry.fraction(1) * 1.15;
  const shared = sharedNames(nodes);
  return nodes.map((node, at) => {
    const [{ id }] = node.rows;
    const names = [nameOf(id), ...(shared.has(bareName(id)) ? labelsOf(id, shared) : shortened(id))];
    const texts = (node.words?.(node.rows.length) ?? names).map(printable);
    const label = texts.find((text) => widthOf(text, 700) < room) ?? texts.at(-1);
    const y = (at - (nodes.length - 1) / 2) * 29;
    return {
      ...node,
      status: "centre",
      label,
      x: 0,
      y,
      width: widthOf(label, 700) + 22,
      height: nodes.length > 1 ? 24 : 30,
      dx: 0,
      dy: 0,
    };
  });
}

/** Ring by ring, so that the nodes of a sector can stand in the order of those that they lead back to. */
function placeRings(sectors, geometry, nodeOf) {
  const cells = sectors
    .flatMap((sector) => sector.cells.map((cell) => ({ ...cell, sector })))
    .sort((a, b) => a.hop - b.hop);
  return cells.flatMap(({ hop, nodes, sector }) => {
    const turns = spread(
      nodes.map((node) => nodeOf.get(node.rows[0].parent)?.turn),
      sector,
      1.7 / geometry.capacity(hop),
    );
    return nodes.map((node, at) => {
      const turn = turns[at];
      const placed = { ...node, turn, ...geometry.point(turn, geometry.fraction(hop)) };
      node.rows.forEach((row) => nodeOf.set(row, placed));
      return placed;
    });
  });
}

/** Turns within a sector, each near the one `wanted` for it, if any, and `gap` apart where there is room. */
function spread(wanted, { from, to }, gap) {
  const middle = (from + to) / 2;
  const even = (to - from) / wanted.length;
  const step = Math.min(gap, even);
  const nearest = (turn) => (turn === undefined ? middle : turn + Math.round(middle - turn));
  const order = wanted.map((turn, at) => ({ turn, at })).sort((a, b) => nearest(a.turn) - nearest(b.turn));
  const turns = [];
  let last = from - step / 2;
  order.forEach(({ turn, at }, place) => {
    const evenly = from + even * (place + 0.5);
    const liked = turn === undefined ? evenly : 0.75 * nearest(turn) + 0.25 * evenly;
    last = turns[at] = Math.min(Math.max(liked, last + step), to - step * (wanted.length - place - 0.5));
  });
  return turns;
}

/** The bare names that several symbols of these nodes have, as `A.save` and `B.save` do. */
function sharedNames(nodes) {
  const ids = new Set(nodes.filter((node) => !node.words).map((node) => node.rows[0].id));
  return new Set([...groupBy(ids, bareName)].filter(([, found]) => found.length > 1).map(([name]) => name));
}

/** Longest first. A namesake never falls back to its bare name, which would not say which one it is. */
function labelsOf(id, shared) {
  const [name, bare, lengths] = [nameOf(id), bareName(id), [20, 14, 9]];
  if (toldApart.has(id)) {
    const [, where] = name.match(/ \((.*)\)$/) ?? [];
    return lengths.map((most) =>
      where ? `${clip(bare, most)} (${clipStart(where, most)})` : clipMiddle(name, 2 * most),
    );
  }
  const holder = name.slice(0, Math.max(0, name.lastIndexOf(`.${bare}`)));
  if (holder && shared.has(bare)) return lengths.map((most) => `${clip(holder, most)}.${clip(bare, most)}`);
  return [name.length <= 26 && name, ...shortened(id)].filter(Boolean);
}

const shortened = (id) => [28, 21, 15].map((length) => clip(bareName(id), length));

function appearance({ rows, words }, shared) {
  if (!words) {
    const status = statusOf(rows[0]);
    return { status, width: SIZES[status], height: SIZES[status], texts: labelsOf(rows[0].id, shared).map(printable) };
  }
  const size = Math.min(27, 15 + 4.5 * Math.log10(rows.length));
  const shares = Object.fromEntries(
    [...groupBy(rows, statusOf)].map(([status, found]) => [status, (100 * found.length) / rows.length]),
  );
  const [long, short] = words(rows.length);
  return {
    status: "fold",
    width: size,
    height: size,
    shares,
    texts: [clipStart(long, 30), clipStart(long, 18), short ?? long].map(printable),
  };
}

/** A node's most used link is `main`, unless it is one of many `far` ones. The rest would be a thicket, and are drawn when lit. */
function edgesOf(nodes, nodeOf, geometry) {
  const edges = nodes.flatMap((node) => {
    const parents = [
      ...groupBy(
        node.rows.filter((row) => row.parent),
        (row) => nodeOf.get(row.parent),
      ),
    ];
    return parents
      .sort((a, b) => b[1].length - a[1].length)
      .map(([parent, rows], at) => {
        const bends = parent.status === "centre" ? [] : geometry.between(node, parent);
        return { node, parent, rows, bends, main: at === 0, far: bends.length > 2 && nodes.length > 20 };
      });
  });
  const tangled = edges.filter((edge) => edge.main && edge.far).length > MAX_FAR;
  return tangled ? edges.map((edge) => ({ ...edge, main: edge.main && !edge.far })) : edges;
}

/** The rows and nodes between the selection and the centre; for a change, all that leads back to it. */
function litBy(selected, drawn, nodeOf) {
  if (!selected) return null;
  const ends =
    selected.status === "centre" ? drawn.filter((row) => nodeOf.get(pathBack(row).at(-1)) === selected) : selected.rows;
  const rows = new Set(ends.flatMap(pathBack));
  return { rows, nodes: new Set([selected, ...[...rows].map((row) => nodeOf.get(row))]) };
}

function nodeElement(node, selected, lit) {
  const { key, label, width, height, dx, dy, x, y, rows, shares = {} } = node;
  const title = printable(node.words ? node.words(rows.length)[0] : rows[0].id);
  const marks = {
    alarming: shares.broken > 0,
    unlabelled: node.hidden,
    bold: node.bold,
    selected: node === selected,
    faded: lit && !lit.nodes.has(node),
  };
  return {
    data: { id: key, label, title, width, height, dx, dy, ...NO_SHARES, ...shares },
    position: { x, y },
    classes: [node.status, ...Object.keys(marks).filter((mark) => marks[mark])],
  };
}

function edgeElement({ node, parent, rows, bends, main, far }, selected, lit, direction) {
  const isLit = lit && rows.some((row) => lit.rows.has(row));
  if (!main && !(isLit && selected.status !== "centre")) return [];
  const [source, target] = direction === "upstream" ? [node, parent] : [parent, node];
  const marks = {
    bent: bends.length > 0,
    far,
    lit: isLit,
    many: isLit && lit.nodes.size > 8,
    faded: lit && !isLit,
    broken: node.status === "broken",
    dispatch: rows.every((row) => row.dispatch),
  };
  const data = {
    source: source.key,
    target: target.key,
    ...bend(source, target, source === node ? bends : [...bends].reverse()),
  };
  return { data, classes: Object.keys(marks).filter((mark) => marks[mark]) };
}
