// Keys, buttons, the layers' switches and the address.
import { element, make, notify, optionsOf } from "./dom.js";
import { COLOURINGS } from "./draw_people.js";
import { openTab } from "./panels.js";
import { clamp, TICK } from "./playback.js";
import { bindChart, bindMap, listen } from "./pointer.js";
import { takeShot } from "./shots.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As KeyboardEvent.key, in lower case, after "ctrl+" if that is held.
 * @property {string} does
 * @property {(which: number, isShifted: boolean) => void} act Told which of the keys it was.
 * @property {string[]} [buttons] Their ids, one for each key.
 */

const ZOOM_STEP = 1.4;
const PAN_STEP = 60; // px
const LAYERS = [
  { name: "weapons", key: "r", label: "Weapon reach", about: "As far as walls allow" },
  {
    name: "places",
    key: "p",
    label: "Places",
    about: "Exits, sources, zones, counters and things to use",
  },
  { name: "density", key: "h", label: "Density", about: "People a square metre" },
  { name: "pressure", key: "q", label: "Pressure", about: "A glow where people are squeezed" },
  { name: "ties", key: "t", label: "Ties", about: "Families, and who heeds whom" },
  { name: "bonds", key: "b", label: "Bonds", about: "Whom seekers listen to" },
  { name: "signals", key: "g", label: "Signals", about: "Sounds, scents and finds" },
];
const KEY_NAMES = new Map([
  [" ", "space"],
  ["arrowleft", "←"],
  ["arrowright", "→"],
  ["arrowup", "↑"],
  ["arrowdown", "↓"],
  ["escape", "esc"],
  ["pageup", "pg up"],
  ["pagedown", "pg dn"],
]);

/**
 * Moves a list's choice, as if by hand.
 * @param {string} id
 * @param {(index: number, length: number) => number} move
 */
function choose(id, move) {
  const list = element(id, HTMLSelectElement);
  list.selectedIndex = move(list.selectedIndex, list.length);
  list.dispatchEvent(new Event("change"));
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @returns {Shortcut[]}
 */
function shortcutsFor(viewer) {
  const { clock, camera } = viewer;
  const sign = (/** @type {number} */ which) => (which ? 1 : -1);
  return [
    { keys: [" "], does: "Play or pause", buttons: ["play"], act: () => clock.toggle() },
    {
      keys: [",", "."],
      does: "One tick back or on",
      buttons: ["step-back", "step-on"],
      act: (which) => clock.pauseAt(clock.wanted + sign(which) * TICK),
    },
    {
      keys: ["arrowleft", "arrowright"],
      does: "1 s back or on; with shift, 10 s",
      act: (which, isShifted) => clock.seek(clock.wanted + sign(which) * (isShifted ? 10 : 1)),
    },
    {
      keys: ["home", "end"],
      does: "To the start or the end",
      buttons: ["rewind"],
      act: (which) => clock.seek(which ? clock.end : clock.start),
    },
    {
      keys: ["arrowdown", "arrowup"],
      does: "Slower or faster",
      act: (which) => choose("speed", (index, length) => clamp(index + sign(which), 0, length - 1)),
    },
    {
      keys: ["-", "+", "="],
      does: "Zoom",
      buttons: ["zoom-out", "zoom-in"],
      act: (which) => camera.zoom(ZOOM_STEP ** sign(which)),
    },
    {
      keys: ["w", "a", "s", "d"],
      does: "Pan",
      act: (which) => camera.pan(PAN_STEP * [0, 1, 0, -1][which], PAN_STEP * [1, 0, -1, 0][which]),
    },
    {
      keys: ["pageup", "pagedown"],
      does: "A floor up or down",
      act: (which) =>
        choose("storey", (index, length) => clamp(index + sign(which), 0, length - 1)),
    },
    {
      keys: ["0"],
      does: "Fit the scene; again for everything",
      buttons: ["fit"],
      act: () => viewer.fit(),
    },
    {
      keys: ["n"],
      does: "Inspect the next person; with shift, the one before",
      act: (_, isShifted) => {
        const { count } = viewer.moment;
        viewer.inspect(
          (isShifted ? Math.max(viewer.inspected, 0) + count - 1 : viewer.inspected + 1) % count,
        );
        if (viewer.life) camera.reveal(viewer.moment.pointOf(viewer.inspected));
      },
    },
    {
      keys: ["f"],
      does: "Follow whoever is inspected",
      buttons: ["follow"],
      act: () => {
        viewer.isFollowing = !viewer.isFollowing;
      },
    },
    {
      keys: ["v"],
      does: "3D, or the plan. In 3D a drag turns the view, and with shift pans",
      buttons: ["view"],
      act: () => viewer.show3d(!camera.lens),
    },
    {
      keys: ["[", "]"],
      does: "Turn the 3D view",
      act: (which) => camera.lens?.turn(sign(which) * PAN_STEP, 0),
    },
    {
      keys: ["e"],
      does: "See through the eyes of whoever is inspected",
      buttons: ["eyes"],
      act: () => viewer.lookThroughEyes(!viewer.isInEyes),
    },
    {
      keys: ["c"],
      does: "Colour by something else",
      act: () => choose("colouring", (index, length) => (index + 1) % length),
    },
    {
      keys: LAYERS.map(({ key }) => key),
      does: LAYERS.map(({ label }) => label).join(", "),
      act: (which) => element(`layer-${LAYERS[which].name}`).click(),
    },
    {
      keys: ["?"],
      does: "These shortcuts",
      buttons: ["help"],
      act: () => element("shortcuts", HTMLDialogElement).showModal(),
    },
  ];
}

/** Whether a key is the focused control's own business. */
function isTaken(/** @type {KeyboardEvent} */ { target, key, altKey }) {
  if (altKey || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("select, input:not([type=checkbox])")) return true;
  return key === " " && target.matches("button, summary, input");
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Shortcut[]} shortcuts
 */
export function bindShortcuts(viewer, shortcuts) {
  for (const { keys, does, act, buttons = [] } of shortcuts) {
    for (const [which, id] of buttons.entries())
      listen(viewer, id, "click", () => act(which, false));
    const caps = keys.map((key) => make("kbd", {}, KEY_NAMES.get(key) ?? key));
    element("shortcut-list").append(make("dt", {}, ...caps), make("dd", {}, does));
  }
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key?.toLowerCase();
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || isTaken(event)) return;
    event.preventDefault();
    shortcut.act(shortcut.keys.indexOf(key), event.shiftKey);
    viewer.redraw();
  });
}

