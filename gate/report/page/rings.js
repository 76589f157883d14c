// The geometry of the radius: concentric ellipses, measured in the room that a level label needs.
const STEPS = 720;
const ROOM = { x: 104, y: 27 };
const SMALLEST = { x: 340, y: 220 };
const LARGEST = { x: 600, y: 360 };

/**
 * Rings for hops 1 to `hops`. A `turn` runs from 0 at the top, clockwise, to 1.
 * Three rings fit the half-axes `room`, so that a small window gets fewer nodes and not smaller letters.
 */
export function rings(hops, room) {
  const scale = Math.max(1, (hops + 1.2) / 4.2);
  const rx = Math.max(SMALLEST.x, Math.min(LARGEST.x, room.x)) * scale;
  const ry = Math.max(SMALLEST.y, Math.min(LARGEST.y, room.y)) * scale;
  const first = [0.56, 0.44][hops - 1] ?? 0.35 / scale;
  const last = hops === 2 ? 0.74 : 1 - 0.2 / scale;
  const fraction = (hop) => (hops === 1 ? first : first + ((last - first) * (hop - 1)) / (hops - 1));
  const rim = Array.from({ length: STEPS + 1 }, (_, at) => {
    const angle = (2 * Math.PI * at) / STEPS;
    return { x: rx * Math.sin(angle), y: -ry * Math.cos(angle) };
  });
  // Labels stack closely at the sides and lie end to end at the top, so a turn passes the top quickly.
  const walked = [0];
  for (let at = 1; at <= STEPS; at++) {
    walked.push(
      walked[at - 1] + Math.hypot((rim[at].x - rim[at - 1].x) / ROOM.x, (rim[at].y - rim[at - 1].y) / ROOM.y),
    );
  }
  const length = walked[STEPS];

  /** The point at `turn`, `share` of the way out to the rim. */
  function point(turn, share = 1) {
    const wanted = (((turn % 1) + 1) % 1) * length;
    const at = Math.max(
      1,
      walked.findIndex((distance) => distance >= wanted),
    );
    const part = (wanted - walked[at - 1]) / (walked[at] - walked[at - 1]);
    const along = (axis) => share * (rim[at - 1][axis] + (rim[at][axis] - rim[at - 1][axis]) * part);
    return { x: along("x"), y: along("y") };
  }

  /** Points between two nodes, on a way that goes round the centre and not across it. */
  function between(a, b) {
    const [from, to] = [a, b].map(({ x, y }) => ({
      angle: Math.atan2(y / ry, x / rx),
      share: Math.hypot(x / rx, y / ry),
    }));
    const sweep = ((to.angle - from.angle + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
    const count = Math.floor(Math.abs(sweep) / 0.35);
    return Array.from({ length: count }, (_, at) => {
      const part = (at + 1) / (count + 1);
      const [angle, share] = [from.angle + sweep * part, from.share + (to.share - from.share) * part];
      return { x: rx * share * Math.cos(angle), y: ry * share * Math.sin(angle) };
    });
  }

  return { hops, rx, ry, fraction, point, between, capacity: (hop) => Math.floor(length * fraction(hop)) };
}
