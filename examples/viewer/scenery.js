// The ground and what stands on it, as triangles. A map gives no heights, so these are made up.
import { GLSL_LIGHTING, GLSL_PLACING, SURFACE } from "./gl.js";
import { blend, latestAt } from "./playback.js";
import { edgesOf, isInPolygon, trapezoidsOf } from "./trapezoids.js";

export const SCENERY_FORM = {
  vectors: 2,
  fragment: GLSL_LIGHTING,
  vertex: `${GLSL_PLACING}
layout(location = 0) in vec4 point; // w: how many layers lie under it in the same plane
layout(location = 1) in vec4 look;
void main() {
  place(point.xyz, unpacked(look.x), look.y);
  gl_Position.z -= point.w * 2e-5 * gl_Position.w;
}`,
};

const LOOKS = {
  outside: [0x7f9468, SURFACE.ground],
  paving: [0xaaa69d, SURFACE.paving],
  upstairs: [0x7f92a8, SURFACE.paving],
  patch: [0x93a27c, SURFACE.ground],
  road: [0x5b5e64, SURFACE.ground],
  paint: [0xe4e4dc, SURFACE.ground],
  concrete: [0xbdb9b0, SURFACE.plain],
  tread: [0xd8c9a0, SURFACE.ground],
  rail: [0x6f7884, SURFACE.plain],
  timber: [0xa5794b, SURFACE.plain],
  door: [0x3f8496, SURFACE.plain],
  roof: [0x8a817b, SURFACE.plain],
};
const FACADES = [0xd9c3a3, 0xc99c82, 0xd8d2c4, 0xb9a58e].map((colour) => [colour, SURFACE.facade]);
const HEIGHTS = { low: 1, wall: 2.4, indoors: 2.8, edge: 1.1, slab: 0.5, riser: 0.17 }; // m
const NARROWEST_BUILDING = 3; // m, as twice its area over its perimeter
const RAIL_PIECE = 0.5; // m
const MOST_RAIL_TESTS = 2e7;
const MOST_PIECES = 2000; // of one edge, stair or line on a road
const HORIZON = 40000; // m

/** @typedef {{triangles: number[], layer: number}} Sheet Where faces are put. */

/**
 * @param {Sheet} sheet
 * @param {number[][]} corners Of a convex face.
 * @param {number[]} look
 */
function addFace({ triangles, layer }, corners, look) {
  for (let i = 2; i < corners.length; i++)
    for (const [x, y, z] of [corners[0], corners[i - 1], corners[i]])
      triangles.push(x, y, z, layer, look[0], look[1], 0, 0);
}

/** @type {(sheet: Sheet, polygon: number[][], z: number, look: number[]) => void} */
function addFlat(sheet, polygon, z, look) {
  for (const piece of trapezoidsOf(polygon))
    addFace(
      sheet,
      piece.map(([x, y]) => [x, y, z]),
      look,
    );
}

/** @type {(sheet: Sheet, edge: number[], low: number, high: number, look: number[]) => void} */
function addUpright(sheet, [ax, ay, bx, by], low, high, look) {
  addFace(
    sheet,
    [
      [ax, ay, low],
      [bx, by, low],
      [bx, by, high],
      [ax, ay, high],
    ],
    look,
  );
}

/**
 * The corners of a strip, from a share of the way between two points to another.
 * @param {{from: number[], to: number[]}} line
 * @param {number} width
 * @param {number[]} shares
 */
function stripOf({ from, to }, width, shares = [0, 1]) {
  const half = width / 2 / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  const [x, y] = [(from[1] - to[1]) * half, (to[0] - from[0]) * half];
  return [
    [0, 1],
    [0, -1],
    [1, -1],
    [1, 1],
  ].map(([end, side]) => {
    const [east, north, z] = [0, 1, 2].map((i) => blend(from[i] ?? 0, to[i] ?? 0, shares[end]));
    return [east + side * x, north + side * y, z];
  });
}

const lengthOnPlan = (/** @type {{from: number[], to: number[]}} */ { from, to }) =>
  Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * @param {number[]} triangles
 * @param {import("./decode.js").Replay} replay
 */
