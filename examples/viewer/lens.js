// Perspective: where the 3D view is seen from, and what lies under a pixel of it.
import { clamp } from "./playback.js";

/** @typedef {number[]} Vector x, y and z in metres. */

const FIELD_OF_VIEW = { orbit: 0.75, eyes: 1.15 }; // rad from top to bottom
const RADIANS_PER_PIXEL = 0.006;
const TILT = { least: 0.03, most: 1.55 }; // rad below the horizon
const ROOM_FOR_NEAR_SIDE = 1.15; // of a scene that has been fitted, which looms larger
const FURTHEST_CLICK = 2000; // m, for a pixel of the sky

/** @type {(a: Vector, b: Vector) => number} */
export const dotOf = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(from: Vector, way: Vector, far: number) => Vector} */
export const alongFrom = (from, way, far) => from.map((at, axis) => at + way[axis] * far);

export class Lens {
  bearing = 2.1; // rad from +x, along which it orbits and looks
  tilt = 0.6;
  glance = [0, 0.08]; // through someone's eyes: rad to the left of their gaze, and down
  isInEyes = false;
  groundHeight = 0;
  distance = 1;
  focal = 1; // px
  centre = [0, 0]; // px
  eye = [0, 0, 0];
  ahead = [1, 0, 0];
  right = [0, -1, 0];
  up = [0, 0, 1];

  /**
   * @param {number} right
   * @param {number} down In pixels.
   */
  turn(right, down) {
    const [across, lower] = [right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL];
    this.bearing -= across;
    if (this.isInEyes)
      this.glance = [this.glance[0] - across, clamp(this.glance[1] + lower, -1, 1)];
    else this.tilt = clamp(this.tilt + lower, TILT.least, TILT.most);
  }

  /**
   * @param {{width: number, height: number}} canvas
   * @param {number} bearing
   * @param {number} tilt
   */
  point({ width, height }, bearing, tilt) {
    const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
    this.ahead = [cos * Math.cos(tilt), sin * Math.cos(tilt), -Math.sin(tilt)];
    this.up = [cos * Math.sin(tilt), sin * Math.sin(tilt), Math.cos(tilt)];
    this.right = [sin, -cos, 0];
    this.centre = [width / 2, height / 2];
    this.focal = height / 2 / Math.tan(FIELD_OF_VIEW[this.isInEyes ? "eyes" : "orbit"] / 2);
  }

  /**
   * The middle of the plan stays in the middle, and as large.
   * @param {import("./camera.js").Camera} camera
   * @param {number} height
   */
  orbit(camera, height) {
    this.isInEyes = false;
    this.point(camera, this.bearing, this.tilt);
    this.distance = (this.focal / camera.scale) * (camera.isFitted ? ROOM_FOR_NEAR_SIDE : 1);
    this.eye = alongFrom([camera.x, camera.y, height], this.ahead, -this.distance);
  }

  /**
   * @param {import("./camera.js").Camera} camera
   * @param {Vector} eye
   * @param {number} bearing
   */
  lookFrom(camera, eye, bearing) {
    this.isInEyes = true;
    this.point(camera, bearing, this.glance[1]);
    [this.eye, this.distance] = [eye, 4];
  }

  /** From an offset from the eye to WebGL's clip space, by columns. It has no far plane. */
  get matrix() {
    const { right, up, ahead, focal, centre } = this;
    const columns = [0, 1, 2].flatMap((i) => [
      (right[i] * focal) / centre[0],
      (up[i] * focal) / centre[1],
      ahead[i] * (1 - 1e-6),
      ahead[i],
    ]);
    return [...columns, 0, 0, -0.08 * this.distance, 0];
  }

  /**
   * @param {number} x
   * @param {number} y Of a pixel.
   */
  rayThrough(x, y) {
    const across = alongFrom(this.ahead, this.right, (x - this.centre[0]) / this.focal);
    return alongFrom(across, this.up, (this.centre[1] - y) / this.focal);
  }

  /**
   * @param {number} x
   * @param {number} y Of a pixel.
   * @returns {import("./frames.js").Point}
   */
  groundAt(x, y) {
    const ray = this.rayThrough(x, y);
    const far = (this.groundHeight - this.eye[2]) / ray[2];
    const furthest = FURTHEST_CLICK + this.distance;
    const [east, north] = alongFrom(this.eye, ray, far > 0 ? Math.min(far, furthest) : furthest);
    return [east, north];
  }

  /** @param {number[]} point Without a height, it is on the ground. */
  pixelOf([x, y, z = this.groundHeight]) {
    const offset = alongFrom([x, y, z], this.eye, -1);
    const scale = this.focal / dotOf(offset, this.ahead);
    return [
      this.centre[0] + scale * dotOf(offset, this.right),
      this.centre[1] - scale * dotOf(offset, this.up),
    ];
  }
}
