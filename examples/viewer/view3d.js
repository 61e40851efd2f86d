// The 3D view: five draw calls, whatever the crowd. The plan's marks are painted on its ground.
import { bodiesOf, statureOf } from "./bodies.js";
import { BODY_BOXES, BODY_FORM } from "./body_shader.js";
import { Camera } from "./camera.js";
import { Batch, BOX_INDICES, SKY } from "./gl.js";
import { alongFrom, Lens } from "./lens.js";
import { blend, clamp } from "./playback.js";
import { PLUME_FORM, plumesOf } from "./plumes.js";
import { eyeHeightIn, POSE_TABLE, posesIn } from "./poses.js";
import { PROP_FORM, propsOf } from "./props.js";
import { obstaclesAt, SCENERY_FORM, sceneryOf } from "./scenery.js";

const MARKS_SIDE = 1024; // px
const JOINTED_FROM = 7; // px to a metre; smaller figures have no arms, knees or shadows
const LEAST_WIDTH = 1.6; // px of a trunk
const CHEST_HEIGHT = 1; // m
const TALLEST = 1.85; // m, for picking
const PICKED_WITHIN = { metres: 0.3, pixels: 5 };
const NO_LIMIT = 1e9; // m

export class View3d {
  lens = new Lens();
  marks = Object.assign(document.createElement("canvas"), {
    width: MARKS_SIDE,
    height: MARKS_SIDE,
  });
  marksCamera = new Camera();
  marked = [0, 0, 1];
  /** @type {Record<string, unknown[]>} What each batch was last filled from. */
  sources = {};
  /** @type {ReturnType<typeof bodiesOf>["others"]} */
  others = [];

