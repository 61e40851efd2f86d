// A recording's frames. They stay packed, and a track is unpacked only where someone looks at it.
// runner/frames.h gives the layout.
import { Damage, insist } from "./soundness.js";

/**
 * @typedef {[number, number]} Point Metres from the run's origin.
 * @typedef {{name: string, form: "number" | "point" | "agent" | "phrase", step: number,
 *   unit?: string, names?: string[]}} Track A vector is two of these, x and then y.
 * @typedef {{time: number, count: number, roster?: string} & Record<number, string>} FrameRecord
 */

/**
 * @typedef {object} Frame
 * @property {number} index
 * @property {number} time
 * @property {Float64Array} ids In the order of their low halves.
 * @property {Int32Array | null} places Of each in the frame before, or -1; null if all the same.
 * @property {FrameRecord} record
 * @property {number[]} tally How many have each mood.
 * @property {number[]} means Of each feeling, among those who have emotions.
 */

const CHECKPOINT_SPACING = 32; // frames
const RECENT_FRAMES = 6;
const HALF = 2 ** 32;

class Varints {
  at = 0;

  /** @param {string} base64 */
  constructor(base64) {
    try {
      this.bytes = atob(base64);
    } catch {
      throw new Damage("a roster or a track is not base64");
    }
  }

  hasMore() {
    return this.at < this.bytes.length;
  }

  next() {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      insist(this.hasMore() && shift < 32, "a roster or a track has a broken number");
      const byte = this.bytes.charCodeAt(this.at++);
      number |= (byte & 127) << shift;
      if (!(byte & 128)) return number >>> 0;
    }
  }
}

/**
 * @param {FrameRecord} record
 * @param {Float64Array} before
 */
function rosterOf({ roster, count }, before) {
  if (roster === undefined) {
    insist(count === before.length, "the count has changed, but there is no roster");
    return { ids: before, places: null };
  }
  const ids = new Float64Array(count);
  const places = new Int32Array(count);
  let i = 0;
  for (const input = new Varints(roster); input.hasMore(); ) {
    const run = input.next();
    const first = input.next() + (run & 1 ? input.next() * HALF : 0);
    insist(i + (run >>> 1) <= count, "the roster is longer than the count");
    for (let n = 0; n < run >>> 1; n++, i++) {
      places[i] = run & 1 ? -1 : first + n;
      ids[i] = run & 1 ? first + n : before[first + n];
      insist(ids[i] % HALF > (i ? ids[i - 1] % HALF : 0), "the roster has someone out of place");
    }
  }
  insist(i === count, "the roster is shorter than the count");
  return { ids, places };
}

/**
 * @param {FrameRecord} record
 * @param {number} trackCount
 */
function checkTracks(record, trackCount) {
  for (const [key, packed] of Object.entries(record)) {
    if (!/^\d+$/.test(key)) continue;
    insist(Number(key) < trackCount && typeof packed === "string", `${key} is not a track`);
    let i = 0;
    for (const input = new Varints(`${packed}`); input.hasMore(); )
      i += input.next() ? 1 : input.next();
    insist(i <= record.count, `track ${key} is longer than the count`);
  }
}

/**
 * A track that has not changed keeps its array.
 * @param {Int32Array} before
 * @param {Frame} frame
 * @param {number} track
 */
function carriedInto(before, { places, record }, track) {
  if (!places && !record[track]) return before;
  const values = places ? places.map((place) => (place < 0 ? 0 : before[place])) : before.slice();
  for (let input = new Varints(record[track] ?? ""), i = 0; input.hasMore(); ) {
    const step = input.next();
    if (step) values[i++] += (step >>> 1) ^ -(step & 1);
    else i += input.next();
  }
  return values;
}

/**
 * The place in a frame of the agent whose id has this low half, or -1.
 * @param {Frame} frame
 * @param {number} lowHalf
 */
