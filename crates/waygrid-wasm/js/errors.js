/** Why something could not be done. "There is no route" is an answer, never an error. */
export class WaygridError extends Error {
  name = "WaygridError";

  /**
   * @param {string} message
   * @param {"input" | "limit"} [kind]
   * @param {number} [line]
   * @param {number} [column]
   */
  constructor(message, kind = "input", line, column) {
    super(message);
    /** `input` if a level, query or call is malformed; `limit` if a limit was reached, so the answer is unknown. */
    this.kind = kind;
    /** The line of the level's text, from 1. */
    this.line = line;
    /** The column in characters, from 1. */
    this.column = column;
  }
}

/**
 * Called by the WebAssembly module.
 * @param {string} message
 * @param {boolean} isLimit
 * @param {number} [line]
 * @param {number} [column]
 */
export function newError(message, isLimit, line, column) {
  return new WaygridError(message, isLimit ? "limit" : "input", line, column);
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function mustBe(name, expected, value) {
  return new WaygridError(`\`${name}\` must be ${expected}, not ${describe(value)}`);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === "string") return value.length > 20 ? "a string" : JSON.stringify(value);
  if (typeof value === "function" || typeof value === "bigint") return `a ${typeof value}`;
  if (!Array.isArray(value)) return typeof value === "object" && value !== null ? "an object" : String(value);
  const isShort = value.length <= 4 && !value.some(Array.isArray);
  return isShort ? `[${value.map(describe).join(", ")}]` : "a list";
}

/**
 * Runs a call into the module. It traps if it cannot get memory, with no message of its own.
 * @template T
 * @param {() => T} call
 * @returns {T}
 */
export function guarded(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const message = "the WebAssembly module stopped, probably out of memory (call `free()` on solvers after use)";
    throw Object.assign(new WaygridError(message, "limit"), { cause: error });
  }
}

/**
 * A trap leaves what the call had borrowed impossible to free, and that must not hide the trap.
 * @param {{ free(): void }} object
 */
export function release(object) {
  try {
    object.free();
  } catch {
    // Its memory is lost.
  }
}
