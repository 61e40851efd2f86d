// The panel that lists what the scenario does and when, and has its name, seed, duration and tactic.
import { button, element, figures, fill, make, optionsOf, spoken } from "../viewer/dom.js";
import { commandsOf, isSameWord, timeOf, withOnly } from "./scenario.js";

/** @typedef {import("./scenario.js").Entry} Entry */

const MOST_ROWS = 300;
const BIN_ICON = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";
const UNSAID_KEYS = ["at", "do", "start", "area", "agents", "reach", "name"];

/** @param {Entry} entry */
function detailsOf(entry) {
  if (entry.role) return `${entry.count ?? entry.positions.length} × ${entry.role}`;
  const said = Object.entries(entry).filter(([key]) => !UNSAID_KEYS.includes(key));
  const words = said.map(([key, value]) => {
    if (key === "crowd" || key === "suspect")
      return `${entry.agents ? `${entry.agents.length} of ` : ""}${value}`;
    if (typeof value === "string") return spoken(value);
    const numbers = [value].flat(2);
    const isPlain = numbers.every((number) => typeof number === "number");
    return `${spoken(key)} ${isPlain ? numbers.map((n) => `${n}`).join(", ") : value === null ? "cleared" : ""}`.trim();
  });
  return words.join(" · ");
}

/** Each with the word for it. The scenario's own obstacles would be too many to list. */
function rowsOf(/** @type {import("./session.js").Session} */ { scenario, added }) {
  const rowFor = (/** @type {string} */ word) => (/** @type {Entry} */ entry) => ({
    entry,
    word: `${word || spoken(entry.do)} ${entry.name ?? ""}`,
  });
  return [
    ...scenario.obstacles.filter((entry) => added.has(entry)).map(rowFor("obstacle")),
    ...scenario.crowds.map(rowFor("crowd")),
    ...scenario.zones.map(rowFor("zone")),
    ...commandsOf(scenario).map(rowFor("")),
  ].sort((a, b) => timeOf(a.entry) - timeOf(b.entry));
}

/**
 * The commands that name a crowd or a weapon go with it.
 * @param {import("./scenario.js").Scenario} scenario
 * @param {Entry} gone
 */
function without(scenario, gone) {
  const keys = gone.role ? ["crowd", "follow", "with", "suspect"] : gone.nlw ? ["name"] : [];
  const needsIt = (/** @type {Entry} */ entry) =>
    gone.name !== undefined &&
    !entry.role &&
    !entry.nlw &&
    keys.some((key) => key in entry && isSameWord(entry[key], gone.name));
  const isIt = (/** @type {string} */ name) => gone.role && isSameWord(name, gone.name);
  const left = withOnly(scenario, (e) => e !== gone && !needsIt(e) && !e.between?.some(isIt));
  const crowds = left.crowds.map((crowd) =>
    crowd.rivals?.some(isIt)
      ? { ...crowd, rivals: crowd.rivals.filter((/** @type {string} */ name) => !isIt(name)) }
      : crowd,
  );
  return { ...left, crowds };
}

export class TimelinePanel {
  /** @type {import("./scenario.js").Scenario | null} */
  shown = null;
  versions = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.boxes = [
      ["name", "Name", "text"],
      ["seed", "Seed", "number"],
      ["duration", "Duration, s", "number"],
    ].map(([name, label, type]) => {
      const box = make("input", { name, type, ariaLabel: label, step: "any" });
      box.onchange = async () => {
        const value = type === "text" || !box.value ? box.value : Number(box.value);
        await session.edit((scenario) => ({ ...scenario, [name]: value }));
        this.shown = null;
      };
      return box;
    });
    this.tactic = make("select", { ariaLabel: "Tactic" });
    this.tactic.onchange = async () => {
      const tactic = this.tactic.value;
      await session.edit((scenario) => ({ ...scenario, tactic }));
      this.shown = null;
    };
    const settings = [...this.boxes, this.tactic].map((box) =>
      make("label", { className: "setting" }, box.ariaLabel ?? "", box),
    );
    element("tabs").append(
      make(
        "button",
        { type: "button", role: "tab", value: "timeline", ariaSelected: "false" },
        "Scenario",
      ),
    );
    element("layers").after(
      make(
        "section",
        { id: "timeline", role: "tabpanel", hidden: true },
        make("h3", {}, "Settings"),
        ...settings,
        make("h3", {}, "Timeline"),
        make("ul", { id: "entries" }),
      ),
    );
  }

  /** @param {{entry: Entry, word: string}} row */
  itemFor({ entry, word }) {
    const { session } = this;
    const jump = button(`${figures(timeOf(entry), 2)} s`, () => {
      session.viewer.clock.pauseAt(timeOf(entry));
      session.viewer.redraw();
    });
    const remove = button(
      `Remove ${word}`,
      () => session.edit((scenario) => without(scenario, entry)),
      BIN_ICON,
    );
    for (const control of [jump, remove]) control.className = "quiet";
    const words = make("span", {}, word, make("small", {}, detailsOf(entry)));
    return make("li", { className: session.added.has(entry) ? "added" : "" }, jump, words, remove);
  }

  show() {
    const { scenario, viewer } = this.session;
    if (element("timeline").hidden) return;
    if (this.shown !== scenario) {
      const { title, seed, end } = viewer.replay.run;
      for (const [i, value] of [title, seed, end].entries()) this.boxes[i].value = `${value}`;
      const tactics = ["none", ...Object.keys(scenario.tactics ?? {})];
      const chosen = tactics.find((name) => isSameWord(name, scenario.tactic));
      this.tactic.replaceChildren(...optionsOf(tactics, chosen));
      this.tactic.disabled = tactics.length < 2;
      this.versions++;
    }
    this.shown = scenario;
    fill("entries", this.versions, () => {
      const rows = rowsOf(this.session);
      const more =
        rows.length > MOST_ROWS
          ? [make("li", { className: "hint" }, `and ${rows.length - MOST_ROWS} later`)]
          : [];
      return [...rows.slice(0, MOST_ROWS).map((row) => this.itemFor(row)), ...more];
    });
  }
}