function addRoads(triangles, { roads, places }) {
  for (const road of roads) {
    const length = lengthOnPlan(road) || 1;
    const over = road.width / 2 / length;
    addFace({ triangles, layer: 2 }, stripOf(road, road.width, [-over, 1 + over]), LOOKS.road);
    for (let at = road.width; at < Math.min(length - road.width, 7 * MOST_PIECES); at += 7)
      addFace(
        { triangles, layer: 3 },
        stripOf(road, 0.14, [at / length, (at + 3) / length]),
        LOOKS.paint,
      );
  }
  for (const { at: from, to } of places) {
    const length = to ? Math.min(lengthOnPlan({ from, to }), MOST_PIECES) : 0;
    for (let at = 0.75; to && at < length - 0.75; at++)
      addFace(
        { triangles, layer: 3 },
        stripOf({ from, to }, 3, [at / length, (at + 0.5) / length]),
        LOOKS.paint,
      );
  }
}

/**
 * @param {Sheet} sheet
 * @param {import("./decode.js").Way} stair
 */
function addStair(sheet, stair) {
  const rise = Math.abs(stair.to[2] - stair.from[2]);
  const count = Math.min(Math.ceil(rise / HEIGHTS.riser), MOST_PIECES);
  if (stair.what === "ramp" || !count)
    return addFace(sheet, stripOf(stair, stair.width), LOOKS.tread);
  for (let step = 0; step < count; step++) {
    const corners = stripOf(stair, stair.width, [step / count, (step + 1) / count]);
    const z = (corners[0][2] + corners[2][2]) / 2;
    const outline = corners.flatMap((corner) => corner.slice(0, 2));
    addFlat(sheet, [outline], z, LOOKS.tread);
    for (const edge of edgesOf(outline))
      addUpright(sheet, edge, z - HEIGHTS.slab, z, LOOKS.concrete);
  }
}

/**
 * A floor's edges have a rail, but for where a stair or another floor goes on from them.
 * @param {Sheet} sheet
 * @param {import("./decode.js").Replay} replay
 */
function addFloors(sheet, { floors, ways }) {
  const stairs = ways.map((way) => ({
    ...way,
    outline: [stripOf(way, way.width).flatMap((corner) => corner.slice(0, 2))],
  }));
  const lowest = floors.reduce((least, { height }) => Math.min(least, height), Infinity);
  let tests = 0;
  for (const floor of floors) {
    const z = floor.height;
    const isLevel = (/** @type {number} */ other) => Math.abs(other - z) < 0.3;
    const beyond = [
      ...stairs
        .filter(({ from, to }) => isLevel(from[2]) || isLevel(to[2]))
        .map(({ outline }) => outline),
      ...floors
        .filter((other) => other !== floor && isLevel(other.height))
        .flatMap(({ polygons }) => polygons),
    ];
    const cost = beyond.flat(2).length;
    for (const polygon of floor.polygons)
      addFlat(sheet, polygon, z, LOOKS[z > lowest + 1 ? "upstairs" : "paving"]);
    for (const [ax, ay, bx, by] of floor.polygons.flat().flatMap(edgesOf)) {
      const edge = { from: [ax, ay], to: [bx, by] };
      const pieces = Math.min(Math.ceil(lengthOnPlan(edge) / RAIL_PIECE), MOST_PIECES);
      addUpright(sheet, [ax, ay, bx, by], z - HEIGHTS.slab, z, LOOKS.concrete);
      for (let i = 0; i < pieces && tests < MOST_RAIL_TESTS; i++, tests += cost + 100) {
        const sides = stripOf(edge, 0.2, [(i + 0.5) / pieces, 1]).slice(0, 2);
        if (beyond.some((outline) => sides.some((point) => isInPolygon(outline, point)))) continue;
        const [start, , end, postEnd] = [i, i, i + 1, i + 0.1].map((n) => [
          blend(ax, bx, n / pieces),
          blend(ay, by, n / pieces),
        ]);
        const top = z + HEIGHTS.edge;
        addUpright(
          sheet,
          [...start, ...end],
          floor.low ? top - 0.06 : z,
          top,
          floor.low ? LOOKS.rail : LOOKS.concrete,
        );
        if (floor.low && i % 4 === 0) addUpright(sheet, [...start, ...postEnd], z, top, LOOKS.rail);
      }
    }
  }
}

