// The page's heading, clock, scale bar, tip and tabs.
import { element, figures, setText } from "./dom.js";
import { gridStep } from "./draw_map.js";

const TIP_OFFSET = 16;

/** @param {import("./decode.js").Replay} replay */
export function showHeading({ run, mostAgents, throwsLeftOut }) {
  const title = run.title || "Untitled scenario";
  if (element("title").textContent !== title) document.title = title;
  setText("title", title);
  const facts = [`${figures(mostAgents)} agent${mostAgents === 1 ? "" : "s"}`, `seed ${run.seed}`];
  if (run.thinned) facts.push(`thinned to a frame every ${run.frameSeconds} s`);
  if (throwsLeftOut) facts.push(`${figures(throwsLeftOut)} throws left out`);
  setText("about", facts.join(" · "));
}

/** @param {import("./playback.js").Clock} clock */
export function showClock({ time, start, end, isPlaying }) {
  setText("clock", `${time.toFixed(2)} s of ${end} s`);
  const play = element("play");
  play.ariaLabel = isPlaying ? "Pause" : "Play";
  play.classList.toggle("playing", isPlaying);
  const slider = element("chart");
  slider.ariaValueMin = `${start}`;
  slider.ariaValueMax = `${end}`;
  slider.ariaValueNow = time.toFixed(2);
}

/** @param {number} scale In pixels per metre. */
export function showScale(scale) {
  const metres = gridStep(scale);
  element("scale").style.width = `${metres * scale}px`;
  setText("scale", metres < 1000 ? `${Number(metres.toPrecision(1))} m` : `${metres / 1000} km`);
}

/**
 * @param {number[]} velocity
 * @param {number[]} right The way on the map that is to the right on the screen.
 */
export function showWind([x, y], right) {
  element("wind").hidden = !x && !y;
  element("wind").style.setProperty(
    "--bearing",
    `${Math.atan2(right[1], right[0]) - Math.atan2(y, x)}rad`,
  );
  setText("wind-speed", `wind ${figures(Math.hypot(x, y), 1)} m/s`);
}

/**
 * Beside a pixel of the map, on whichever side has room.
 * @param {string} text
 * @param {number[]} at
 * @param {import("./camera.js").Camera} camera
 */
export function showTip(text, [x, y], { width, height }) {
  const tip = element("tip");
  tip.hidden = !text;
  if (!text) return;
  setText("tip", text);
  const isRight = x > width / 2;
  const isLow = y > height / 2;
  tip.style.left = isRight ? "" : `${x + TIP_OFFSET}px`;
  tip.style.right = isRight ? `${width - x + TIP_OFFSET}px` : "";
  tip.style.top = isLow ? "" : `${y + TIP_OFFSET}px`;
  tip.style.bottom = isLow ? `${height - y + TIP_OFFSET}px` : "";
}

/** @param {string} id Of a panel at the side. */
export function openTab(id) {
  for (const tab of element("tabs").querySelectorAll("button")) {
    tab.ariaSelected = `${tab.value === id}`;
    element(tab.value).hidden = tab.value !== id;
  }
}
