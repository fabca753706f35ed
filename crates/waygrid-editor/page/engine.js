// Puts requests to the engine, wherever it runs.

import { tr } from "../../waygrid-draw/page/board/dom.js";

/** @import { Backend, Fault, Requests } from "./types.js" */

/** A request that the engine turned down. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(describe(fault));
    this.fault = fault;
  }
}

/**
 * @param {Fault} fault
 * @returns {string}
 */
export function describe({ file, line, message, help }) {
  const said = help ? tr("{message} ({help})", { message, help }) : message;
  return [file && `${file}: `, line && tr("Line {line}: ", { line }), said].filter(Boolean).join("");
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} text
 * @returns {string} With a capital, unless it begins with a file's name.
 */
export function sentence(text) {
  return /^\S*[._/]\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} value
 * @returns {string}
 */
export function number(value) {
  return String(Number(value.toFixed(3)));
}

/**
 * @template T
 * @param {unknown} answer
 * @returns {T}
 * @throws {Refusal}
 */
export function accepted(answer) {
  const fault = /** @type {Fault | null} */ (answer);
  if (fault?.status === "error" || fault?.status === "unknown") throw new Refusal(fault);
  return /** @type {T} */ (answer);
}

export class Engine {
  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} fields
   * @param {AbortSignal} [signal] For a request that may search for long.
   * @returns {Promise<Requests[Name][1]>}
   */
  async ask(name, fields, signal) {
    const answer = await this.backend.answer(JSON.stringify({ do: name, ...fields }), signal);
    signal?.throwIfAborted();
    return accepted(answer);
  }
}
