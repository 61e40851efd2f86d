// One person: how they feel and why, what they mean to do, and their tree.
import { memberOf } from "./decode.js";
import { element, figures, fill, fillFacts, make, setText, sketched, spoken } from "./dom.js";
import { bondOf } from "./draw_search.js";
import { personSketch } from "./legend.js";
import { GRIEVANCES } from "./life.js";
import { showMeasures } from "./measures.js";
import { CIVIL_ROLES, FEELINGS, MOODS, NO_MOOD } from "./moods.js";
import { FEELING_COLOURS } from "./palette.js";
import { indexAt, latestAt } from "./playback.js";
import { treeItem } from "./tree_view.js";

/** @typedef {import("./frames.js").Person} Subject */

const BECOMING = ["Calmed down", "Grew angry", "Took fright", "Panicked"];
const RELATIONS = [
  ["leader", "heeds"],
  ["guardian", "guardian"],
  ["held_by", "held by"],
  ["informant", "told by"],
  ["gaze", "looks at"],
];
const TRAVEL_WORDS = new Map([
  ["waiting", "waiting for a route"],
  ["blocked", "making no headway"],
  ["unreachable", "has no route"],
]);

const titleOf = (/** @type {Subject} */ person) => `${spoken(person.word("role"))} ${person.id}`;

/**
 * @param {import("./decode.js").Run} run
 * @param {number[]} point
 */
const placeWords = ({ origin }, [x, y], decimals = 1) =>
  `x ${(origin[0] + x).toFixed(decimals)}, y ${(origin[1] + y).toFixed(decimals)}`;

/** @param {Subject} person */
function stateWords(person) {
  return [
    ...["emotion", "activity", "health"].map((name) => person.word(name)),
    person.number("posture") ? person.word("posture") : "none",
    person.number("exposed") ? "exposed" : "none",
  ]
    .filter((word, i, all) => word !== "none" && word !== "healthy" && all.indexOf(word) === i)
    .map(spoken);
}

/**
 * For the tip under the pointer.
 * @param {import("./decode.js").Run} run
 * @param {import("./playback.js").Moment} moment
 * @param {number} place
 */
export function describePerson(run, moment, place) {
  const person = moment.person(place);
  return [
    person.word("crowd") || person.word("role"),
    titleOf(person),
    stateWords(person).join(", "),
    placeWords(run, moment.pointOf(place), 2),
  ].join("\n");
}

/**
 * Which way a rule moves each feeling.
 * @param {object} rule
 */
function effectsOf(rule) {
  const keys = ["unscaled", "inverse", "at_once", "towards"];
  const parts = [rule, ...keys.map((key) => memberOf(rule, key))];
  return FEELINGS.flatMap((feeling) => {
    const amount = parts.map((part) => memberOf(part, feeling)).find(Boolean);
    const isDrawn = amount === memberOf(parts[4], feeling);
    const arrow = isDrawn ? `→\u00a0${amount}` : amount > 0 ? "↑" : "↓";
    return amount ? [`${feeling}\u00a0${arrow}`] : [];
  }).join("  ");
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {Subject} person
 * @param {import("./life.js").Life} life
 */
function showReasons({ run, model }, person, { samples }) {
  const emotion = person.number("emotion");
  element("why").hidden = emotion === NO_MOOD;
  let since = indexAt(samples, person.frame.time);
  while (since > 0 && samples[since - 1].emotion === emotion) since--;
  const cause = run.names.rule[person.number("emotion_rule") - 1];
  const time = `${figures(samples[since].time, 1)} s`;
  setText(
    "turning-point",
    since
      ? `${BECOMING[emotion]} at ${time}${cause ? `, most of all by the rule “${spoken(cause)}”` : ""}.`
      : `No change of emotion since ${time}.`,
  );
  const rules = (person.word("rules").match(/../g) ?? []).map(
    (hex) => run.names.rule[Number.parseInt(hex, 16)],
  );
  fillFacts(
    "rules",
    rules.map((name) => [spoken(name), effectsOf(memberOf(memberOf(model, "rules"), name))]),
  );
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {Subject} person
 */
function showIntent(replay, person) {
  const { run } = replay;
  const [task, bond] = [person.point("task"), bondOf(replay, person.id, person.frame.time)];
  const [x, y] = person.point("position") ?? [0, 0];
  const away = (/** @type {number[]} */ to) => `${figures(Math.hypot(to[0] - x, to[1] - y), 1)} m`;
  const [focus, waypoint, other] = [
    person.point("focus"),
    person.point("waypoint"),
    person.other("focus_agent"),
  ];
  const direction = ["stay", "towards", "away from"][person.number("direction")];
  const about = other ? titleOf(other) : focus ? placeWords(run, focus) : "";
  const travel = person.word("travel");
  setText("sentence", person.word("sentence"));
  fillFacts("intent", [
    ["intent", direction === "stay" ? "stay here" : `${direction} ${about}`],
    ["purpose", person.number("purpose") ? spoken(person.word("purpose")) : ""],
    ["urgency", spoken(person.word("urgency"))],
    [
      "route",
      travel === "moving" && waypoint
        ? `${away(waypoint)} to the next point`
        : (TRAVEL_WORDS.get(travel) ?? travel),
    ],
    [
      "task",
      task ? `${placeWords(run, task)}; priority ${figures(person.number("priority"), 2)}` : "",
    ],
    ["best bond", bond ? `${bond.senders.join(", ")}; trust ${bond.trust}` : ""],
    ["gesture", person.word("role") === "actor" ? spoken(person.word("gesture")) : ""],
    ...RELATIONS.map(([name, term]) => {
      const relative = person.other(name);
      return [term, relative ? titleOf(relative) : ""];
    }),
  ]);
}

/**
 * Whatever the packs keep, without naming any.
 * @param {import("./decode.js").Run} run
 * @param {Subject} person
 */
function showFields(run, person) {
  const { numbers, tracks } = person.frames;
  const own = [...numbers].reverse().filter(([, i]) => i > (numbers.get("branch") ?? 0));
  const facts = own
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, i]) => {
      const { form, unit = "", names } = tracks[i];
      const [point, other] = [
        form === "point" || name === "position",
        form === "agent" && person.other(name),
      ];
      const at = point && person.point(name);
      const axes = tracks[i + 1]?.name === name ? [0, 1] : [0];
      const numeric = `${axes.map((axis) => figures(person.number(name, axis), 2)).join(" to ")} ${unit}`;
      if (point || form === "agent")
        return [spoken(name), at ? placeWords(run, at) : other ? titleOf(other) : "none"];
      return [spoken(name), (names && spoken(person.word(name))) || numeric];
    });
  fillFacts("fields", facts);
}

