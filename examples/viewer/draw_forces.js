// Compounds and squads, and those who are injured, carried or under arrest.
import { spoken } from "./dom.js";
import { drawArea, drawLabel, drawLine, drawRing } from "./draw_map.js";
import { drawFigure, MOOD_FIGURES } from "./figures.js";
import { placeOf, placeOfLowHalf } from "./frames.js";
import { COLOURS } from "./palette.js";
import { latestAt } from "./playback.js";

export const COMPOUND_LOOK = { fill: `${COLOURS.officer}0c`, edge: "transparent" };
export const HOLD_COLOURS = { carried: COLOURS.exit, arrested: COLOURS.officer };
const LEAST_INJURY = 0.1;
const BREACH_SECONDS = 2;
const STRIKE_SECONDS = 0.6;
const SPEECH_SECONDS = 5;
const MOST_BADGES = 1000;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} posts
 * @param {number} pixel
 */
export function drawGate(pen, posts, pixel) {
  drawLine(pen, posts, COLOURS.low, pixel, [2 * pixel, 3 * pixel]);
  pen.fillStyle = COLOURS.low;
  for (const [x, y] of posts) pen.fillRect(x - 3 * pixel, y - 3 * pixel, 6 * pixel, 6 * pixel);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Replay} replay
 * @param {number} pixel
 */
export function drawCompounds(pen, { compounds }, pixel) {
  for (const { polygons, gates } of compounds) {
    drawArea(pen, polygons, COMPOUND_LOOK, pixel);
    for (const posts of gates) drawGate(pen, posts, pixel);
  }
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {number} time
 */
export const squadsAt = ({ squads }, time) =>
  [...squads.values()].map((states) => latestAt(states, time));

/**
 * A band along the line, with a tick at each end towards its front.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} line
 * @param {number[]} front
 * @param {number} pixel
 */
export function drawSquadLine(pen, [from, to], front, pixel) {
  const ahead = (/** @type {number[]} */ end) =>
    end.map((at, axis) => at + 7 * pixel * front[axis]);
  drawLine(pen, [from, to], `${COLOURS.officer}30`, Math.max(0.9, 6 * pixel));
  drawLine(pen, [ahead(from), from, to, ahead(to)], `${COLOURS.officer}b0`, pixel);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Replay} replay
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawSquads(pen, replay, moment, pixel) {
  for (const { line, front, task, rung, rungName, suspect } of squadsAt(replay, moment.time)) {
    const wanted = placeOf(moment.frame, suspect);
    if (wanted >= 0) drawRing(pen, moment.pointOf(wanted), 0.3 + 8 * pixel, COLOURS.officer, pixel);
    if (!line) continue;
    drawSquadLine(pen, line, front, pixel);
    const words = [
      ...(["hold", "guard"].includes(task) ? [] : [task]),
      ...(rung ? [rung, spoken(rungName)] : []),
    ].join(" · ");
    if (!words) continue;
    const clearance = [3.5 * words.length + 18, 24]; // px behind the line, across and up
    const at = line[0].map(
      (start, i) => (start + line[1][i]) / 2 - front[i] * clearance[i] * pixel,
    );
    drawLabel(pen, words, at, COLOURS.officer, pixel);
  }
  for (const { time, at } of replay.breaches) {
    const share = (moment.time - time) / BREACH_SECONDS;
    if (share >= 0 && share < 1)
      drawRing(pen, at, (6 + 14 * share) * pixel, COLOURS.keepOut, 3 * (1 - share) * pixel);
  }
  const isWithin = (/** @type {number} */ time, /** @type {number} */ seconds) =>
    moment.time >= time && moment.time < time + seconds;
  for (const { time, at } of replay.strikes)
    if (isWithin(time, STRIKE_SECONDS)) drawRing(pen, at, 8 * pixel, COLOURS.fire, 2 * pixel);
  for (const { time, what, at, radius } of replay.announcements) {
    if (!isWithin(time, SPEECH_SECONDS)) continue;
    drawRing(pen, at, radius, `${COLOURS.officer}50`, pixel);
    drawLabel(pen, `“${what}”`, [at[0], at[1] + 14 * pixel], COLOURS.ink, pixel);
  }
}

/**
 * A capsule round someone and whoever holds them.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} pair
 * @param {string} colour
 * @param {number} width
 */
export function drawHold(pen, pair, colour, width) {
  pen.lineCap = "round";
  drawLine(pen, pair, colour, width);
  drawLine(pen, pair, `${COLOURS.ground}d0`, 0.82 * width);
  pen.lineCap = "butt";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawHolds(pen, moment, pixel) {
  moment.column("held_by").forEach((lowHalf, i) => {
    const holder = lowHalf ? placeOfLowHalf(moment.frame, lowHalf) : -1;
    if (holder < 0 || !moment.shows(i) || !moment.shows(holder)) return;
    const hold = moment.person(holder).word("role") === "officer" ? "arrested" : "carried";
    drawHold(
      pen,
      [moment.pointOf(i), moment.pointOf(holder)],
      HOLD_COLOURS[hold],
      Math.max(0.9, 16 * pixel),
    );
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} at
 * @param {number} pixel
 */
export function drawInjury(pen, [x, y], pixel) {
  drawFigure(
    pen,
    MOOD_FIGURES.helping,
    COLOURS.injury,
    { x, y, heading: 0, radius: 2.6 * pixel },
    pixel,
  );
}

/**
 * A small cross beside each who is injured but still on their feet.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawInjuries(pen, moment, pixel) {
  const [injury, health] = [moment.column("injury"), moment.column("health")];
  const least = LEAST_INJURY / (moment.frames.track("injury")?.step ?? 1);
  const offset = 0.15 + 3 * pixel;
  for (let i = 0, drawn = 0; i < moment.count && drawn < MOST_BADGES; i++) {
    if (injury[i] < least || health[i] || !moment.shows(i)) continue;
    drawInjury(pen, [moment.x[i] + offset, moment.y[i] + offset], pixel);
    drawn++;
  }
}
