// Gas, water, fire and blasts, as soft puffs. Each depends on the time alone, so they can be scrubbed.
import { lotOf } from "./bodies.js";
import { weaponsAt } from "./draw_weapons.js";
import { packedColour } from "./gl.js";
import { alongFrom, dotOf } from "./lens.js";
import { weaponColour } from "./palette.js";
import { aimAt } from "./playback.js";
import { testOfReach } from "./shadows.js";

export const PLUME_FORM = {
  vectors: 2,
  boxes: 1, // of which one face is drawn
  vertex: `
layout(location = 0) in vec4 puff; // its middle and its radius
layout(location = 1) in vec4 look; // colour, opacity, and the height of the ground
uniform vec3 right, up;
out vec3 spot;
flat out vec4 paint;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  vec3 point = puff.xyz + (right * corner.x + up * corner.y) * puff.w;
  spot = vec3(corner, (point.z - look.z) / puff.w);
  paint = vec4(unpacked(look.x), look.z > ceiling ? 0.0 : look.y * smoothstep(0.0, 2.0 * puff.w, distance(puff.xyz, eye)));
  gl_Position = lens * vec4(point - eye, 1);
}`,
  fragment: `
in vec3 spot;
flat in vec4 paint;
out vec4 colour;
void main() {
  float opacity = paint.a * smoothstep(1.0, 0.1, length(spot.xy)) * smoothstep(0.0, 0.3, spot.z);
  colour = vec4(paint.rgb * (0.93 + 0.07 * spot.y), 1) * opacity;
}`,
};

const MOST_PUFFS = { cloud: 90, fire: 60, jet: 110, blast: 50, all: 4000 };
const BURST_SECONDS = 0.8; // in which even a cloud that is there at once is seen to spread
const BLAST_SECONDS = 9;
const FLASH_LASTS = 0.4; // s
const UNSEEN = ["acoustic_hailer", "slippery_surface", "shield", "hand_baton"];

/** @type {Record<string, number | undefined>} */
const CLOUD_COLOURS = { smoke: 0x9a9ca0, malodorant: 0xb5c47a };

/** @typedef {number[]} Puff A row for the shader above. */
/** @typedef {ReturnType<typeof aimAt>} Pointing */

/** @type {(aim: {x: number, y: number}, far: number, bearing: number) => number[]} */
const outFrom = ({ x, y }, far, bearing) => [
  x + far * Math.cos(bearing),
  y + far * Math.sin(bearing),
];

/** @type {(count: number, make: (lots: number[]) => Puff) => Puff[]} Each has four lots of its own. */
const puffsOf = (count, make) =>
  Array.from({ length: Math.ceil(count) }, (_, i) => [
    ...make([1, 2, 3, 4].map((salt) => lotOf(i, salt))),
    0,
  ]);

/** @type {(aim: Pointing, time: number, colour: number) => Puff[]} Each wells up, drifts out and fades. */
function cloudOf(aim, time, colour) {
  const size = Math.min(1 + 0.2 * aim.radius, aim.radius);
  return puffsOf(MOST_PUFFS.cloud, ([out, round, age, high]) => {
    const life = (age + time / 11) % 1;
    const at = outFrom(
      aim,
      aim.radius * Math.sqrt(out) * (0.65 + 0.3 * life),
      6.28 * round + 0.3 * life,
    );
    const opacity = 0.3 * Math.sqrt(aim.thickness) * Math.sin(Math.PI * life);
    return [
      ...at,
      aim.z + 0.6 + 1.8 * high * life,
      size * (0.8 + 0.4 * life),
      colour,
      opacity,
      aim.z,
    ];
  });
}

