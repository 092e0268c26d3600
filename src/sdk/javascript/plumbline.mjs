// Makes JavaScript code a subject of `plumbline audit -- node mine.mjs`.
//
//     const subject = new Subject("mine");
//     subject.bind("segment_test_2d", ({ p1, p2, q1, q2 }) => crosses(p1, p2, q1, q2));
//     subject.serve();

import process from "node:process";
import { createInterface } from "node:readline";
import { inspect } from "node:util";

/**
 * @typedef {"f32" | "f64" | "i32" | "i64"} Type
 * @typedef {Record<string, any>} Fields
 * @typedef {{id: number, op: string, function?: string, type: Type, in: Fields}} Case
 * @typedef {{outputs: string[], main?: string, form?: string, kind?: string}} Signature
 */

// From the import on, what the program prints goes to standard error, away from the replies.
const writeReply = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** Throw it, with the reason, to skip a case. */
export class Decline extends Error {}

export class Subject {
  /** @type {Record<string, Type[]>} */
  #ops = {};
  /** @type {Map<string, (inputs: Fields) => unknown>} */
  #functions = new Map();
  /** @type {Record<string, Signature>} */
  #signatures = {};
  #greeting;

  /**
   * @param {string} name
   * @param {{assumesUnit?: boolean, version?: string}} options Whether directions and normals need
   *   unit length, and the version of the code under test.
   */
  constructor(name, { assumesUnit = false, version = "" } = {}) {
    this.#greeting = { plumbline: 1, name, version, assumes_unit: assumesUnit };
  }

  /**
   * @param {string} op Write "operation/name" to bind several functions to one operation.
   * @param {(inputs: Fields) => unknown} answer Takes the inputs that `plumbline ops` lists, as
   *   BigInts for i64. Returns an object of outputs, only the main output, or null for no result.
   * @param {Type[]} types
   */
  bind(op, answer, types = ["f64"]) {
    (this.#ops[op] ??= []).push(...types);
    types.forEach((type) => this.#functions.set(`${op} ${type}`, answer));
  }

  /** Answers cases until standard input ends. */
  async serve() {
    send({ ...this.#greeting, wants_signatures: true, ops: this.#ops });
    for await (const line of createInterface({ input: process.stdin })) {
      const message = JSON.parse(line);
      if (message.signatures) {
        this.#signatures = message.signatures;
      } else {
        await send({ id: message.id, ...this.#reply(message) });
      }
    }
  }

  /** @param {Case} asked */
  #reply(asked) {
    const op = asked.function ? `${asked.op}/${asked.function}` : asked.op;
    const inputs = Object.entries(asked.in).map(([name, x]) => [name, decoded(x, asked.type)]);
    try {
      const result = this.#functions.get(`${op} ${asked.type}`)?.(Object.fromEntries(inputs));
      const out = outputs(result, this.#signatures[asked.op]);
      return out ? { out } : { unusable: inspect(result, { breakLength: Infinity }) };
    } catch (error) {
      return error instanceof Decline ? { skip: error.message } : { crash: `threw ${error}` };
    }
  }
}

/**
 * Settles once the line has left, so that a hang cannot hold back the replies before it.
 * @param {Fields} message
 */
function send(message) {
  return new Promise((sent) => writeReply(JSON.stringify(message, encoded) + "\n", sent));
}

/**
 * @param {any} value
 * @param {Type} type
 * @returns {unknown}
 */
function decoded(value, type) {
  if (Array.isArray(value)) {
    return value.map((part) => decoded(part, type));
  }
  if (type === "i64") {
    return BigInt(value);
  }
  return typeof value === "string" ? Number(value.replace("inf", "Infinity")) : value;
}

/**
 * @param {any} result
 * @param {Signature} signature
 * @returns {Fields | null} Null if the result stands for none of the outputs.
 */
function outputs(result, { outputs: names, main = "", form, kind }) {
  if (result instanceof Promise) {
    return null;
  }
  if (result?.constructor === Object) {
    const isVector = form === "array" && "x" in result && !names.some((name) => name in result);
    if (!isVector) {
      return result;
    }
  }
  if (form === "flag") {
    return { [main]: Boolean(result) };
  }

  const nothing = result === null || result === undefined;
  if (form === "sign" && result !== undefined) {
    return { [main]: isNaN(Number(result)) ? NaN : Number(result > 0) - Number(result < 0) };
  }
  if ((nothing || result === false) && names.includes("kind")) {
    return { kind: "none" };
  }
  if (result === true && form === "number" && kind) {
    return { kind };
  }
  return nothing || typeof result === "boolean" || !main ? null : { kind, [main]: result };
}

/**
 * @param {string} _key
 * @param {any} value
 */
function encoded(_key, value) {
  if (ArrayBuffer.isView(value)) {
    return Array.from(/** @type {Float64Array} */ (value));
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    return String(value).replace("Infinity", "inf").toLowerCase();
  }
  if (Object.is(value, -0)) {
    return "-0";
  }
  return typeof value === "bigint" ? String(value) : value;
}
