// Shows a replay, and draws it whenever the time or the view changes. Both pages are one of these.
import { Camera, penFor, scenesOf } from "./camera.js";
import { Chart } from "./chart.js";
import { element, make, notify } from "./dom.js";
import { drawFallen, drawPressure } from "./draw_crush.js";
import { drawCompounds, drawHolds, drawInjuries, drawSquads } from "./draw_forces.js";
import { drawGround } from "./draw_ground.js";
import { drawDensity, drawRoute, drawTies } from "./draw_layers.js";
import { drawObstacles } from "./draw_map.js";
import { drawHalo, drawPeople, personNear } from "./draw_people.js";
import { drawCast, drawSeekersBonds, drawSignalsAndFinds } from "./draw_search.js";
import {
  drawCounters,
  drawExitsAndSources,
  drawIncident,
  drawPlaces,
  drawRoads,
  drawZones,
} from "./draw_town.js";
import { drawThrows, drawWeapons } from "./draw_weapons.js";
import { placeOf } from "./frames.js";
import { describePerson, showInspector } from "./inspector.js";
import { showLegend, showTally } from "./legend.js";
import { Life } from "./life.js";
import { showRunMeasures } from "./measures.js";
import { COLOURS } from "./palette.js";
import { openTab, showClock, showHeading, showScale, showTip, showWind } from "./panels.js";
import { Clock, latestAt, Moment } from "./playback.js";
import { ALL_STOREYS, holds, seenOn, storeysOf } from "./storeys.js";
import { View3d } from "./view3d.js";

/**
 * @typedef {import("./frames.js").Point} Point
 * @typedef {{move: (at: Point) => void, end: () => void, cancel: () => void}} Gesture
 */

/**
 * @typedef {object} Operator What the console adds.
 * @property {(at: Point, event: PointerEvent) => Gesture | null} grip Null leaves it to the viewer.
 * @property {(pen: CanvasRenderingContext2D, pixel: number) => void} draw
 * @property {() => number[]} marks For the chart.
 * @property {() => void} update Called once the clock has moved, before anything is drawn.
 */

const POINTER_REACH = 9; // px
const OVER_DENSITY = 0.3; // how opaque people are, so that the layer shows through them
const LONGEST_FRAME = 0.5; // s; a hidden tab gets no frames, and should not leap on its return

export class Viewer {
  camera = new Camera();
  clock = new Clock();
  chart = new Chart(element("chart", HTMLCanvasElement));
  colouring = "emotion";
  storeys = [ALL_STOREYS]; // as listed: all, and then from the top down
  layers = new Set(["weapons", "places", "pressure", "bonds", "signals"]);
  /** @type {number[] | null} The pixel of the map that it hovers over. */
  pointer = null;
  hovered = -1;
  /** @type {Life | null} Of whoever is inspected. */
  life = null;
  isFollowing = false;
  showsInspected = true; // by a ring and a trail
  isInEyes = false; // of whoever is followed, in 3D
  isSteering = false; // the operator walks as them, so the view does not turn with their head
  /** @type {View3d | null} Made when it is first wanted. */
  view3d = null;
  /** @type {import("./decode.js").Replay["outcomes"]} Of the run that this one branched from. */
  otherBranch = [];
  /** @type {Operator | null} */
  operator = null;
  isAwaitingFrame = false;
  lastPlayed = 0; // ms; 0 while paused

  /** @param {import("./decode.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.moment = new Moment(replay.frames, 0);
    this.open(replay);
  }

  /**
   * Starts on a new scene.
   * @param {import("./decode.js").Replay} replay
   */
  open(replay) {
    this.life = null;
    this.otherBranch = [];
    this.swap(replay);
    this.clock.pauseAt(0);
    this.listStoreys();
    this.camera.isFitted = false;
    this.fit();
  }

  /**
   * Goes on with another run of the same scene.
   * @param {import("./decode.js").Replay} replay
   */
  swap(replay) {
    this.replay = replay;
    this.life &&= new Life(replay.frames, this.life.id);
    Object.assign(this.clock, {
      start: replay.run.start,
      end: replay.run.end,
      reached: replay.reached,
    });
    this.clock.wanted = Math.min(this.clock.wanted, replay.run.end);
    this.moment = new Moment(replay.frames, this.clock.time);
    this.redraw();
  }

