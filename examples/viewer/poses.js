// How a body is held, going by the fields of the library alone.
import { placeOfLowHalf } from "./frames.js";

/**
 * @typedef {object} Pose Lengths are in metres, for someone 1.75 m tall.
 * @property {number[]} [left] The hand: forwards, outwards and up from the shoulder. If absent, it swings.
 * @property {number[]} [right]
 * @property {number[]} [sway] What the hands add to that, to and fro, and how often in a second.
 * @property {number} [drop] Of the hips.
 * @property {number} [bend] Of the trunk, in radians forwards.
 * @property {number[]} [feet] Forwards and up.
 */

const both = (/** @type {number[]} */ ...hand) => ({ left: hand, right: hand });
const LYING = { ...both(0.02, 0.3, -0.4), bend: -1.5 };

/** @type {Record<string, Pose>} */
const POSES = {
  upright: {},
  running: { bend: 0.2 },
  fallen: { ...LYING, drop: 0.76, feet: [0.8, 0] },
  carried: { ...LYING, bend: -1.1, drop: -0.05, feet: [0.55, 0.6] },
  carrying: { ...both(0.42, 0, -0.3), bend: -0.05 },
  arrested: { ...both(-0.22, -0.15, -0.45), bend: 0.3 },
  stumbling: { ...both(0.3, 0.42, -0.05), bend: 0.45, drop: 0.08 },
  crouching: { ...both(0.4, 0, -0.35), bend: 0.75, drop: 0.45 },
  cowering: { ...both(0.14, -0.12, 0.26), bend: 0.7, drop: 0.35 },
  choking: { ...both(0.17, -0.16, 0.14), bend: 0.45 },
  screaming: { ...both(0.06, -0.06, 0.24), bend: 0.1 },
  squeezed: both(0.2, -0.1, 0.05),
  sitting: { ...both(0.32, -0.05, -0.36), drop: 0.36, feet: [0.42, 0] },
  grounded: { ...both(0.35, -0.05, -0.25), drop: 0.74, feet: [0.6, 0] },
  riding: { ...both(0.35, -0.1, -0.3), drop: -0.6, feet: [0.15, 0.72] },
  shouting: { right: [0.15, 0.04, 0.44], sway: [0.04, 0, 0.13, 2] },
  protesting: {
    left: [0.22, 0.3, -0.2],
    right: [0.45, 0, 0.05],
    sway: [0.08, 0, 0.08, 2.5],
    bend: 0.1,
  },
  winding: { left: [0.5, 0, 0.1], right: [-0.38, 0.15, 0.3], bend: -0.2 },
  throwing: { left: [-0.2, 0.1, -0.4], right: [0.52, -0.05, 0.25], bend: 0.4 },
  pointing: { right: [0.58, 0, 0.06] },
  surrendering: both(0.08, 0.18, 0.46),
  waving: { right: [0.1, 0.2, 0.46], sway: [0, 0.15, 0, 2] },
  clapping: { ...both(0.3, -0.12, -0.08), sway: [0, 0.07, 0, 3] },
  talking: { right: [0.28, 0.05, -0.3], sway: [0.05, 0.05, 0.06, 0.7] },
  linked: both(0.16, 0.24, -0.3),
  guarding: { left: [0.33, -0.1, -0.2], right: [0.15, 0.05, -0.3] },
};

/** @type {Record<string, Record<string, string>>} By field, and then by its word. */
const POSES_BY_FIELD = {
  posture: { fallen: "fallen", stumbling: "stumbling", rising: "crouching" },
  health: { immobile: "fallen", dead: "fallen" },
  mobility: { wheelchair: "sitting", horse: "riding", pram: "carrying" },
  clip: {
    wind_up: "winding",
    throw: "throwing",
    strike: "throwing",
    restrain: "carrying",
    cry: "screaming",
    scream: "screaming",
    point: "pointing",
    shout: "shouting",
    cheer: "shouting",
    wave: "waving",
    beckon: "waving",
    clap: "clapping",
    hands_up: "surrendering",
    protest: "protesting",
  },
  cue: {
    duck: "cowering",
    hands_up: "surrendering",
    hands_to_head: "screaming",
    raised_fist: "shouting",
    tending: "crouching",
    hugging_child: "carrying",
  },
  activity: {
    carrying: "carrying",
    stunned: "cowering",
    hiding: "cowering",
    tending: "crouching",
    helping_up: "crouching",
    sitting: "grounded",
    chanting: "shouting",
    taunting: "protesting",
    inciting: "shouting",
    talking: "talking",
    filming: "pointing",
    aiming: "pointing",
    fighting: "guarding",
    struggling: "protesting",
  },
  stance: { show_of_force: "guarding", warning: "guarding", hailing: "waving" },
  gait: { run: "running" },
};

