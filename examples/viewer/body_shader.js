// A jointed figure of boxes. The graphics card poses it, between two frames of the recording.
import { GLSL_LIGHTING, GLSL_PLACING, SURFACE } from "./gl.js";
import { POSE_TABLE } from "./poses.js";

/** What someone has besides plain clothes. */
export const KIT = { none: 0, longHair: 1, placard: 2, helmet: 3, shield: 4 };

/** From afar, a figure is only its first few, and its thighs are whole legs. */
export const BODY_BOXES = { far: 5, near: 15 };

export const BODY_FORM = {
  vectors: 6,
  boxes: BODY_BOXES.near,
  fragment: GLSL_LIGHTING,
  vertex: `${GLSL_PLACING}
layout(location = 0) in vec4 was;     // x, y, z and heading
layout(location = 1) in vec4 willBe;
layout(location = 2) in vec4 legs;    // the gait's phase in both frames, and its stride
layout(location = 3) in vec4 bearing; // the pose in both, and the head's turn
layout(location = 4) in vec4 build;   // height and girth as factors, kit, and a number of their own
layout(location = 5) in vec4 dress;   // shirt, trousers, skin and hair
uniform vec4 poses[${POSE_TABLE.length / 4}];
uniform float share, time, isFar, isShadow, unseen, leastWidth;
const float LEG = 0.86, ARM = 0.6, TAU = 6.2831853;

vec4 posed(int row) {
  return mix(poses[4 * int(bearing.x) + row], poses[4 * int(bearing.y) + row], smoothstep(0.0, 1.0, share));
}

vec3 turned(vec3 v, float by) { return vec3(cos(by) * v.xy + sin(by) * vec2(-v.y, v.x), v.z); }

// The knee or elbow of two equal bones.
vec3 joint(vec3 from, vec3 to, float reach, vec3 bendsTo) {
  vec3 along = to - from, across = bendsTo - along * dot(bendsTo, along) / dot(along, along);
  return (from + to) / 2.0 + normalize(across) * sqrt(max(reach * reach - dot(along, along), 0.0)) / 2.0;
}

// On the ground a foot goes back as fast as the body goes on, and so stays where it is.
vec2 footAt(float phase, float stride) {
  float stance = mix(0.56, 0.34, smoothstep(1.65, 2.0, stride)), swung = (fract(phase) - stance) / (1.0 - stance);
  if (swung < 0.0) return vec2(stride * (stance / 2.0 - fract(phase)), 0);
  return vec2(stride * stance * (smoothstep(0.0, 1.0, swung) - 0.5), 0.1 * stride * sin(TAU / 2.0 * swung));
}

void main() {
  vec4 at = mix(was, willBe, share), leftArm = posed(0), rightArm = posed(1), rest = posed(2), sway = posed(3);
  int part = gl_VertexID / 8, kit = int(build.z);
  bool isLeft = part % 2 == 1;
  float side = isLeft ? 1.0 : -1.0, bend = rightArm.w, phase = mix(legs.x, legs.y, share);
  float stride = mix(legs.z, legs.w, share) / build.x * (1.0 - min(4.0 * rest.z + 4.0 * rest.w, 1.0));
  vec2 step = footAt(phase + (isLeft ? 0.0 : 0.5), stride);
  vec3 way = normalize(turned(vec3(willBe.xy - was.xy, 0), -at.w) + vec3(0.01, 0, 0));
  float spread = min(min(abs(footAt(phase, stride).x), abs(footAt(phase + 0.5, stride).x)), 0.4);
  vec3 hips = vec3(0, 0, 0.045 + sqrt(LEG * LEG - spread * spread) - leftArm.w);
  vec3 spine = vec3(sin(bend), 0, cos(bend)), chest = vec3(cos(bend), 0, -sin(bend)), across = vec3(0, 1, 0);
  hips.x -= 0.25 * max(bend, 0.0);
  vec3 neck = hips + 0.55 * spine, hip = hips + 0.09 * side * build.y * across;
  vec3 foot = way * step.x + vec3(rest.z, side * (0.1 + 0.3 * rest.w), 0.05 + step.y + rest.w);
  vec3 knee = isFar > 0.0 ? foot : joint(hip, foot, LEG, vec3(1, 0, 0.4));
  float running = smoothstep(1.65, 2.0, stride);
  vec3 swung = vec3(0.14 * running - 0.6 * step.x, 0.03, 0.27 * running - 0.56);
  vec3 held = (isLeft ? leftArm.xyz : rightArm.xyz) + sway.xyz * sin(TAU * (time * floor(sway.w * 2.0 + 0.5) / 2.0 + build.w));
  vec3 reach = mix(swung, held, isLeft ? rest.x : rest.y);
  if (kit == ${KIT.placard} && !isLeft) reach = vec3(0.25, 0, 0.05 + 0.4 * max(reach.z, 0.0));
  vec3 shoulder = neck - 0.05 * spine + side * (0.04 + 0.17 * build.y) * across;
  vec3 hand = shoulder + reach.x * chest + reach.y * side * across + reach.z * spine;
  vec3 elbow = joint(shoulder, hand, ARM, 0.6 * side * across - chest - 0.5 * spine);
  vec3 cheek = turned(across, mix(bearing.z, bearing.w, share) * cos(bend)), face = cross(cheek, spine);

  vec3 from, to;
  vec2 size;
  float colour = dress.x;
  if (part == 0) { from = hips - 0.07 * spine; to = neck; size = vec2(0.35, 0.21) * build.y; }
  else if (part == 1) { from = neck + 0.03 * spine; to = from + 0.22 * spine; size = vec2(0.16, 0.19); colour = dress.z; across = cheek; }
  else if (part == 2) {
    bool isHelmet = kit >= ${KIT.helmet};
    from = neck + (kit == ${KIT.longHair} ? -0.04 : 0.13) * spine - (isHelmet ? 0.02 : 0.05) * face;
    to = neck + 0.28 * spine - 0.015 * face;
    size = isHelmet ? vec2(0.23, 0.22) : vec2(0.185, 0.18); colour = dress.w; across = cheek;
  }
  else if (part <= 4) { from = hip; to = knee; size = vec2(0.155, 0.16) * build.y; colour = dress.y; }
  else if (part <= 6) { from = knee; to = foot; size = vec2(0.115, 0.12); colour = dress.y; }
  else if (part <= 8) { from = shoulder; to = elbow; size = vec2(0.095, 0.1); }
  else if (part <= 10) { from = elbow; to = hand; size = vec2(0.075); colour = build.w < 0.4 ? dress.z : dress.x; }
  else if (part <= 12) { from = foot - vec3(0.07, 0, 0); to = foot + vec3(0.18, 0, 0); size = vec2(0.1); colour = 2105376.0; }
  else if (kit == ${KIT.shield} && isLeft) { from = hand + vec3(0.07, 0, -0.6); to = hand + vec3(0.05, 0, 0.35); size = vec2(0.5, 0.02); colour = 10402504.0; }
  else if (kit == ${KIT.placard} && !isLeft) { from = hand + 0.3 * UP; to = hand + 0.75 * UP; size = vec2(0.6, 0.02); colour = 15987176.0; }
  else { from = hips; to = neck; size = vec2(0); }

  // Too far off to cover a pixel, they are drawn stouter.
  size *= max(1.0, leastWidth * distance(at.xyz, eye) / 0.35);
  vec3 along = to - from, through = normalize(cross(along, across + vec3(0.001, 0, 0.002))), corner = cornerOfBox();
  vec3 point = from + along * corner.z + normalize(cross(through, along)) * size.x * (corner.x - 0.5) + through * size.y * (corner.y - 0.5);
  point = turned(point, at.w) * build.x;
  if (isShadow > 0.0) point = vec3(point.xy - SUN.xy / SUN.z * point.z, 0.02 + 0.0002 * distance(at.xyz, eye));
  bool isGone = build.x == 0.0 || at.z > ceiling || (float(gl_InstanceID) == unseen && isShadow == 0.0);
  place(isGone ? eye : at.xyz + point, unpacked(colour), isShadow * ${SURFACE.shadow}.0);
}`,
};
