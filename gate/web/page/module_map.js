// Draws modules on a ring, and their dependencies as arrows across it: the strongest at rest, and all of a selected one's.
import { bend, canvas } from "../../report/page/canvas.js";
import { widthOf } from "../../report/page/labels.js";
import { token } from "../../report/page/theme.js";
import { clip, clipStart, largest, moduleName, printable, sum } from "../../report/page/words.js";
import { seating } from "./seating.js";

const MAX_DRAWN = 32;
const RING = { x: 320, y: 262 };

/** The modules that the map draws: the largest of those that have a dependency either way, or much of the code. */
export function drawable(modules) {
  const much = sum(modules.map((one) => one.symbols)) / 20;
  const joined = modules.filter((one) => one.depends_on.length || one.used_by.length || one.symbols > much);
  return (joined.length ? joined : modules).slice(0, MAX_DRAWN);
}

function style() {
  const coloured = (name) => ({ "line-color": token(name), "target-arrow-color": token(name) });
  return {
    node: {
      "background-color": token("accent"),
      "background-opacity": 0.22,
      "border-color": token("accent"),
      "border-width": 1.5,
      "text-wrap": "wrap",
      "text-max-width": 1000,
      "line-height": 1.2,
      "text-margin-x": "data(dx)",
      "text-margin-y": "data(dy)",
      "text-justification": "data(align)",
    },
    "node.faded": { opacity: 0.35 },
    "node.hover": { "background-opacity": 0.5, opacity: 1 },
    "node.selected": { "background-opacity": 1, "font-weight": 700 },
    edge: {
      ...coloured("tested"),
      width: "mapData(weight, 0, 1, 0.8, 6)",
      opacity: "mapData(weight, 0, 1, 0.4, 0.8)",
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.85,
      "target-distance-from-node": 3,
    },
    "edge.uses": { ...coloured("accent"), opacity: 0.85 },
    "edge.used": { ...coloured("untested"), "line-style": "dashed", opacity: 0.85 },
  };
}

/** A disc on the ring, with its name outside it. The seats are closest at the sides, where names stack. */
function disc(module, turn, size) {
  const even = 2 * Math.PI * turn;
  const angle = even + 0.16 * Math.sin(2 * even);
  const [outX, outY] = [Math.sin(angle), -Math.cos(angle)];
  const [first, ...others] = moduleName(module.name).split(/(?=\{)| (?=\+ )/);
  const lines = [clipStart(first, 26), clip(others.join(" "), 26)].filter(Boolean).map(printable);
  const [width, height] = [largest(lines.map((line) => widthOf(line, 700))), 15 * lines.length];
  const beside = Math.abs(outX) > 0.05;
  return {
    data: {
      id: module.name,
      label: lines.join("\n"),
      title: printable(module.name),
      width: size,
      height: size,
      dx: beside ? Math.sign(outX) * (size / 2 + 6 + width / 2) : 0,
      dy: beside ? outY ** 5 * (size / 2 + 4) : Math.sign(outY) * (size / 2 + 5 + height / 2),
      align: !beside ? "center" : outX > 0 ? "left" : "right",
    },
    position: { x: RING.x * outX, y: RING.y * outY },
  };
}

export function moduleMap(parent, modules, onSelect) {
  const shown = new Map(drawable(modules).map((one) => [one.name, one]));
  const links = [...shown.values()].flatMap((one) =>
    one.depends_on
      .filter((on) => shown.has(on.module))
      .map((on) => ({ source: one.name, target: on.module, edges: on.edges })),
  );
  const strongest = (name) => links.filter((link) => link.source === name).slice(0, 2);
  const main = links.length <= 20 ? links : [...shown.keys()].flatMap(strongest);
  const [heaviest, biggest] = [
    largest(
      links.map((link) => link.edges),
      1,
    ),
    largest(
      [...shown.values()].map((one) => one.symbols),
      1,
    ),
  ];
  const sizeOf = (module) => 12 + Math.min(46, 700 / shown.size) * Math.sqrt(module.symbols / biggest);
  const discs = new Map(
    seating([...shown.keys()], main).map((name, at) => [
      name,
      disc(shown.get(name), (at + 0.5) / shown.size, sizeOf(shown.get(name))),
    ]),
  );
  const { draw } = canvas(parent, {
    label: "The map of modules. The table below holds the same facts.",
    style,
    onTap: onSelect,
  });

  /** It bows towards the middle, and a little to its right, so that the two directions of a pair stay apart. */
  function arrow({ source, target, edges }, classes) {
    const [from, to] = [source, target].map((name) => discs.get(name).position);
    const kept = 0.5 - Math.min(0.25, Math.hypot(to.x - from.x, to.y - from.y) / 2000);
    const through = {
      x: (from.x + to.x) * kept - (to.y - from.y) * 0.1,
      y: (from.y + to.y) * kept + (to.x - from.x) * 0.1,
    };
    return {
      data: { source, target, weight: Math.sqrt(edges / heaviest), ...bend(from, to, [through]) },
      classes: `bent ${classes}`,
    };
  }

  return function show(selected) {
    const own = links.filter((link) => link.source === selected || link.target === selected);
    const near = new Set(own.flatMap((link) => [link.source, link.target]));
    const chosen = shown.has(selected);
    const nodes = [...discs].map(([name, node]) => ({
      ...structuredClone(node),
      classes: name === selected ? "selected" : chosen && !near.has(name) ? "faded" : "",
    }));
    const edges = chosen
      ? own.map((link) => arrow(link, link.source === selected ? "uses" : "used"))
      : main.map((link) => arrow(link, ""));
    draw([...nodes, ...edges], { x1: -RING.x - 220, y1: -RING.y - 66, w: 2 * RING.x + 440, h: 2 * RING.y + 132 });
  };
}
