import { list, load, show } from "./shown.mjs";

const { SweepContext } = load("poly2tri");

/** 0 if it throws. */
function triangleCount(outline, ...holes) {
  const points = (ring) => ring.map(([x, y]) => ({ x, y }));
  try {
    return new SweepContext(points(outline)).addHoles(holes.map(points)).triangulate()
      .getTriangles().length;
  } catch {
    return 0;
  }
}

// It takes a cross product below 1e-12 for zero, whatever the size of the polygon. No two of these
// points are as close as that, which is all that its manual asks.
const thin = [[0, 1], [-1e-14, 2], [0, 0]];
show("triangulate_polygon_2d",
  `For ${thin.map(list).join(", ")}, which ends in a TypeError, the number of triangles`,
  triangleCount(thin), 1);

show("triangulate_polygon_2d", "the number of triangles, where the stack overflows",
  triangleCount([[1.0547782, -1.997691], [1.05478, -1.997691], [0, 0],
    [1.05477818614, -1.9976909]]), 2);
show("triangulate_polygon_2d", "the number of triangles with a thin hole",
  triangleCount([[0, 1], [2, 2], [0, 0]],
    [[1.70086324595, 1.8220982520913216], [1.7008632459464026, 1.8220982520923266],
      [1.5, 1.6]]), 6);
