// Turns the records that examples/runner writes into a replay. Nothing here touches the page.
import { Frames } from "./frames.js";
import { MOODS, meansIn, moodsIn } from "./moods.js";
import { checkRecord, Damage, insist, objectIn } from "./soundness.js";

/**
 * @typedef {import("./frames.js").Point} Point
 * @typedef {number[][][]} Polygons Each is an outline and its holes, as x, y, x, y and so on.
 * @typedef {{format: number, release: string, title: string, seed: string, start: number,
 *   end: number, frameSeconds: number, aimSeconds: number, thinned: boolean, origin: Point,
 *   names: Record<string, string[]>, tracks: import("./frames.js").Track[], model: string}} Run
 * @typedef {{time: number, from: Point, to?: Point, radius?: number, thickness?: number,
 *   z?: number}} Aim
 * @typedef {{time: number, what: string, from: Point, to: Point, flight: number, z?: number}} Throw
 * @typedef {{time: number, id: number, task: string, officers: number, suspect: number,
 *   ladder: number, rung: number, rungName: string, line?: Point[], front: Point,
 *   load?: number}} Squad
 * @typedef {{time: number, end: number, name: string, effect: string, shape: string,
 *   range: number, width: number, angle: number, murky: boolean, aims: Aim[]}} Weapon
 * @typedef {{id: number, low: boolean, door: boolean, polygons: Polygons, patch?: string, z?: number,
 *   states: {time: number, open: boolean}[]}} Obstacle
 * @typedef {{from: Point, to: Point, width: number}} Road
 * @typedef {{what: string, at: number[], heading: number, to?: number[]}} Place
 * @typedef {{name: string, from: number[], to: number[], polygons?: Polygons, z?: number}} Counter
 * @typedef {{time: number, what: string, at: Point, radius: number, z?: number}} Incident
 * @typedef {{what: string, from: number[], to: number[], width: number}} Way A stair or a link.
 * @typedef {{what: string, factors?: number[], polygons?: Polygons, agent: string, at: Point, radius: number,
 *   z?: number, states: {time: number, active: boolean}[]}} Zone
 * @typedef {{time: number, end: number, sense: string, at: Point, strength: number}} Signal
 */

const FORMAT = 1;

/**
 * The library takes a key in any letter case.
 * @param {unknown} object
 * @param {string} key
 * @returns {any}
 */
export function memberOf(object, key) {
  const found = Object.entries(object ?? {}).find(([k]) => k.toLowerCase() === key.toLowerCase());
  return found?.[1];
}

/**
 * @template T
 * @param {Map<number, T[]>} lists
 * @param {T & {id: number}} record
 */
function addTo(lists, record) {
  if (!lists.get(record.id)?.push(record)) lists.set(record.id, [record]);
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} number
 * @param {string} what
 */
function numbered(list, number, what) {
  insist(number >= 0 && number < list.length, `there is no ${what} ${number}`);
  return list[number];
}

/**
 * @template T
 * @param {Map<any, T>} known
 * @param {{kind: string, id: unknown}} record
 */
function subjectOf(known, { kind, id }) {
  insist(known.has(id), `the ${kind} record is about ${id}, which has not been described`);
  return /** @type {T} */ (known.get(id));
}