  /** Starts on the one with most people. */
  listStoreys() {
    const { moment } = this;
    this.storeys = [ALL_STOREYS, ...storeysOf(this.replay).reverse()];
    const heights = Array.from({ length: moment.count }, (_, i) => moment.heightOf(i));
    const counts = this.storeys.map((each, i) =>
      i ? heights.filter((z) => holds(each, z)).length : -1,
    );
    const list = element("storey", HTMLSelectElement);
    list.replaceChildren(
      ...this.storeys.map(({ height }, i) =>
        make("option", {}, i ? `Floor at ${height} m` : "All floors"),
      ),
    );
    list.selectedIndex = counts.lastIndexOf(Math.max(...counts));
    list.hidden = list.length < 2;
  }

  get storey() {
    return this.storeys[element("storey", HTMLSelectElement).selectedIndex] ?? ALL_STOREYS;
  }

  /** @param {number} place In the moment's frame. */
  goToStoreyOf(place) {
    const z = this.moment.heightOf(place);
    if (holds(this.storey, z)) return;
    element("storey", HTMLSelectElement).selectedIndex = this.storeys.findIndex(
      (each, i) => i && holds(each, z),
    );
  }

  fit() {
    this.isFollowing = false;
    this.camera.fit(scenesOf(this.replay));
  }

  /** Gives whether it could. People look natural in 3D, unless a colouring has been chosen. */
  show3d(/** @type {boolean} */ isWanted) {
    const canvas = element("scene", HTMLCanvasElement);
    if (isWanted === Boolean(this.camera.lens)) return true;
    if (isWanted && !this.view3d) {
      this.view3d = View3d.on(canvas);
      canvas.addEventListener("webglcontextlost", () => this.show3d(false) && this.redraw());
    }
    if (isWanted && (!this.view3d || this.view3d.gl.isContextLost())) {
      notify("The 3D view needs WebGL 2, which this browser does not offer now.", true);
      return false;
    }
    this.camera.lens = (isWanted && this.view3d?.lens) || null;
    this.isInEyes &&= isWanted;
    if (this.colouring === (isWanted ? "emotion" : "natural"))
      this.colourBy(isWanted ? "natural" : "emotion");
    element("stage").classList.toggle("solid", isWanted);
    element("view").ariaPressed = `${isWanted}`;
    return true;
  }

  /** @param {string} colouring */
  colourBy(colouring) {
    this.colouring = element("colouring", HTMLSelectElement).value = colouring;
  }

  /** Inspects whoever is nearest the middle of the view, if nobody is. */
  inspectSomeone() {
    const { x, y } = this.camera;
    if (this.inspected < 0)
      this.inspect(personNear(this.moment.seenOn(this.storey), [x, y], Infinity));
  }

  /** @param {boolean} isWanted */
  lookThroughEyes(isWanted) {
    if (!this.show3d(true)) return;
    if (isWanted) this.inspectSomeone();
    this.isFollowing ||= isWanted;
    this.isInEyes = isWanted;
  }

  /**
   * The ground under a pixel; or in 3D, where whoever covers it stands.
   * @param {number[]} pixel
   */
  pointUnder(pixel) {
    const place = this.camera.lens ? (this.view3d?.personUnder(this, pixel) ?? -1) : -1;
    return place < 0 ? this.camera.groundAt(pixel[0], pixel[1]) : this.moment.pointOf(place);
  }

  /** The place of whoever is at a point, or -1. */
  personAt(/** @type {Point} */ point) {
    const { camera, moment, storey } = this;
    if (camera.lens) return personNear(moment.seenOn({ ...storey, low: -Infinity }), point, 0);
    return personNear(moment.seenOn(storey), point, POINTER_REACH / camera.scale);
  }

  /** @param {number} place In the moment's frame; -1 for nobody. */
  inspect(place) {
    const id = this.moment.frame.ids[place];
    this.life = id ? new Life(this.replay.frames, id) : null;
    if (!id) return;
    openTab("person");
    this.goToStoreyOf(place);
  }

  get inspected() {
    return this.life ? placeOf(this.moment.frame, this.life.id) : -1;
  }

  redraw() {
    if (!this.isAwaitingFrame) requestAnimationFrame((now) => this.render(now));
    this.isAwaitingFrame = true;
  }

