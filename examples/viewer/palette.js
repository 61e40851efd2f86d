// The colours of everything drawn on a canvas.

/** For crowds and groups: Okabe and Ito's set for colour-blind readers, and two more. */
export const LABEL_COLOURS = [
  "#e69f00",
  "#56b4e9",
  "#009e73",
  "#f0e442",
  "#cc79a7",
  "#d55e00",
  "#2f86c9",
  "#ffffff",
  "#b3a2ff",
];

/** Risk, resolve, arousal and pain. */
export const FEELING_COLOURS = ["#3f8efc", "#58d68d", "#f0483e", "#ff5fa2"];

/** From little to much. It also rises in lightness, so it reads without hue. */
export const RAMP = ["#4b3d9c", "#7c3fa8", "#b0419b", "#dc5578", "#f67f4f", "#fcb043", "#f7ea5c"];

/**
 * By a preset's name, or else by its class.
 * @type {Record<string, string>}
 */
const WEAPON_COLOURS = {
  smoke: "#c3cad6",
  water_cannon: "#5cc8ff",
  acoustic_hailer: "#d9c9ff",
  flash_bang: "#fff7d6",
  fire: "#ff5a1f",
  petrol_fire: "#ff5a1f",
  barricade: "#b59b6d",
  area: "#8fdc9a",
  direct: "#ff9f45",
  barrier: "#ff8fb8",
};

export const weaponColour = (/** @type {{name: string, effect: string}} */ { name, effect }) =>
  WEAPON_COLOURS[Object.hasOwn(WEAPON_COLOURS, name) ? name : effect];

/**
 * By what civilians take an agent for.
 * @type {Record<string, string | undefined>}
 */
export const UNIT_COLOURS = {
  vip: "#ffffff",
  police: "#4fe0cb",
  soldier: "#a9c46c",
  convoy: "#a9c46c",
};

export const COLOURS = {
  ink: "#e8ecf2",
  faint: "#9aa6b8",
  paper: "#10141b",
  outside: "#0b0e13",
  ground: "#1b222d",
  grid: "#ffffff0b",
  wall: "#75849b",
  obstacle: "#394456",
  low: "#b59b6d",
  door: "#5fb3c4",
  officer: "#4fe0cb",
  leader: "#ffffff",
  stone: "#dfe4ec",
  fire: "#ff8a2b",
  road: "#272f3d",
  keepOut: "#f0483e",
  curiosity: "#e8b07a",
  injury: "#ff5fa2",
  exit: "#58d68d",
  source: "#6cc4ff",
  accent: "#6ea8ff",
  bond: "#c9d3e3",
};

export const FONT = "Inter, system-ui, sans-serif";
