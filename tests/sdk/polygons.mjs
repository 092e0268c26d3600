// The functions of polygons.cpp.

import { Subject } from "../../src/sdk/javascript/plumbline.mjs";

/**
 * @param {number[][][]} rings
 * @param {number[]} p
 */
function contains(rings, [x, y]) {
  let inside = false;
  for (const ring of rings) {
    ring.forEach((a, i) => {
      const b = ring[(i + 1) % ring.length];
      const side = (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
      inside = inside !== (a[1] > y !== b[1] > y && (b[1] > a[1] ? side > 0 : side < 0));
    });
  }
  return inside;
}

const subject = new Subject("mine");
subject.bind("point_in_polygon_2d/right", ({ polygon, p, holes = [] }) =>
  contains([polygon, ...holes], p),
);
subject.bind("point_in_polygon_2d/one_hole", ({ polygon, p, holes = [] }) =>
  contains([polygon, ...holes.slice(0, 1)], p),
);
subject.bind("polygon_boolean_2d", ({ a, b, operation }) => (operation ? [a, [], b] : []));
subject.serve();
