// Things made of a few boxes: vehicles, animals, barriers, places to use, and what is thrown.
import { drawnFrom } from "./bodies.js";
import { weaponsAt } from "./draw_weapons.js";
import { GLSL_LIGHTING, GLSL_PLACING } from "./gl.js";
import { aimAt, blend, indexAt } from "./playback.js";

export const PROP_FORM = {
  vectors: 2,
  boxes: 1,
  fragment: GLSL_LIGHTING,
  vertex: `${GLSL_PLACING}
layout(location = 0) in vec4 base; // the middle of its underside, and its heading
layout(location = 1) in vec4 size; // and its colour
void main() {
  vec3 point = (cornerOfBox() - vec3(0.5, 0.5, 0)) * size.xyz;
  point.xy = cos(base.w) * point.xy + sin(base.w) * vec2(-point.y, point.x);
  place(base.z > ceiling ? eye : base.xyz + point, unpacked(size.w), 0.0);
}`,
};

const [OWN, TYRE, GLASS, STEEL, WOOD] = [-1, 0x1c1c1e, 0x27343f, 0x8d949c, 0x8a5f37];
const PAINTS = [0xb03a32, 0x2f5f9e, 0xdedede, 0x2b2d31, 0x9aa0a6, 0x3e7355];
const COATS = [0x6b4a2b, 0x2c2622, 0xb79b6f];
const CAR = { length: 4.2, width: 1.8 }; // m, as it is drawn below
const LONGEST_CAR = 5.5; // m
const GRAVITY = 9.8;
const LONGEST_THROW = 10; // s
const MOST_POSTS = 200;

/**
 * Each box is how far forwards, to the left and up it stands; its length, width and height; its
 * colour; and perhaps how far it swings as they walk. One off the middle line is mirrored.
 * @type {Record<string, number[][] | undefined>}
 */
const MODELS = {
  car: [
    [0, 0, 0.25, 4.2, 1.76, 0.6, OWN],
    [-0.25, 0, 0.85, 2.2, 1.6, 0.48, GLASS],
    [-0.3, 0, 1.33, 2, 1.58, 0.06, OWN],
    [1.35, 0.8, 0, 0.64, 0.22, 0.62, TYRE],
    [-1.3, 0.8, 0, 0.64, 0.22, 0.62, TYRE],
    [2.09, 0.6, 0.6, 0.06, 0.35, 0.14, 0xfff4cf],
  ],
  lorry: [
    [-0.45, 0, 0.5, 3.3, 1.8, 2.3, OWN],
    [1.68, 0, 0.5, 0.84, 1.76, 0.9, OWN],
    [1.66, 0, 1.4, 0.8, 1.7, 0.8, GLASS],
    [1.5, 0.8, 0, 0.45, 0.24, 0.9, TYRE],
    [-1.3, 0.8, 0, 0.45, 0.24, 0.9, TYRE],
  ],
  nozzle: [
    [0, 0, 0, 0.25, 0.25, 2.3, STEEL],
    [0.1, 0, 2.3, 0.9, 0.2, 0.2, TYRE],
  ],
  animal: [
    [0, 0, 0.28, 0.62, 0.2, 0.22, OWN],
    [0.38, 0, 0.44, 0.26, 0.15, 0.16, OWN],
    [0.22, 0.07, 0, 0.06, 0.06, 0.3, OWN, 0.1],
    [-0.24, 0.07, 0, 0.06, 0.06, 0.3, OWN, -0.1],
  ],
  horse: [
    [0, 0, 0.85, 1.6, 0.5, 0.55, OWN],
    [0.85, 0, 1.2, 0.35, 0.24, 0.6, OWN],
    [1.12, 0, 1.6, 0.55, 0.2, 0.25, OWN],
    [0.6, 0.16, 0, 0.13, 0.13, 0.9, OWN, 0.25],
    [-0.65, 0.16, 0, 0.13, 0.13, 0.9, OWN, -0.25],
  ],
  wheelchair: [
    [0, 0, 0.38, 0.45, 0.46, 0.06, TYRE],
    [-0.2, 0, 0.4, 0.05, 0.46, 0.5, TYRE],
    [-0.05, 0.28, 0, 0.56, 0.04, 0.56, STEEL],
  ],
  pram: [
    [0.45, 0, 0.75, 0.05, 0.42, 0.3, STEEL],
    [0.85, 0, 0.45, 0.75, 0.42, 0.35, GLASS],
    [0.85, 0.22, 0, 0.6, 0.04, 0.45, STEEL],
  ],
  bench: [
    [-0.05, 0, 0.38, 0.45, 1.9, 0.06, WOOD],
    [-0.28, 0, 0.55, 0.05, 1.9, 0.3, WOOD],
    [-0.08, 0.8, 0, 0.45, 0.06, 0.4, TYRE],
  ],
  stall: [
    [1.2, 0, 0, 1.2, 2.4, 0.9, WOOD],
    [1, 0, 2.2, 2, 2.8, 0.12, 0xc0453a],
    [1.7, 1.25, 0, 0.06, 0.06, 2.2, STEEL],
  ],
  door: [[0.5, 0, 0, 0.1, 1.1, 2.1, GLASS]],
  bus_stop: [
    [0.6, 3.2, 0, 0.07, 0.07, 2.6, STEEL],
    [0.6, 3.2, 2.2, 0.09, 0.5, 0.45, 0xd8b020],
  ],
  post: [[0, 0, 0, 0.12, 0.12, 1.2, STEEL]],
  stone: [[0, 0, 0, 0.16, 0.13, 0.12, 0x55524e]],
  petrol_bomb: [
    [0, 0, 0, 0.1, 0.1, 0.24, 0x2f6b3a],
    [0, 0, 0.24, 0.16, 0.16, 0.22, 0xffa020],
  ],
};