/** @type {(aim: Pointing, time: number) => Puff[]} */
function fireOf(aim, time) {
  return puffsOf(MOST_PUFFS.fire, ([out, round, age, kind]) => {
    const isSmoke = kind < 0.35;
    const life = (age + time * (isSmoke ? 0.25 : 1.1)) % 1;
    const at = outFrom(aim, aim.radius * Math.sqrt(out) * (0.9 - 0.5 * life), 6.28 * round);
    const size = 0.35 + 0.15 * aim.radius;
    if (isSmoke)
      return [
        ...at,
        aim.z + 1.5 + 6 * life,
        size * (1.2 + 2 * life),
        0x2e2c2b,
        0.5 * Math.sin(Math.PI * life),
        aim.z,
      ];
    return [
      ...at,
      aim.z + 0.3 + 1.7 * life,
      size * (1.2 - 0.7 * life),
      life < 0.35 ? 0xffd24a : 0xff6a1a,
      0.9 * (1 - life),
      aim.z,
    ];
  });
}

/** @type {(aim: Pointing, time: number, weapon: import("./decode.js").Weapon) => Puff[]} */
function jetOf(aim, time, weapon) {
  const isWater = weapon.name === "water_cannon";
  const colour = isWater ? 0xe2f2ff : packedColour(weaponColour(weapon));
  return puffsOf(MOST_PUFFS.jet, ([aside, , age]) => {
    const life = (age + time * 1.3) % 1;
    const at = outFrom(aim, weapon.range * life, aim.bearing + (aside - 0.5) * weapon.angle * life);
    const height = isWater ? 2.4 + 3 * life - 5 * life * life : 1.3;
    const size = isWater ? 0.3 + 1.1 * life : Math.max(weapon.width / 2, 0.15);
    return [...at, aim.z + height, size, colour, isWater ? 0.8 - 0.5 * life : 0.3, aim.z];
  });
}

/** @type {(at: {x: number, y: number, z: number}, age: number, size: number) => Puff[]} */
function blastOf(at, age, size) {
  const grown = size * (1 - Math.exp(-5 * age));
  return puffsOf(MOST_PUFFS.blast, ([out, round, high, heat]) => [
    ...outFrom(at, grown * out, 6.28 * round),
    at.z + (grown + age) * high,
    0.5 + 0.45 * grown + 0.2 * age,
    age < 1.6 * heat * FLASH_LASTS ? 0xffb03a : 0x4a4542,
    0.6 * (1 - age / BLAST_SECONDS),
    at.z,
  ]);
}

/**
 * The furthest come first, so that they blend rightly.
 * @param {import("./decode.js").Replay} replay
 * @param {number} time
 * @param {import("./lens.js").Lens} lens
 */
export function plumesOf(replay, time, lens) {
  /** @type {Puff[]} */
  const puffs = [];
  for (const weapon of weaponsAt(replay, time, FLASH_LASTS)) {
    const { name, effect, shape } = weapon;
    if (effect === "barrier" || UNSEEN.includes(name) || puffs.length > MOST_PUFFS.all) continue;
    const aim = aimAt(weapon.aims, time, replay.run.aimSeconds);
    let own = [];
    if (shape !== "disc") own = jetOf(aim, time, weapon);
    else if (name.endsWith("fire")) own = fireOf(aim, time);
    else if (effect === "area")
      own = cloudOf(
        { ...aim, radius: aim.radius * Math.min((time - weapon.time) / BURST_SECONDS + 0.1, 1) },
        time,
        CLOUD_COLOURS[name] ?? 0xf6f6ee,
      );
    else own = [[aim.x, aim.y, aim.z + 1, aim.radius, 0xfffbe0, 0.9, aim.z, 0]];
    puffs.push(...own.filter(testOfReach(replay, weapon, [aim.x, aim.y], aim.radius, time)));
  }
  for (const {
    time: then,
    what,
    at: [x, y],
    z = 0,
  } of replay.incidents) {
    const age = time - then;
    if (age < 0 || age > BLAST_SECONDS || puffs.length > MOST_PUFFS.all) continue;
    if (what === "explosion") puffs.push(...blastOf({ x, y, z }, age, 6));
    else if (age < FLASH_LASTS) puffs.push([x, y, z + 1.3, 0.6, 0xffe08a, 1, z, 0]);
  }
  const depthOf = (/** @type {Puff} */ puff) => dotOf(alongFrom(lens.eye, puff, -1), lens.ahead);
  return puffs
    .map((puff) => ({ puff, depth: depthOf(puff) }))
    .sort((a, b) => a.depth - b.depth)
    .flatMap(({ puff }) => puff);
}
