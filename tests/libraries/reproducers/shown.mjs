// As shown.hpp, for the libraries from npm.

import console from "node:console";
import { createRequire } from "node:module";
import process from "node:process";

export const load = createRequire(import.meta.url);

export function show(name, what, got, right, margin = 0) {
  const shown = !(Math.abs(got - right) <= margin);
  console.log(`${name}: ${what} is ${got}, and should be ${right}${shown ? "" : " (NOT SHOWN)"}`);
  process.exitCode ||= shown ? 0 : 1;
}