  /** @param {number} now */
  render(now) {
    const { clock, replay } = this;
    this.isAwaitingFrame = false;
    clock.reached = replay.reached;
    clock.advance(this.lastPlayed ? Math.min((now - this.lastPlayed) / 1000, LONGEST_FRAME) : 0);
    this.lastPlayed = clock.isPlaying ? now : 0;
    this.moment = new Moment(replay.frames, clock.time);
    if (this.isFollowing && this.inspected >= 0) this.goToStoreyOf(this.inspected);
    this.isInEyes &&= this.isFollowing && Boolean(this.life);
    this.operator?.update();
    this.life?.update();
    showHeading(replay);
    showLegend(this);
    showTally(this);
    this.drawMap();
    this.chart.draw(replay, clock, this.operator?.marks() ?? []);
    if (!element("person").hidden) showInspector(this, this.inspected);
    if (!element("measures").hidden) showRunMeasures(this);
    element("follow").ariaPressed = `${this.isFollowing}`;
    element("eyes").ariaPressed = `${this.isInEyes}`;
    showClock(clock);
    if (clock.isPlaying) this.redraw();
  }

  drawMap() {
    const { camera, pointer, inspected, moment, replay } = this;
    const canvas = element("map", HTMLCanvasElement);
    if (this.isFollowing && inspected >= 0) {
      camera.isFitted = false;
      [camera.x, camera.y] = moment.pointOf(inspected);
    }
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    if (camera.lens) this.view3d?.aim(this);
    this.hovered = pointer ? this.personAt(this.pointUnder(pointer)) : -1;
    if (camera.lens) {
      this.view3d?.draw(this);
    } else {
      const pen = penFor(canvas);
      camera.aim(pen);
      this.drawMarks(pen, camera);
    }
    showTip(
      this.hovered >= 0 ? describePerson(replay.run, moment, this.hovered) : "",
      pointer ?? [],
      camera,
    );
    showScale(camera.scale);
    showWind(latestAt(replay.winds, moment.time).velocity, camera.lens?.right ?? [1, 0]);
  }

  /**
   * The plan; or for the ground of the 3D view, those parts of it that are not solid there.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  drawMarks(pen, camera) {
    const { layers, life, storey, hovered } = this;
    const isPlan = !this.camera.lens;
    const moment = this.moment.seenOn(storey);
    const isMarked = this.showsInspected && !this.isInEyes && moment.shows(this.inspected);
    const inspected = isMarked ? this.inspected : -1;
    const replay = seenOn(this.replay, storey);
    const { time } = moment;
    const pixel = 1 / camera.scale;
    if (isPlan) {
      drawGround(pen, camera, replay, storey);
      drawRoads(pen, replay.roads, pixel);
    }
    if (layers.has("density")) drawDensity(pen, camera, moment);
    if (layers.has("places")) {
      drawExitsAndSources(pen, replay, pixel);
      drawZones(pen, replay, moment, pixel);
      if (isPlan) drawPlaces(pen, replay.places, pixel);
      if (isPlan) drawCounters(pen, replay.counters, pixel);
    }
    if (layers.has("weapons")) drawWeapons(pen, replay, time, pixel);
    if (isPlan) drawObstacles(pen, replay, time, pixel);
    drawCompounds(pen, replay, pixel);
    drawSquads(pen, replay, moment, pixel);
    if (isPlan) drawHolds(pen, moment, pixel);
    for (const incident of replay.incidents)
      if (incident.time <= time) drawIncident(pen, incident, time - incident.time, pixel);
    if (layers.has("signals")) drawSignalsAndFinds(pen, replay, time, pixel);
    if (layers.has("bonds")) drawSeekersBonds(pen, { replay, moment, inspected }, pixel);
    if (layers.has("ties")) drawTies(pen, moment, pixel);
    if (life && inspected >= 0) drawRoute(pen, moment, inspected, life, pixel);
    if (isPlan) {
      pen.globalAlpha = layers.has("density") ? OVER_DENSITY : 1;
      drawPeople(pen, camera, moment, this.colouring);
      pen.globalAlpha = 1;
    }
    if (layers.has("pressure")) drawPressure(pen, moment, pixel);
    if (isPlan) {
      drawFallen(pen, moment, pixel);
      drawInjuries(pen, moment, pixel);
      drawCast(pen, moment, pixel);
      drawThrows(pen, replay.throws, time, pixel);
    }
    if (inspected >= 0) drawHalo(pen, moment, inspected, COLOURS.ink, pixel);
    this.operator?.draw(pen, pixel);
    if (hovered >= 0) drawHalo(pen, moment, hovered, COLOURS.faint, pixel);
  }
}
