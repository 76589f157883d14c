// Draws a process from left to right. A large one starts folded, and a step unfolds when it is selected.
import { canvas } from "../../report/page/canvas.js";
import { widthOf } from "../../report/page/labels.js";
import { token } from "../../report/page/theme.js";
import {
  bareName,
  clip,
  clipMiddle,
  groupBy,
  largest,
  nameOf,
  number,
  printable,
  toldApart,
} from "../../report/page/words.js";

const ROW = 30;
const GAP = 36;
const MAX_ROWS = 20;
const MAX_COLUMNS = 5;
const MORE = "more:";

function style() {
  return {
    node: {
      shape: "round-rectangle",
      "background-color": token("soft"),
      "border-color": token("edge"),
      "border-width": 1,
    },
    "node.folded": { "border-style": "dashed" },
    "node.lit, node.hover": { "border-color": token("accent"), "border-width": 1.5 },
    "node.selected": { "background-color": token("ink"), "border-color": token("ink"), color: token("card") },
    edge: {
      "curve-style": "round-taxi",
      "taxi-direction": "rightward",
      "taxi-turn": "-20px",
      "taxi-turn-min-distance": 2,
      "taxi-radius": 6,
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.8,
    },
    "edge.dispatch": { "line-style": "dashed" },
    "edge.lit": { "line-color": token("accent"), "target-arrow-color": token("accent"), width: 2, "z-index": 5 },
  };
}

function labelOf(id) {
  if (toldApart.has(id)) return clipMiddle(nameOf(id), 36);
  return nameOf(id).length > 28 ? clip(bareName(id), 28) : nameOf(id);
}

export function flowTree(parent, steps, onSelect) {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const children = groupBy(steps, (step) => step.via);
  const calls = (step) => children.get(step.id) ?? [];
  const below = (step) => calls(step).reduce((total, each) => total + 1 + below(each), 0);
  const { draw } = canvas(parent, {
    label: "The flow as a tree. The table below holds the same facts.",
    style,
    onTap: (id) => onSelect(byId.has(id) ? id : id.slice(MORE.length)),
  });

  /** The steps whose calls are drawn: those on `path`, then the nearest others while there is room. */
  function unfolded(path) {
    const open = new Set();
    let rows = 1;
    for (const step of [...path, ...[...steps].sort((a, b) => a.depth - b.depth)]) {
      const added = Math.min(calls(step).length, MAX_ROWS + 1) - 1;
      const fits =
        open.has(byId.get(step.via)) && rows + added <= MAX_ROWS && step.depth - path[0].depth + 1 < MAX_COLUMNS;
      if (added < 0 || open.has(step) || !(fits || path.includes(step))) continue;
      open.add(step);
      rows += added;
    }
    return open;
  }

  return function show(selected) {
    const path = [];
    for (let step = byId.get(selected) ?? steps[0]; step; step = byId.get(step.via)) path.unshift(step);
    path.splice(0, path.length - (MAX_COLUMNS - 1));
    const open = unfolded(path);
    const nodes = [];
    let rows = 0;
    function drawnCalls(step) {
      const kept = calls(step).filter((each, at) => at < MAX_ROWS || path.includes(each));
      const left = calls(step).length - kept.length;
      return left
        ? [
            ...kept,
            { id: MORE + step.id, via: step.id, depth: step.depth + 1, name: `${number(left)} more, in the panel` },
          ]
        : kept;
    }
    function place(step) {
      const ys = open.has(step) ? drawnCalls(step).map(place) : [rows++ * ROW];
      const hidden = open.has(step) ? 0 : below(step);
      const name = step.name ?? labelOf(step.id);
      const label =
        (step === path[0] && step.via ? "… " : "") + printable(name) + (hidden ? `  +${number(hidden)}` : "");
      nodes.push({ step, label, hidden, width: widthOf(label) + 18, y: (ys[0] + ys.at(-1)) / 2 });
      return nodes.at(-1).y;
    }
    place(path[0]);
    const column = (step) => step.depth - path[0].depth;
    const columns = groupBy(nodes, (node) => column(node.step));
    const lefts = [0];
    for (let depth = 0; columns.has(depth); depth++)
      lefts.push(lefts[depth] + largest(columns.get(depth).map((node) => node.width)) + GAP);
    const lit = (step) => byId.has(selected) && path.includes(step);
    const elements = nodes.flatMap(({ step, label, hidden, width, y }) => [
      {
        data: { id: step.id, label, title: printable(step.id), width, height: 23 },
        position: { x: lefts[column(step)] + width / 2, y },
        classes: [hidden && "folded", lit(step) && "lit", step === path.at(-1) && "selected"].filter(Boolean),
      },
      step !== path[0]
        ? {
            data: { source: step.via, target: step.id },
            classes: [step.dispatch && "dispatch", lit(step) && "lit"].filter(Boolean),
          }
        : [],
    ]);
    draw(elements.flat(), { x1: -GAP / 2, y1: -ROW, w: lefts.at(-1), h: (rows + 1) * ROW, fromLeft: true });
  };
}
