// Shows a replay, and draws it whenever the time or the view changes. Both pages are one of these.
import { Camera, penFor, scenesOf } from "./camera.js";
import { Chart } from "./chart.js";
import { element, make } from "./dom.js";
import { drawFallen, drawPressure } from "./draw_crush.js";
import { drawCompounds, drawHolds, drawInjuries, drawSquads } from "./draw_forces.js";
import { drawGround } from "./draw_ground.js";
import { drawDensity, drawRoute, drawTies } from "./draw_layers.js";
import { drawObstacles } from "./draw_map.js";
import { drawHalo, drawPeople, personNear } from "./draw_people.js";
import { drawCast, drawSeekersBonds, drawSignalsAndFinds } from "./draw_search.js";
import { drawExitsAndSources, drawIncident, drawRoads, drawZones } from "./draw_town.js";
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
  /** @type {Life | null} Of whoever is inspected. */
  life = null;
  isFollowing = false;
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

  /** The place of whoever is at a point, or -1. */
  personAt(/** @type {Point} */ point) {
    return personNear(this.moment.seenOn(this.storey), point, POINTER_REACH / this.camera.scale);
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
    this.life?.update();
    this.operator?.update();
    showHeading(replay);
    showLegend(this);
    showTally(this);
    this.drawMap();
    this.chart.draw(replay, clock, this.operator?.marks() ?? []);
    if (!element("person").hidden) showInspector(this, this.inspected);
    if (!element("measures").hidden) showRunMeasures(this);
    element("follow").ariaPressed = `${this.isFollowing}`;
    showClock(clock);
    if (clock.isPlaying) this.redraw();
  }

  drawMap() {
    const { camera, layers, life, pointer, storey } = this;
    const moment = this.moment.seenOn(storey);
    const inspected = moment.shows(this.inspected) ? this.inspected : -1;
    const replay = seenOn(this.replay, storey);
    const { time } = moment;
    const canvas = element("map", HTMLCanvasElement);
    const pen = penFor(canvas);
    if (this.isFollowing && inspected >= 0) {
      camera.isFitted = false;
      [camera.x, camera.y] = moment.pointOf(inspected);
    }
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    camera.aim(pen);
    const pixel = 1 / camera.scale;
    drawGround(pen, camera, replay, storey);
    drawRoads(pen, replay.roads, pixel);
    if (layers.has("density")) drawDensity(pen, camera, moment);
    if (layers.has("places")) {
      drawExitsAndSources(pen, replay, pixel);
      drawZones(pen, replay, moment, pixel);
    }
    if (layers.has("weapons")) drawWeapons(pen, replay, time, pixel);
    drawObstacles(pen, replay, time, pixel);
    drawCompounds(pen, replay, pixel);
    drawSquads(pen, replay, moment, pixel);
    drawHolds(pen, moment, pixel);
    for (const incident of replay.incidents)
      if (incident.time <= time) drawIncident(pen, incident, time - incident.time, pixel);
    if (layers.has("signals")) drawSignalsAndFinds(pen, replay, time, pixel);
    if (layers.has("bonds")) drawSeekersBonds(pen, { replay, moment, inspected }, pixel);
    if (layers.has("ties")) drawTies(pen, moment, pixel);
    if (life && inspected >= 0) drawRoute(pen, moment, inspected, life, pixel);
    pen.globalAlpha = layers.has("density") ? OVER_DENSITY : 1;
    drawPeople(pen, camera, moment, this.colouring);
    pen.globalAlpha = 1;
    if (layers.has("pressure")) drawPressure(pen, moment, pixel);
    drawFallen(pen, moment, pixel);
    drawInjuries(pen, moment, pixel);
    drawCast(pen, moment, pixel);
    drawThrows(pen, replay.throws, time, pixel);
    if (inspected >= 0) drawHalo(pen, moment, inspected, COLOURS.ink, pixel);
    this.operator?.draw(pen, pixel);

    const hovered = pointer ? this.personAt(camera.groundAt(pointer[0], pointer[1])) : -1;
    if (hovered >= 0) drawHalo(pen, moment, hovered, COLOURS.faint, pixel);
    showTip(hovered >= 0 ? describePerson(replay.run, moment, hovered) : "", pointer ?? [], camera);
    showScale(camera.scale);
    showWind(latestAt(replay.winds, time).velocity);
  }
}
