// Where everything is at any time, between the recorded frames too.
import { Person } from "./frames.js";
import { moodsIn } from "./moods.js";

export const TICK = 0.05; // s

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export const blend = (from, to, share) => from + (to - from) * share;

/**
 * The short way round.
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export function blendAngle(from, to, share) {
  const turns = (to - from) / (2 * Math.PI);
  return from + (turns - Math.round(turns)) * 2 * Math.PI * share;
}

/**
 * The last at or before a time, or else 0.
 * @param {{time: number}[]} list
 * @param {number} time
 */
export function indexAt(list, time) {
  let low = 0;
  for (let high = list.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (list[middle].time <= time) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * @template {{time: number}} T
 * @param {T[]} list
 * @param {number} time
 */
export const latestAt = (list, time) => list[indexAt(list, time)];

/** Everyone at one time. The latest frame says who is there and how they feel. */
export class Moment {
  /** @type {Float32Array | undefined} */
  heights;

  /**
   * @param {import("./frames.js").Frames} frames
   * @param {number} time
   */
  constructor(frames, time) {
    this.frames = frames;
    this.time = time;
    this.frame = latestAt(frames.list, time);
    this.count = this.frame.ids.length;
    this.moods = moodsIn(frames, this.frame);
    this.x = this.between("position", 0, blend);
    this.y = this.between("position", 1, blend);
    this.heading = this.between("heading", 0, blendAngle);
  }

  /**
   * @param {string} name
   * @param {number} axis
   * @param {typeof blend} mix
   */
  between(name, axis, mix) {
    const step = this.frames.track(name)?.step ?? 1;
    const now = this.frames.column(this.frame, name, axis);
    const values = new Float32Array(now.length);
    for (let i = 0; i < now.length; i++) values[i] = now[i] * step;
    const following = this.frames.list[this.frame.index + 1];
    if (!following || this.time <= this.frame.time) return values;
    const share = (this.time - this.frame.time) / (following.time - this.frame.time);
    const then = this.frames.column(following, name, axis);
    for (let j = 0; j < then.length; j++) {
      const i = following.places ? following.places[j] : j;
      if (i >= 0) values[i] = mix(values[i], then[j] * step, share);
    }
    return values;
  }

  /** Worked out only if it is asked for. */
  get z() {
    this.heights ??= this.between("height", 0, blend);
    return this.heights;
  }

  /** @param {number} place */
  heightOf(place) {
    return this.person(place).number("height");
  }

  /**
   * A copy in which the others have no place, so that they are neither drawn nor picked.
   * @param {import("./storeys.js").Storey} storey
   * @returns {Moment}
   */
  seenOn({ low, high }) {
    if (low === -Infinity && high === Infinity) return this;
    const [heights, step] = [this.column("height"), this.frames.track("height")?.step ?? 1];
    const isHere = (/** @type {number} */ i) =>
      heights[i] * step >= low && heights[i] * step < high;
    const [x, y] = [this.x, this.y].map((all) => all.map((at, i) => (isHere(i) ? at : Number.NaN)));
    return Object.assign(Object.create(this), { x, y });
  }

  /** @param {number} place */
  shows(place) {
    return !Number.isNaN(this.x[place]);
  }

  /** @param {string} name */
  column(name) {
    return this.frames.column(this.frame, name);
  }

  /** @param {number} place */
  person(place) {
    return new Person(this.frames, this.frame, place);
  }

  /**
   * @param {number} place
   * @returns {import("./frames.js").Point}
   */
  pointOf(place) {
    return [this.x[place], this.y[place]];
  }
}

/**
 * An aim is recorded only when it changes, so a weapon holds still until just before its next.
 * @param {import("./decode.js").Aim[]} aims
 * @param {number} time
 * @param {number} aimSeconds
 */
export function aimAt(aims, time, aimSeconds) {
  const index = indexAt(aims, time);
  const pair = [aims[index], aims[index + 1] ?? aims[index]];
  const share = clamp(1 - (pair[1].time - time) / aimSeconds, 0, 1);
  const [a, b] = pair.map(
    ({ from: [x, y], to: [toX, toY] = [x, y], radius = 0, thickness = 1 }) => ({
      x,
      y,
      radius,
      thickness,
      bearing: Math.atan2(toY - y, toX - x),
      length: Math.hypot(toX - x, toY - y),
    }),
  );
  return {
    x: blend(a.x, b.x, share),
    y: blend(a.y, b.y, share),
    bearing: blendAngle(a.bearing, b.bearing, share),
    length: blend(a.length, b.length, share),
    radius: blend(a.radius, b.radius, share),
    thickness: a.thickness,
    z: pair[0].z ?? 0,
  };
}

/** In the console, the recording may not yet reach the time that is wanted. */
export class Clock {
  isPlaying = false;
  speed = 1;
  start = 0;
  end = 0;
  reached = 0;
  wanted = 0;

  get time() {
    return Math.min(this.wanted, this.reached);
  }

  /**
   * Goes to the nearest tick.
   * @param {number} time
   */
  seek(time) {
    this.wanted = clamp(Number((Math.round(time / TICK) * TICK).toFixed(2)), this.start, this.end);
  }

  /** @param {number} time */
  pauseAt(time) {
    this.isPlaying = false;
    this.seek(time);
  }

  toggle() {
    if (this.isPlaying) return this.pauseAt(this.time);
    this.seek(this.time === this.end ? this.start : this.time);
    this.isPlaying = true;
  }

  /** @param {number} wallSeconds */
  advance(wallSeconds) {
    if (!this.isPlaying) return;
    this.wanted = Math.max(
      this.wanted,
      Math.min(this.time + wallSeconds * this.speed, this.reached),
    );
    this.isPlaying = this.time < this.end;
  }
}
