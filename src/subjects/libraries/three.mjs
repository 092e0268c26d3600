// Binds three.js, from the project in the current folder. It computes in double, but stores the
// skinning palette in float. Its matrices list their elements column by column.
//
// Where a ray's test returns a point, the binding computes that point's t. A sheared box is
// declined.

import { createRequire } from "node:module";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { Decline, Subject } from "../../sdk/javascript/plumbline.mjs";

const inProject = createRequire(`${process.cwd()}/`);

/** @param {string} path */
const load = (path) => import(pathToFileURL(inProject.resolve(`three/${path}`)).href);

const THREE = await load("src/Three.js");
const { OBB } = await load("examples/jsm/math/OBB.js");
const { Euler, Matrix3, Matrix4, Quaternion, Ray, Vector2, Vector3, Vector4 } = THREE;

/** @param {number[]} v */
const vector = (v) => new Vector3(...v);

/** @param {number[][]} ring */
const outline = (ring) => ring.map((corner) => new Vector2(...corner));

/** @param {Record<string, any>} inputs */
const triangleOf = ({ a, b, c }) => new THREE.Triangle(vector(a), vector(b), vector(c));

/** @param {number[]} q */
const quaternion = (q) => new Quaternion(...q);

/** @param {number[][]} rows */
const matrixOf = (rows) => (rows.length === 3 ? new Matrix3() : new Matrix4()).set(...rows.flat());

/** @param {number[]} coefficients */
const planeOf = (coefficients) => new THREE.Plane().setComponents(...coefficients);

/** @param {ArrayLike<number>} elements */
function rowsOf(elements) {
  const indices = [...Array(Math.sqrt(elements.length)).keys()];
  return indices.map((row) => indices.map((column) => elements[column * indices.length + row]));
}

/**
 * The parameter of the point that a ray's test returned, or null for none.
 * @param {Record<string, any>} inputs
 * @param {(ray: any, target: any) => any} test
 */
function cast({ o, d }, test) {
  const ray = new Ray(vector(o), vector(d));
  const hit = test(ray, new Vector3());
  return hit && hit.sub(ray.origin).dot(ray.direction) / ray.direction.lengthSq();
}

const three = new Subject("three", { assumesUnit: true, version: `r${THREE.REVISION}` });

three.bind("quat_from_axis_angle", ({ axis, angle }) =>
  new Quaternion().setFromAxisAngle(vector(axis), angle).toArray());
three.bind("quat_normalize", ({ q }) => quaternion(q).normalize().toArray());
three.bind("quat_multiply", ({ a, b }) => quaternion(a).multiply(quaternion(b)).toArray());
three.bind("quat_rotate", ({ q, v }) => vector(v).applyQuaternion(quaternion(q)).toArray());
three.bind("quat_slerp/slerp", ({ a, b, t }) => quaternion(a).slerp(quaternion(b), t).toArray());
three.bind("quat_slerp/slerpFlat", ({ a, b, t }) => {
  const q = [0, 0, 0, 0];
  Quaternion.slerpFlat(q, 0, a, 0, b, 0, t);
  return q;
});
three.bind("quat_between/setFromUnitVectors", ({ source, target }) =>
  new Quaternion().setFromUnitVectors(vector(source), vector(target)).toArray());
three.bind("quat_to_matrix", ({ q }) => {
  const turn = new Matrix4().makeRotationFromQuaternion(quaternion(q));
  return rowsOf(new Matrix3().setFromMatrix4(turn).elements);
});
three.bind("quat_from_matrix", ({ matrix }) =>
  new Quaternion().setFromRotationMatrix(new Matrix4().setFromMatrix3(matrixOf(matrix))).toArray());
three.bind("quat_to_axis_angle/setAxisAngleFromQuaternion", ({ q }) => {
  const { x, y, z, w } = new Vector4().setAxisAngleFromQuaternion(quaternion(q));
  return { axis: [x, y, z], angle: w };
});
three.bind("quat_to_axis_angle/setAxisAngleFromRotationMatrix", ({ q }) => {
  const turn = new Matrix4().makeRotationFromQuaternion(quaternion(q));
  const { x, y, z, w } = new Vector4().setAxisAngleFromRotationMatrix(turn);
  return { axis: [x, y, z], angle: w };
});
three.bind("quat_from_euler", ({ angles }) =>
  new Quaternion().setFromEuler(new Euler(...angles, "ZYX")).toArray());
three.bind("quat_to_euler/setFromQuaternion", ({ q }) =>
  new Euler().setFromQuaternion(quaternion(q), "ZYX").toArray().slice(0, 3));