/**
 * @param {Subject} person
 * @param {import("./life.js").Life} life
 * @returns {import("./measures.js").Measure[]}
 */
function variablesOf(person, { samples }) {
  const measure = (/** @type {string} */ name) => ({
    name,
    valueAt: (/** @type {number} */ time) => latestAt(samples, time).values[name],
  });
  const pace = { ...measure("pace"), span: [0, 2], unit: " m/s", decimals: 1 };
  const grievances = GRIEVANCES.filter((name) => samples.some(({ values }) => values[name])).map(
    measure,
  );
  const isWary = CIVIL_ROLES.includes(person.word("role"));
  const wary = isWary ? [{ ...measure("wariness"), span: [-2, 2] }] : [];
  if (person.number("emotion") !== NO_MOOD)
    return [
      ...FEELINGS.map((name, i) => ({
        ...measure(name),
        colour: FEELING_COLOURS[i],
        span: [0, 100],
      })),
      ...grievances,
      ...wary,
      pace,
    ];
  return [...wary, pace];
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {number} place In the moment's frame, or -1.
 */
export function showInspector({ replay, moment, life, clock }, place) {
  element("subject").hidden = place < 0;
  element("nobody").hidden = place >= 0;
  setText(
    "nobody",
    life
      ? `Agent ${life.id} is not here at this time.`
      : "Click anyone on the map to see what they feel, and why. N picks the next.",
  );
  if (!life || place < 0) return;
  const person = moment.person(place);
  const [role, mood] = [person.word("role"), MOODS[moment.moods[place]]];
  fill("portrait", [role, mood.name], () => [sketched(personSketch(role, mood))]);
  setText("subject-name", titleOf(person));
  setText(
    "subject-crowd",
    [person.word("crowd"), person.word("group") && `group ${person.word("group")}`]
      .filter(Boolean)
      .join(" · "),
  );
  fill("states", stateWords(person), () => stateWords(person).map((word) => make("li", {}, word)));
  showMeasures("variables", variablesOf(person, life), clock);
  showReasons(replay, person, life);
  showIntent(replay, person);
  const [tree, branch, activity] = ["tree", "branch", "activity"].map((name) => person.word(name));
  const urgency = spoken(person.word("urgency"));
  setText("put-aside", urgency === "none" ? "" : `Put aside for the urgency “${urgency}”.`);
  fill("tree", [replay.run.title, tree, branch, activity], () => [
    treeItem(memberOf(replay.model, "trees"), tree, branch, activity),
  ]);
  if (element("all-fields", HTMLDetailsElement).open) showFields(replay.run, person);
}
