// The key to the map, and the counts that are the key to the chart.
import { seriesOf } from "./chart.js";
import { element, figures, fill, make, setText, sketched, spoken } from "./dom.js";
import { drawLying, drawSqueeze, SQUEEZED } from "./draw_crush.js";
import { drawGate, drawHold, drawInjury, drawSquadLine, HOLD_COLOURS } from "./draw_forces.js";
import { DENSEST } from "./draw_layers.js";
import { drawArea, drawLine, drawRing, lookNameOf, OBSTACLE_LOOKS } from "./draw_map.js";
import { labelColour } from "./draw_people.js";
import { drawArrow, drawFind, drawSignal } from "./draw_search.js";
import { drawIncident, EXIT_LOOK, lastingSources, SOURCE_LOOK, zoneLook } from "./draw_town.js";
import { drawThrow, paintWeapon } from "./draw_weapons.js";
import { drawFigure, MOOD_FIGURES, ROLE_FIGURES } from "./figures.js";
import { MOODS, NO_MOOD } from "./moods.js";
import { COLOURS, RAMP, UNIT_COLOURS } from "./palette.js";

/** @typedef {import("./dom.js").Sketch} Sketch */

const MOST_LABELS = 9;
const SWATCH = [[[-6, -5, 6, -5, 6, 5, -6, 5]]];

/**
 * @param {string} role
 * @param {import("./moods.js").Mood} mood
 * @returns {Sketch}
 */
export function personSketch(role, mood) {
  const own = ROLE_FIGURES[role];
  const body = { x: -1, y: 0, heading: 0, radius: role === "car" ? 3.2 : own ? 4.2 : 5 };
  return (pen) =>
    drawFigure(pen, own ?? MOOD_FIGURES[mood.name], own?.colour ?? mood.colour, body, 1);
}

/**
 * @param {import("./draw_map.js").Look} look
 * @returns {Sketch}
 */
const areaSketch = (look) => (pen) => drawArea(pen, SWATCH, look, 1);

/** @type {Sketch} */
function rampSketch(pen) {
  RAMP.forEach((colour, i) => {
    pen.fillStyle = colour;
    pen.fillRect(-9 + (18 * i) / RAMP.length, -5, 3, 10);
  });
}

/**
 * @param {import("./decode.js").Replay} replay
 * @returns {[string, Sketch][]}
 */
function packsEntries(replay) {
  const { compounds, squads, breaches, strikes, usedTracks, bonds, senses, finds } = replay;
  const ends = (/** @type {number} */ half) => [-half, half].map((x) => [x, 0]);
  /** @type {[unknown, string, Sketch][]} */
  const all = [
    [compounds.length, "gate", (pen) => drawGate(pen, ends(6), 1)],
    [squads.size, "squad's line and rung", (pen) => drawSquadLine(pen, ends(8), [0, -1], 1)],
    [breaches.length, "breach", (pen) => drawRing(pen, [0, 0], 6, COLOURS.keepOut, 2)],
    [strikes.length, "blow", (pen) => drawRing(pen, [0, 0], 6, COLOURS.fire, 2)],
    [usedTracks.has("injury"), "injured", (pen) => drawInjury(pen, [0, 0], 1.4)],
    [
      usedTracks.has("held_by"),
      "carried",
      (pen) => drawHold(pen, ends(3), HOLD_COLOURS.carried, 11),
    ],
    [
      usedTracks.has("held_by"),
      "arrested",
      (pen) => drawHold(pen, ends(3), HOLD_COLOURS.arrested, 11),
    ],
    [bonds.size, "bond", (pen) => drawLine(pen, ends(8), `${COLOURS.bond}80`, 1)],
    [bonds.size, "task passed on", (pen) => drawArrow(pen, ends(8), COLOURS.accent, 1)],
    [finds.length, "found", (pen) => drawFind(pen, [0, 0], Infinity, 1)],
    [usedTracks.has("player"), "player", (pen) => drawRing(pen, [0, 0], 6, COLOURS.leader, 2)],
    [usedTracks.has("gaze"), "gaze", (pen) => drawLine(pen, ends(8), COLOURS.curiosity, 1, [2, 3])],
  ];
  for (const sense of senses)
    all.push([
      true,
      sense,
      (pen) => drawSignal(pen, { sense, at: [0, 0], strength: 1 }, 0, sense === "scent" ? 2 : 1),
    ]);
  return all.filter(([isThere]) => isThere).map(([, name, sketch]) => [name, sketch]);
}

