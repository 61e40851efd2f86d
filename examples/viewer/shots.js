// Setting the view from an address, such as #t=35&camera=follow&person=12, and taking stills of it.
import { element } from "./dom.js";
import { COLOURINGS } from "./draw_people.js";
import { placeOf } from "./frames.js";
import { clamp, Moment } from "./playback.js";

const CAMERAS = ["plan", "orbit", "follow", "eyes"];
const FOLLOWED_ACROSS = 14; // m

/**
 * What is not given stays as it is. Returns what is wrong with the rest, or "".
 * @param {import("./viewer.js").Viewer} viewer
 * @param {URLSearchParams} given
 */
export function takeShot(viewer, given) {
  const { camera, clock, replay } = viewer;
  const [time, id, x, y, across, bearing, tilt, floor] = [
    "t",
    "person",
    "x",
    "y",
    "across",
    "bearing",
    "tilt",
    "floor",
  ]
    .map((key) => Number.parseFloat(given.get(key) ?? ""))
    .map((number) => (Number.isFinite(number) ? number : null));
  const [kind, colouring] = [given.get("camera"), given.get("colour")];
  if (time !== null) clock.pauseAt(time);
  viewer.moment = new Moment(replay.frames, clock.time);
  if (kind && !CAMERAS.includes(kind)) return `The camera is one of ${CAMERAS.join(", ")}.`;
  if (colouring && !COLOURINGS.includes(colouring))
    return `The colour is one of ${COLOURINGS.join(", ")}.`;
  if (kind && !viewer.show3d(kind !== "plan")) return "The 3D view needs WebGL 2.";
  if (colouring) viewer.colourBy(colouring);
  const canvas = element("map");
  camera.resize(canvas.clientWidth, canvas.clientHeight);
  if (floor !== null || given.get("floor") === "all")
    element("storey", HTMLSelectElement).selectedIndex =
      viewer.storeys.filter(({ high }, i) => !i || (floor ?? Infinity) < high).length - 1;
  if (x !== null && y !== null)
    Object.assign(camera, {
      x: x - replay.run.origin[0],
      y: y - replay.run.origin[1],
      isFitted: false,
    });
  const follows = kind === "follow" || kind === "eyes";
  const metres = across ?? (follows ? FOLLOWED_ACROSS : null);
  if (metres !== null) camera.zoom(camera.width / Math.max(metres, 1) / camera.scale);
  if (camera.lens && bearing !== null) camera.lens.bearing = ((90 - bearing) * Math.PI) / 180;
  if (camera.lens && tilt !== null) camera.lens.tilt = (clamp(tilt, 2, 89) * Math.PI) / 180;
  if (id !== null) {
    viewer.inspect(placeOf(viewer.moment.frame, id));
    if (!viewer.life) return `Nobody has the id ${id} at ${clock.time} s.`;
  }
  if (follows) viewer.inspectSomeone();
  if (follows && !viewer.life) return `There is nobody to follow at ${clock.time} s.`;
  if (kind)
    Object.assign(viewer, { isFollowing: follows || id !== null, isInEyes: kind === "eyes" });
  return "";
}

/**
 * For crowdsim-video. The view then fills the window, and shows no more than it must.
 * @param {import("./viewer.js").Viewer} viewer
 */
export function filmingFor(viewer) {
  return {
    /** @param {Record<string, string>} shot */
    begin(shot) {
      document.body.classList.add("filming");
      if (shot.camera !== "plan") viewer.layers.clear();
      viewer.showsInspected = false;
      return takeShot(viewer, new URLSearchParams(shot));
    },

    /**
     * As a JPEG, in a data address.
     * @param {number} time Need not be on a tick.
     * @param {number} turn Of the orbit since the last, in radians.
     */
    still(time, turn) {
      const { lens } = viewer.camera;
      if (lens) lens.bearing += turn;
      viewer.moment = new Moment(viewer.replay.frames, time);
      if (viewer.isFollowing && viewer.inspected >= 0) viewer.goToStoreyOf(viewer.inspected);
      viewer.drawMap();
      return element(lens ? "scene" : "map", HTMLCanvasElement).toDataURL("image/jpeg", 0.95);
    },
  };
}
