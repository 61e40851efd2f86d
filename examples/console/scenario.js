// A scenario as data that the console can change. A change makes a new one, so undoing is free.

/**
 * @typedef {Record<string, any>} Entry A crowd, an obstacle, a zone or a command.
 * @typedef {Entry & Record<(typeof LISTS)[number], Entry[]>} Scenario
 */

export const LISTS = /** @type {const} */ (["obstacles", "crowds", "zones", "timeline"]);

/** @type {Scenario} */
export const EMPTY_GROUND = {
  crowdsim: 1,
  name: "Empty ground",
  seed: 1,
  duration: 120,
  walkable: { box: [-50, -30, 50, 30] },
  obstacles: [],
  crowds: [],
  zones: [],
  timeline: [],
};

/** @param {any} entry */
function withSmallKeys(entry) {
  if (typeof entry !== "object" || !entry) return entry;
  return Object.fromEntries(
    Object.entries(entry).map(([key, value]) => [key.toLowerCase(), value]),
  );
}

/**
 * @param {Scenario} scenario
 * @param {(entries: Entry[]) => Entry[]} change Of each tactic.
 * @returns {Scenario}
 */
function withTactics(scenario, change) {
  if (!scenario.tactics) return scenario;
  const kept = Object.entries(scenario.tactics).filter(([, entries]) => Array.isArray(entries));
  return { ...scenario, tactics: Object.fromEntries(kept.map(([k, v]) => [k, change(v)])) };
}

/**
 * The timeline, and what the chosen tactic adds to it.
 * @param {Scenario} scenario
 * @returns {Entry[]}
 */
export const commandsOf = ({ timeline, tactics, tactic }) => [
  ...timeline,
  ...(Object.entries(tactics ?? {}).find(([name]) => isSameWord(name, tactic))?.[1] ?? []),
];

/**
 * @param {string} strict A scenario as the library gives it back, with no comments.
 * @returns {Scenario}
 */
export function scenarioFrom(strict) {
  const scenario = withSmallKeys(JSON.parse(strict));
  for (const list of LISTS) scenario[list] = (scenario[list] ?? []).map(withSmallKeys);
  return withTactics(scenario, (entries) => entries.map(withSmallKeys));
}

/** @param {unknown} value */
function oneLine(value) {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}

/**
 * With an entry to a line, as the built-in scenarios are written.
 * @param {Scenario} scenario
 */
export function formatScenario(scenario) {
  const members = Object.entries(scenario).flatMap(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] !== "number";
    const text = isList ? `[\n    ${value.map(oneLine).join(",\n    ")}\n  ]` : oneLine(value);
    return isList && !value.length ? [] : [`  ${JSON.stringify(key)}: ${text}`];
  });
  return `{\n${members.join(",\n")}\n}\n`;
}

/** When an entry takes effect. */
export const timeOf = (/** @type {Entry} */ entry) => Number(entry.at ?? entry.start ?? 0);

/** Names, like keys, are the same in any letter case. */
export const isSameWord = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  `${a}`.toLowerCase() === `${b}`.toLowerCase();

/**
 * "wall 1", or "wall 2" if that is taken.
 * @param {string} stem
 * @param {Entry[]} entries
 */
export function freshName(stem, entries) {
  let number = 1;
  while (entries.some(({ name }) => isSameWord(name, `${stem} ${number}`))) number++;
  return `${stem} ${number}`;
}

/**
 * @param {Scenario} scenario
 * @param {(typeof LISTS)[number]} list
 * @param {Entry[]} entries
 * @returns {Scenario}
 */
export const withAdded = (scenario, list, ...entries) => ({
  ...scenario,
  [list]: [...scenario[list], ...entries],
});

/**
 * @param {Scenario} scenario
 * @param {(entry: Entry) => boolean} isKept
 * @returns {Scenario}
 */
export const withOnly = (scenario, isKept) => ({
  ...withTactics(scenario, (entries) => entries.filter(isKept)),
  ...Object.fromEntries(LISTS.map((list) => [list, scenario[list].filter(isKept)])),
});
