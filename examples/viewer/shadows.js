// The ground that a weapon can reach: all that no wall hides from it, as in the simulation.
import { latestAt } from "./playback.js";

const RAYS = 2048;
const RAY_ANGLE = (2 * Math.PI) / RAYS;
const RAY_X = Float64Array.from({ length: RAYS }, (_, ray) => Math.cos(ray * RAY_ANGLE));
const RAY_Y = Float64Array.from({ length: RAYS }, (_, ray) => Math.sin(ray * RAY_ANGLE));

/** @type {WeakMap<import("./decode.js").Weapon, {key: string, lengths: Float64Array, path?: Path2D}>} */
const reaches = new WeakMap();

/**
 * Shortens the rays from a point that meet a ring's edges.
 * @param {Float64Array} lengths
 * @param {number[]} from
 * @param {number[]} ring
 * @param {number} range
 */
function castShadow(lengths, [x, y], ring, range) {
  for (let i = 0; i < ring.length; i += 2) {
    const j = (i + 2) % ring.length;
    const [ax, ay, bx, by] = [ring[i] - x, ring[i + 1] - y, ring[j] - x, ring[j + 1] - y];
    const beyond = Math.max(
      Math.min(ax, bx),
      Math.min(ay, by),
      -Math.max(ax, bx),
      -Math.max(ay, by),
    );
    if (beyond > range) continue;
    const area = ax * by - ay * bx;
    const first = area > 0 ? Math.atan2(ay, ax) : Math.atan2(by, bx);
    const last = first + Math.atan2(Math.abs(area), ax * bx + ay * by);
    for (let n = Math.ceil(first / RAY_ANGLE); n * RAY_ANGLE <= last; n++) {
      const ray = (n + RAYS) % RAYS;
      const length = area / (RAY_X[ray] * (by - ay) - RAY_Y[ray] * (bx - ax));
      if (length > 0 && length < lengths[ray]) lengths[ray] = length;
    }
  }
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {import("./decode.js").Weapon} weapon
 * @param {number[]} from
 * @param {number} radius
 * @param {number} time
 */
function raysOf({ ground, obstacles }, weapon, from, radius, time) {
  const walls = [...obstacles.values()].filter(
    (o) => !o.low && !o.patch && !latestAt(o.states, time).open,
  );
  const key = `${from} ${radius} ${walls.length} ${walls.filter(({ door }) => door).map(({ id }) => id)}`;
  const known = reaches.get(weapon);
  if (known?.key === key) return known;
  const range = 1.1 * Math.max(radius, weapon.range + weapon.width);
  const lengths = new Float64Array(RAYS).fill(range);
  for (const polygons of [ground ?? [], ...walls.map((wall) => wall.polygons)])
    for (const ring of polygons.flat()) castShadow(lengths, from, ring, range);
  const rays = { key, lengths };
  reaches.set(weapon, rays);
  return rays;
}

/** @type {(...given: Parameters<typeof raysOf>) => Path2D} */
export function reachOf(replay, weapon, from, radius, time) {
  /** @type {{lengths: Float64Array, path?: Path2D}} */
  const rays = raysOf(replay, weapon, from, radius, time);
  if (rays.path) return rays.path;
  rays.path = new Path2D();
  for (const [ray, length] of rays.lengths.entries())
    rays.path.lineTo(from[0] + length * RAY_X[ray], from[1] + length * RAY_Y[ray]);
  return rays.path;
}

/** @type {(...given: Parameters<typeof raysOf>) => (point: number[]) => boolean} */
export function testOfReach(replay, weapon, from, radius, time) {
  const { lengths } = raysOf(replay, weapon, from, radius, time);
  return ([x, y]) => {
    const ray = (Math.round(Math.atan2(y - from[1], x - from[0]) / RAY_ANGLE) + RAYS) % RAYS;
    return Math.hypot(x - from[0], y - from[1]) <= lengths[ray];
  };
}
