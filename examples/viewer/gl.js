// What the 3D view's shaders share, and drawing with one.

export const SKY = [0.72, 0.81, 0.91];

/** What a surface is, for the shader below. */
export const SURFACE = { plain: 0, paving: 1, facade: 2, ground: 3, shadow: 4 };

const GLSL_START = `#version 300 es
precision highp float;
uniform mat4 lens;
uniform vec3 eye;
uniform float haze, ceiling;
const vec3 UP = vec3(0, 0, 1), SUN = vec3(0.42, -0.5, 0.757), SKY = vec3(${SKY});
vec3 unpacked(float rgb) { return vec3(ivec3(rgb) >> ivec3(16, 8, 0) & 255) / 255.0; }
`;

/** For vertex shaders. Everything is placed from the eye, or far from the origin it would shake. */
export const GLSL_PLACING = `
out vec3 offset;
flat out vec4 paint;
void place(vec3 point, vec3 colour, float surface) {
  offset = point - eye;
  paint = vec4(colour, surface);
  gl_Position = lens * vec4(offset, 1);
}
vec3 cornerOfBox() { return vec3(ivec3(gl_VertexID) >> ivec3(0, 1, 2) & 1); }
`;

export const GLSL_LIGHTING = `
uniform sampler2D marks;
uniform vec3 marked; // the middle of their square, and its side
uniform float markedFrom, markedTo; // the storey, above which scenery is cut away
uniform vec3 followed; // from the eye; what stands before them is cut away. Zero for nobody
in vec3 offset;
flat in vec4 paint;
out vec4 colour;
// 1 within a stripe, blurring to their share of the whole where they get too fine to see.
float stripe(float at, float share) {
  float blur = fwidth(at), sharp = clamp((share / 2.0 - abs(fract(at) - 0.5)) / blur + 0.5, 0.0, 1.0);
  return mix(sharp, share, min(2.0 * blur, 1.0));
}
void main() {
  vec3 point = offset + eye, normal = normalize(cross(dFdx(offset), dFdy(offset))), lit = paint.rgb;
  if (point.z > markedTo && markedTo > markedFrom) discard;
  float before = dot(offset, followed);
  bool isOver = offset.z > followed.z + 0.3, isNearer = before < 0.99 * dot(followed, followed);
  if (isOver && isNearer && before > 0.955 * length(offset) * length(followed)) discard;
  if (paint.a == ${SURFACE.paving}.0)
    lit *= 1.0 - 0.13 * max(stripe(point.x / 2.0, 0.025), stripe(point.y / 2.0, 0.025));
  if (paint.a == ${SURFACE.facade}.0) {
    float along = abs(normal.x) > 0.7 ? point.y : point.x;
    lit = mix(lit, vec3(0.25, 0.31, 0.38), stripe(along / 2.6, 0.42) * stripe(point.z / 3.0, 0.45));
  }
  lit *= 0.66 + 0.36 * max(dot(normal, SUN), 0.0) + 0.08 * normal.z;
  vec2 where = (point.xy - marked.xy) / marked.z;
  bool isGround = paint.a == ${SURFACE.paving}.0 || paint.a == ${SURFACE.ground}.0;
  if (isGround && point.z >= markedFrom) {
    vec4 mark = textureLod(marks, vec2(0.5 + where.x, 0.5 - where.y), 0.0);
    mark *= clamp(20.0 * (0.5 - max(abs(where.x), abs(where.y))), 0.0, 1.0);
    lit = lit * (1.0 - mark.a) + mark.rgb;
  }
  float far = length(offset) / haze;
  colour = vec4(mix(SKY, lit, exp(-far * far)), 1);
  if (paint.a == ${SURFACE.shadow}.0) colour = vec4(0, 0, 0.02, 0.25);
}`;

// Of a box whose corner n has the bits of n for x, y and z.
const BOX_FACES = [0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5];
export const BOX_INDICES = 36;

/** "#rrggbb" as one number, which a float holds exactly. */
export const packedColour = (/** @type {string} */ css) => Number.parseInt(css.slice(1, 7), 16);

/** A program, and rows of vec4s to feed it: one for each instance, or without `boxes` each vertex. */
export class Batch {
  rows = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string, vectors: number, boxes?: number}} form
   */
  constructor(gl, { vertex, fragment, vectors, boxes = 0 }) {
    this.gl = gl;
    this.width = 4 * vectors;
    this.program = gl.createProgram();
    for (const [kind, text] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, GLSL_START + text);
      gl.compileShader(shader);
      if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) gl.attachShader(this.program, shader);
      else throw new Error(gl.getShaderInfoLog(shader) ?? "");
    }
    gl.linkProgram(this.program);
    /** @type {Map<string, WebGLUniformLocation | null>} */
    this.uniforms = new Map();
    this.layout = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (let i = 0; i < vectors; i++) {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, 4, gl.FLOAT, false, 4 * this.width, 16 * i);
      gl.vertexAttribDivisor(i, boxes ? 1 : 0);
    }
    const indices = Uint16Array.from({ length: boxes * BOX_INDICES }, (_, i) => {
      const face = Math.floor(i / 6) % 6;
      return 8 * Math.floor(i / BOX_INDICES) + BOX_FACES[4 * face + [0, 1, 2, 0, 2, 3][i % 6]];
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  /** @param {Float32Array | number[]} numbers */
  fill(numbers) {
    const { gl } = this;
    const floats = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.DYNAMIC_DRAW);
    this.rows = floats.length / this.width;
  }

  /**
   * @param {Record<string, number | number[]>} values For its uniforms, which keep them.
   * @param {number} [indices] Of each instance.
   */
  draw(values, indices) {
    const { gl, program, uniforms } = this;
    if (!this.rows) return;
    gl.useProgram(program);
    for (const [name, value] of Object.entries(values)) {
      if (!uniforms.has(name)) uniforms.set(name, gl.getUniformLocation(program, name));
      const location = uniforms.get(name) ?? null;
      if (!Array.isArray(value)) gl.uniform1f(location, value);
      else if (value.length === 3) gl.uniform3fv(location, value);
      else if (value.length === 16) gl.uniformMatrix4fv(location, false, value);
      else gl.uniform4fv(location, value);
    }
    gl.bindVertexArray(this.layout);
    if (indices) gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_SHORT, 0, this.rows);
    else gl.drawArrays(gl.TRIANGLES, 0, this.rows);
  }
}
