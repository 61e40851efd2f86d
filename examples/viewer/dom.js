// Building the page's elements. Names come from scenario files, so they are only ever set as text.
import { penFor } from "./camera.js";

/** @typedef {(pen: CanvasRenderingContext2D) => void} Sketch Draws round the origin. */

const SKETCH_SIZE = 18;

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof (type ?? HTMLElement)) return /** @type {T} */ (found);
  throw new Error(`the page has no ${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Untouched text keeps its selection, and costs no layout.
 * @param {string | HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  const found = typeof target === "string" ? element(target) : target;
  if (found.textContent !== text) found.textContent = text;
}

/** @type {WeakMap<HTMLElement, string>} */
const fillings = new WeakMap();

/**
 * Builds an element's contents afresh, but only if the key is not the one it had last time.
 * @param {string} id
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function fill(id, key, build) {
  const [target, text] = [element(id), JSON.stringify(key)];
  if (fillings.get(target) !== text) target.replaceChildren(...build());
  fillings.set(target, text);
}

/**
 * A list of terms and what they are. Those with nothing to say are left out.
 * @param {string} id
 * @param {string[][]} facts
 */
export function fillFacts(id, facts) {
  const said = facts.filter(([, text]) => text);
  fill(id, said, () =>
    said.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]),
  );
}

export const spoken = (/** @type {string} */ name) => name.replaceAll("_", " ");

/** @type {Intl.NumberFormat[]} By the most decimals; making one is slow. */
const numberFormats = [];

export function figures(/** @type {number} */ number, decimals = 0) {
  numberFormats[decimals] ??= new Intl.NumberFormat("en", { maximumFractionDigits: decimals });
  return numberFormats[decimals].format(number || 0);
}

/** @param {Sketch} sketch */
export function sketched(sketch) {
  const canvas = make("canvas", { className: "sketch" });
  const pen = penFor(canvas, SKETCH_SIZE, SKETCH_SIZE);
  pen.translate(SKETCH_SIZE / 2, SKETCH_SIZE / 2);
  sketch(pen);
  return canvas;
}

/** @param {string} path Strokes on a square of 24. */
export function icon(path) {
  const [svg, strokes] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  strokes.setAttribute("d", path);
  svg.append(strokes);
  return svg;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [path] An icon, to show in place of the label.
 */
export function button(label, onclick, path) {
  if (!path) return make("button", { type: "button", onclick }, label);
  return make("button", { type: "button", onclick, title: label, ariaLabel: label }, icon(path));
}

/**
 * @param {string[]} words
 * @param {string} chosen
 */
export function optionsOf(words, chosen = "") {
  return words.map((value) => make("option", { value, selected: value === chosen }, spoken(value)));
}

/**
 * Shows a message over the map, until it is closed or another takes its place.
 * @param {string} text Empty to show none.
 */
export function notify(text, isError = false) {
  const notice = element("notice");
  notice.hidden = !text;
  notice.className = isError ? "error" : "";
  setText("notice-text", text);
}
