// A subject with each way in which a call can end. offline.cpp and offline.py do the same.

import process from "node:process";
import { Decline, Subject } from "../../src/sdk/javascript/plumbline.mjs";

/** @param {Record<string, any>} inputs */
function turn({ a, b, c }) {
  const [ax, ay, bx, by, cx, cy] = [...a, ...b, ...c].map(Number);
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

/**
 * It is right only for an axis of unit length.
 * @param {Record<string, any>} inputs
 */
function rotation({ axis, angle }) {
  return [...axis.map((x) => x * Math.sin(angle / 2)), Math.cos(angle / 2)];
}

/**
 * The side of each edge is rounded in its own way, so it leaks.
 * @param {Record<string, any>} inputs
 */
function shoot({ o, d, a, b, c }) {
  const term = (p, q, i, j, k) =>
    d[i] * ((p[j] - o[j]) * (q[k] - p[k]) - (p[k] - o[k]) * (q[j] - p[j]));
  const side = (p, q) => term(p, q, 0, 1, 2) + term(p, q, 1, 2, 0) + term(p, q, 2, 0, 1);
  const sides = [side(a, b), side(b, c), side(c, a)];
  return { kind: Math.min(...sides) >= 0 || Math.max(...sides) <= 0 ? "point" : "none" };
}

/** @param {Record<string, any>} inputs */
function curve({ p0, t }) {
  if (t === 2) {
    throw new Decline('past the "end"\n');
  }
  if (t === 3) {
    throw new RangeError("no curve \xe9");
  }
  if (t === 4) {
    process.exit(7);
  }
  return t === 5 ? [0, 0, 0, 0] : p0;
}

const subject = new Subject("mine", { assumesUnit: true, version: "1.4" });
subject.bind("orient_2d", turn, ["f64", "i64"]);
subject.bind("orient_2d/fast", (points) => (turn(points) > 0 ? 1 : -1));
subject.bind("quat_from_axis_angle", rotation);
subject.bind("bezier_cubic", curve, ["f32"]);
subject.bind("ray_triangle_3d", shoot);
subject.bind("ray_triangle_3d/again", shoot);
subject.serve();