export class Replay {
  /** @type {Polygons | null} Null if it is open. */
  ground = null;
  /** @type {{height: number, low: boolean, polygons: Polygons}[]} In place of that. */
  floors = [];
  /** @type {number[]} Or else this: x, y and z of each corner of each triangle. */
  mesh = [];
  /** @type {Way[]} */
  ways = [];
  /** @type {Map<number, Obstacle>} */
  obstacles = new Map();
  /** @type {Map<string, {polygons: Polygons, z?: number}>} By outline, for each crowd has its own copy of an exit. */
  exits = new Map();
  /** @type {Map<number, {time: number, at: Point}[]>} Where each source's first few appeared. */
  sources = new Map();
  /** @type {Map<string, Weapon>} */
  weapons = new Map();
  /** @type {Throw[]} */
  throws = [];
  /** @type {Road[]} */
  roads = [];
  /** @type {Place[]} */
  places = [];
  /** @type {Counter[]} */
  counters = [];
  /** @type {Map<number, Zone>} */
  zones = new Map();
  /** @type {Incident[]} */
  incidents = [];
  /** @type {{polygons: Polygons, gates: Point[][]}[]} */
  compounds = [];
  /** @type {Map<number, Squad[]>} */
  squads = new Map();
  /** @type {{time: number, at: Point}[]} */
  breaches = [];
  /** @type {{time: number, at: Point}[]} */
  strikes = [];
  /** @type {Incident[]} */
  announcements = [];
  /** @type {Map<number, {time: number, trust: number, senders: number[]}[]>} By listener. */
  bonds = new Map();
  /** @type {Signal[]} */
  signals = [];
  /** @type {Signal[]} */
  lastingSignals = [];
  /** @type {Set<string>} */
  senses = new Set();
  /** @type {{time: number, at: Point}[]} */
  finds = [];
  /** @type {object} */
  model = {};
  winds = [{ time: 0, velocity: [0, 0] }];
  /** @type {Set<string>} The tracks that have been other than 0 for anyone. */
  usedTracks = new Set();
  /** @type {Set<number>} */
  usedOutcomes = new Set();
  /** @type {Set<string>} Those that appear. */
  roles = new Set();
  /** @type {Set<string>} */
  units = new Set();
  /** @type {Set<number>} */
  moods = new Set();
  mostAgents = 0;
  mostPressure = 0;
  hasFallen = false;
  throwsLeftOut = 0;
  isComplete = false;
  linesRead = 0;
  charactersRead = 0;

  /** @param {string} text One JSON record a line; a last line without its end is left out. */
  constructor(text) {
    const firstEnd = text.indexOf("\n");
    if (firstEnd < 0) throw new Error("This recording was cut short before its first frame.");
    /** @type {Run} */
    this.run = this.readLine(text.slice(0, firstEnd), (record) => {
      insist(record.kind === "run" && Number.isInteger(record.format), "it describes no run");
      if (record.format !== FORMAT)
        throw new Error(`This recording has format ${record.format}; the page reads ${FORMAT}.`);
      checkRecord(record);
      this.model = objectIn(record.model, "the model");
    });
    this.frames = new Frames(this.run.tracks);
    this.outcomes = [{ time: this.run.start, values: this.run.names.outcome.map(() => 0) }];
    this.add(text.slice(firstEnd + 1));
    if (!this.frames.list.length)
      throw new Error("This recording was cut short before its first frame.");
  }

  /** The time of the last frame. */
  get reached() {
    return this.frames.list[this.frames.list.length - 1].time;
  }

  /** @param {string} text */
  add(text) {
    for (const line of text.split("\n").slice(0, -1))
      this.readLine(line, (record) => this.addRecord(record));
  }

  /**
   * @param {string} line
   * @param {(record: any) => void} take
   */
  readLine(line, take) {
    this.linesRead++;
    this.charactersRead += line.length;
    try {
      const record = objectIn(line, "the record");
      take(record);
      return record;
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      throw new Error(`This recording is damaged at its line ${this.linesRead}: ${error.message}.`);
    }
  }

  /** @param {import("./frames.js").FrameRecord} record */
  addFrame(record) {
    const earliest = this.frames.list.at(-1)?.time ?? this.run.start;
    insist(record.time >= earliest && record.time <= this.run.end, "the frame is out of its time");
    // Each newcomer's speed and radius take room, so a small file cannot ask for much memory.
    insist(record.count <= this.charactersRead, "the frame has more people than were described");
    const frame = this.frames.add(record);
    for (const emotion of new Set(this.frames.column(frame, "emotion")))
      numbered(MOODS, emotion, "emotion");
    frame.tally = MOODS.map(() => 0);
    for (const mood of moodsIn(this.frames, frame)) frame.tally[mood]++;
    for (const mood of MOODS.keys()) if (frame.tally[mood]) this.moods.add(mood);
    frame.means = meansIn(this.frames, frame);
    this.mostAgents = Math.max(this.mostAgents, record.count);
    const step = this.frames.track("pressure")?.step ?? 0;
    for (const steps of this.frames.column(frame, "pressure"))
      this.mostPressure = Math.max(this.mostPressure, steps * step);
    this.hasFallen ||= this.frames
      .column(frame, "posture")
      .includes(this.frames.words("posture").indexOf("fallen"));
    this.frames.tracks.forEach(({ name }, track) => {
      if (record[track]) this.usedTracks.add(name);
    });
    if (!frame.places) return;
    for (const [name, seen] of Object.entries({ role: this.roles, unit: this.units }))
      for (const value of new Set(this.frames.column(frame, name)))
        seen.add(this.frames.words(name)[value]);
  }

