// The replay page: reads the recording that follows this script, and plays it.
import { bindControls } from "./controls.js";
import { Replay } from "./decode.js";
import { notify, setText } from "./dom.js";
import { filmingFor } from "./shots.js";
import { Viewer } from "./viewer.js";

function startReplay() {
  try {
    const replay = new Replay(document.getElementById("records")?.textContent?.trimStart() ?? "");
    if (!replay.isComplete) {
      notify(`This recording was cut short at ${replay.reached} s, of ${replay.run.end} s.`);
      replay.run.end = replay.reached;
    }
    const viewer = new Viewer(replay);
    viewer.clock.isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    bindControls(viewer);
    Object.assign(window, { filming: filmingFor(viewer) });
    return viewer;
  } catch (error) {
    setText("title", "This replay cannot be shown");
    notify(error instanceof Error ? error.message : `${error}`, true);
    return null;
  }
}

export const shown = startReplay();