export function placeOfLowHalf({ ids }, lowHalf) {
  for (let low = 0, high = ids.length; low < high; ) {
    const middle = (low + high) >> 1;
    const found = ids[middle] % HALF;
    if (found === lowHalf) return middle;
    if (found < lowHalf) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/**
 * @param {Frame} frame
 * @param {number} id
 */
export function placeOf(frame, id) {
  const place = placeOfLowHalf(frame, id % HALF);
  return frame.ids[place] === id ? place : -1;
}

export class Frames {
  /** @type {Frame[]} */
  list = [];
  phrases = [""];

  /** @param {Track[]} tracks */
  constructor(tracks) {
    this.tracks = tracks;
    this.numbers = new Map(tracks.map(({ name }, i) => /** @type {const} */ ([name, i])).reverse());
    /** @type {{checkpoints: Map<number, Int32Array>, recent: Map<number, Int32Array>}[]} */
    this.caches = [...tracks, null].map(() => ({ checkpoints: new Map(), recent: new Map() }));
  }

  /** @param {FrameRecord} record */
  add(record) {
    checkTracks(record, this.tracks.length);
    const roster = rosterOf(record, this.list.at(-1)?.ids ?? new Float64Array());
    /** @type {Frame} */
    const frame = {
      index: this.list.length,
      time: record.time,
      record,
      tally: [],
      means: [],
      ...roster,
    };
    this.list.push(frame);
    return frame;
  }

  /** @param {string} name */
  track(name) {
    return /** @type {Track | undefined} */ (this.tracks[this.numbers.get(name) ?? -1]);
  }

  /** The words for a track's values. */
  words(/** @type {string} */ name) {
    return this.track(name)?.names ?? [];
  }

  /**
   * Everyone's value, in steps. A track that this world lacks is all zeros.
   * @param {Frame} frame
   * @param {string} name
   */
  column({ index }, name, axis = 0) {
    const track = Math.min((this.numbers.get(name) ?? Infinity) + axis, this.tracks.length);
    const { checkpoints, recent } = this.caches[track];
    let at = index;
    while (at >= 0 && !recent.has(at) && !checkpoints.has(at)) at--;
    let values = recent.get(at) ?? checkpoints.get(at) ?? new Int32Array();
    while (at < index) {
      values = carriedInto(values, this.list[++at], track);
      if (at % CHECKPOINT_SPACING === 0) checkpoints.set(at, values);
    }
    recent.delete(index);
    recent.set(index, values);
    if (recent.size > RECENT_FRAMES) recent.delete(recent.keys().next().value ?? 0);
    return values;
  }
}

/** One agent in one frame. */
export class Person {
  /**
   * @param {Frames} frames
   * @param {Frame} frame
   * @param {number} place
   */
  constructor(frames, frame, place) {
    this.frames = frames;
    this.frame = frame;
    this.place = place;
    this.id = frame.ids[place];
  }

  /** @param {string} name */
  number(name, axis = 0) {
    const steps = this.frames.column(this.frame, name, axis)[this.place];
    return steps * (this.frames.track(name)?.step ?? 1);
  }

  /** @param {string} name */
  word(name) {
    const isPhrase = this.frames.track(name)?.form === "phrase";
    return (isPhrase ? this.frames.phrases : this.frames.words(name))[this.number(name)] ?? "";
  }

  /**
   * @param {string} name
   * @returns {Point | null}
   */
  point(name) {
    const { form, step } = this.frames.track(name) ?? { form: "point", step: 0 };
    const [x, y] = [0, 1].map((axis) => this.number(name, axis));
    if (form !== "point") return [x, y];
    return x ? [x > 0 ? x - step : x, y > 0 ? y - step : y] : null;
  }

  /** Whoever a track names, if they are in this frame. */
  other(/** @type {string} */ name) {
    const place = placeOfLowHalf(this.frame, this.number(name));
    return place < 0 ? null : new Person(this.frames, this.frame, place);
  }
}
