// The shapes of people. Each mood has its own, so that colour is never the only sign.
import { COLOURS } from "./palette.js";

/**
 * @typedef {object} Figure Of radius 1, facing +x.
 * @property {number[]} outline As x, y, x, y and so on.
 * @property {string} [colour] Whatever the mood.
 * @property {number} [leastRadius] In pixels, however large the crowd.
 * @property {boolean} [isHollow]
 * @property {Figure} [stirred] In an emotion, so that a line does not vanish into the crowd.
 */

/**
 * An outline from its left half, nose first.
 * @param {number[]} half
 */
function mirrored(...half) {
  const outline = [...half];
  for (let i = half.length - 2; i >= 0; i -= 2)
    if (half[i + 1]) outline.push(half[i], -half[i + 1]);
  return outline;
}

/**
 * The left half of a circle, from an angle round to the back.
 * @param {number} from
 */
function backFrom(from) {
  const angles = [0, 1, 2, 3, 4, 5].map((i) => from + ((Math.PI - from) * i) / 5);
  return angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
}

const DART = mirrored(1.8, 0, -1.1, 1.1, -0.5, 0);
const PLUS = mirrored(1.25, 0.42, 0.42, 0.42, 0.42, 1.25, -0.42, 1.25, -0.42, 0.42, -1.25, 0.42);

/** @type {Record<string, Figure>} */
export const MOOD_FIGURES = {
  calm: { outline: mirrored(1.3, 0, ...backFrom(0.5)) },
  angry: { outline: mirrored(1.65, 0, -0.9, 1.15) },
  fear: { outline: mirrored(0.95, 0.95, -0.95, 0.95) },
  panic: { outline: mirrored(1.8, 0, 0.45, 0.45, 0, 1.5, -0.45, 0.45, -1.5, 0) },
  none: { outline: mirrored(1.6, 0, ...backFrom(0.95).map((part) => 0.88 * part)) },
  fleeing: { outline: mirrored(1.35, 0, 0, 1.2, -1.1, 1.2, 0, 0) },
  watching: { outline: mirrored(1.3, 0, ...backFrom(0.6).map((n) => 0.85 * n)), isHollow: true },
  performing: { outline: mirrored(1.7, 0, 0.6, 0.5, 0.5, 1.5, -0.3, 0.8, -1.3, 0.9, -0.8, 0) },
  seekers: { outline: DART },
  faulty: { outline: DART, isHollow: true },
  targets: { outline: mirrored(1.3, 0, 0, 1.3, -1.3, 0), isHollow: true },
  helping: { outline: PLUS },
  hurt: { outline: mirrored(0.5, 0, 1.2, 0.7, 0.7, 1.2, 0, 0.5, -0.7, 1.2, -1.2, 0.7, -0.5, 0) },
};

const SHIELD = mirrored(1.6, 0, 0.7, 1.15, -1, 1.15);

/** @type {Record<string, Figure | undefined>} */
export const ROLE_FIGURES = {
  officer: {
    colour: COLOURS.officer,
    leastRadius: 3,
    outline: SHIELD,
    stirred: { outline: SHIELD, isHollow: true },
  },
  leader: {
    colour: COLOURS.leader,
    leastRadius: 3.5,
    outline: mirrored(2.2, 0, -1.3, 1.5, -0.5, 0),
  },
  car: { leastRadius: 1.4, outline: mirrored(2.3, 0.6, 1.9, 1, -2.3, 1) },
  animal: { outline: mirrored(1.7, 0, 0, 0.8, -1.4, 0) },
};

export const boxFigure = (/** @type {number} */ nose) => ({ outline: mirrored(nose, 1, -nose, 1) });

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Figure} figure
 * @param {string} colour
 * @param {{x: number, y: number, heading: number, radius: number}} body
 * @param {number} edge The width of its dark rim; 0 is quicker.
 */
export function drawFigure(pen, { outline, isHollow }, colour, { x, y, heading, radius }, edge) {
  const cos = radius * Math.cos(heading);
  const sin = radius * Math.sin(heading);
  pen.beginPath();
  for (let i = 0; i < outline.length; i += 2) {
    const ahead = outline[i];
    const left = outline[i + 1];
    pen.lineTo(x + ahead * cos - left * sin, y + ahead * sin + left * cos);
  }
  pen.closePath();
  if (edge || isHollow) {
    pen.strokeStyle = isHollow ? colour : COLOURS.outside;
    pen.lineWidth = isHollow ? 0.5 * radius : edge;
    pen.stroke();
  }
  if (isHollow) return;
  pen.fillStyle = colour;
  pen.fill();
}
