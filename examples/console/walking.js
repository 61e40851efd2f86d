// Walking in the crowd as a player. Each change of course is a command, so the run can be saved.
import { notify } from "../viewer/dom.js";
import { personNear } from "../viewer/draw_people.js";
import { TICK } from "../viewer/playback.js";
import { freshName, withAdded } from "./scenario.js";
import { onMap, toCentimetres } from "./tool.js";

/** @type {Record<string, number[] | undefined>} Forwards and to the left. */
const WALKING_KEYS = { w: [1, 0], s: [-1, 0], a: [0, 1], d: [0, -1] };
const PACES = { walk: 1.5, run: 3.5 }; // m/s
const LEAST_CHANGE = 0.3; // m/s
const ARMS_LENGTH = 1.2; // m
const SEEN_FROM = { scale: 110, tilt: 0.3 };
const REWIND = 0.5; // s
const LANDING_RADIUS = 2; // m

export class Walking {
  crowd = "";
  /** @type {Set<string>} */
  held = new Set();
  isRunning = false;
  /** @type {number[]} As last commanded. */
  velocity = [0, 0];
  isBusy = false;
  /** @type {import("./scenario.js").Scenario | null} As this walk last left it. */
  latest = null;
  lastSeen = 0; // s

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    // Before the viewer's own, for which these keys pan.
    for (const type of /** @type {const} */ (["keydown", "keyup"]))
      addEventListener(type, (event) => this.hear(event), true);
    addEventListener("blur", () => this.held.clear());
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    const key = event.key?.toLowerCase();
    const isTyped = event.target instanceof Element && event.target.matches("input, select");
    this.isRunning = event.shiftKey;
    if (
      !this.session.viewer.isSteering ||
      !WALKING_KEYS[key] ||
      isTyped ||
      event.ctrlKey ||
      event.metaKey
    )
      return;
    event.stopImmediatePropagation();
    if (event.type === "keydown") this.held.add(key);
    else this.held.delete(key);
    this.session.viewer.redraw();
  }

  /** The player's place in the frame, or -1. */
  get place() {
    const { moment } = this.session.viewer;
    const label = moment.frames.words("crowd").indexOf(this.crowd);
    return label > 0 ? moment.column("crowd").indexOf(label) : -1;
  }

  /**
   * A whole walk is undone at once, or the last stop alone would be.
   * @param {import("./scenario.js").Entry} command
   */
  async command(command) {
    const { session } = this;
    const goesOn = session.scenario === this.latest;
    this.isBusy = true;
    const isDone = await session.act((scenario, at) =>
      withAdded(scenario, "timeline", { at, ...command }),
    );
    if (isDone && goesOn) session.earlier.pop();
    this.latest = session.scenario;
    this.isBusy = false;
  }

  /** Steps in at the middle of the view, or stands still and lets go. */
  async toggle() {
    const { session } = this;
    const { viewer } = session;
    const { camera } = viewer;
    if (viewer.isSteering) {
      viewer.isSteering = false;
      this.held.clear();
      return;
    }
    if (this.place < 0) {
      const [x, y, z] = onMap(session, [camera.x, camera.y]);
      const area = { circle: [x, y, LANDING_RADIUS], ...(z === undefined ? {} : { z }) };
      this.crowd = freshName("player", session.scenario.crowds);
      const player = { name: this.crowd, role: "walker", count: 1, area, player: true };
      const hasCome = await session.act((scenario, now) =>
        withAdded(
          scenario,
          "crowds",
          now ? { ...player, rate: 1, start: toCentimetres(now - TICK) } : player,
        ),
      );
      if (!hasCome) return;
      this.latest = session.scenario;
    }
    if (!viewer.show3d(true) || !camera.lens) return;
    this.lastSeen = viewer.clock.time;
    camera.zoom(SEEN_FROM.scale / camera.scale);
    camera.lens.tilt = SEEN_FROM.tilt;
    viewer.isSteering = viewer.clock.isPlaying = true;
    notify(
      "W, A, S and D walk, shift runs, a drag turns, X shoves, E is your own eyes, and J stops.",
    );
    viewer.redraw();
  }

  shove() {
    const { moment, storey, isSteering } = this.session.viewer;
    const { place } = this;
    if (!isSteering || place < 0) return;
    const seen = moment.seenOn(storey);
    const others = Object.assign(Object.create(seen), {
      x: seen.x.map((x, i) => (i === place ? Number.NaN : x)),
    });
    const victim = personNear(others, moment.pointOf(place), ARMS_LENGTH);
    if (victim >= 0)
      this.command({
        do: "provoke",
        kind: "shove",
        crowd: moment.person(victim).word("crowd"),
        by: this.crowd,
      });
  }

  /** Call it in every frame. */
  update() {
    const { viewer } = this.session;
    const { place } = this;
    viewer.isSteering &&= Boolean(viewer.camera.lens);
    const isListed = this.session.scenario.crowds.some(({ name }) => name === this.crowd);
    // After an undo, a rewind or another scenario, a command would overwrite what comes later.
    if (!isListed || viewer.clock.time < this.lastSeen - REWIND) {
      [viewer.isSteering, this.velocity] = [false, [0, 0]];
      this.held.clear();
    }
    this.lastSeen = viewer.clock.time;
    if (place < 0) return;
    if (viewer.isSteering && viewer.inspected !== place) viewer.inspect(place);
    viewer.isFollowing ||= viewer.isSteering;
    const keys = viewer.isSteering ? [...this.held] : [];
    const [ahead, left] = [0, 1].map((axis) =>
      keys.reduce((sum, key) => sum + (WALKING_KEYS[key]?.[axis] ?? 0), 0),
    );
    const bearing = (viewer.camera.lens?.bearing ?? 0) + Math.atan2(left, ahead);
    const pace = ahead || left ? PACES[this.isRunning ? "run" : "walk"] : 0;
    const drive = [Math.cos, Math.sin].map((part) => toCentimetres(pace * part(bearing)));
    const change = Math.hypot(drive[0] - this.velocity[0], drive[1] - this.velocity[1]);
    if (this.isBusy || change < LEAST_CHANGE) return;
    this.velocity = drive;
    this.command({ do: "set", crowd: this.crowd, drive });
  }
}
