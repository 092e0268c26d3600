import { pathToFileURL } from "node:url";
import { list, load, show } from "./shown.mjs";

const { default: earcut, refine } = await import(pathToFileURL(load.resolve("earcut")).href);

const areaOf = (ring) => Math.abs(ring.reduce((sum, [x, y], i) =>
  sum + x * ring.at(i - 1)[1] - y * ring.at(i - 1)[0], 0)) / 2;
const corners = (ring) => ring.map(list).join(", ");

function showArea(name, what, [outline, ...holes]) {
  const points = [outline, ...holes].flat();
  const indices = earcut(points.flat(), holes.map((hole) => points.indexOf(hole[0])));
  if (name === "earcut+refine") {
    refine?.(indices, points.flat());
  }

  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    area += areaOf(indices.slice(i, i + 3).map((index) => points[index]));
  }
  const right = holes.reduce((rest, hole) => rest - areaOf(hole), areaOf(outline));
  show(`triangulate_polygon_2d/${name}`, what, area, right, 1e-9);
}

// A corner of the second hole lies on an edge of the first, and the triangles cover that hole.
const touching = [
  [[2, 0], [-4, 30], [-2, -20]], [[1, 0], [0, 1], [0, -1]], [[-2, 5], [0, 0], [-3, 5]]];
showArea("earcut",
  `For the outline ${corners(touching[0])} with the holes ${corners(touching[1])} and ` +
  `${corners(touching[2])}, the area of the triangles`, touching);
showArea("earcut+refine", "the area with holes that touch", touching);

showArea("earcut", "the area with holes that cut the polygon apart", [
  [[-12, -6], [-4, 0], [0, 2], [-8, -6], [0, 0], [-2, -8], [2, 6]],
  [[0, -1], [1, 3], [-1, -4]], [[-4, -3], [0, 1], [-4, -2]], [[0, 4], [-1, 3], [-2, 1]]]);
showArea("earcut", "the area with holes that are within rounding of touching", [
  [[0.6, -0.5], [-0.6, 0.5], [1.2, 2.9], [4, 1]],
  [[1, 1.8], [2, 1], [1, 2.4]], [[0.9, 1.2], [0, 0], [0.3, 1.7]]]);