  /** @param {{time: number, gone: number[], new: number[][]}} record */
  addSignals({ time, gone, new: born }) {
    for (const place of gone) numbered(this.lastingSignals, place, "signal").end = time;
    this.lastingSignals = this.lastingSignals.filter(({ end }) => end === Infinity);
    for (const [kind, x, y, strength] of born) {
      /** @type {Signal} */
      const signal = {
        time,
        end: Infinity,
        sense: numbered(this.run.names.sense, kind, "sense"),
        at: [x, y],
        strength,
      };
      this.senses.add(signal.sense);
      for (const list of [this.signals, this.lastingSignals]) list.push(signal);
    }
  }

  /**
   * A kind that is not known here is passed over, so that a format can gain some.
   * @param {any} record
   */
  addRecord(record) {
    checkRecord(record);
    switch (record.kind) {
      case "frame":
        this.addFrame(record);
        break;
      case "phrase":
        this.frames.phrases.push(record.text);
        break;
      case "outcomes": {
        const { values } = this.outcomes[this.outcomes.length - 1];
        for (const i of values.keys()) {
          insist(Number.isFinite(record[i] ?? 0), `outcome ${i} is not a number`);
          if (record[i]) this.usedOutcomes.add(i);
        }
        this.outcomes.push({ time: record.time, values: values.map((was, i) => record[i] ?? was) });
        break;
      }
      case "ground":
        this.ground = record.polygons;
        break;
      case "floor":
        this.floors.push(record);
        break;
      case "mesh":
        this.mesh = record.corners;
        break;
      case "way":
        this.ways.push(record);
        break;
      case "obstacle":
        this.obstacles.set(record.id, { ...record, states: [{ time: 0, open: record.open }] });
        break;
      case "door":
        subjectOf(this.obstacles, record).states.push(record);
        break;
      case "exit":
        this.exits.set(`${record.z} ${record.polygons}`, record);
        break;
      case "arrival":
        addTo(this.sources, record);
        break;
      case "weapon": {
        const name = numbered(this.run.names.weapon, record.preset, "preset");
        this.weapons.set(record.id, { ...record, name, end: Infinity, aims: [] });
        break;
      }
      case "aim":
        subjectOf(this.weapons, record).aims.push(record);
        break;
      case "stop":
        subjectOf(this.weapons, record).end = record.time;
        break;
      case "throw":
        this.throws.push(record);
        break;
      case "road":
        this.roads.push(record);
        break;
      case "counter":
        this.counters.push(record);
        break;
      case "place":
        this.places.push(record);
        break;
      case "zone":
        insist(record.polygons ?? (record.at && record.radius >= 0), "the zone has no place");
        this.zones.set(record.id, { ...record, states: [{ time: -1, active: false }] });
        break;
      case "switch":
        subjectOf(this.zones, record).states.push(record);
        break;
      case "incident":
        this.incidents.push(record);
        break;
      case "compound":
        this.compounds.push(record);
        break;
      case "squad":
        addTo(this.squads, record);
        break;
      case "breach":
        this.breaches.push(record);
        break;
      case "strike":
        this.strikes.push(record);
        break;
      case "announcement":
        this.announcements.push(record);
        break;
      case "bond":
        addTo(this.bonds, record);
        break;
      case "signals":
        this.addSignals(record);
        break;
      case "found":
        this.finds.push(record);
        break;
      case "wind":
        this.winds.push(record);
        break;
      case "end":
        this.throwsLeftOut = record.throwsLeftOut;
        this.isComplete = true;
        break;
    }
  }
}
