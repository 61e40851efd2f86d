// Cutting a polygon with holes into pieces that WebGL can fill.

/**
 * @param {number[]} ring As x, y, x, y and so on.
 * @returns {number[][]} Each is x and y of its start, and then of its end.
 */
export function edgesOf(ring) {
  return Array.from({ length: ring.length / 2 }, (_, i) =>
    [0, 1, 2, 3].map((n) => ring[(2 * i + n) % ring.length]),
  );
}

/**
 * A line sweeps north, and a piece lasts for as long as the same two edges bound it.
 * @param {number[][]} polygon
 * @returns {number[][][]} Each has four corners, anticlockwise.
 */
export function trapezoidsOf(polygon) {
  /** @typedef {{ends: number[], right?: Side, since: number}} Side */
  /** @type {Side[]} */
  const waiting = polygon
    .flatMap(edgesOf)
    .filter(([, from, , to]) => from !== to)
    .map(([ax, ay, bx, by]) => ({ ends: ay < by ? [ax, ay, bx, by] : [bx, by, ax, ay], since: 0 }))
    .sort((a, b) => b.ends[1] - a.ends[1]);
  const levels = [...new Set(waiting.flatMap(({ ends }) => [ends[1], ends[3]]))];
  levels.sort((a, b) => a - b);
  /** @type {(side: Side, y: number) => number[]} */
  const pointOn = ({ ends: [ax, ay, bx, by] }, y) => [ax + ((bx - ax) * (y - ay)) / (by - ay), y];
  /** @type {number[][][]} */
  const pieces = [];
  /** @type {(left: Side, right: Side | undefined, y: number) => void} */
  const pair = (left, right, y) => {
    if (left.right === right) return;
    const { right: old, since } = left;
    if (old)
      pieces.push([pointOn(left, since), pointOn(old, since), pointOn(old, y), pointOn(left, y)]);
    Object.assign(left, { right, since: y });
  };
  /** @type {Side[]} */
  let crossed = [];
  for (const [i, y] of levels.entries()) {
    for (const side of crossed) if (side.ends[3] <= y) pair(side, undefined, y);
    crossed = crossed.filter(({ ends }) => ends[3] > y);
    while (waiting.at(-1)?.ends[1] === y) crossed.push(/** @type {Side} */ (waiting.pop()));
    const middle = (y + levels[i + 1]) / 2;
    crossed.sort((a, b) => pointOn(a, middle)[0] - pointOn(b, middle)[0]);
    for (const [n, side] of crossed.entries()) pair(side, n % 2 ? undefined : crossed[n + 1], y);
  }
  return pieces;
}

/**
 * @param {number[][]} polygon
 * @param {number[]} point
 */
export function isInPolygon(polygon, [x, y]) {
  let isInside = false;
  for (const ring of polygon)
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const [ax, ay, bx, by] = [ring[j], ring[j + 1], ring[i], ring[i + 1]];
      if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) isInside = !isInside;
    }
  return isInside;
}