three.bind("affine_compose_2d", ({ translation, scale, angle }) => {
  const moved = new Matrix3().makeTranslation(...translation);
  const turned = moved.multiply(new Matrix3().makeRotation(angle));
  return rowsOf(turned.multiply(new Matrix3().makeScale(...scale)).elements);
});
three.bind("affine_compose_3d", ({ translation, scale, rotation }) =>
  rowsOf(new Matrix4().compose(vector(translation), quaternion(rotation), vector(scale)).elements));
three.bind("affine_decompose_3d/decompose", ({ matrix }) => {
  const parts = [new Vector3(), new Quaternion(), new Vector3()];
  matrixOf(matrix).decompose(...parts);
  const [translation, rotation, scale] = parts.map((part) => part.toArray());
  return { translation, scale, rotation };
});
three.bind("transform_2d", ({ matrix, v }) => vector(v).applyMatrix3(matrixOf(matrix)).toArray());
three.bind("transform_3d", ({ matrix, v }) =>
  new Vector4(...v).applyMatrix4(matrixOf(matrix)).toArray());
three.bind("matrix_inverse", ({ matrix }) => {
  const rows = rowsOf(matrixOf(matrix).invert().elements);
  return rows.flat().every((x) => x === 0) ? { kind: "singular" } : { kind: "ok", matrix: rows };
});

three.bind("orient_2d/ShapeUtils.area", ({ a, b, c }) =>
  THREE.ShapeUtils.area(outline([a, b, c])));
three.bind("plane_point", ({ plane }) => planeOf(plane).coplanarPoint(new Vector3()).toArray());
three.bind("line_plane_3d/distanceToPlane", ({ o, d, plane }) => {
  const t = new Ray(vector(o), vector(d)).distanceToPlane(planeOf(plane));
  if (t === null) {
    throw new Decline("it takes a ray, and this one does not reach the plane");
  }
  return { t };
});
three.bind("ray_triangle_3d/intersectTriangle", ({ a, b, c, ...ray }) =>
  cast(ray, (r, target) => r.intersectTriangle(vector(a), vector(b), vector(c), false, target)));
three.bind("ray_box_3d/intersectBox", ({ min, max, ...ray }) => {
  const box = new THREE.Box3(vector(min), vector(max));
  const t = cast(ray, (r, target) => r.intersectBox(box, target));

  // From inside it gives the exit, and from the surface either end.
  return box.containsPoint(vector(ray.o)) ? t !== null : t;
});
three.bind("ray_sphere_3d/intersectSphere", ({ center, radius, ...ray }) =>
  cast(ray, (r, target) => r.intersectSphere(new THREE.Sphere(vector(center), radius), target)));
three.bind("ray_sphere_3d/intersectsSphere", ({ o, d, center, radius }) =>
  new Ray(vector(o), vector(d)).intersectsSphere(new THREE.Sphere(vector(center), radius)));

// Older versions lack it.
if (THREE.Line3.prototype.distanceSqToLine3) {
  three.bind("segment_closest_3d/distanceSqToLine3", ({ p1, p2, q1, q2 }) => {
    const [one, two] = [new Vector3(), new Vector3()];
    const other = new THREE.Line3(vector(q1), vector(q2));
    const square = new THREE.Line3(vector(p1), vector(p2)).distanceSqToLine3(other, one, two);
    return { point1: one.toArray(), point2: two.toArray(), distance: Math.sqrt(square) };
  });
}

three.bind("normalize_3d/normalize", ({ v }) => vector(v).normalize().toArray());
three.bind("angle_between_3d/angleTo", ({ a, b }) => vector(a).angleTo(vector(b)));
three.bind("basis_3d/computeFrenetFrames", ({ normal }) => {
  const frames = new THREE.LineCurve3(new Vector3(), vector(normal)).computeFrenetFrames(1, false);
  return { tangent: frames.normals[0].toArray(), bitangent: frames.binormals[0].toArray() };
});
three.bind("triangle_normal_3d/getNormal+getArea", (corners) => {
  const normal = triangleOf(corners).getNormal(new Vector3());
  return normal.lengthSq() === 0
    ? { kind: "degenerate" }
    : { kind: "ok", normal: normal.toArray(), area: triangleOf(corners).getArea() };
});
three.bind("look_at/lookAt", ({ eye, target, up }) => {
  const turn = new Matrix4().lookAt(vector(eye), vector(target), vector(up)).transpose();
  return rowsOf(turn.multiply(new Matrix4().makeTranslation(...vector(eye).negate())).elements);
});

