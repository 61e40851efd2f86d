// People: shape is role or mood, colour is whatever was chosen, and the point is where they face.
import { SQUEEZED } from "./draw_crush.js";
import { drawRing } from "./draw_map.js";
import { boxFigure, drawFigure, MOOD_FIGURES, ROLE_FIGURES } from "./figures.js";
import { MOODS, NO_MOOD } from "./moods.js";
import { COLOURS, LABEL_COLOURS, RAMP, UNIT_COLOURS } from "./palette.js";
import { clamp } from "./playback.js";

const MOST_RIMMED = 800; // in view; each rim doubles the cost of its figure
const MOST_SHAPED = 2500; // in view; any more are drawn as dots
const LEAST_RADIUS = { near: 4.2, far: 2, dot: 0.9 }; // px

export const COLOURINGS = [
  "emotion",
  "crowd",
  "group",
  "risk",
  "resolve",
  "arousal",
  "pain",
  "pressure",
  "natural",
];

export const labelColour = (/** @type {number} */ label) =>
  label ? LABEL_COLOURS[((label >>> 0) - 1) % LABEL_COLOURS.length] : COLOURS.wall;

/** @param {number} share From 0 to 1. */
export const rampColour = (share) =>
  RAMP[Math.min(Math.floor(share * RAMP.length), RAMP.length - 1)];

/**
 * @param {import("./playback.js").Moment} moment
 * @param {string} colouring
 * @returns {(place: number, figure: import("./figures.js").Figure) => string}
 */
export function painterFor(moment, colouring) {
  const values = moment.column(colouring);
  if (colouring === "emotion") {
    const [units, { moods }] = [moment.column("unit"), moment];
    const uniforms = moment.frames.words("unit").map((unit) => UNIT_COLOURS[unit]);
    return (i, { colour }) =>
      colour ?? ((moods[i] === NO_MOOD && uniforms[units[i]]) || MOODS[moods[i]].colour);
  }
  if (colouring === "crowd" || colouring === "group") return (i) => labelColour(values[i]);
  if (colouring === "pressure") {
    const step = moment.frames.track(colouring)?.step ?? 1;
    return (i) => rampColour((values[i] * step) / SQUEEZED.most);
  }
  const emotions = moment.column("emotion");
  return (i) => (emotions[i] === NO_MOOD ? COLOURS.wall : rampColour(values[i] / 100));
}

/** @param {import("./playback.js").Moment} moment */
function radiiIn(moment) {
  const [steps, step] = [moment.column("radius"), moment.frames.track("radius")?.step ?? 1];
  return (/** @type {number} */ place) => steps[place] * step;
}

/**
 * Bodies are to scale, unless that would make them too small to see.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./camera.js").Camera} camera
 * @param {import("./playback.js").Moment} moment
 * @param {string} colouring
 */
export function drawPeople(pen, camera, moment, colouring) {
  const { left, bottom, right, top } = camera.view();
  const { x, y, heading, moods } = moment;
  const pixel = 1 / camera.scale;
  const roles = moment.column("role");
  const roleFigures = moment.frames.words("role").map((role) => ROLE_FIGURES[role]);
  const moodFigures = MOODS.map(({ name }) => MOOD_FIGURES[name]);
  const [colourOf, radiusOf] = [
    painterFor(moment, colouring === "natural" ? "emotion" : colouring),
    radiiIn(moment),
  ];
  const [lengths, metres] = [moment.column("length"), moment.frames.track("length")?.step ?? 1];
  /** @type {number[][]} */
  const [plain, marked] = [[], []];
  for (let i = 0; i < moment.count; i++)
    if (
      Math.max(left - x[i], x[i] - right, bottom - y[i], y[i] - top) <
      3 * radiusOf(i) + lengths[i] * metres + 9 * pixel
    )
      (roleFigures[roles[i]] || lengths[i] ? marked : plain).push(i);

  const room = Math.sqrt((camera.width * camera.height) / (plain.length + 1)); // px each
  const areDots = plain.length > MOST_SHAPED;
  const least = Math.min(
    clamp(1.6 * Math.cbrt(camera.scale), LEAST_RADIUS.far, LEAST_RADIUS.near),
    Math.max(room / 12, LEAST_RADIUS.dot),
  );
  const edge = plain.length + marked.length > MOST_RIMMED ? 0 : 1.5 * pixel;
  if (areDots)
    drawDots(
      pen,
      moment,
      plain,
      (i) => colourOf(i, moodFigures[0]),
      (i) => Math.max(0.9 * radiusOf(i), LEAST_RADIUS.dot * pixel),
    );
  pen.lineJoin = "round";
  for (const i of areDots ? marked : plain.concat(marked)) {
    const own = roleFigures[roles[i]];
    const shown = (moods[i] < NO_MOOD && own?.stirred) || moodFigures[moods[i]];
    const figure = own && !(own.colour && moods[i] !== NO_MOOD) ? own : shown;
    const radius = Math.max(radiusOf(i), (own?.leastRadius ?? least) * pixel);
    drawFigure(
      pen,
      lengths[i] ? boxFigure(Math.max((lengths[i] * metres) / 2 / radius, 1)) : figure,
      colourOf(i, figure),
      { x: x[i], y: y[i], heading: heading[i], radius },
      edge,
    );
  }
}

/**
 * Colour by colour, since changing it costs more than a dot does.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number[]} places
 * @param {(place: number) => string} colourOf
 * @param {(place: number) => number} radiusOf
 */
function drawDots(pen, { x, y }, places, colourOf, radiusOf) {
  /** @type {Map<string, number[]>} */
  const byColour = new Map();
  for (const i of places) {
    const colour = colourOf(i);
    if (!byColour.get(colour)?.push(i)) byColour.set(colour, [i]);
  }
  for (const [colour, some] of byColour) {
    pen.fillStyle = colour;
    for (const i of some) {
      const radius = radiusOf(i);
      pen.fillRect(x[i] - radius, y[i] - radius, 2 * radius, 2 * radius);
    }
  }
}

/**
 * The place in the frame of whoever is nearest a point and within reach of it, or -1.
 * @param {import("./playback.js").Moment} moment
 * @param {number[]} point
 * @param {number} reach
 */
export function personNear(moment, [x, y], reach) {
  const radiusOf = radiiIn(moment);
  let nearest = -1;
  let least = reach;
  for (let i = 0; i < moment.count; i++) {
    const gap = Math.sqrt((moment.x[i] - x) ** 2 + (moment.y[i] - y) ** 2) - radiusOf(i);
    if (gap < least) [nearest, least] = [i, gap];
  }
  return nearest;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number} place
 * @param {string} colour
 * @param {number} pixel
 */
export function drawHalo(pen, moment, place, colour, pixel) {
  const radius = 1.6 * moment.person(place).number("radius") + 6 * pixel;
  drawRing(pen, moment.pointOf(place), radius, colour, 1.5 * pixel);
}
