import { list, load, show } from "./shown.mjs";

const { glMatrix, mat4, quat, vec3 } = load("gl-matrix");
const quarter = quat.setAxisAngle([], [0, 0, 1], Math.PI / 2);
const stretch = [1, 4, 1];
const stretched = mat4.fromRotationTranslationScale([], quarter, [0, 0, 0], stretch);
show("affine_decompose_3d/decompose",
  `For a quarter turn about z with the scale ${list(stretch)}, the quaternion's z`,
  mat4.decompose([], [], [], stretched)[2], Math.SQRT1_2, 0.5);

const [mirror, scale] = [[-1, 1, 1], []];
mat4.decompose([], [], scale, mat4.fromScaling([], mirror));
show("affine_decompose_3d/decompose",
  `For the scale ${list(mirror)}, the product of the three scales`,
  scale[0] * scale[1] * scale[2], -1, 1);

const slight = quat.setAxisAngle(quat.create(), [0, 0, 1], 4e-4);
show("quat_to_axis_angle/getAxisAngle", "the angle", quat.getAxisAngle([], slight), 4e-4, 3e-4);
show("quat_between/rotationTo", "z",
  quat.rotationTo([], [1, 0, 0], vec3.normalize([], [1, 0.001, 0]))[2], 5e-4, 4e-4);

glMatrix.setMatrixArrayType(Array);
const [source, target] = [[1, 0, 0], [0.6, 0.8, 0]];
show("quat_between/rotationTo",
  `In double, from ${list(source)} to ${list(target)}, the quaternion's z`,
  quat.rotationTo([], source, target)[2], Math.sqrt(0.2), 1e-9);

const end = quat.setAxisAngle([], [0, 0, 1], 0.002);
show("quat_slerp", "the length halfway",
  quat.length(quat.slerp([], quat.create(), end, 0.5)), 1, 1e-7);

// The third row is twice the sum of the first two, but for its translation.
const [first, second] = [[-0.2770862579345703, 0.5072956085205078, -0.9631366729736328],
  [0.9780941009521484, 0.4135322570800781, -0.22005653381347656]];
const rows = [...first, 34, ...second, 46.6, ...first.map((x, i) => 2 * (x + second[i])), 160,
  0, 0, 0, -0.5840950012207031];
show("matrix_inverse", "the verdict singular",
  mat4.invert([], mat4.transpose([], rows)) === null, true);

show("angle_between_3d/angle", "a small angle", vec3.angle([1, 0, 0], [1, 1e-8, 0]), 1e-8, 5e-9);

const [above, origin, up] = [[0, 4, 0], [0, 0, 0], [0, 1, 0]];
for (const name of ["lookAt", "targetTo"]) {
  show(`look_at/${name}`,
    `From ${list(above)} to ${list(origin)} with up along ${list(up)}, the matrix's determinant`,
    mat4.determinant(mat4[name]([], above, origin, up)), 1, 0.5);
}
