// The rail of tools, the settings of the one in hand, and its strokes on the map.
import { button, element, fill, make } from "../viewer/dom.js";
import { commandsOf, timeOf } from "./scenario.js";
import { crowdTool, wallTool, zoneTool } from "./tools_build.js";
import { drawSelection, orderTool, postureTool, selectTool } from "./tools_command.js";
import { drawHandles, incidentTool, inspectTool, weaponTool } from "./tools_force.js";
import { speakTool, taskTool } from "./tools_police.js";

export const TOOL_KEYS = [..."123456789ko"];
const RIGHT_BUTTON = 2;

export class Toolbox {
  /** @type {import("./tool.js").Stroke | null} The one under way. */
  stroke = null;
  /** @type {import("./tool.js").Tool | null} Whose it is. */
  stroking = null;
  /** Counts whatever may change which settings a tool shows. */
  changes = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.order = orderTool(session);
    const [before, after] = [
      [inspectTool, selectTool],
      [postureTool, weaponTool, incidentTool, crowdTool, wallTool, zoneTool, taskTool, speakTool],
    ].map((some) => some.map((tool) => tool(session)));
    this.tools = [...before, this.order, ...after];
    this.tool = this.tools[0];
    this.buttons = this.tools.map(({ name, icon }, i) => {
      const made = button(name, () => this.take(i), icon);
      made.title = `${name} (${TOOL_KEYS[i]})`;
      made.append(name);
      return made;
    });
    document.querySelector("main")?.before(make("nav", { ariaLabel: "Tools" }, ...this.buttons));
    const onchange = () => {
      this.changes++;
      session.viewer.redraw();
    };
    element("stage").before(make("div", { id: "settings", onchange }));
  }

  /** @param {number} index */
  take(index) {
    this.tool = this.tools[index];
    this.stroke = null;
    this.session.viewer.redraw();
  }

  /** Drops the stroke under way; or else the tool; or else the selection. */
  back() {
    if (this.stroke) this.stroke = null;
    else if (this.tool !== this.tools[0]) this.take(0);
    else this.session.selected = new Set();
  }

  /**
   * @param {import("./tool.js").Point} at
   * @param {PointerEvent} event
   * @returns {import("../viewer/viewer.js").Gesture | null}
   */
  grip(at, event) {
    const isSending = event.button === RIGHT_BUTTON && this.session.selected.size > 0;
    const tool = isSending ? this.order : this.tool;
    if ((event.button && !isSending) || tool.takes?.(at) === false) return null;
    const stroke = { from: at, to: at, isClick: true, isAdding: event.shiftKey };
    [this.stroke, this.stroking] = [stroke, tool];
    const cancel = () => {
      this.stroke = null;
    };
    return {
      move: (to) => Object.assign(stroke, { to, isClick: false }),
      cancel,
      end: () => {
        if (this.stroke) tool.apply?.(stroke);
        this.changes++;
        cancel();
      },
    };
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  draw(pen, pixel) {
    const { session, tool, stroke } = this;
    const { pointer } = session.viewer;
    drawSelection(pen, session, pixel);
    if (tool === this.tools[0]) drawHandles(pen, session, pixel);
    const at = pointer && session.viewer.pointUnder(pointer);
    pen.save();
    if (stroke) this.stroking?.preview?.(pen, stroke, pixel);
    else if (at) tool.preview?.(pen, { from: at, to: at, isClick: true, isAdding: false }, pixel);
    pen.restore();
  }

  marks() {
    return commandsOf(this.session.scenario).map(timeOf);
  }

  show() {
    const { tool, session } = this;
    const { run } = session.viewer.replay;
    for (const [i, made] of this.buttons.entries()) made.ariaPressed = `${this.tools[i] === tool}`;
    element("map").style.cursor = tool.takes ? "" : "crosshair";
    const key = [
      tool.name,
      this.changes,
      session.selected.size,
      run.names.weapon,
      session.scenario.squads,
      session.viewer.replay.frames.words("crowd"),
    ];
    const focused =
      element("settings").contains(document.activeElement) && document.activeElement?.ariaLabel;
    fill("settings", key, () => [...tool.settings(), make("p", {}, tool.hint)]);
    for (const control of focused ? element("settings").querySelectorAll("select, input") : [])
      if (control.ariaLabel === focused && control instanceof HTMLElement) control.focus();
  }
}
