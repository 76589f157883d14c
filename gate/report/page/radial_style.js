// How the nodes and links of a radius look. Each status has a shape as well as a colour.
import { token } from "./theme.js";

export function radialStyle() {
  const slices = ["broken", "suspect", "untested", "tested", "test"].flatMap((status, at) => [
    [`pie-${at + 1}-background-color`, token(status)],
    [`pie-${at + 1}-background-size`, `data(${status})`],
  ]);
  return {
    node: {
      "text-margin-x": "data(dx)",
      "text-margin-y": "data(dy)",
      "text-outline-color": token("card"),
      "text-outline-width": 2,
      "background-color": token("tested"),
      "border-width": 1.5,
      "border-color": token("card"),
      "underlay-shape": "ellipse",
    },
    "node.untested": { shape: "diamond", "background-color": token("untested") },
    "node.test": { shape: "rectangle", "background-color": token("test") },
    "node.suspect": { shape: "triangle", "background-color": token("suspect"), color: token("suspect") },
    "node.broken": {
      shape: "polygon",
      "shape-polygon-points": "-1 -.55 -.55 -1 0 -.45 .55 -1 1 -.55 .45 0 1 .55 .55 1 0 .45 -.55 1 -1 .55 -.45 0",
      "background-color": token("broken"),
    },
    "node.broken, node.alarming": {
      color: token("broken"),
      "underlay-color": token("broken"),
      "underlay-opacity": 0.16,
      "underlay-padding": 5,
    },
    "node.fold": {
      ...Object.fromEntries(slices),
      "pie-hole": "52%",
      "background-color": token("card"),
      "border-width": 0,
    },
    "node.centre": {
      shape: "round-rectangle",
      "background-color": token("ink"),
      color: token("card"),
      "font-weight": 700,
      "text-outline-width": 0,
      "border-width": 0,
      "underlay-shape": "round-rectangle",
    },
    "node.bold": { "font-weight": 700, "z-index": 5 },
    "node.faded": { opacity: 0.62 },
    "node.faded.broken, node.faded.alarming": { opacity: 0.9 },
    "node.centre.faded": { opacity: 1, "background-color": token("muted") },
    "node.unlabelled": { "text-opacity": 0, "text-events": "no" },
    "node.hover": { opacity: 1, "text-opacity": 1, "z-index": 9, "text-outline-width": 3 },
    "node.centre.hover": { "text-outline-width": 0 },
    "node.selected": { "underlay-color": token("accent"), "underlay-opacity": 0.35, "underlay-padding": 7 },
    "edge.far": { opacity: 0.4 },
    "edge.dispatch": { "line-style": "dashed" },
    "edge.broken": { "line-color": token("broken"), opacity: 0.55, width: 1.3 },
    "edge.faded": { opacity: 0.35 },
    "edge.lit": {
      "line-color": token("accent"),
      "target-arrow-color": token("accent"),
      "target-arrow-shape": "triangle",
      width: 2.4,
      opacity: 1,
      "z-index": 5,
    },
    "edge.many": { width: 1.2, opacity: 0.6, "target-arrow-shape": "none" },
  };
}