/** Twice its area over its perimeter: half the side of a square, or the thickness of a wall. */
function breadthOf(/** @type {number[]} */ outline) {
  let [area, perimeter] = [0, 0];
  for (const [ax, ay, bx, by] of edgesOf(outline)) {
    area += ax * by - ay * bx;
    perimeter += Math.hypot(bx - ax, by - ay);
  }
  return Math.abs(area) / (perimeter || 1);
}

/**
 * @param {number[]} triangles
 * @param {import("./decode.js").Obstacle} obstacle
 * @param {boolean} hasFloors
 */
function addObstacle(triangles, { id, low, door, patch, polygons, z = 0 }, hasFloors) {
  for (const polygon of polygons) {
    const isBuilding = !low && !door && !hasFloors && breadthOf(polygon[0]) > NARROWEST_BUILDING;
    const wall = hasFloors ? HEIGHTS.indoors : HEIGHTS.wall;
    const height = patch ? 0 : isBuilding ? 6.3 + 3 * (id % 2) : low ? HEIGHTS.low : wall;
    const side = isBuilding
      ? FACADES[id % FACADES.length]
      : LOOKS[low ? "timber" : door ? "door" : "concrete"];
    const isLawn = patch || (low && breadthOf(polygon[0]) > NARROWEST_BUILDING);
    const sheet = { triangles, layer: 2 + (id % 3) };
    addFlat(
      sheet,
      polygon,
      isLawn ? z : z + height,
      isLawn ? LOOKS.patch : isBuilding ? LOOKS.roof : side,
    );
    for (const edge of height ? polygon.flatMap(edgesOf) : [])
      addUpright(sheet, edge, z, z + height, side);
  }
}

/** @type {(replay: import("./decode.js").Replay, time: number) => import("./decode.js").Obstacle[]} */
export const obstaclesAt = ({ obstacles }, time) =>
  [...obstacles.values()].filter(({ states }) => !latestAt(states, time).open);

/**
 * @param {import("./decode.js").Replay} replay
 * @param {import("./decode.js").Obstacle[]} obstacles
 */
export function sceneryOf(replay, obstacles) {
  const { ground, floors, mesh, ways } = replay;
  /** @type {number[]} */
  const triangles = [];
  const sheet = { triangles, layer: 1 };
  const heights = [...floors.map(({ height }) => height), ...mesh.filter((_, i) => i % 3 === 2)];
  const lowest = heights.reduce((a, b) => Math.min(a, b), heights[0] ?? 0);
  const isOpen = !ground && !heights.length;
  // In rings, since one face so large would lose the depth of its middle.
  for (let outer = HORIZON; outer > 10; outer /= 4) {
    const squares = [outer, outer / 4].map((r) => [-r, -r, r, -r, r, r, -r, r]);
    addFlat(
      { triangles, layer: 0 },
      squares.slice(0, outer > 40 ? 2 : 1),
      lowest - (isOpen ? 0 : 0.3),
      LOOKS[isOpen ? "paving" : "outside"],
    );
  }
  for (const polygon of ground ?? []) {
    addFlat(sheet, polygon, 0, LOOKS.paving);
    for (const edge of polygon.flatMap(edgesOf))
      addUpright(sheet, edge, -0.3, HEIGHTS.edge, LOOKS.concrete);
  }
  addFloors(sheet, replay);
  for (let i = 0; i < mesh.length; i += 9)
    addFace(
      sheet,
      [0, 3, 6].map((n) => mesh.slice(i + n, i + n + 3)),
      LOOKS.paving,
    );
  for (const way of ways) if (way.width) addStair(sheet, way);
  addRoads(triangles, replay);
  for (const obstacle of obstacles) addObstacle(triangles, obstacle, floors.length > 1);
  return triangles;
}
