// plumbline audit -- node src/sdk/examples/mine.mjs

import { Subject } from "../javascript/plumbline.mjs";

/** @type {(a: number[], b: number[], c: number[]) => number} */
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/**
 * The usual test, with the usual fault: segments that only touch do not count.
 * @type {(a: number[], b: number[], c: number[], d: number[]) => boolean}
 */
const crosses = (a, b, c, d) =>
  turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

const subject = new Subject("mine");
subject.bind("orient_2d", ({ a, b, c }) => turn(a, b, c));
subject.bind("segment_test_2d", ({ p1, p2, q1, q2 }) => crosses(p1, p2, q1, q2));
subject.serve();
