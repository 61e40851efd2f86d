// What gives a person their colour and shape: an emotion or, for all but demonstrators while they
// are calm, their role or what they do.

/** @typedef {{name: string, colour: string, activities?: string[], role?: string}} Mood */

/**
 * The first five are CROWD_EMOTION_*, in the colours of Boon's thesis.
 * @type {Mood[]}
 */
export const MOODS = [
  { name: "calm", colour: "#f6d04d" },
  { name: "angry", colour: "#f0483e" },
  { name: "fear", colour: "#3f8efc" },
  { name: "panic", colour: "#b45cf2" },
  { name: "none", colour: "#a3aebe" },
  {
    name: "fleeing",
    colour: "#6cc4ff",
    activities: [
      "running_away",
      "walking_away",
      "going_home",
      "taking_cover",
      "dodging",
      "clearing_out",
      "keeping_away",
      "backing_off",
      "escaping",
      "getting_out",
      "retreating",
    ],
  },
  {
    name: "watching",
    colour: "#e8b07a",
    activities: ["staring", "assessing", "moving_closer", "curious"],
  },
  { name: "helping", colour: "#58d68d", activities: ["helping", "carrying", "guarding_child"] },
  { name: "performing", colour: "#e8b07a" },
  { name: "seekers", colour: "#6ea8ff", role: "seeker" },
  { name: "faulty", colour: "#f0483e" },
  { name: "targets", colour: "#ffb347", role: "target" },
  { name: "hurt", colour: "#ff5fa2" },
];

const moodNamed = (/** @type {string} */ name) => MOODS.findIndex((mood) => mood.name === name);
export const NO_MOOD = moodNamed("none");
const [CALM, HURT, FAULTY, PERFORMING] = ["calm", "hurt", "faulty", "performing"].map(moodNamed);
export const FEELINGS = ["risk", "resolve", "arousal", "pain"];
export const CIVIL_ROLES = ["civilian", "animal", "car"];

/**
 * @param {import("./frames.js").Frames} frames
 * @param {import("./frames.js").Frame} frame
 */
export function moodsIn(frames, frame) {
  const [emotion, health, role, activity, faulty, performing] = [
    "emotion",
    "health",
    "role",
    "activity",
    "faulty",
    "performing",
  ].map((name) => frames.column(frame, name));
  const isCivil = frames.words("role").map((name) => CIVIL_ROLES.includes(name));
  const showsCalm = frames.words("role").map((name) => name === "demonstrator");
  const byRole = frames.words("role").map((name) => MOODS.findIndex((mood) => mood.role === name));
  const byActivity = frames
    .words("activity")
    .map((name) => MOODS.findIndex(({ activities }) => activities?.includes(name)));
  const moods = new Uint8Array(emotion);
  for (let i = 0; i < moods.length; i++) {
    if (health[i]) moods[i] = HURT;
    else if (faulty[i]) moods[i] = FAULTY;
    else if (performing[i]) moods[i] = PERFORMING;
    else if (emotion[i] !== CALM && emotion[i] !== NO_MOOD) continue;
    else if (byRole[role[i]] >= 0) moods[i] = byRole[role[i]];
    else if (isCivil[role[i]] && byActivity[activity[i]] >= 0) moods[i] = byActivity[activity[i]];
    else if (!showsCalm[role[i]]) moods[i] = NO_MOOD;
  }
  return moods;
}

/**
 * Of each feeling, among those who have emotions.
 * @param {import("./frames.js").Frames} frames
 * @param {import("./frames.js").Frame} frame
 */
export function meansIn(frames, frame) {
  const emotions = frames.column(frame, "emotion");
  return FEELINGS.map((name) => {
    const values = frames.column(frame, name);
    let [sum, count] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      sum += emotions[i] === NO_MOOD ? 0 : values[i];
      count += emotions[i] === NO_MOOD ? 0 : 1;
    }
    return sum / (count || 1);
  });
}