/**
 * Only what the run has in it.
 * @param {import("./viewer.js").Viewer} viewer
 */
function entriesFor({ replay, colouring: chosen, layers, camera }) {
  const colouring = chosen === "natural" ? "emotion" : chosen;
  /** @type {Map<string, Sketch>} */
  const entries = new Map();
  const labels = colouring === "emotion" ? null : replay.frames.track(colouring)?.names;
  labels?.slice(0, MOST_LABELS + 1).forEach((name, label) => {
    if (name)
      entries.set(`“${name}”`, areaSketch({ fill: labelColour(label), edge: "transparent" }));
  });
  if (colouring === "pressure") entries.set(`pressure, 0 to ${SQUEEZED.most} N`, rampSketch);
  else if (labels === undefined) entries.set(`${colouring}, 0 to 100`, rampSketch);
  if (layers.has("density")) entries.set(`0 to ${DENSEST} people a m²`, rampSketch);
  if (layers.has("pressure") && replay.mostPressure >= SQUEEZED.least)
    entries.set(`squeezed by ${SQUEEZED.least} N or more`, (pen) => drawSqueeze(pen, [0, 0], 5));
  if (camera.lens) return entries; // the rest are shapes of the plan
  if (replay.hasFallen) entries.set("fallen", (pen) => drawLying(pen, [-1, 0], [6, 0], 2));
  for (const role of replay.roles)
    if (ROLE_FIGURES[role]) entries.set(role, personSketch(role, MOODS[NO_MOOD]));
  const plain = ["walker", "external", "civilian", "actor"].filter((role) =>
    replay.roles.has(role),
  );
  if (plain.length) entries.set(plain.join(", "), personSketch("", MOODS[NO_MOOD]));
  for (const [unit, fill] of Object.entries(UNIT_COLOURS))
    if (fill && replay.units.has(unit))
      entries.set(unit, areaSketch({ fill, edge: "transparent" }));
  for (const weapon of replay.weapons.values()) {
    entries.set(weapon.name, (pen) => {
      pen.arc(0, 0, 7, 0, 2 * Math.PI);
      paintWeapon(pen, weapon);
    });
  }
  for (const what of new Set(replay.throws.map((thrown) => thrown.what)))
    entries.set(what, (pen) =>
      drawThrow(pen, { flight: 1, what, from: [-28, 28], to: [8, -8] }, 0.8, 1),
    );
  for (const obstacle of replay.obstacles.values())
    for (const name of obstacle.states.map(({ open }) => lookNameOf(obstacle, open)))
      entries.set(name, areaSketch(OBSTACLE_LOOKS[name]));
  if (replay.exits.size) entries.set("exit", areaSketch(EXIT_LOOK));
  if (lastingSources(replay).length) entries.set("source", areaSketch(SOURCE_LOOK));
  for (const { what } of replay.zones.values())
    entries.set(`${what} zone`, areaSketch(zoneLook(what)));
  for (const { what } of replay.incidents)
    entries.set(what, (pen) => drawIncident(pen, { at: [0, 0], radius: 0 }, Infinity, 1));
  return new Map([...entries, ...packsEntries(replay)]);
}

/** @param {import("./viewer.js").Viewer} viewer */
export function showLegend(viewer) {
  const entries = [...entriesFor(viewer)];
  fill("legend", entries, () =>
    entries.map(([name, sketch]) => make("li", {}, sketched(sketch), spoken(name))),
  );
}

/** @param {import("./viewer.js").Viewer} viewer */
export function showTally({ replay, moment }) {
  const series = seriesOf(replay);
  fill("tally", series, () =>
    series.map((mood) => make("li", {}, sketched(personSketch("", MOODS[mood])), make("span"))),
  );
  element("tally")
    .querySelectorAll("span")
    .forEach((label, i) => {
      const name = series[i] !== NO_MOOD ? MOODS[series[i]].name : i ? "others" : "present";
      setText(label, `${figures(moment.frame.tally[series[i]])} ${name}`);
    });
}
