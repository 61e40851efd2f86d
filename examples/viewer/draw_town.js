// Roads, zones, exits, sources and incidents.
import { boxRound } from "./camera.js";
import { spoken } from "./dom.js";
import { circleRound, drawArea, drawLabel, drawLine, drawRing } from "./draw_map.js";
import { placeOf } from "./frames.js";
import { COLOURS } from "./palette.js";
import { latestAt } from "./playback.js";

const FLASH_SECONDS = 1.5;
const SITES = ["shop", "fuel", "debris"];
const NAMED_BELOW = 0.25; // m to a pixel
const AT_ONCE = 0.5; // s

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Road[]} roads
 * @param {number} pixel
 */
export function drawRoads(pen, roads, pixel) {
  pen.save();
  pen.lineCap = "round";
  for (const isCentreLine of [false, true]) {
    pen.strokeStyle = isCentreLine ? `${COLOURS.wall}70` : COLOURS.road;
    pen.setLineDash(isCentreLine ? [3, 4] : []);
    for (const { from, to, width } of roads) {
      pen.lineWidth = isCentreLine ? pixel : width;
      pen.beginPath();
      pen.moveTo(...from);
      pen.lineTo(...to);
      pen.stroke();
    }
  }
  pen.restore();
}

/**
 * @param {string} what
 * @returns {import("./draw_map.js").Look}
 */
export function zoneLook(what) {
  if (what === "signal") return { fill: `${COLOURS.wall}14`, edge: COLOURS.wall, dashed: true };
  if (SITES.includes(what)) return { fill: `${COLOURS.low}18`, edge: COLOURS.low, dashed: true };
  if (what === "untenable") return { fill: `${COLOURS.wall}80`, edge: COLOURS.keepOut };
  const colour = what.endsWith("curiosity") ? COLOURS.curiosity : COLOURS.keepOut;
  return { fill: colour + (what === "exclusion" ? "40" : "10"), edge: colour, dashed: true };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Replay} replay
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawZones(pen, replay, moment, pixel) {
  for (const { what, factors, polygons, agent, at, radius, states } of replay.zones.values()) {
    if (!latestAt(states, moment.time).active) continue;
    const bearer = Number(agent) ? placeOf(moment.frame, Number(agent)) : null;
    if (bearer === -1 || (bearer !== null && !moment.shows(bearer))) continue;
    const shape = polygons ?? [circleRound(bearer === null ? at : moment.pointOf(bearer), radius)];
    drawArea(pen, shape, zoneLook(what), pixel);
    if (SITES.includes(what) && at) drawLabel(pen, what, at, COLOURS.low, pixel);
    if (!factors) continue;
    const { left, right, top } = boxRound(shape.flat(2));
    const effects = replay.run.names.sense.flatMap((sense, i) =>
      factors[i] === 1 ? [] : [factors[i] ? `${sense} × ${factors[i]}` : `no ${sense}`],
    );
    drawLabel(
      pen,
      effects.join(", "),
      [(left + right) / 2, top - 12 * pixel],
      COLOURS.faint,
      pixel,
    );
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Place[]} places
 * @param {number} pixel
 */
export function drawPlaces(pen, places, pixel) {
  for (const { what, at, to } of places) {
    if (to) drawLine(pen, [at, to], `${COLOURS.ink}50`, 3, [0.5, 0.5]);
    else drawRing(pen, at, 0.6, COLOURS.low, pixel);
    if (!to && pixel < NAMED_BELOW)
      drawLabel(pen, spoken(what), [at[0], at[1] + 0.6 + 9 * pixel], COLOURS.low, pixel);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Counter[]} counters
 * @param {number} pixel
 */
export function drawCounters(pen, counters, pixel) {
  const look = { fill: `${COLOURS.faint}10`, edge: COLOURS.faint, dashed: true };
  for (const { name, from, to, polygons } of counters) {
    if (polygons) drawArea(pen, polygons, look, pixel);
    else drawLine(pen, [from, to], COLOURS.faint, 2 * pixel, []);
    const top = [(from[0] + to[0]) / 2, Math.max(from[1], to[1]) + 9 * pixel];
    drawLabel(pen, name, top, COLOURS.faint, pixel);
  }
}

export const EXIT_LOOK = { fill: `${COLOURS.exit}22`, edge: `${COLOURS.exit}b0`, dashed: true };
export const SOURCE_LOOK = {
  fill: `${COLOURS.source}18`,
  edge: `${COLOURS.source}90`,
  dashed: true,
};

/**
 * The convex outline of some points, by Andrew's monotone chain.
 * @param {number[][]} points
 */
function hullOf(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, [...sorted].reverse()].flatMap((half) => {
    /** @type {number[][]} */
    const chain = [];
    for (const [x, y] of half) {
      while (chain.length > 1) {
        const [[ax, ay], [bx, by]] = chain.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        chain.pop();
      }
      chain.push([x, y]);
    }
    return chain.flat();
  });
}

/**
 * Those that people trickle from. A crowd that appears all at once has no lasting source.
 * @param {import("./decode.js").Replay} replay
 */
export function lastingSources({ sources }) {
  return [...sources.values()].filter((all) => all[all.length - 1].time - all[0].time > AT_ONCE);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./decode.js").Replay} replay
 * @param {number} pixel
 */
export function drawExitsAndSources(pen, replay, pixel) {
  for (const { polygons } of replay.exits.values()) drawArea(pen, polygons, EXIT_LOOK, pixel);
  for (const arrivals of lastingSources(replay))
    drawArea(pen, [[hullOf(arrivals.map(({ at }) => at))]], SOURCE_LOOK, pixel);
}

/**
 * A ring runs out to the trigger radius, and a mark stays.
 * @param {CanvasRenderingContext2D} pen
 * @param {{at: number[], radius: number}} incident
 * @param {number} age In seconds.
 * @param {number} pixel
 */
export function drawIncident(pen, { at: [x, y], radius }, age, pixel) {
  pen.save();
  pen.strokeStyle = COLOURS.fire;
  pen.lineWidth = 1.5 * pixel;
  pen.beginPath();
  for (let i = 0; i < 4; i++) {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => 7 * pixel * part((i * Math.PI) / 4));
    pen.moveTo(x - dx, y - dy);
    pen.lineTo(x + dx, y + dy);
  }
  pen.stroke();
  if (age < FLASH_SECONDS) {
    pen.globalAlpha = 0.4 * (1 - age / FLASH_SECONDS);
    pen.fillStyle = COLOURS.fire;
    pen.beginPath();
    pen.arc(x, y, radius * Math.min((4 * age) / FLASH_SECONDS, 1), 0, 2 * Math.PI);
    pen.fill();
  }
  pen.restore();
}