three.bind("closest_point_segment_3d/closestPointToPoint", ({ p, a, b }) => {
  const line = new THREE.Line3(vector(a), vector(b));
  const point = line.closestPointToPoint(vector(p), true, new Vector3()).toArray();
  return { t: line.closestPointToPointParameter(vector(p), true), point };
});
three.bind("closest_point_triangle_3d/closestPointToPoint", ({ p, ...corners }) =>
  ({ point: triangleOf(corners).closestPointToPoint(vector(p), new Vector3()).toArray() }));
three.bind("barycentric_3d/getBarycoord", ({ p, ...corners }) => {
  const weights = triangleOf(corners).getBarycoord(vector(p), new Vector3());
  return weights ? { kind: "ok", u: weights.y, v: weights.z } : { kind: "degenerate" };
});

/** Rounding leaves two perpendicular unit vectors a dot product of less than this. */
const PERPENDICULAR_COSINE = 4 * Number.EPSILON;

/**
 * @param {number[]} center
 * @param {number[][]} halfEdges
 */
function orientedBox(center, halfEdges) {
  const sizes = halfEdges.map((edge) => vector(edge).length());
  const axes = halfEdges.map((edge) => vector(edge).normalize());
  const cosines = axes.map((axis, i) => Math.abs(axis.dot(axes[(i + 1) % 3])));
  if (sizes.includes(0) || Math.max(...cosines) > PERPENDICULAR_COSINE) {
    throw new Decline("an OBB has three perpendicular axes");
  }
  const turn = new Matrix3().setFromMatrix4(new Matrix4().makeBasis(...axes));
  return new OBB(vector(center), vector(sizes), turn);
}

three.bind("triangle_box_3d/intersectsTriangle", ({ min, max, ...corners }) =>
  new THREE.Box3(vector(min), vector(max)).intersectsTriangle(triangleOf(corners)));
three.bind("box_box_3d/intersectsOBB", ({ center1, axes1, center2, axes2 }) =>
  orientedBox(center1, axes1).intersectsOBB(orientedBox(center2, axes2)));

three.bind("polygon_area_2d/ShapeUtils.area", ({ polygon }) =>
  ({ area: THREE.ShapeUtils.area(outline(polygon)) }));
three.bind("triangulate_polygon_2d/triangulateShape", ({ polygon, holes = [] }) => {
  const rings = [polygon, ...holes].map(outline);
  const indices = new Map(rings.flat().map((corner, index) => [corner, index]));
  const faces = THREE.ShapeUtils.triangulateShape(rings[0], rings.slice(1));

  // It drops a ring's last corner if that repeats the first, and counts only those that remain.
  const kept = rings.flat().map((corner) => indices.get(corner));
  return { triangles: /** @type {number[][]} */ (faces).map((face) => face.map((i) => kept[i])) };
});

three.bind("bezier_cubic", ({ p0, p1, p2, p3, t }) => {
  const curve = new THREE.CubicBezierCurve3(...[p0, p1, p2, p3].map(vector));
  return { point: curve.getPoint(t).toArray().slice(0, p0.length) };
});

/** @param {number[][]} rows */
function boneAt(rows) {
  const bone = new THREE.Bone();
  bone.matrixAutoUpdate = false;
  bone.matrixWorld.copy(bone.matrix.copy(matrixOf(rows)));
  return bone;
}

// The palette is stored in float.
three.bind("skin_palette", ({ locals, parents, inverse_binds: inverseBinds }) => {
  const scene = new THREE.Scene();
  const bones = /** @type {number[][][]} */ (locals).map(boneAt);
  bones.forEach((bone, i) => (bones[parents[i]] ?? scene).add(bone));
  scene.updateMatrixWorld(true);

  const skeleton = new THREE.Skeleton(bones, inverseBinds.map(matrixOf));
  skeleton.update();
  return { palette: bones.map((_, i) => rowsOf(skeleton.boneMatrices.slice(16 * i, 16 * i + 16))) };
}, ["f32"]);

three.bind("skin_vertex/applyBoneTransform", ({ position, joints, weights, palette, ...rest }) => {
  if (joints.length > 4) {
    throw new Decline("it takes at most four influences");
  }

  const mesh = new THREE.SkinnedMesh();
  for (const [name, values] of Object.entries({ skinIndex: joints, skinWeight: weights })) {
    const padded = Float64Array.from([...values, 0, 0, 0].slice(0, 4));
    mesh.geometry.setAttribute(name, new THREE.BufferAttribute(padded, 4));
  }
  mesh.skeleton = new THREE.Skeleton(palette.map(boneAt), palette.map(() => new Matrix4()));
  const skinned = mesh.applyBoneTransform(0, vector(position));
  return { position: skinned.applyMatrix4(matrixOf(rest.object_to_world)).toArray() };
});

three.serve();
