// What the figures' shader is told of each person: where they go, how they look, and their pose.
import { BODY_FORM, KIT } from "./body_shader.js";
import { painterFor } from "./draw_people.js";
import { MOOD_FIGURES, ROLE_FIGURES } from "./figures.js";
import { packedColour } from "./gl.js";
import { blendAngle } from "./playback.js";
import { posesIn } from "./poses.js";

const SHIRTS = [
  0x3f6fa8, 0xb8483c, 0xe0c060, 0x4f8a57, 0xe6e4dc, 0x30323a, 0x8a5a9e, 0xd9823f, 0x7fa8c4,
  0x8c8c88, 0xc77d92,
];
const TROUSERS = [0x2f3a56, 0x26262b, 0x5a5247, 0x46597c, 0x77736a];
const SKINS = [0xf0c8a8, 0xdcab84, 0xb98058, 0x7d5236];
const HAIRS = [0x1d1815, 0x43301f, 0x74502c, 0xc2a15f, 0x2b211b];
const GREY_HAIR = 0xbfbfbc;

/** @type {Record<string, number[] | undefined>} By role or unit: shirt, trousers and helmet. */
const UNIFORMS = {
  officer: [0xc4dc2c, 0x161c33, 0x161c33],
  police: [0xc4dc2c, 0x161c33, 0x161c33],
  soldier: [0x5f6b44, 0x55603d, 0x4a5436],
  seeker: [0xff7a1a, 0x30323a, 0xf2f2f2],
};
const CADENCE = 0.95; // rounds of the legs in a second, for a recording that has no gait
const STILL_BELOW = 0.15; // m/s, likewise

