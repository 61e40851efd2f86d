// Tools that add to the scene: crowds, walls and zones.
import { make, notify } from "../viewer/dom.js";
import { circleRound, drawArea } from "../viewer/draw_map.js";
import { TICK } from "../viewer/playback.js";
import { freshName, withAdded } from "./scenario.js";
import {
  boxOf,
  labelled,
  lengthOf,
  numberBox,
  offer,
  onMap,
  PREVIEW_LOOK,
  pointsAlong,
  polygonOf,
  stripAlong,
  toCentimetres,
} from "./tool.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./tool.js").Stroke} Stroke
 * @typedef {import("./tool.js").Tool} Tool
 */

const ROOM_EACH = 1.2; // m² for each of a crowd that is placed by a click
const ALL_AT_ONCE = 100000; // people a second
const WALL_THICKNESS = 0.4; // m
const LINE_DEPTH = 0.3; // m

/** @type {Record<string, Record<string, import("./scenario.js").Entry> | undefined>} By role. */
const TEMPERS = {
  demonstrator: {
    calm: {},
    angry: { emotion: "angry", resolve: 70, arousal: 80 },
    afraid: { emotion: "fear", risk: 70, resolve: 35 },
  },
  leader: { inciting: { leadership: -1 }, calming: { leadership: 1 } },
};

/**
 * @param {Session} session
 * @returns {Tool}
 */
export function crowdTool(session) {
  const [role, temper, count] = [make("select"), make("select"), numberBox(50, 1, 100000)];
  const [persona, rival] = [make("select"), make("select")];
  const isLine = (/** @type {Stroke} */ stroke) => role.value === "officer" && !stroke.isClick;
  const radiusOf = (/** @type {Stroke} */ stroke) => {
    const room = ROOM_EACH * (role.value === "car" ? 100 : 1) * Number(count.value);
    return stroke.isClick ? Math.sqrt(room / Math.PI) : lengthOf(stroke);
  };
  /**
   * @param {Stroke} stroke
   * @param {number} now
   */
  const placing = (stroke, now) => {
    const people = Number(count.value);
    if (isLine(stroke) && !now)
      return { positions: pointsAlong(stroke, people).map((p) => onMap(session, p)) };
    const [x, y, z] = onMap(session, stroke.from);
    const area = isLine(stroke)
      ? polygonOf(session, stripAlong(stroke, LINE_DEPTH))
      : { circle: [x, y, toCentimetres(radiusOf(stroke))], ...(z === undefined ? {} : { z }) };
    // A source lets in one at its start, and the rest a tick later.
    return {
      count: people,
      area,
      ...(now ? { rate: ALL_AT_ONCE, start: toCentimetres(now - TICK) } : {}),
    };
  };
  return {
    name: "Crowd",
    icon: "M9 11a3.2 3.2 0 1 0 0-6.4A3.2 3.2 0 0 0 9 11M3 19c0-6.5 12-6.5 12 0M19 7v6M16 10h6",
    hint: "Click, or drag out a circle; drag a line for officers.",
    settings() {
      const roles = session.viewer.replay.frames
        .words("role")
        .filter((name) => name !== "external" && name !== "actor");
      offer(role, roles, "demonstrator");
      const tempers = Object.keys(TEMPERS[role.value] ?? {});
      const mood = tempers.length ? [labelled("Mood", offer(temper, tempers))] : [];
      const { frames } = session.viewer.replay;
      const kinds = [
        labelled("Persona", offer(persona, frames.words("persona"))),
        labelled("Rivals", offer(rival, ["none", ...frames.words("crowd").slice(1)])),
      ];
      const more = role.value === "demonstrator" ? kinds : [];
      return [labelled("Role", role), ...mood, ...more, labelled("Count", count)];
    },
    preview(pen, stroke, pixel) {
      const shape = isLine(stroke)
        ? [stripAlong(stroke, LINE_DEPTH).flat()]
        : circleRound(stroke.from, radiusOf(stroke));
      drawArea(pen, [shape], PREVIEW_LOOK, pixel);
    },
    apply(stroke) {
      if (!count.value || !count.checkValidity())
        return notify(`The count must be a whole number from 1 to ${count.max}.`, true);
      const kind = {
        ...(persona.selectedIndex > 0 ? { persona: persona.value } : {}),
        ...(rival.selectedIndex > 0 ? { rivals: [rival.value] } : {}),
      };
      session.act((scenario, now) =>
        withAdded(scenario, "crowds", {
          name: freshName(`${role.value}s`, scenario.crowds),
          role: role.value,
          ...placing(stroke, now),
          ...TEMPERS[role.value]?.[temper.value],
          ...(role.value === "demonstrator" ? kind : {}),
        }),
      );
    },
  };
}

/**
 * @param {Session} session
 * @returns {Tool}
 */
export function wallTool(session) {
  const kind = offer(make("select"), ["wall", "low_barrier", "building"]);
  const cornersOf = (/** @type {Stroke} */ stroke) =>
    kind.value === "building" ? boxOf(stroke) : stripAlong(stroke, WALL_THICKNESS);
  return {
    name: "Wall",
    icon: "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6",
    hint: "Drag from end to end, or corner to corner.",
    settings: () => [labelled("Kind", kind)],
    preview: (pen, stroke, pixel) =>
      drawArea(pen, [[cornersOf(stroke).flat()]], PREVIEW_LOOK, pixel),
    apply(stroke) {
      if (stroke.isClick) return;
      const wall = {
        area: polygonOf(session, cornersOf(stroke)),
        ...(kind.value === "low_barrier" ? { low: true } : {}),
      };
      session.act((scenario, at) =>
        at
          ? withAdded(scenario, "timeline", { at, do: "add_obstacle", ...wall })
          : withAdded(scenario, "obstacles", wall),
      );
    },
  };
}

/**
 * @param {Session} session
 * @returns {Tool}
 */
export function zoneTool(session) {
  const kind = make("select");
  const isBox = () => ["exclusion", "untenable"].includes(kind.value);
  return {
    name: "Zone",
    icon: "M4 8V5h3M10.5 5h3M17 5h3v3M20 11v2M20 16v3h-3M13.5 19h-3M7 19H4v-3M4 13v-2M9.5 9.5l5 5M14.5 9.5l-5 5",
    hint: "Drag a box for exclusion or untenable; for the others, click or drag out a circle.",
    settings: () => [
      labelled(
        "Kind",
        offer(
          kind,
          session.viewer.replay.run.names.zone.filter((name) => name !== "signal"),
        ),
      ),
    ],
    preview(pen, stroke, pixel) {
      const shape = isBox() ? [boxOf(stroke).flat()] : circleRound(stroke.from, lengthOf(stroke));
      drawArea(pen, [shape], PREVIEW_LOOK, pixel);
    },
    apply(stroke) {
      if (isBox() && stroke.isClick) return;
      const radius = stroke.isClick ? {} : { radius: toCentimetres(lengthOf(stroke)) };
      const place = isBox()
        ? { area: polygonOf(session, boxOf(stroke)) }
        : { position: onMap(session, stroke.from), ...radius };
      session.act((scenario, start) =>
        withAdded(scenario, "zones", { kind: kind.value, ...place, start }),
      );
    },
  };
}
