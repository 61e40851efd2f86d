// Which storeys a replay has, and what is to be seen on one. Nothing here touches the page.

/** @typedef {{height: number, low: number, high: number}} Storey It holds from `low` up to `high`. */

const HEADROOM = 2.2; // m; floors that are nearer in height than this are shown together
const KERB = 1; // m below a storey from which a person counts as on it

/** @type {Storey} */
export const ALL_STOREYS = { height: Number.NaN, low: -Infinity, high: Infinity };

/**
 * Its heights, those with most ground first; or none if it nowhere passes over itself.
 * @param {number[]} mesh
 */
function heightsIn(mesh) {
  /** @type {Map<number, number>[]} */
  const [sizes, cells] = [new Map(), new Map()];
  let isStacked = false;
  for (let i = 0; i < mesh.length; i += 9) {
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = mesh.slice(i, i + 9);
    const z = Math.round(((az + bz + cz) / 3) * 10) / 10;
    const cell = Math.round((ax + bx + cx) / 3) * 1e5 + Math.round((ay + by + cy) / 3);
    isStacked ||= Math.abs((cells.get(cell) ?? z) - z) > HEADROOM;
    cells.set(cell, z);
    sizes.set(z, (sizes.get(z) ?? 0) + Math.abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)));
  }
  return isStacked ? [...sizes].sort((a, b) => b[1] - a[1]).map(([z]) => z) : [];
}

/**
 * From the lowest; none if all can be seen at once.
 * @param {import("./decode.js").Replay} replay
 * @returns {Storey[]}
 */
export function storeysOf({ floors, mesh }) {
  /** @type {number[]} */
  const kept = [];
  const given = floors.map(({ height }) => height).sort((a, b) => a - b);
  for (const z of given.concat(heightsIn(mesh)))
    if (kept.every((other) => Math.abs(other - z) >= HEADROOM)) kept.push(z);
  const all = kept.length > 1 ? kept.sort((a, b) => a - b) : [];
  // Each begins just under its own floor, and over any tier that goes with the one below.
  const lows = all.map((z, i) =>
    i ? Math.max(z - KERB, Math.max(...given.filter((tier) => tier < z)) + 0.06) : -Infinity,
  );
  return all.map((height, i) => ({ height, low: lows[i], high: lows[i + 1] ?? Infinity }));
}

/** @type {(storey: Storey, z: number) => boolean} */
export const holds = ({ low, high }, z) => z >= low && z < high;

/**
 * The replay without what is on other storeys.
 * @param {import("./decode.js").Replay} replay
 * @param {Storey} storey
 * @returns {import("./decode.js").Replay}
 */
export function seenOn(replay, storey) {
  if (storey === ALL_STOREYS) return replay;
  const isHere = (/** @type {{z?: number}} */ { z }) => z === undefined || holds(storey, z);
  /** @type {<K, V>(map: Map<K, V>, keeps: (value: V) => boolean) => Map<K, V>} */
  const only = (map, keeps) => new Map([...map].filter(([, value]) => keeps(value)));
  return Object.assign(Object.create(replay), {
    obstacles: only(replay.obstacles, isHere),
    zones: only(replay.zones, isHere),
    exits: only(replay.exits, ({ z }) => holds(storey, z ?? 0)),
    weapons: only(replay.weapons, ({ aims }) => aims.some(isHere)),
    counters: replay.counters.filter(isHere),
    throws: replay.throws.filter(isHere),
    incidents: replay.incidents.filter(isHere),
    announcements: replay.announcements.filter(isHere),
    places: replay.places.filter(({ at }) => holds(storey, at[2])),
    roads: holds(storey, 0) ? replay.roads : [],
  });
}
