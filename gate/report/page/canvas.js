// A Cytoscape drawing with fixed positions, zoom buttons and the page's theme.
import { button, h } from "./dom.js";
import { FONT_SIZE } from "./labels.js";
import { token } from "./theme.js";

export const MARGIN = 12;
/** A drawing that would need smaller letters to fit starts larger than its frame. "Fit" still shows all of it. */
const LEGIBLE_ZOOM = 11 / FONT_SIZE;

function baseStyle() {
  return [
    { selector: "core", style: { "active-bg-opacity": 0 } },
    {
      selector: "node",
      style: {
        label: "data(label)",
        width: "data(width)",
        height: "data(height)",
        color: token("ink"),
        "overlay-opacity": 0,
        "font-family": token("canvas-font"),
        "font-size": FONT_SIZE,
        "text-valign": "center",
        "text-events": "yes",
      },
    },
    {
      selector: "edge",
      style: {
        "curve-style": "straight",
        width: 1,
        "line-color": token("edge"),
        "target-arrow-color": token("edge"),
        events: "no",
      },
    },
    {
      selector: "edge.bent",
      style: {
        "curve-style": "unbundled-bezier",
        "control-point-weights": "data(along)",
        "control-point-distances": "data(aside)",
        "edge-distances": "node-position",
      },
    },
  ];
}

/** The data of an edge of the class `bent`: each of `points` as a share of the straight way, and a distance from it. */
export function bend(source, target, points) {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(dx, dy);
  return {
    along: points.map(({ x, y }) => ((x - source.x) * dx + (y - source.y) * dy) / length ** 2),
    aside: points.map(({ x, y }) => ((y - source.y) * dx - (x - source.x) * dy) / length),
  };
}

/** `style()` gives the rules for the current theme, by selector; `onTap` gets a node's id, or "" for the background. */
export function canvas(parent, { label, style, onTap, onResize, backdrop }) {
  const surface = h("div.surface", { role: "img", "aria-label": label });
  const control = (text, name, action) =>
    Object.assign(button(text, action, "button"), { title: name, ariaLabel: name });
  const zoom = h(
    "div.zoom",
    control("+", "Zoom in", () => scale(1.4)),
    control("−", "Zoom out", () => scale(1 / 1.4)),
    control("Fit", "Fit to the frame", () => fit(0.1)),
  );
  const element = h("div.canvas", backdrop, surface, zoom);
  parent.append(element);
  const rules = () => [
    ...baseStyle(),
    ...Object.entries(style()).map(([selector, rule]) => ({ selector, style: rule })),
  ];
  const cy = cytoscape({
    container: surface,
    style: rules(),
    minZoom: 0.1,
    maxZoom: 4,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    userZoomingEnabled: false,
  });
  let bounds = null;

  function scale(factor, at = { x: cy.width() / 2, y: cy.height() / 2 }) {
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: at });
  }

  function fit(least = LEGIBLE_ZOOM) {
    if (!bounds) return;
    const level = Math.max(least, Math.min(1.15, (cy.width() - MARGIN) / bounds.w, (cy.height() - MARGIN) / bounds.h));
    const pan = {
      x: cy.width() / 2 - (bounds.x1 + bounds.w / 2) * level,
      y: cy.height() / 2 - (bounds.y1 + bounds.h / 2) * level,
    };
    if (bounds.fromLeft) pan.x = Math.max(pan.x, -bounds.x1 * level);
    cy.viewport({ zoom: level, pan });
  }

  // The wheel scrolls the page, unless Ctrl is held or it is a pinch.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      scale(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200), { x: event.offsetX, y: event.offsetY });
    },
    { passive: false },
  );
  cy.on("tap", (event) => onTap(event.target === cy ? "" : event.target.id()));
  cy.on("mouseover mouseout", "node", (event) => {
    const over = event.type === "mouseover";
    event.target.toggleClass("hover", over);
    surface.classList.toggle("pointing", over);
    surface.title = over ? event.target.data("title") : "";
  });
  addEventListener("themechange", () => cy.style(rules()));
  const sizeNow = () => `${element.clientWidth} ${element.clientHeight}`;
  let size = sizeNow();
  new ResizeObserver(() => {
    cy.resize();
    if (size !== sizeNow()) onResize?.();
    size = sizeNow();
    fit();
  }).observe(element);

  /**
   * Replace the drawing. The view is kept unless `area`, `{ x1, y1, w, h }`, differs from the last one.
   * An area that is too wide for the frame is centred, unless it is read `fromLeft`.
   */
  function draw(elements, area) {
    cy.batch(() => {
      cy.elements().remove();
      cy.add(elements);
    });
    const moved = JSON.stringify(area) !== JSON.stringify(bounds);
    bounds = area;
    if (moved) fit();
  }

  return { cy, draw };
}