/** From 0 to 1, and the same for the same id and salt. */
export function lotOf(/** @type {number} */ id, /** @type {number} */ salt) {
  const mixed = Math.imul(id ^ Math.imul(salt, 0x9e3779b1), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

/** @type {(list: number[], id: number, salt: number) => number} */
export const drawnFrom = (list, id, salt) => list[Math.floor(lotOf(id, salt) * list.length)];

/**
 * Of 1.75 m.
 * @param {number} id
 * @param {number} age
 * @param {boolean} isFemale
 */
export function statureOf(id, age, isFemale) {
  const grown = (isFemale ? 0.89 : 0.95) + 0.11 * lotOf(id, 1);
  return age > 0 && age < 17 ? grown * (0.45 + (0.55 * age) / 17) : grown;
}

/**
 * Gives, for a place in the frame, what it is if it is no person on foot, or else "".
 * @param {import("./playback.js").Moment} moment
 */
function shapesIn(moment) {
  const [roles, units, lengths, mobilities] = ["role", "unit", "length", "mobility"].map((name) =>
    moment.column(name),
  );
  const [roleWords, unitWords, mobilityWords] = ["role", "unit", "mobility"].map((name) =>
    moment.frames.words(name),
  );
  return (/** @type {number} */ i) => {
    const [role, unit] = [roleWords[roles[i]], unitWords[units[i]]];
    const isVehicle = role === "external" && (unit === "vehicle" || unit === "convoy");
    if (role === "car" || isVehicle || lengths[i]) return "car";
    if (role === "animal") return role;
    return mobilities[i] > 1 ? mobilityWords[mobilities[i]] : "";
  };
}

/**
 * @param {Float32Array} rows
 * @param {import("./playback.js").Moment} moment
 * @param {string} colouring
 */
function dress(rows, moment, colouring) {
  const { frames, frame } = moment;
  const [roles, units, ages, sexes, stances] = ["role", "unit", "age", "sex", "stance"].map(
    (name) => moment.column(name),
  );
  const [roleWords, unitWords] = [frames.words("role"), frames.words("unit")];
  const [years, female] = [frames.track("age")?.step ?? 1, frames.words("sex").indexOf("female")];
  const painter = colouring === "natural" ? null : painterFor(moment, colouring);
  const [emotions, angry] = [moment.column("emotion"), frames.words("emotion").indexOf("angry")];
  const shapeOf = shapesIn(moment);
  /** @type {{place: number, shape: string, colour: number | null}[]} */
  const others = [];
  for (let i = 0, at = 16; i < moment.count; i++, at += 4 * BODY_FORM.vectors) {
    const [id, role, shape] = [frame.ids[i] | 0, roleWords[roles[i]], shapeOf(i)];
    const uniform = UNIFORMS[role] ?? UNIFORMS[unitWords[units[i]]];
    const isFemale = sexes[i] ? sexes[i] === female : lotOf(id, 2) < 0.45;
    const painted = painter && packedColour(painter(i, ROLE_FIGURES[role] ?? MOOD_FIGURES.calm));
    const hasPlacard = role === "demonstrator" && emotions[i] <= angry && lotOf(id, 3) < 0.08;
    if (shape) others.push({ place: i, shape, colour: painted });
    rows[at] = shape === "car" || shape === "animal" ? 0 : statureOf(id, ages[i] * years, isFemale);
    rows[at + 1] = (isFemale ? 0.85 : 0.95) + 0.3 * lotOf(id, 4) ** 2;
    if (uniform) rows[at + 2] = stances[i] > 1 ? KIT.shield : KIT.helmet;
    else rows[at + 2] = hasPlacard ? KIT.placard : isFemale ? KIT.longHair : KIT.none;
    rows[at + 3] = uniform ? 0.5 + lotOf(id, 5) / 2 : lotOf(id, 5);
    rows[at + 4] = painted ?? uniform?.[0] ?? drawnFrom(SHIRTS, id, 6);
    rows[at + 5] = painted ?? uniform?.[1] ?? drawnFrom(TROUSERS, id, 7);
    rows[at + 6] = drawnFrom(SKINS, id, 8);
    rows[at + 7] = uniform?.[2] ?? (ages[i] * years > 62 ? GREY_HAIR : drawnFrom(HAIRS, id, 9));
  }
  return others;
}

/**
 * Holds for all the time from one frame to the next, so it is made five times a second.
 * @param {import("./decode.js").Replay} replay
 * @param {import("./playback.js").Moment} moment
 * @param {string} colouring
 */
export function bodiesOf(replay, moment, colouring) {
  const { frames, frame, count } = moment;
  const following = frames.list[frame.index + 1] ?? frame;
  const width = 4 * BODY_FORM.vectors;
  const rows = new Float32Array(count * width);
  /** @type {(name: string, axis: number, first: number, second: number) => void} */
  const copy = (name, axis, first, second) => {
    const step = frames.track(name)?.step ?? 1;
    const [now, then] = [frame, following].map((each) =>
      name === "pose" ? posesIn(replay, each) : frames.column(each, name, axis),
    );
    for (let i = 0; i < count; i++)
      rows[i * width + first] = rows[i * width + second] = now[i] * step;
    const places = following === frame ? null : following.places;
    for (let j = 0; j < then.length; j++)
      if (!places || places[j] >= 0)
        rows[(places ? places[j] : j) * width + second] = then[j] * step;
  };
  copy("position", 0, 0, 4);
  copy("position", 1, 1, 5);
  copy("height", 0, 2, 6);
  copy("heading", 0, 3, 7);
  copy("gait_phase", 0, 8, 9);
  copy("stride", 0, 10, 11);
  copy("pose", 0, 12, 13);
  copy("head_turn", 0, 14, 15);
  const hasGait = Boolean(frames.track("gait_phase"));
  const seconds = following.time - frame.time || 1;
  const gaits = moment.column("gait");
  for (let i = 0, at = 0; i < count; i++, at += width) {
    const gone = Math.sqrt((rows[at + 4] - rows[at]) ** 2 + (rows[at + 5] - rows[at + 1]) ** 2);
    rows[at + 7] = blendAngle(rows[at + 3], rows[at + 7], 1);
    if (hasGait) {
      // The phase says where in a round the legs are, and the ground how many whole ones have gone.
      const rounds = gone / Math.max(rows[at + 10], rows[at + 11], 0.1);
      if (rows[at + 9] === rows[at + 8] && rounds < 0.5) rows[at + 11] = 0;
      if (!gaits[i]) rows[at + 10] = 0;
      rows[at + 9] += Math.round(rounds - rows[at + 9] + rows[at + 8]);
    } else {
      rows[at + 8] = (frame.time * CADENCE + lotOf(frame.ids[i] | 0, 10)) % 1;
      rows[at + 9] = rows[at + 8] + seconds * CADENCE;
      rows[at + 10] = rows[at + 11] =
        gone < STILL_BELOW * seconds ? 0 : Math.min(gone / seconds / CADENCE, 3);
    }
  }
  return { rows, others: dress(rows, moment, colouring) };
}
