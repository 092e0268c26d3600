// Binds poly2tri, from the project in the current folder. It computes in double. The binding
// declines what poly2tri rules out: repeated points, holes that touch, and the collinear points
// that it calls unsupported.

import { createRequire } from "node:module";
import process from "node:process";
import { Decline, Subject } from "../../sdk/javascript/plumbline.mjs";

const inProject = createRequire(`${process.cwd()}/`);
const { SweepContext } = inProject("poly2tri");
const { EPSILON } = inProject("poly2tri/src/utils.js");
const subject = new Subject("poly2tri", { version: inProject("poly2tri/package.json").version });

/** @typedef {{x: number, y: number, index: number}} Corner */

/** @param {Corner[]} corners */
function repeatsACorner(corners) {
  const sorted = [...corners].sort((p, q) => p.x - q.x);
  return sorted.some((p, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - p.x <= EPSILON; ++j) {
      if (Math.abs(sorted[j].y - p.y) <= EPSILON) {
        return true;
      }
    }
    return false;
  });
}

/**
 * Whether p is on the edge from a to b, as far as rounding can tell.
 * @param {Corner} p
 * @param {Corner} a
 * @param {Corner} b
 */
function isOnEdge(p, a, b) {
  const [left, right] = [(a.x - p.x) * (b.y - p.y), (a.y - p.y) * (b.x - p.x)];
  const doubt = 2 * Number.EPSILON * (Math.abs(left) + Math.abs(right));
  const between = (a.x - p.x) * (b.x - p.x) + (a.y - p.y) * (b.y - p.y) <= 0;
  return between && Math.abs(left - right) <= doubt;
}

/** @param {Corner[][]} rings */
const anyTouch = (rings) =>
  rings.some((ring) => rings.some((other) => other !== ring &&
    ring.some((p) => other.some((a, i) => isOnEdge(p, a, other[(i + 1) % other.length])))));

/** @param {Record<string, any>} inputs */
function triangulate({ polygon, holes = [] }) {
  let index = 0;
  const rings = /** @type {number[][][]} */ ([polygon, ...holes]).map((ring) =>
    ring.map(([x, y]) => ({ x, y, index: index++ })));
  if (repeatsACorner(rings.flat())) {
    throw new Decline("poly2tri does not support points that repeat within its epsilon");
  }
  if (anyTouch(rings)) {
    throw new Decline("poly2tri does not support holes that touch");
  }

  try {
    const sweep = new SweepContext(rings[0]).addHoles(rings.slice(1)).triangulate();
    return sweep.getTriangles().map((/** @type {any} */ triangle) =>
      triangle.getPoints().map((/** @type {Corner} */ corner) => corner.index));
  } catch (error) {
    // These are its own words for a limit. Any other exception is a failure.
    if (error instanceof Error && /not supported|Unsupported/.test(error.message)) {
      throw new Decline("poly2tri says that it does not support these collinear points");
    }
    throw error;
  }
}

subject.bind("triangulate_polygon_2d", triangulate);
subject.serve();