/** @param {import("./viewer.js").Viewer} viewer */
function bindLayers(viewer) {
  const colouring = element("colouring", HTMLSelectElement);
  colouring.append(...optionsOf(COLOURINGS));
  listen(viewer, "colouring", "change", () => {
    viewer.colouring = colouring.value;
  });
  for (const { name, key, label, about } of LAYERS) {
    const box = make("input", {
      type: "checkbox",
      id: `layer-${name}`,
      checked: viewer.layers.has(name),
    });
    const words = make("span", {}, label, make("small", {}, about));
    element("layer-list").append(make("label", {}, box, words, make("kbd", {}, key)));
    listen(viewer, box.id, "change", () =>
      box.checked ? viewer.layers.add(name) : viewer.layers.delete(name),
    );
  }
}

/** What was chosen with the mouse gives up the focus, or it would swallow the shortcuts. */
function keepKeysFree() {
  let isByPointer = false;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (isByPointer = type === "pointerdown"), true);
  for (const [type, controls] of [
    ["click", "button, summary, [type=checkbox]"],
    ["change", "select"],
  ])
    addEventListener(type, () => {
      const focused = document.activeElement;
      if (isByPointer && focused instanceof HTMLElement && focused.matches(controls))
        focused.blur();
    });
}

/** @param {import("./viewer.js").Viewer} viewer */
export function bindControls(viewer) {
  bindMap(viewer);
  bindChart(viewer);
  bindLayers(viewer);
  bindShortcuts(viewer, shortcutsFor(viewer));
  keepKeysFree();
  const readSpeed = () => {
    viewer.clock.speed = Number(element("speed", HTMLSelectElement).value);
  };
  listen(viewer, "speed", "change", readSpeed);
  readSpeed();
  listen(viewer, "tabs", "click", ({ target }) => {
    if (target instanceof HTMLButtonElement) openTab(target.value);
  });
  listen(viewer, "storey", "change", () => {});
  listen(viewer, "all-fields", "toggle", () => {});
  listen(viewer, "let-go", "click", () => viewer.inspect(-1));
  listen(viewer, "notice-close", "click", () => notify(""));
  const followAddress = () => {
    const fault = takeShot(viewer, new URLSearchParams(location.hash.slice(1)));
    if (fault) notify(fault, true);
    viewer.redraw();
  };
  followAddress();
  addEventListener("hashchange", followAddress);
  new ResizeObserver(() => viewer.redraw()).observe(element("map"));
}
