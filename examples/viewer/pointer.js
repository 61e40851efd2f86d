// The mouse, a pen or fingers, on the map and on the chart.
import { element } from "./dom.js";

const CLICK_SLACK = 4; // px that the pointer may move in a click

/**
 * @template {keyof HTMLElementEventMap} K
 * @param {import("./viewer.js").Viewer} viewer
 * @param {string} id
 * @param {K} type
 * @param {(event: HTMLElementEventMap[K]) => void} act
 */
export function listen(viewer, id, type, act) {
  const actAndRedraw = (/** @type {HTMLElementEventMap[K]} */ event) => {
    act(event);
    viewer.redraw();
  };
  element(id).addEventListener(type, actAndRedraw, { passive: false });
}

const pixelIn = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];
const gapOf = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
  Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * A drag pans, or in 3D turns the view, and a click inspects, unless the operator takes it. Two fingers pan and zoom.
 * @param {import("./viewer.js").Viewer} viewer
 */
export function bindMap(viewer) {
  const { camera } = viewer;
  const groundIn = (/** @type {MouseEvent} */ event) =>
    camera.groundAt(event.offsetX, event.offsetY);
  /** @type {Map<number, number[]>} */
  const held = new Map();
  /** @type {import("./viewer.js").Gesture | null} */
  let gesture = null;
  /** @type {number[] | null} Null once it is no click. */
  let pressedAt = null;
  listen(viewer, "map", "pointerdown", (event) => {
    element("map").setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelIn(event));
    pressedAt = held.size === 1 ? pixelIn(event) : null;
    gesture?.cancel();
    gesture = (pressedAt && viewer.operator?.grip(viewer.pointUnder(pressedAt), event)) ?? null;
  });
  listen(viewer, "map", "pointermove", (event) => {
    const [was, now] = [held.get(event.pointerId), pixelIn(event)];
    viewer.pointer = event.pointerType === "touch" || gesture ? null : now;
    if (!was || (pressedAt && gapOf(pressedAt, now) < CLICK_SLACK)) return;
    pressedAt = null;
    held.set(event.pointerId, now);
    if (gesture) return gesture.move(groundIn(event));
    if (camera.lens && held.size === 1 && !event.shiftKey)
      return camera.lens.turn(now[0] - was[0], now[1] - was[1]);
    viewer.isFollowing = false;
    const other = [...held.values()].find((pixel) => pixel !== now);
    camera.pan((now[0] - was[0]) / held.size, (now[1] - was[1]) / held.size);
    if (other && gapOf(was, other))
      camera.zoom(
        gapOf(now, other) / gapOf(was, other),
        (now[0] + other[0]) / 2,
        (now[1] + other[1]) / 2,
      );
  });
  listen(viewer, "map", "pointerup", (event) => {
    if (gesture) gesture.end();
    else if (pressedAt && event.button === 0)
      viewer.inspect(viewer.personAt(viewer.pointUnder(pressedAt)));
    [gesture, pressedAt] = [null, null];
    held.delete(event.pointerId);
  });
  listen(viewer, "map", "pointercancel", (event) => {
    gesture?.cancel();
    [gesture, pressedAt] = [null, null];
    held.delete(event.pointerId);
  });
  listen(viewer, "map", "pointerleave", () => {
    viewer.pointer = null;
  });
  listen(viewer, "map", "contextmenu", (event) => event.preventDefault());
  listen(viewer, "map", "wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
  });
}

/** @param {import("./viewer.js").Viewer} viewer */
export function bindChart(viewer) {
  const { chart, clock } = viewer;
  const scrub = (/** @type {PointerEvent} */ event) => {
    if (chart.canvas.hasPointerCapture(event.pointerId)) clock.pauseAt(chart.timeAt(event.offsetX));
  };
  listen(viewer, "chart", "pointerdown", (event) => {
    if (event.button === 0) chart.canvas.setPointerCapture(event.pointerId);
    scrub(event);
  });
  listen(viewer, "chart", "pointermove", scrub);
}
