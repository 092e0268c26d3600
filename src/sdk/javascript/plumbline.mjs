// Makes JavaScript code a subject of `plumbline audit -- node mine.mjs`.
//
//     const subject = new Subject("mine");
//     subject.bind("segment_test_2d", ({ p1, p2, q1, q2 }) => crosses(p1, p2, q1, q2));
//     subject.serve();

import { Buffer } from "node:buffer";
import fs from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { inspect } from "node:util";

/**
 * @typedef {"f32" | "f64" | "i32" | "i64"} Type
 * @typedef {Record<string, any>} Fields
 * @typedef {{id: number, op: string, function?: string, type: Type, in: Fields}} Case
 * @typedef {{outputs: string[], main?: string, form?: string, kind?: string, if_true?: string,
 *   if_false?: string}} Signature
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
  /** @type {Record<string, string[]>} */
  #conventions = {};
  #greeting;

  /**
   * @param {string} name
   * @param {{assumesUnit?: boolean, version?: string}} options Whether directions and normals need
   *   unit length, and the version of the code under test.
   */
  constructor(name, { assumesUnit = false, version = "" } = {}) {
    const conventions = this.#conventions;
    this.#greeting = { plumbline: 1, name, version, assumes_unit: assumesUnit, conventions };
  }

  /**
   * @param {string} op Write "operation/name" to bind several functions to one operation.
   * @param {(inputs: Fields) => unknown} answer Takes the inputs that `plumbline ops` lists, as
   *   BigInts for i64. Returns an object of outputs, only the main output, or null for no result.
   *   A vector may be an array, or an object with x, y, z and w.
   * @param {Type[]} types
   */
  bind(op, answer, types = ["f64"]) {
    (this.#ops[op] ??= []).push(...types);
    types.forEach((type) => this.#functions.set(`${op} ${type}`, answer));
  }

  /**
   * Declares that a function follows another convention than the tool's.
   * @param {string} op As it was given to `bind`.
   * @param {string} convention Such as "one_sided". `plumbline ops` lists them.
   */
  convention(op, convention) {
    (this.#conventions[op] ??= []).push(convention);
  }

  /** Answers cases until standard input ends, or those of `--plumbline-answer CASES ANSWERS`. */
  async serve() {
    const at = process.argv.findIndex((word) => /^--plumbline-(answer|resume)$/.test(word));
    if (at >= 0) {
      return this.#answerFile(process.argv.slice(at)).catch((error) => {
        process.stderr.write(`${error.message}\n`);
        process.exitCode = 2;
      });
    }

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

  /** @param {string[]} words */
  async #answerFile([option, casesPath, answersPath]) {
    if (answersPath === undefined) {
      throw new Error(`expected ${option} CASES ANSWERS`);
    }

    let answers;
    let unbound = 0;
    for await (const stored of casesIn(casesPath)) {
      if (!answers) {
        answers = new AnswersFile(answersPath, option === "--plumbline-resume");
        answers.add(JSON.stringify({ ...this.#greeting, ops: this.#ops }));
      }
      unbound += this.#answerCase(stored, answers) || stored.plumbline_neighbour ? 0 : 1;
    }
    if (!answers) {
      throw new Error(`${casesPath} has no cases`);
    }
    answers.add(JSON.stringify({ end: true, unbound }));
  }

  /**
   * @param {Fields} stored
   * @param {AnswersFile} answers
   * @returns {boolean} False if no function is bound for it.
   */
  #answerCase(stored, answers) {
    const { id, note, plumbline_neighbour, op, type, function: wanted, offline } = stored;
    this.#signatures[op] = offline.signature;
    const inputs = (this.#greeting.assumes_unit && offline.unit_in) || stored.in;
    const names = Object.keys(this.#ops)
      .filter((key) => key.split("/")[0] === op && this.#ops[key].includes(type))
      .map((key) => key.slice(op.length + 1))
      .filter((name) => !name || !wanted || name === wanted);

    for (const name of names) {
      // Only these are copied, so that an `out` of the case cannot pass for an answer.
      const copied = { id, note, plumbline_neighbour, op, type };
      const call = { ...copied, function: name || undefined, in: inputs };
      answers.add(JSON.stringify(call, encoded).slice(0, -1) + ",", () =>
        JSON.stringify(this.#reply(call), encoded).slice(1),
      );
    }
    return names.length > 0;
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

/** The file that is written for `--plumbline-answer`, and added to for `--plumbline-resume`. */
class AnswersFile {
  #path;
  #file;
  #size;
  /** The lines of the run that is being resumed, last first. */
  #kept;

  /**
   * @param {string} path
   * @param {boolean} resume
   */
  constructor(path, resume) {
    // No file of cases starts so. This protects the cases under any other name, too.
    const old = fs.existsSync(path) && fs.statSync(path).size > 0 ? fs.readFileSync(path) : "";
    if (old && !old.toString().startsWith('{"plumbline":')) {
      throw new Error(`${path} is not a file of answers, so it is left alone; choose another name`);
    }
    this.#path = path;
    this.#file = fs.openSync(path, resume ? "r+" : "w");
    this.#size = resume ? old.length : 0;
    this.#kept = resume && old ? old.toString().split(/(?<=\n)/).reverse() : [];
  }

  /**
   * While `call` runs, the line says that it crashed, so the file is true however the program ends.
   * @param {string} head
   * @param {() => string} [call] Returns the rest of the line.
   */
  add(head, call) {
    const kept = this.#kept.pop();
    if (kept === undefined) {
      const crash = call ? '"crash":"the program ended or was stopped during this case"}' : "";
      this.#write(`${head}${crash}\n`);
      if (call) {
        this.#size -= crash.length + 1;
        this.#write(`${call().padEnd(crash.length)}\n`);
      }
    } else if (!kept.startsWith(head) || !kept.endsWith("\n")) {
      throw new Error(
        `${this.#path} is cut short, or is of other cases or another program; ` +
          "use --plumbline-answer",
      );
    }
  }

  /** @param {string} text */
  #write(text) {
    const bytes = Buffer.from(text);
    if (fs.writeSync(this.#file, bytes, 0, bytes.length, this.#size) !== bytes.length) {
      throw new Error(`${this.#path}: cannot write`);
    }
    this.#size += bytes.length;
  }
}

/** @param {string} path */
async function* casesIn(path) {
  let number = 0;
  const input = fs.createReadStream(path);
  for await (const text of createInterface({ input, crlfDelay: Infinity })) {
    // This takes a byte-order mark too.
    const line = text.trim();
    number += 1;
    if (line) {
      yield caseIn(line, `${path}:${number}`);
    }
  }
}

/**
 * @param {string} line
 * @param {string} place
 * @returns {Fields}
 */
function caseIn(line, place) {
  try {
    const stored = JSON.parse(line);
    if (stored.offline.signature && stored.op && stored.type && stored.in) {
      return stored;
    }
  } catch {
    // The line itself says more than the parser's complaint about it.
  }
  throw new Error(
    `${place}: expected a case as \`plumbline generate --offline\` writes it, ` +
      `found ${JSON.stringify(line.slice(0, 60))}`,
  );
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
function outputs(result, { outputs: names, main = "", form, kind, if_true, if_false }) {
  if (result instanceof Promise) {
    return null;
  }
  if (result?.constructor === Object) {
    const isVector = form === "array" && "x" in result && !names.some((name) => name in result);
    if (!isVector) {
      return result;
    }
  }

  // It may be a miss or a forgotten `return`. The tool counts this key, to say which is likely.
  const mark = result === undefined ? { undefined: true } : {};
  if (form === "flag") {
    return { [main]: Boolean(result), ...mark };
  }

  const nothing = result === null || result === undefined;
  if (if_true && (nothing || typeof result === "boolean")) {
    return { kind: result ? if_true : if_false, ...mark };
  }
  if (if_true) {
    // The kind is the whole answer. Libraries differ in what a number means.
    return typeof result === "string" ? { kind: result } : null;
  }
  if (form === "sign" && result !== undefined) {
    return { [main]: isNaN(Number(result)) ? NaN : Number(result > 0) - Number(result < 0) };
  }
  if ((nothing || result === false) && names.includes("kind")) {
    return { kind: "none", ...mark };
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
