// The operator's console: the replay page's viewer, on a recording that the library is still making.
import { bindControls, bindShortcuts } from "../viewer/controls.js";
import { button, element, make, notify, setText } from "../viewer/dom.js";
import { Engine } from "./engine.js";
import { bindFiles, builtinSource } from "./files.js";
import { Session } from "./session.js";
import { TimelinePanel } from "./timeline.js";
import { TOOL_KEYS, Toolbox } from "./toolbox.js";
import { Walking } from "./walking.js";

const UNDO_ICON = "M9 6 4 11l5 5M4 11h11a4 4 0 0 1 0 8h-2";
const REDO_ICON = "m15 6 5 5-5 5M20 11H9a4 4 0 0 0 0 8h2";

/**
 * @param {Session} session
 * @param {Toolbox} toolbox
 * @param {Walking} walking
 * @returns {import("../viewer/controls.js").Shortcut[]}
 */
function operatorsShortcuts(session, toolbox, walking) {
  return [
    {
      keys: ["j", "x"],
      does: "Walk in the crowd, or stop; shove someone",
      buttons: ["walk"],
      act: (which) => (which ? walking.shove() : walking.toggle()),
    },
    {
      keys: TOOL_KEYS,
      does: toolbox.tools.map(({ name }) => name).join(", "),
      act: (which) => toolbox.take(which),
    },
    {
      keys: ["escape"],
      does: "Drop the stroke, the tool or the selection",
      act: () => toolbox.back(),
    },
    {
      keys: ["ctrl+z", "ctrl+y"],
      does: "Undo or redo",
      act: (which, isShifted) => session.retrace(!which && !isShifted),
    },
    {
      keys: ["ctrl+o", "ctrl+s"],
      does: "Open or save",
      act: (which) => element(which ? "save" : "open").click(),
    },
  ];
}

/**
 * Returns the function that updates them.
 * @param {Session} session
 */
function addStatusControls(session) {
  const undo = button("Undo", () => session.retrace(true), UNDO_ICON);
  const redo = button("Redo", () => session.retrace(false), REDO_ICON);
  const bar = make("progress");
  const busy = make("label", { id: "busy", hidden: true }, "Running up to now", bar);
  element("help").before(
    make("div", { id: "actions" }, make("div", { className: "joined" }, undo, redo)),
  );
  element("stage").append(busy);
  return () => {
    undo.disabled = !session.earlier.length;
    redo.disabled = !session.undone.length;
    const { time, wanted } = session.viewer.clock;
    const progress = session.progress ?? (wanted > time + 1 ? time / wanted : null);
    busy.hidden = progress === null;
    bar.value = progress ?? 0;
    element("stage").ariaBusy = `${session.waiting > 0}`;
  };
}

async function startConsole() {
  const engine = new Engine(notify);
  const builtins = await engine.start();
  const asked = new URLSearchParams(location.hash.slice(1)).get("scenario") ?? "";
  const first = builtins.has(asked) ? asked : [...builtins.keys()][0];
  const session = await Session.start(engine, builtinSource(builtins, first));
  const { viewer } = session;
  const toolbox = new Toolbox(session);
  const timeline = new TimelinePanel(session);
  const walking = new Walking(session);
  element("view").before(
    make("button", { id: "walk", type: "button", title: "Walk in the crowd (J)" }, "Walk"),
  );
  const showStatus = addStatusControls(session);
  viewer.operator = {
    grip: (at, event) => toolbox.grip(at, event),
    draw: (pen, pixel) => toolbox.draw(pen, pixel),
    marks: () => toolbox.marks(),
    update() {
      walking.update();
      element("walk").ariaPressed = `${viewer.isSteering}`;
      session.keepUp();
      toolbox.show();
      timeline.show();
      showStatus();
    },
  };
  element("speed", HTMLSelectElement).value = "1";
  bindFiles(session, builtins);
  bindShortcuts(viewer, operatorsShortcuts(session, toolbox, walking));
  bindControls(viewer);
  if (asked && asked !== first) {
    notify(`There is no built-in scenario "${asked}", so this is ${first}.`, true);
  }
  return session;
}

export const started = startConsole().catch((error) => {
  setText("title", "The console cannot start");
  notify(`It needs WebAssembly with SIMD, and workers. ${error.message}`, true);
});
