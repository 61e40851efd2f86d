// Which part of the ground a canvas shows, and how large.
import { Person } from "./frames.js";
import { clamp } from "./playback.js";

/** @typedef {{left: number, bottom: number, right: number, top: number}} Box */

const PIXELS_PER_METRE = { least: 0.02, most: 400 };
const SMALLEST_VIEW = 16; // m
const SMALL_MAP = 100; // m from corner to corner; one within this is shown whole
const FRAMING_FRAMES = 20;
const FRAMING_SAMPLES = 1000; // in each
const SURROUNDINGS = 0.17; // added on each side of the main scene, as a share of its diagonal
const OUTSKIRTS = 0.2; // the share of positions on each side that the main scene may leave out

/**
 * The least of 1, 2 and 5 times a power of ten that reaches a value.
 * @param {number} value
 */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/**
 * Clears a canvas and readies it for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function penFor(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const across = Math.max(1, Math.round(width * devicePixelRatio));
  const down = Math.max(1, Math.round(height * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, across, down);
  return pen;
}

/**
 * @param {number[]} points As x, y, x, y and so on.
 * @param {number} trim
 * @returns {Box}
 */
export function boxRound(points, trim = 0) {
  const [xs, ys] = [0, 1].map((axis) =>
    Float64Array.from(points.filter((_, i) => i % 2 === axis)).sort(),
  );
  const low = Math.floor(xs.length * trim);
  const high = xs.length - 1 - low;
  return { left: xs[low] ?? 0, bottom: ys[low] ?? 0, right: xs[high] ?? 0, top: ys[high] ?? 0 };
}

const cornersOf = (/** @type {Box} */ box) => [box.left, box.bottom, box.right, box.top];
const spanOf = (/** @type {Box} */ box) => Math.hypot(box.right - box.left, box.top - box.bottom);

/** @param {Box} box */
function widened(box) {
  const by = SURROUNDINGS * spanOf(box);
  return { left: box.left - by, bottom: box.bottom - by, right: box.right + by, top: box.top + by };
}

/**
 * Cars roam too far to count, unless there is nobody else.
 * @param {import("./frames.js").Frames} frames
 * @param {import("./frames.js").Frame[]} some
 * @param {string} name
 */
function samplePoints(frames, some, name = "position") {
  /** @type {number[][]} */
  const [onFoot, driving] = [[], []];
  for (const frame of some) {
    const stride = Math.ceil(frame.ids.length / FRAMING_SAMPLES);
    for (let i = 0; i < frame.ids.length; i += stride) {
      const person = new Person(frames, frame, i);
      (person.word("role") === "car" ? driving : onFoot).push(...(person.point(name) ?? []));
    }
  }
  return onFoot.length || name !== "position" ? onFoot : driving;
}

/**
 * The main scene, and then everything. People who flee far would otherwise shrink the view.
 * @param {import("./decode.js").Replay} replay
 */
export function scenesOf({ frames, ground, floors, mesh, weapons, exits, roads, compounds }) {
  const { list } = frames;
  const spacing = Math.ceil(list.length / FRAMING_FRAMES);
  const some = list.filter(({ index }) => index % spacing === 0);
  const visited = samplePoints(frames, some);
  const points = cornersOf(boxRound(visited, OUTSKIRTS));
  points.push(...cornersOf(boxRound(samplePoints(frames, [list[0]]))));
  const goals = samplePoints(frames, [list[0]], "goal");
  if (goals.length) points.push(...cornersOf(boxRound(goals)));
  for (const { aims } of weapons.values()) {
    const { from: [x, y] = [0, 0], radius = 0 } = aims[0] ?? {};
    if (radius) points.push(x - radius, y - radius, x + radius, y + radius);
  }
  points.push(...compounds.flatMap(({ gates }) => gates.flat(2)));
  const action = widened(boxRound(points));
  const places = [
    [...exits.values(), ...floors].map(({ polygons }) => polygons),
    roads.map(({ from, to }) => [from, to]),
    mesh.filter((_, i) => i % 3 < 2),
  ].flat(4);
  const whole = boxRound(ground?.flat(2) ?? visited.concat(cornersOf(action), places));
  const isAllNeeded = spanOf(whole) < Math.max(1.2 * spanOf(action), SMALL_MAP);
  return isAllNeeded || !visited.length ? [whole] : [action, whole];
}

export class Camera {
  x = 0;
  y = 0;
  scale = 1; // pixels per metre
  width = 1;
  height = 1;
  scene = 0;
  isFitted = false; // it follows the canvas's size until someone moves it
  /** @type {Box[]} */
  scenes = [];
  /** @type {import("./lens.js").Lens | null} While the view is in 3D. */
  lens = null;

  /**
   * Goes back to the first scene or, if a scene is in view already, on to the next.
   * @param {Box[]} scenes
   */
  fit(scenes) {
    this.scenes = scenes;
    this.scene = this.isFitted ? (this.scene + 1) % scenes.length : 0;
    this.isFitted = true;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    if (!this.isFitted) return;
    const { left, bottom, right, top } = this.scenes[this.scene];
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    const across = this.width / Math.max(right - left, SMALLEST_VIEW);
    this.scale = 0.9 * Math.min(across, this.height / Math.max(top - bottom, SMALLEST_VIEW));
  }

  /**
   * @param {number} right
   * @param {number} down In pixels.
   */
  pan(right, down) {
    this.isFitted = false;
    const [cos, sin] = this.lens?.right ?? [1, 0];
    this.x -= (right * cos + down * sin) / this.scale;
    this.y += (down * cos - right * sin) / this.scale;
  }

  /**
   * In the plan, what lies under the given pixel stays there.
   * @param {number} factor
   */
  zoom(factor, pixelX = this.width / 2, pixelY = this.height / 2) {
    const [right, down] = this.lens ? [0, 0] : [pixelX - this.width / 2, pixelY - this.height / 2];
    this.pan(-right, -down);
    this.scale = clamp(this.scale * factor, PIXELS_PER_METRE.least, PIXELS_PER_METRE.most);
    this.pan(right, down);
  }

  /**
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {import("./frames.js").Point}
   */
  groundAt(pixelX, pixelY) {
    if (this.lens) return this.lens.groundAt(pixelX, pixelY);
    return [
      this.x + (pixelX - this.width / 2) / this.scale,
      this.y - (pixelY - this.height / 2) / this.scale,
    ];
  }

  /** @param {number[]} point */
  pixelOf(point) {
    if (this.lens) return this.lens.pixelOf(point);
    const [x, y] = point;
    return [
      this.width / 2 + (x - this.x) * this.scale,
      this.height / 2 - (y - this.y) * this.scale,
    ];
  }

  /**
   * Goes to a point, unless it is in view already.
   * @param {number[]} point
   */
  reveal([x, y]) {
    const { left, bottom, right, top } = this.view();
    if (x > left && x < right && y > bottom && y < top) return;
    Object.assign(this, { x, y, isFitted: false });
  }

  /** @returns {Box} */
  view() {
    const { x, y } = this;
    const [across, up] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { left: x - across, bottom: y - up, right: x + across, top: y + up };
  }

  /**
   * Makes a pen draw in metres, with y up.
   * @param {CanvasRenderingContext2D} pen
   */
  aim(pen) {
    pen.translate(this.width / 2, this.height / 2);
    pen.scale(this.scale, -this.scale);
    pen.translate(-this.x, -this.y);
  }
}
