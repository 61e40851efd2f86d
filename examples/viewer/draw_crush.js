// Those who are squeezed, and those who are on the ground.
import { drawLine, drawRing } from "./draw_map.js";
import { COLOURS } from "./palette.js";

export const SQUEEZED = { least: 400, most: 2000 }; // N, from which it is drawn, and at its widest
const HALF_LENGTH = 0.6; // m of someone who lies

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} at
 * @param {number} radius
 */
export function drawSqueeze(pen, [x, y], radius) {
  pen.fillStyle = `${COLOURS.fire}70`;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * A glow over the crowd, which is the brighter where more of it overlaps.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawPressure(pen, moment, pixel) {
  const [steps, step] = [moment.column("pressure"), moment.frames.track("pressure")?.step ?? 1];
  for (let i = 0; i < moment.count; i++) {
    if (steps[i] * step < SQUEEZED.least || !moment.shows(i)) continue;
    const share = Math.min((steps[i] * step) / SQUEEZED.most, 1);
    drawSqueeze(pen, moment.pointOf(i), Math.max(0.15 + 0.3 * share, 3 * pixel));
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} at
 * @param {number[]} reach From there to the head.
 * @param {number} width
 * @param {string} colour
 */
export function drawLying(pen, [x, y], [along, across], width, colour = COLOURS.ink) {
  const ends = [-1, 1].map((side) => [x + side * along, y + side * across]);
  drawLine(pen, ends, COLOURS.paper, 1.8 * width);
  drawLine(pen, ends, colour, width);
  drawRing(pen, ends[1], width / 2, colour, width);
}

/**
 * Over the crowd, which would otherwise hide them.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Moment} moment
 * @param {number} pixel
 */
export function drawFallen(pen, moment, pixel) {
  const [postures, health] = [moment.column("posture"), moment.column("health")];
  const fallen = moment.frames.words("posture").indexOf("fallen");
  const half = Math.max(HALF_LENGTH, 4 * pixel);
  for (let i = 0; i < moment.count; i++) {
    if (postures[i] !== fallen || !moment.shows(i)) continue;
    const reach = [Math.cos, Math.sin].map((part) => half * part(moment.heading[i]));
    drawLying(pen, moment.pointOf(i), reach, half / 4, health[i] ? COLOURS.injury : COLOURS.ink);
  }
}