/**
 * @param {number[]} rows
 * @param {string} name
 * @param {number[]} at x, y, z and heading.
 * @param {{colour?: number, long?: number, wide?: number, swing?: number}} how
 */
function addModel(
  rows,
  name,
  [x, y, z, heading],
  { colour = 0, long = 1, wide = 1, swing = 0 } = {},
) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const boxes = (Object.hasOwn(MODELS, name) ? MODELS[name] : MODELS.post) ?? [];
  for (const [ahead, aside, up, length, width, height, paint, swings = 0] of boxes)
    for (const side of aside ? [1, -1] : [0]) {
      const [forwards, left] = [ahead * long + side * swings * swing, side * aside * wide];
      rows.push(x + forwards * cos - left * sin, y + forwards * sin + left * cos, z + up, heading);
      rows.push(length * long, width * wide, height, paint === OWN ? colour : paint);
    }
}

/**
 * @param {number[]} rows
 * @param {import("./decode.js").Replay} replay
 * @param {number} time
 */
function addWeapons(rows, replay, time) {
  for (const { effect, name, aims, width } of weaponsAt(replay, time)) {
    const { x, y, z, bearing, length } = aimAt(aims, time, replay.run.aimSeconds);
    if (name === "water_cannon") addModel(rows, "nozzle", [x, y, z, bearing]);
    if (effect !== "barrier") continue;
    const pointAt = (/** @type {number} */ far) => [
      x + far * Math.cos(bearing),
      y + far * Math.sin(bearing),
    ];
    const isHeap = name === "barricade";
    for (const up of isHeap ? [] : [0.25, 0.65, 1.1])
      rows.push(...pointAt(length / 2), z + up, bearing, length, 0.05, 0.06, STEEL);
    const posts = Math.min(Math.ceil(length), MOST_POSTS);
    for (let i = 0; i <= posts; i++) {
      const at = pointAt((length * i) / (posts || 1));
      if (isHeap)
        rows.push(
          ...at,
          z,
          2.4 * i,
          1.2,
          Math.max(width, 0.6),
          0.7 + 0.3 * (i % 3),
          drawnFrom([WOOD, STEEL, TYRE], i, 1),
        );
      else addModel(rows, "post", [...at, z, bearing]);
    }
  }
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {import("./playback.js").Moment} moment
 * @param {{place: number, shape: string, colour: number | null}[]} others Than people on foot.
 */
export function propsOf(replay, moment, others) {
  const { time, frame } = moment;
  const { places, throws } = replay;
  /** @type {number[]} */
  const rows = [];
  for (const { place, shape, colour } of others) {
    const [person, isCar] = [moment.person(place), shape === "car"];
    const isArmy = ["vehicle", "convoy"].includes(person.word("unit"));
    addModel(
      rows,
      person.number("length") > LONGEST_CAR ? "lorry" : shape,
      [moment.x[place], moment.y[place], moment.z[place], moment.heading[place]],
      {
        colour:
          colour ??
          (isArmy ? 0x55603d : drawnFrom(isCar ? PAINTS : COATS, frame.ids[place] | 0, 1)),
        long: isCar ? person.number("length") / CAR.length || 1 : 1,
        wide: isCar ? Math.max((2 * person.number("radius")) / CAR.width, 0.5) : 1,
        swing: person.number("gait") ? Math.sin(12 * time + place) : 0,
      },
    );
  }
  for (const { what, at, heading, to } of places)
    if (!to && what !== "stage") addModel(rows, what, [...at, heading]);
  addWeapons(rows, replay, time);
  for (const thrown of throws.slice(
    indexAt(throws, time - LONGEST_THROW),
    indexAt(throws, time) + 1,
  )) {
    const { what, from, to, flight, z = 0 } = thrown;
    const age = time - thrown.time;
    if (age < 0 || age >= flight) continue;
    const height = z + 1.9 * (1 - age / flight) + (GRAVITY / 2) * age * (flight - age);
    addModel(rows, what, [
      ...[0, 1].map((i) => blend(from[i], to[i], age / flight)),
      height,
      9 * age,
    ]);
  }
  return rows;
}
