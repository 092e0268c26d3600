import { list, load, show } from "./shown.mjs";

const THREE = await import(load.resolve("three/src/Three.js"));
const { Euler, Line3, Matrix4, Quaternion, Ray, Sphere, Vector2, Vector3, Vector4 } = THREE;
const v = (x, y, z) => new Vector3(x, y, z);
const aboutZ = (angle) => new Quaternion().setFromAxisAngle(v(0, 0, 1), angle);

const turn = new Quaternion().setFromUnitVectors(v(0, -1, 0), v(0, 1, 1e-4).normalize());
show("quat_between/setFromUnitVectors", "z of the turned vector",
  v(0, -1, 0).applyQuaternion(turn).z, 1e-4, 9e-5);

const flat = [];
Quaternion.slerpFlat(flat, 0, aboutZ(0).toArray(), 0, aboutZ(0.06).toArray(), 0, 0.25);
show("quat_slerp/slerpFlat", "z", flat[2], Math.sin(0.0075), 1e-7);
const [t, angle] = [0.25, 0.06];
show("quat_slerp/slerp",
  `At t = ${t} from no turn to ${angle} radians about z, the quaternion's z`,
  aboutZ(0).slerp(aboutZ(angle), t).z, Math.sin(t * angle / 2), 1e-7);

show("quat_to_axis_angle/setAxisAngleFromQuaternion", "z of the axis",
  new Vector4().setAxisAngleFromQuaternion(aboutZ(1e-4)).z, 1, 0.9);
show("quat_to_axis_angle/setAxisAngleFromRotationMatrix", "the angle",
  new Vector4().setAxisAngleFromRotationMatrix(new Matrix4().makeRotationZ(0.004)).w, 0.004, 0.003);

const nearLock = new Quaternion().setFromEuler(new Euler(1, 1.5704, 0, "ZYX"));
const back = new Quaternion().setFromEuler(new Euler().setFromQuaternion(nearLock, "ZYX"));
show("quat_to_euler/setFromQuaternion", "the angle to the turn of its angles",
  back.angleTo(nearLock), 0, 1e-4);

const sphere = new Sphere(v(0.0008, 0, 1e5), 0.001);
const forward = new Ray(v(0, 0, 0), v(0, 0, 1));
const described = (ray) => `a ray from ${list(ray.origin)} along ${list(ray.direction)}`;
show("ray_sphere_3d/intersectSphere",
  `For ${described(forward)} and a sphere of radius ${sphere.radius} at ${list(sphere.center)}, ` +
    "the hit's distance from the center",
  forward.intersectSphere(sphere, v()).distanceTo(sphere.center), sphere.radius, 1e-4);

// The ray is within rounding of the triangle's plane, and passes far from the triangle.
const corners = [v(0, 0, 0), v(-7, 4, 6), v(-4, -7, 3)];
const skimming = new Ray(v(37, 16, -30),
  v(0.4962916669854651, -0.7444375004781977, -0.4466625002869186));
const hit = skimming.intersectTriangle(...corners, false, v());
show("ray_triangle_3d/intersectTriangle",
  `For ${described(skimming)} and the triangle ${corners.map(list).join(", ")}, ` +
    "the hit's distance from the triangle",
  hit ? new THREE.Triangle(...corners).closestPointToPoint(hit, v()).distanceTo(hit) : 0, 0, 50);

const one = new Line3(v(-0.24158467, 0.44154173, 0), v(1.036064, -1.8959015, 0));
const end = v(1.0362391, -1.8957873, 0);
show("segment_closest_3d/distanceSqToLine3", "the distance",
  Math.sqrt(one.distanceSqToLine3(new Line3(v(0, 0, 0), end))),
  one.closestPointToPoint(end, true, v()).distanceTo(end), 1e-8);

// The third row is twice the sum of the first two, but for its translation.
const [first, second] = [[-0.2770862579345703, 0.5072956085205078, -0.9631366729736328],
  [0.9780941009521484, 0.4135322570800781, -0.22005653381347656]];
const singular = new Matrix4().set(...first, 34, ...second, 46.6,
  ...first.map((x, i) => 2 * (x + second[i])), 160, 0, 0, 0, -0.5840950012207031);
show("matrix_inverse", "an entry, which is 0 for a singular matrix",
  singular.invert().elements[0], 0, 1e9);

const far = [[0, 0], [0.001, 0], [0, 0.001]].map(([x, y]) => new Vector2(99999.1 + x, 99999.3 + y));
show("orient_2d/ShapeUtils.area", "the area of a small far triangle",
  THREE.ShapeUtils.area(far), 5e-7, 4e-7);
show("polygon_area_2d/ShapeUtils.area",
  `For the triangle ${far.map(list).join(", ")}, the area`, THREE.ShapeUtils.area(far), 5e-7, 4e-7);

show("angle_between_3d/angleTo", "a small angle", v(1, 0, 0).angleTo(v(1, 1e-8, 0)), 1e-8, 5e-9);

const [eye, target, up] = [v(0, 4, 0), v(0, 0, 0), v(0, 1, 0)];
show("look_at/lookAt",
  `From ${list(eye)} to ${list(target)} with up along ${list(up)}, z of the view's direction`,
  v(0, 0, -1).applyMatrix4(new Matrix4().lookAt(eye, target, up)).z, 0, 1e-5);

const inLine = [v(1.4798719657896555, 0.674475677111019, 0.6267854710782217),
  v(1.2202908327740545, 0.18658962180168714, 0.3933247311138359),
  v(0.7011285667428524, -0.7891824888169765, -0.07359674881493561)];
show("closest_point_triangle_3d/closestPointToPoint",
  `From ${list(target)} to the triangle ${inLine.map(list).join(", ")}, the distance`,
  new THREE.Triangle(...inLine).closestPointToPoint(target, v()).length(),
  new Line3(inLine[0], inLine[2]).closestPointToPoint(target, true, v()).length(), 0.01);

const thin = [v(0, 0, 0), v(1, 0, 0), v(1, 1e-8, 0)];
show("barycentric_3d/getBarycoord",
  `For the triangle ${thin.map(list).join(", ")}, that it gives weights`,
  THREE.Triangle.getBarycoord(thin[2], ...thin, v()) !== null, true);

const rings = [[[3, 1], [-4, 1], [0, -5]], [[0, -1], [-2, -2], [0, 0]], [[0, 1], [1, 0], [2, 0]]]
  .map((ring) => ring.map((corner) => new Vector2(...corner)));
const [outline, ...holes] = rings;
const areaOf = (parts) => parts.reduce((sum, p) => sum + Math.abs(THREE.ShapeUtils.area(p)), 0);
const faces = THREE.ShapeUtils.triangulateShape(outline, holes);
const listed = (ring) => ring.map(list).join(", ");
show("triangulate_polygon_2d/triangulateShape",
  `For the outline ${listed(outline)} with the holes ${holes.map(listed).join(" and ")}, ` +
    "the area of the triangles",
  areaOf(faces.map((t) => t.map((i) => rings.flat()[i]))),
  areaOf([outline]) - areaOf(holes), 0.1);
