// A function of every form that the module takes. forms.py gives the same answers.

import console from "node:console";
import { Decline, Subject } from "../../src/sdk/javascript/plumbline.mjs";

/** @param {Record<string, any>} inputs */
function curve({ p0, p3, t }) {
  console.log("a stray line");
  if (t > 1) {
    throw new Decline("past the end");
  }
  if (t < 0) {
    throw new RangeError("before the start");
  }
  return { point: p0, derivative: p3 };
}

const subject = new Subject("forms", { assumesUnit: true });
subject.bind("segment_test_2d", ({ p1 }) => p1[0] === 2n ** 63n - 2n, ["i64"]);
subject.bind("line_intersect_2d/first", ({ o1 }) => o1);
subject.bind("line_intersect_2d/never", () => null);
subject.bind("quat_multiply", ({ b }) => Float32Array.from(b), ["f32"]);
subject.bind("ray_triangle_3d", ({ o }) => o[0] > 0);
subject.bind("ray_box_3d", ({ o }) => (o[0] < 0 ? null : o[0]));
subject.bind("bezier_cubic", curve);
subject.serve();