  /**
   * Null if the browser has no WebGL 2.
   * @param {HTMLCanvasElement} canvas
   */
  static on(canvas) {
    const gl = canvas.getContext("webgl2", {
      alpha: false,
      stencil: true,
      preserveDrawingBuffer: true,
    });
    return gl && new View3d(canvas, gl);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.scenery = new Batch(gl, SCENERY_FORM);
    this.bodies = new Batch(gl, BODY_FORM);
    this.props = new Batch(gl, PROP_FORM);
    this.plumes = new Batch(gl, PLUME_FORM);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.stencilFunc(gl.EQUAL, 0, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
  }

  /**
   * @param {string} name
   * @param {unknown[]} source
   */
  isNew(name, ...source) {
    const old = this.sources[name];
    this.sources[name] = source;
    return !old || source.some((part, i) => part !== old[i]);
  }

  /** @param {import("./viewer.js").Viewer} viewer */
  aim({ camera, moment, replay, storey, inspected, isFollowing, isInEyes, isSteering }) {
    const { lens } = this;
    const followed = isFollowing ? inspected : -1;
    lens.groundHeight = followed >= 0 ? moment.z[followed] : storey.height || 0;
    if (followed < 0 || !isInEyes) return lens.orbit(camera, lens.groundHeight + CHEST_HEIGHT);
    const person = moment.person(followed);
    const stature = statureOf(person.id | 0, person.number("age"), person.word("sex") === "female");
    const height = stature * eyeHeightIn(posesIn(replay, moment.frame)[followed]);
    const gaze = moment.heading[followed] + moment.between("head_turn", 0, blend)[followed] / 2;
    const eye = [...moment.pointOf(followed), lens.groundHeight + height];
    lens.lookFrom(camera, eye, isSteering ? lens.bearing : gaze + lens.glance[0]);
  }

  /**
   * The place of the nearest person who covers a pixel, or -1.
   * @param {import("./viewer.js").Viewer} viewer
   * @param {number[]} pixel
   */
  personUnder({ moment, storey, inspected }, [across, down]) {
    const { lens } = this;
    const [[eyeX, eyeY, eyeZ], [rayX, rayY, rayZ]] = [lens.eye, lens.rayThrough(across, down)];
    const { x, y, z, count } = moment;
    let [nearest, least] = [-1, Infinity];
    for (let i = 0; i < count; i++) {
      const [east, north, up] = [x[i] - eyeX, y[i] - eyeY, z[i] - eyeZ];
      // Where the ray passes nearest to their axis, or else to one of its ends.
      const level = (east * rayX + north * rayY) / (rayX * rayX + rayY * rayY);
      const height = clamp(level * rayZ, up + 0.2, up + TALLEST - 0.2);
      const far =
        (east * rayX + north * rayY + height * rayZ) / (rayX ** 2 + rayY ** 2 + rayZ ** 2);
      const gap = (far * rayX - east) ** 2 + (far * rayY - north) ** 2 + (far * rayZ - height) ** 2;
      const reach = Math.max(PICKED_WITHIN.metres, (PICKED_WITHIN.pixels * far) / lens.focal);
      const isShown = z[i] < storey.high && !(lens.isInEyes && i === inspected);
      if (far > 0 && far < least && gap < reach * reach && isShown) [nearest, least] = [i, far];
    }
    return nearest;
  }

  /**
   * Paints a square of ground round what is looked at, and returns its middle and its side.
   * @param {import("./viewer.js").Viewer} viewer
   */
  paintMarks(viewer) {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.marks.getContext("2d"));
    const { lens, marksCamera, gl } = this;
    const side = Math.max(
      2.2 * lens.distance * Math.max(lens.centre[0] / lens.focal, 0.8),
      lens.isInEyes ? 60 : 25,
    );
    const [x, y] = alongFrom(lens.eye, lens.ahead, lens.isInEyes ? side / 3 : lens.distance);
    Object.assign(marksCamera, {
      x,
      y,
      scale: MARKS_SIDE / side,
      width: MARKS_SIDE,
      height: MARKS_SIDE,
    });
    pen.clearRect(0, 0, MARKS_SIDE, MARKS_SIDE);
    pen.save();
    marksCamera.aim(pen);
    viewer.drawMarks(pen, marksCamera);
    pen.restore();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, this.marks);
    return [x, y, side];
  }

  /** @param {import("./viewer.js").Viewer} viewer */
  draw(viewer) {
    const { gl, canvas, lens } = this;
    const { replay, moment, camera, storey, colouring } = viewer;
    const { frame, time } = moment;
    const following = replay.frames.list[frame.index + 1];
    const obstacles = obstaclesAt(replay, time);
    if (this.isNew("scenery", replay, `${obstacles.flatMap(({ door, id }) => (door ? [id] : []))}`))
      this.scenery.fill(sceneryOf(replay, obstacles));
    if (this.isNew("bodies", frame, following, colouring)) {
      const { rows, others } = bodiesOf(replay, moment, colouring);
      this.bodies.fill(rows);
      this.others = others;
    }
    this.props.fill(propsOf(replay, moment, this.others));
    this.plumes.fill(plumesOf(replay, time, lens));

    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const shared = {
      lens: lens.matrix,
      eye: lens.eye,
      haze: 500 + 5 * lens.distance,
      ceiling: lens.isInEyes ? NO_LIMIT : Math.min(storey.high, NO_LIMIT),
    };
    // Painting them costs more than all the rest, so in play they keep up only with the recording.
    if (this.isNew("marks", frame, viewer.pointer) || !viewer.clock.isPlaying)
      this.marked = this.paintMarks(viewer);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clearColor(SKY[0], SKY[1], SKY[2], 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    this.scenery.draw({
      ...shared,
      followed: lens.ahead.map((part) =>
        viewer.isFollowing && !lens.isInEyes ? part * lens.distance : 0,
      ),
      marked: this.marked,
      markedFrom: Math.max(storey.low, -NO_LIMIT),
      markedTo: shared.ceiling,
    });
    this.props.draw(shared, BOX_INDICES);
    const isFar = lens.focal / lens.distance < JOINTED_FROM;
    this.bodies.draw(
      {
        ...shared,
        poses: POSE_TABLE,
        share: following ? (time - frame.time) / (following.time - frame.time || 1) : 0,
        time: time % 1000,
        isFar: Number(isFar),
        isShadow: 0,
        unseen: lens.isInEyes ? viewer.inspected : -1,
        leastWidth: LEAST_WIDTH / lens.focal,
      },
      BODY_BOXES[isFar ? "far" : "near"] * BOX_INDICES,
    );
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.enable(gl.STENCIL_TEST); // so that shadows which overlap are no darker
    if (!isFar) this.bodies.draw({ isShadow: 1 }, BODY_BOXES.near * BOX_INDICES);
    gl.disable(gl.STENCIL_TEST);
    this.plumes.draw({ ...shared, right: lens.right, up: lens.up }, 6);
  }
}
