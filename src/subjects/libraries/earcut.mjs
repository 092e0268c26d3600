// Binds earcut, from the project in the current folder. It computes in double. Edges of zero length
// are declined, since its manual rules them out.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { pathToFileURL, URL } from "node:url";
import { Decline, Subject } from "../../sdk/javascript/plumbline.mjs";

// The package exports only its source, which is in the folder src.
const source = pathToFileURL(createRequire(`${process.cwd()}/`).resolve("earcut"));
const { default: earcut, refine } = await import(source.href);
const { version } = JSON.parse(readFileSync(new URL("../package.json", source), "utf8"));
const subject = new Subject("earcut", { version });

/** @param {number[][]} ring */
const repeatsACorner = (ring) =>
  ring.some(([x, y], i) => x === ring.at(i - 1)?.[0] && y === ring.at(i - 1)?.[1]);

/**
 * @param {Record<string, any>} inputs
 * @param {(indices: number[], coordinates: number[]) => void} [improve]
 */
function triangulate({ polygon, holes = [] }, improve) {
  /** @type {number[][][]} */
  const rings = [polygon, ...holes];
  if (rings.some(repeatsACorner)) {
    throw new Decline("earcut is documented only without edges of zero length");
  }

  let corners = 0;
  const holeStarts = rings.slice(0, -1).map((ring) => (corners += ring.length));
  const coordinates = rings.flat(2);
  const indices = earcut(coordinates, holeStarts);
  improve?.(indices, coordinates);
  return Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
}

subject.bind("triangulate_polygon_2d/earcut", (inputs) => triangulate(inputs));

// Older versions lack it.
if (refine) {
  subject.bind("triangulate_polygon_2d/earcut+refine", (inputs) => triangulate(inputs, refine));
}
subject.serve();
