// What lies under the nodes: the rings, and each module's sector with its name along the rim.
import { put, svg } from "./dom.js";
import { widthOf } from "./labels.js";
import { TESTS } from "./rows.js";
import { clipModule, moduleName, sum } from "./words.js";

export const RIM = 30;
const HUES = 8;

export const hueOf = (sector, at) => (sector.scope && sector.name !== TESTS ? `hue${at % HUES}` : "hue-none");

/** Where the name of each ring stands, so that labels can avoid it. */
export function ringNames(geometry) {
  return Array.from({ length: geometry.hops }, (_, at) => ({
    ...geometry.point(0, geometry.fraction(at + 1)),
    width: 46,
    height: 16,
    text: `hop ${at + 1}`,
  }));
}

export function drawBackdrop(layer, geometry, sectors) {
  const ring = (share, name) => svg("ellipse", { class: name, rx: geometry.rx * share, ry: geometry.ry * share });
  const names = ringNames(geometry);
  put(
    layer,
    sectors.map((sector, at) => drawSector(geometry, sector, at)),
    ring(geometry.fraction(1) * 0.72, "core"),
    names.map((_, at) => ring(geometry.fraction(at + 1), "ring")),
    names.map(({ x, y, text }) => svg("text", { class: "hop", x, y }, text)),
  );
}

function drawSector(geometry, sector, at) {
  const steps = 120;
  const arc = (out) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const { x, y } = geometry.point(sector.from + 0.002 + ((sector.to - sector.from - 0.004) * step) / steps);
      return { x: x * (1 + out / geometry.rx), y: y * (1 + out / geometry.ry) };
    });
  const line = (points) => points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
  const track = arc(15);
  const lengths = track.slice(1).map(({ x, y }, step) => Math.hypot(x - track[step].x, y - track[step].y));
  const room = sum(lengths);
  const whole = moduleName(sector.name);
  let name = whole;
  for (let length = name.length - 1; length > 2 && widthOf(name, 700) > room - 4; length--)
    name = clipModule(whole, length);

  // The name stands on the most level stretch that holds it, and never upside down.
  const half = Math.min(room, widthOf(name, 700) + 24) / 2;
  let walked = 0;
  const spots = track.map((point, step) => ({ ...point, walked: (walked += lengths[step - 1] ?? 0) }));
  const fitting = spots.filter((spot) => spot.walked >= half && spot.walked <= room - half);
  const spot = fitting.sort((a, b) => Math.abs(a.x) - Math.abs(b.x))[0] ?? { ...track[steps / 2], walked: room / 2 };
  const below = spot.y > 0;
  return svg(
    "g",
    { class: `sector ${hueOf(sector, at)}` },
    svg("path", { class: "wedge", d: `M0 0L${line(arc(0))}Z` }),
    svg("path", { class: "rim", d: `M${line(arc(0))}` }),
    svg("path", { id: `track${at}`, fill: "none", d: `M${line(below ? track.reverse() : track)}` }),
    svg(
      "text",
      { dy: 4 },
      svg("textPath", { href: `#track${at}`, startOffset: below ? room - spot.walked : spot.walked }, name),
    ),
  );
}
