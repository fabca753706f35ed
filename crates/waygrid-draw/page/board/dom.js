// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A sentence as nodes, with each name in backticks set as code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? make("code", "", part) : part));
}

/**
 * A cleared canvas of this size in device pixels.
 * @param {number} width
 * @param {number} height
 * @param {HTMLCanvasElement} [canvas]
 * @returns {CanvasRenderingContext2D}
 */
export function surface(width, height, canvas = document.createElement("canvas")) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  const size = { width: Math.max(1, width), height: Math.max(1, height) };
  if (canvas.width === size.width && canvas.height === size.height) context.reset();
  else Object.assign(canvas, size);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @type {Record<string, string>} By the English message. */
export const translations = {};

/**
 * A message in the page's language. The binary looks up each literal that this is called with.
 * @param {string} message
 * @param {Record<string, unknown>} [values] For each `{name}` in it.
 * @returns {string}
 */
export function tr(message, values) {
  const text = Object.hasOwn(translations, message) ? translations[message] : message;
  return values ? text.replace(/\{(\w+)\}/g, (_, name) => String(values[name])) : text;
}
