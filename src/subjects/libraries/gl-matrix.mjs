// Binds gl-matrix, from the project in the current folder. It computes in double, and stores float
// unless it is told otherwise, so both types are bound. Its matrices list their elements column by
// column.
//
// getRotation is documented only for a matrix with no scale, so other matrices are declined for it.

import { createRequire } from "node:module";
import process from "node:process";
import { Decline, Subject } from "../../sdk/javascript/plumbline.mjs";

const inProject = createRequire(`${process.cwd()}/`);
const { glMatrix, mat3, mat4, quat, vec3, vec4 } = inProject("gl-matrix");
const subject = new Subject("gl-matrix", { version: inProject("gl-matrix/package.json").version });

/** @param {number[][]} rows */
const matrixOf = (rows) => rows.flatMap((_, column) => rows.map((row) => row[column]));

/** @param {ArrayLike<number>} elements */
function rowsOf(elements) {
  const indices = [...Array(Math.sqrt(elements.length)).keys()];
  return indices.map((row) => indices.map((column) => elements[column * indices.length + row]));
}

/** A unit column that was rounded to float has a length within this of 1. */
const FLOAT_EPSILON = 2 ** -23;

/**
 * getRotation is documented only for what fromRotationTranslation makes.
 * @param {number[][]} rows
 */
function rotationOf(rows) {
  const columns = [0, 1, 2].map((j) => [rows[0][j], rows[1][j], rows[2][j]]);
  const scaled = columns.some((column) => Math.abs(Math.hypot(...column) - 1) > FLOAT_EPSILON);
  if (scaled || mat3.determinant(columns.flat()) < 0) {
    throw new Decline("getRotation is documented only without a scale or a mirror");
  }
  return mat4.getRotation(quat.create(), matrixOf(rows));
}

/** @type {Record<string, (inputs: Record<string, any>) => unknown>} */
const functions = {
  quat_from_axis_angle: ({ axis, angle }) => quat.setAxisAngle(quat.create(), axis, angle),
  quat_normalize: ({ q }) => quat.normalize(quat.create(), q),
  quat_multiply: ({ a, b }) => quat.multiply(quat.create(), a, b),
  quat_rotate: ({ q, v }) => vec3.transformQuat(vec3.create(), v, q),
  quat_slerp: ({ a, b, t }) => quat.slerp(quat.create(), a, b, t),
  "quat_between/rotationTo": ({ source, target }) => quat.rotationTo(quat.create(), source, target),
  quat_to_matrix: ({ q }) => rowsOf(mat3.fromQuat(mat3.create(), q)),
  quat_from_matrix: ({ matrix }) => quat.fromMat3(quat.create(), matrixOf(matrix)),
  "quat_to_axis_angle/getAxisAngle": ({ q }) => {
    const axis = vec3.create();
    return { angle: quat.getAxisAngle(axis, q), axis };
  },
  quat_from_euler: ({ angles }) => {
    const degrees = /** @type {number[]} */ (angles).map((angle) => angle * (180 / Math.PI));
    return quat.fromEuler(quat.create(), ...degrees);
  },

  affine_compose_2d: ({ translation, scale, angle }) => {
    const m = mat3.fromTranslation(mat3.create(), translation);
    return rowsOf(mat3.scale(m, mat3.rotate(m, m, angle), scale));
  },
  affine_compose_3d: ({ translation, scale, rotation }) =>
    rowsOf(mat4.fromRotationTranslationScale(mat4.create(), rotation, translation, scale)),
  "affine_decompose_3d/getRotation+getScaling": ({ matrix }) => ({
    translation: mat4.getTranslation(vec3.create(), matrixOf(matrix)),
    scale: mat4.getScaling(vec3.create(), matrixOf(matrix)),
    rotation: rotationOf(matrix),
  }),
  transform_2d: ({ matrix, v }) => vec3.transformMat3(vec3.create(), v, matrixOf(matrix)),
  transform_3d: ({ matrix, v }) => vec4.transformMat4(vec4.create(), v, matrixOf(matrix)),
  matrix_inverse: ({ matrix }) => {
    const mat = matrix.length === 3 ? mat3 : mat4;
    const inverse = mat.invert(mat.create(), matrixOf(matrix));
    return inverse ? { kind: "ok", matrix: rowsOf(inverse) } : { kind: "singular" };
  },

  "normalize_3d/normalize": ({ v }) => vec3.normalize(vec3.create(), v),
  "angle_between_3d/angle": ({ a, b }) => vec3.angle(a, b),
  "look_at/lookAt": ({ eye, target, up }) => rowsOf(mat4.lookAt(mat4.create(), eye, target, up)),
  "look_at/targetTo": ({ eye, target, up }) => {
    const camera = mat4.targetTo(mat4.create(), eye, target, up).fill(0, 12, 15);
    const turn = mat4.transpose(mat4.create(), camera);
    return rowsOf(mat4.translate(turn, turn, vec3.negate(vec3.create(), eye)));
  },

  bezier_cubic: ({ p0, p1, p2, p3, t }) => {
    const points = [p0, p1, p2, p3].map((point) => [...point, 0, 0]);
    return { point: vec3.bezier(vec3.create(), ...points, t).slice(0, p0.length) };
  },
};

// Older versions lack it.
if (mat4.decompose) {
  functions["affine_decompose_3d/decompose"] = ({ matrix }) => {
    const [rotation, translation, scale] = [quat.create(), vec3.create(), vec3.create()];
    mat4.decompose(rotation, translation, scale, matrixOf(matrix));
    return { translation, scale, rotation };
  };
}

for (const [op, answer] of Object.entries(functions)) {
  for (const type of /** @type {const} */ (["f32", "f64"])) {
    subject.bind(op, (inputs) => {
      glMatrix.setMatrixArrayType(type === "f32" ? Float32Array : Array);
      return answer(inputs);
    }, [type]);
  }
}
subject.serve();
