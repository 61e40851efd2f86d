// Tools for a squad's task, and for spoken orders.
import { memberOf } from "../viewer/decode.js";
import { make, notify, spoken } from "../viewer/dom.js";
import { squadsAt } from "../viewer/draw_forces.js";
import { drawLine, drawRing } from "../viewer/draw_map.js";
import { COLOURS } from "../viewer/palette.js";
import { isSameWord, withAdded } from "./scenario.js";
import { labelled, numberBox, offer, onMap, toCentimetres } from "./tool.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./scenario.js").Entry} Entry
 * @typedef {import("./tool.js").Stroke} Stroke
 * @typedef {import("./tool.js").Tool} Tool
 */

const WAY_OUT_RADIUS = 3; // m

/** How each task is aimed. */
const TASKS = {
  contain: "Drag a line to close in from, or click on one of a crowd to ring it.",
  filter: "Drag a line, or click the way out of those who are let through.",
  escort: "Click on one of the crowd.",
  separate: "Drag a line between the two sides.",
  charge: "Click how far to go.",
  advance: "Click how far to go.",
  withdraw: "Click how far to go.",
  snatch: "Click on the suspect, or on the ground to have them pick an offender.",
  disperse: "Click the way out.",
  talk: "Drag a line, or click to stay on this one.",
  reserve: "Drag a line, or click to stay on this one.",
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Stroke} stroke
 * @param {number} pixel
 */
function previewStroke(pen, { from, to }, pixel) {
  drawLine(pen, [from, to], COLOURS.accent, 2 * pixel);
  drawRing(pen, to, 5 * pixel, COLOURS.accent, 1.5 * pixel);
}

/**
 * @param {Session} session
 * @param {number[]} point
 */
function wayOutAt(session, point) {
  const [x, y, z] = onMap(session, point);
  return { circle: [x, y, WAY_OUT_RADIUS], ...(z === undefined ? {} : { z }) };
}

/**
 * The keys that a stroke gives a task, or null if it does not suit it.
 * @param {Session} session
 * @param {number} squad
 * @param {string} task
 * @param {Stroke} stroke
 * @returns {Entry | null}
 */
function keysOfTask(session, squad, task, stroke) {
  const { viewer } = session;
  const place = stroke.isClick ? viewer.personAt(stroke.to) : -1;
  const person = place < 0 ? null : viewer.moment.person(place);
  const crowd = person?.word("role") === "officer" ? null : person?.word("crowd");
  if (["charge", "advance", "withdraw"].includes(task)) {
    const { line, front } =
      squadsAt(viewer.replay, viewer.clock.time).find(({ id }) => id === squad) ?? {};
    if (!line || !front) return null;
    const [x, y] = stroke.to.map((at, axis) => (at - line[0][axis]) * front[axis]);
    const distance = toCentimetres(task === "withdraw" ? -x - y : x + y);
    return distance > 0 ? { distance } : null;
  }
  if (task === "snatch") return crowd ? { suspect: crowd, agents: [person?.id] } : {};
  if (task === "escort" || (task === "contain" && stroke.isClick)) return crowd ? { crowd } : null;
  if (task === "disperse" || (task === "filter" && stroke.isClick))
    return { exit: wayOutAt(session, stroke.to) };
  if (stroke.isClick) return task === "separate" ? null : {};
  return { from: onMap(session, stroke.from), to: onMap(session, stroke.to) };
}

/**
 * @param {Session} session
 * @returns {Tool}
 */
export function taskTool(session) {
  const [squad, task] = [make("select"), offer(make("select"), Object.keys(TASKS))];
  /** @returns {string[]} */
  const names = () =>
    (session.scenario.squads ?? []).map((/** @type {Entry} */ each) => memberOf(each, "name"));
  return {
    name: "Task",
    icon: "M4 18h16M7 14V7M12 14V4M17 14V7M9.5 6.5 12 4l2.5 2.5",
    get hint() {
      return names().length ? memberOf(TASKS, task.value) : "This scenario has no squads.";
    },
    settings: () =>
      names().length ? [labelled("Squad", offer(squad, names())), labelled("Task", task)] : [],
    takes: () => names().length > 0,
    preview: previewStroke,
    apply(stroke) {
      const id = 1 + names().findIndex((name) => isSameWord(name, squad.value));
      const keys = keysOfTask(session, id, task.value, stroke);
      if (!keys) return notify(`To ${spoken(task.value)}: ${this.hint}`);
      const command = { do: "command", squad: squad.value, task: task.value, ...keys };
      session.act((scenario, at) => withAdded(scenario, "timeline", { at, ...command }));
    },
  };
}

/**
 * @param {Session} session
 * @returns {Tool}
 */
export function speakTool(session) {
  const [say, force, reach] = [make("select"), make("select"), numberBox(60, 1, 1000)];
  return {
    name: "Speak",
    icon: "M4 10v4h3l9 5V5l-9 5zM19 9c1.5 1.5 1.5 4.5 0 6",
    hint: "Click where it is said, or drag from there to the way out or the place to gather.",
    settings() {
      const { run, frames } = session.viewer.replay;
      const forces = frames.words("force");
      offer(force, forces);
      return [
        labelled("Say", offer(say, run.names.say.slice(1))),
        labelled("Reach, m", reach),
        ...(forces.length > 1 ? [labelled("Force", force)] : []),
      ];
    },
    preview(pen, stroke, pixel) {
      previewStroke(pen, stroke, pixel);
      drawRing(pen, stroke.from, Number(reach.value), `${COLOURS.accent}60`, pixel);
    },
    apply({ from, to, isClick }) {
      const words = {
        do: "announce",
        say: say.value,
        position: onMap(session, from),
        reach: Number(reach.value),
        ...(say.value === "gather" ? { target: onMap(session, to) } : {}),
        ...(say.value === "leave" && !isClick ? { exit: wayOutAt(session, to) } : {}),
        ...(force.selectedIndex > 0 ? { force: force.value } : {}),
      };
      session.act((scenario, at) => withAdded(scenario, "timeline", { at, ...words }));
    },
  };
}
