// As shown.hpp, for the libraries from npm.

import console from "node:console";
import { createRequire } from "node:module";

export const load = createRequire(import.meta.url);

export const list = (numbers) => `(${[...numbers].join(", ")})`;

export function show(name, what, got, right, margin = 0) {
  let digits = 3;
  const rounded = (x) => (typeof x === "number" ? Number(x.toPrecision(digits)) : x);
  while (digits < 17 && rounded(got) === rounded(right)) {
    ++digits;
  }
  const verdict = Math.abs(got - right) <= margin ? "right" : "wrong";
  console.log(`${name}\t${verdict}\t${what} is ${rounded(got)}, not ${rounded(right)}.`);
}
