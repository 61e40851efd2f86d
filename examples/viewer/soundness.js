// What each kind of record must hold, so that nothing that draws a replay need doubt it.

/** @typedef {(value: any) => boolean} Check */
/** @typedef {Record<string, Check>} Shape */

const TICKS_PER_SECOND = 20;
const LATEST_TIME = 1.6e8; // s; where the library's clock ends
const GREATEST_LENGTH = 1e9; // m

/** A fault in a record. The reader adds the line. */
export class Damage extends Error {}

/** @type {(low: number, high: number) => Check} */
const isBetween = (low, high) => (value) =>
  typeof value === "number" && value >= low && value <= high;
/** @type {(check: Check) => Check} */
const isAbsentOr = (check) => (value) => value === undefined || check(value);
/** @type {(check: Check, least?: number, most?: number) => Check} */
const isListOf =
  (check, least = 0, most = Infinity) =>
  (value) =>
    Array.isArray(value) && isBetween(least, most)(value.length) && value.every(check);
/** @type {(shape: Shape) => Check} */
const isShaped = (shape) => (value) => isObject(value) && !faultyKey(value, shape);

/** @type {Check} */
const isObject = (value) => value instanceof Object && !Array.isArray(value);
/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
const isWhole = (value) => Number.isInteger(value) && value >= 0;
const isTime = isBetween(0, LATEST_TIME);
/** @type {Check} */
const isOnTick = (value) =>
  isTime(value) && Math.round(value * TICKS_PER_SECOND) / TICKS_PER_SECOND === value;
/** @type {Check} */
const isInterval = (value) => isOnTick(value) && value > 0;
const isSize = isBetween(0, GREATEST_LENGTH);
const isOffset = isBetween(-GREATEST_LENGTH, GREATEST_LENGTH);
const isPoint = isListOf(isOffset, 2, 2);
const isPlace = isListOf(isOffset, 3, 3);
const isSegment = isListOf(isPoint, 2, 2);
/** @type {Check} */
const isRing = (value) => isListOf(isOffset, 2)(value) && value.length % 2 === 0;
const isPolygons = isListOf(isListOf(isRing, 1), 1);
const isNames = isListOf(isText);
/** @type {Check} */
const isNewSignal = (value) =>
  isListOf(isOffset, 4, 4)(value) && isWhole(value[0]) && isSize(value[3]);

/** @type {Shape} */
const TRACK_SHAPE = {
  name: isText,
  form: isText,
  step: isBetween(1e-9, 1000),
  unit: isAbsentOr(isText),
  names: isAbsentOr(isNames),
};

/** @type {Shape} */
const RUN_SHAPE = {
  title: isText,
  seed: isText,
  start: isOnTick,
  end: isOnTick,
  frameSeconds: isInterval,
  aimSeconds: isInterval,
  thinned: isFlag,
  origin: isListOf(Number.isFinite, 2, 2),
  names: isShaped({
    weapon: isNames,
    rule: isNames,
    outcome: isNames,
    sense: isNames,
    ladder: isNames,
  }),
  tracks: isListOf(isShaped(TRACK_SHAPE)),
  model: isText,
};

/** @type {Record<string, Shape>} */
const RECORD_SHAPES = {
  run: RUN_SHAPE,
  frame: { time: isOnTick, count: isWhole, roster: isAbsentOr(isText) },
  phrase: { text: isText },
  outcomes: { time: isTime },
  ground: { polygons: isPolygons },
  floor: { height: isOffset, low: isFlag, polygons: isPolygons },
  way: { what: isText, from: isPlace, to: isPlace, width: isSize },
  mesh: { corners: (value) => isListOf(isOffset, 9)(value) && value.length % 9 === 0 },
  obstacle: {
    id: isWhole,
    low: isFlag,
    door: isFlag,
    open: isFlag,
    patch: isAbsentOr(isText),
    polygons: isPolygons,
  },
  door: { time: isTime, id: isWhole, open: isFlag },
  exit: { polygons: isPolygons },
  arrival: { time: isTime, id: isWhole, at: isPoint },
  weapon: {
    time: isTime,
    id: isText,
    preset: isWhole,
    effect: isText,
    shape: isText,
    range: isSize,
    width: isSize,
    angle: isSize,
    murky: isFlag,
  },
  aim: {
    time: isTime,
    id: isText,
    from: isPoint,
    to: isAbsentOr(isPoint),
    radius: isAbsentOr(isSize),
    thickness: isAbsentOr(isSize),
  },
  stop: { time: isTime, id: isText },
  throw: { time: isTime, what: isText, from: isPoint, to: isPoint, flight: isTime },
  road: { from: isPoint, to: isPoint, width: isSize },
  place: { what: isText, at: isPlace, heading: isOffset, to: isAbsentOr(isPlace) },
  counter: { name: isText, from: isPoint, to: isPoint, polygons: isAbsentOr(isPolygons) },
  zone: {
    id: isWhole,
    what: isText,
    factors: isAbsentOr(isListOf(isSize)),
    polygons: isAbsentOr(isPolygons),
    agent: isAbsentOr(isText),
    at: isAbsentOr(isPoint),
    radius: isAbsentOr(isSize),
  },
  switch: { time: isTime, id: isWhole, active: isFlag },
  incident: { time: isTime, what: isText, at: isPoint, radius: isSize },
  announcement: { time: isTime, what: isText, at: isPoint, radius: isSize },
  strike: { time: isTime, at: isPoint },
  compound: { polygons: isPolygons, gates: isListOf(isSegment) },
  squad: {
    time: isTime,
    id: isWhole,
    task: isText,
    officers: isWhole,
    suspect: isWhole,
    ladder: isWhole,
    rung: isWhole,
    rungName: isText,
    line: isAbsentOr(isSegment),
    front: isPoint,
    load: isAbsentOr(isWhole),
  },
  breach: { time: isTime, at: isPoint },
  bond: { time: isTime, id: isWhole, trust: Number.isFinite, senders: isListOf(isWhole) },
  signals: { time: isTime, gone: isListOf(isWhole), new: isListOf(isNewSignal) },
  found: { time: isTime, at: isPoint },
  wind: { time: isTime, velocity: isPoint },
  end: { throwsLeftOut: isWhole },
};

/** @type {(object: any, shape: Shape) => string | undefined} */
const faultyKey = (object, shape) => Object.keys(shape).find((key) => !shape[key](object[key]));

/**
 * @param {unknown} isSo
 * @param {string} fault
 */
export function insist(isSo, fault) {
  if (!isSo) throw new Damage(fault);
}

/**
 * @param {string} text
 * @param {string} what It is, for the message.
 */
export function objectIn(text, what) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Damage(`${what} is not JSON`);
  }
  insist(isObject(value), `${what} is not an object`);
  return value;
}

/**
 * Kinds and keys that are not known here pass, so that a format can gain some.
 * @param {any} record
 */
export function checkRecord(record) {
  insist(isText(record.kind), "the record has no kind");
  const key =
    Object.hasOwn(RECORD_SHAPES, record.kind) &&
    faultyKey(record, { ...RECORD_SHAPES[record.kind], z: isAbsentOr(isOffset) });
  insist(!key, `the ${record.kind} record's "${key}" is missing or impossible`);
}
