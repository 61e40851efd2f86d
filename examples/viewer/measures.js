// Rows of a name, a small chart and a figure: a person's variables, or the run's outcomes.
import { drawSpark } from "./chart.js";
import { element, figures, fill, fillFacts, make, setText, spoken } from "./dom.js";
import { squadsAt } from "./draw_forces.js";
import { FEELINGS, MOODS, NO_MOOD } from "./moods.js";
import { COLOURS, FEELING_COLOURS } from "./palette.js";
import { latestAt } from "./playback.js";

const MOST_CROWDS = 40;

/**
 * @typedef {{name: string, valueAt: (time: number) => number, colour?: string, span?: number[],
 *   otherAt?: (time: number) => number | undefined, never?: number, unit?: string, decimals?: number}} Measure
 */

/**
 * @param {string} id
 * @param {Measure[]} measures
 * @param {import("./playback.js").Clock} clock
 */
export function showMeasures(id, measures, clock) {
  const names = measures.map(({ name }) => name);
  fill(id, names, () =>
    names.map((name) => make("li", {}, make("span", {}, spoken(name)), make("canvas"), make("b"))),
  );
  measures.forEach(
    ({ valueAt, otherAt, never, colour = COLOURS.accent, span, unit = "", decimals = 2 }, i) => {
      const value = valueAt(clock.time);
      const [, canvas, figure] = element(id).children[i].children;
      setText(
        /** @type {HTMLElement} */ (figure),
        value === never ? "not yet" : figures(value, Math.abs(value) < 100 ? decimals : 0) + unit,
      );
      drawSpark(/** @type {HTMLCanvasElement} */ (canvas), clock, valueAt, {
        colour,
        span,
        otherAt,
      });
    },
  );
}

/** @param {import("./viewer.js").Viewer} viewer */
function showOutcomes({ replay: { run, outcomes, usedOutcomes, frames }, otherBranch, clock }) {
  const otherEnd = otherBranch.at(-1)?.time ?? -1;
  element("other-branch").hidden = otherEnd < 0;
  /** @type {Measure[]} */
  const measures = run.names.outcome.map((name, i) => ({
    name,
    never: name.startsWith("time_to") ? -1 : undefined,
    valueAt: (time) => latestAt(outcomes, time).values[i],
    otherAt: (time) => (time <= otherEnd ? latestAt(otherBranch, time).values[i] : undefined),
  }));
  const isNil = measures.map((_, i) => !usedOutcomes.has(i) && !otherBranch.at(-1)?.values[i]);
  const nil = run.names.outcome.filter((_, i) => isNil[i]);
  element("nil-outcomes").hidden = !nil.length;
  setText("nil-count", `${nil.length} more at zero throughout`);
  setText("nil-names", spoken(nil.join(", ")));
  const valueAt = (/** @type {number} */ time) => latestAt(frames.list, time).ids.length;
  showMeasures(
    "outcomes",
    [{ name: "present", valueAt }, ...measures.filter((_, i) => !isNil[i])],
    clock,
  );
}

/**
 * @param {import("./decode.js").Replay} replay
 * @param {import("./decode.js").Squad} squad
 */
function squadWords({ run }, { officers, task, ladder, rung, rungName, suspect, load }) {
  const step = rung ? `rung ${rung} (${rungName})` : "below the first rung";
  const parts = [
    `${task}, ${officers} strong`,
    ladder && `${step} of ${run.names.ladder[ladder]}`,
    suspect && `fetching ${suspect}`,
    load && `bearing ${figures(load)} N/m`,
  ];
  return spoken(parts.filter(Boolean).join("; "));
}

/**
 * A bar for each crowd, divided by mood.
 * @param {import("./playback.js").Moment} moment
 */
function showCrowds(moment) {
  const names = moment.frames.words("crowd").slice(0, MOST_CROWDS + 1);
  const tallies = names.map(() => MOODS.map(() => 0));
  moment.column("crowd").forEach((crowd, i) => {
    if (tallies[crowd]) tallies[crowd][moment.moods[i]]++;
  });
  fill("crowds", [names, tallies], () =>
    names.flatMap((name, crowd) => {
      const count = tallies[crowd].reduce((sum, some) => sum + some);
      const parts = MOODS.map(({ name: mood, colour }, i) => {
        const share = tallies[crowd][i];
        return make("i", {
          title: `${share} ${mood}`,
          style: `flex: ${share}; background: ${colour}`,
        });
      });
      const cells = [
        make("span", {}, name),
        make("div", {}, ...parts),
        make("b", {}, figures(count)),
      ];
      return name || count ? [make("li", {}, ...cells)] : [];
    }),
  );
}

/** @param {import("./viewer.js").Viewer} viewer */
export function showRunMeasures(viewer) {
  const { replay, clock, moment } = viewer;
  const hasFeelings = [...replay.moods].some((mood) => mood < NO_MOOD);
  const means = FEELINGS.map((name, i) => ({
    name,
    valueAt: (/** @type {number} */ time) => latestAt(replay.frames.list, time).means[i],
    colour: FEELING_COLOURS[i],
    span: [0, 100],
    decimals: 0,
  }));
  element("feelings").hidden = !hasFeelings;
  showOutcomes(viewer);
  showMeasures("means", means, clock);
  showCrowds(moment);
  element("forces").hidden = !replay.squads.size;
  fillFacts(
    "squads",
    squadsAt(replay, clock.time).map((squad) => [`squad ${squad.id}`, squadWords(replay, squad)]),
  );
}