const POSE_NUMBERS = Object.fromEntries(Object.keys(POSES).map((name, i) => [name, i]));
const ARMS_LINK_WITHIN = 1; // m
const SQUEEZED_FROM = 400; // N

/** Four vec4s for each, as the shader reads them. */
export const POSE_TABLE = Object.values(POSES).flatMap(
  ({ left, right, sway = [0, 0, 0, 0], drop = 0, bend = 0, feet = [0, 0] }) => [
    ...(left ?? [0, 0, 0]),
    drop,
    ...(right ?? [0, 0, 0]),
    bend,
    left ? 1 : 0,
    right ? 1 : 0,
    ...feet,
    ...sway,
  ],
);

/** @param {number} pose */
export function eyeHeightIn(pose) {
  const { drop = 0, bend = 0 } = Object.values(POSES)[pose];
  return Math.max(0.9 - drop + 0.73 * Math.cos(bend), 0.3);
}

/**
 * The places of officers who stand shoulder to shoulder.
 * @param {import("./frames.js").Frames} frames
 * @param {import("./frames.js").Frame} frame
 */
function linkedIn(frames, frame) {
  const [xs, ys] = [0, 1].map((axis) => frames.column(frame, "position", axis));
  const reach = ARMS_LINK_WITHIN / (frames.track("position")?.step ?? 1);
  const [roles, gaits] = [frames.column(frame, "role"), frames.column(frame, "gait")];
  const officer = frames.words("role").indexOf("officer");
  const line = [];
  for (let i = 0; i < roles.length; i++) if (roles[i] === officer && !gaits[i]) line.push(i);
  // Slantwise, so that the neighbours of one are few whichever way the line runs.
  const along = (/** @type {number} */ i) => 0.8 * xs[i] + 0.6 * ys[i];
  line.sort((a, b) => along(a) - along(b));
  const linked = new Set();
  for (const [n, i] of line.entries())
    for (let k = n + 1; k < line.length && along(line[k]) - along(i) < reach; k++)
      if (Math.hypot(xs[line[k]] - xs[i], ys[line[k]] - ys[i]) < reach) linked.add(i).add(line[k]);
  return linked;
}

/** @type {WeakMap<import("./frames.js").Frame, Uint8Array>} */
const posesKept = new WeakMap();

/**
 * Later causes go over earlier ones.
 * @param {import("./decode.js").Replay} replay
 * @param {import("./frames.js").Frame} frame
 */
export function posesIn({ frames, places }, frame) {
  const poses = posesKept.get(frame) ?? new Uint8Array(frame.ids.length);
  if (posesKept.has(frame)) return poses;
  const lay = (/** @type {string} */ field) => {
    const numbers = frames
      .words(field)
      .map((word) => POSE_NUMBERS[POSES_BY_FIELD[field][word]] ?? 0);
    const values = frames.column(frame, field);
    for (let i = 0; i < poses.length; i++) poses[i] = numbers[values[i]] || poses[i];
  };
  const layFrom = (
    /** @type {string} */ field,
    /** @type {number} */ least,
    /** @type {string} */ pose,
  ) => {
    const [values, steps] = [frames.column(frame, field), least / (frames.track(field)?.step ?? 1)];
    for (let i = 0; i < poses.length; i++) if (values[i] >= steps) poses[i] = POSE_NUMBERS[pose];
  };
  ["gait", "stance", "activity"].forEach(lay);
  for (const i of linkedIn(frames, frame)) poses[i] = POSE_NUMBERS.linked;
  const step = frames.track("position")?.step ?? 1;
  const [xs, ys] = [0, 1].map((axis) => frames.column(frame, "position", axis));
  for (let i = 0; places.length && i < poses.length; i++)
    if (
      poses[i] === POSE_NUMBERS.grounded &&
      places.some(({ at }) => Math.hypot(at[0] - xs[i] * step, at[1] - ys[i] * step) < 2)
    )
      poses[i] = POSE_NUMBERS.sitting;
  layFrom("pressure", SQUEEZED_FROM, "squeezed");
  layFrom("exposed", 1, "choking");
  ["cue", "clip", "mobility", "health", "posture"].forEach(lay);
  const [holders, roles] = [frames.column(frame, "held_by"), frames.column(frame, "role")];
  for (let i = 0; i < poses.length; i++) {
    const role = holders[i] && frames.words("role")[roles[placeOfLowHalf(frame, holders[i])]];
    if (role) poses[i] = POSE_NUMBERS[role === "officer" ? "arrested" : "carried"];
  }
  posesKept.set(frame, poses);
  return poses;
}
