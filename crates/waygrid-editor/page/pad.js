// The buttons for the moves that the player can try, and for the pieces.

import { find, make } from "../../waygrid-draw/page/board/dom.js";
import { refill } from "./dialogs.js";
import { sentence } from "./engine.js";
import { isSameCell } from "./regions.js";

/** @import { BoardView } from "../../waygrid-draw/page/board/view.js" */
/** @import { Choice, Move } from "./types.js" */

/** The pad has at most so many columns and rows. Leaps that need more are listed by name. */
const MOST_LINES = 5;
const MOST_BUTTONS = 240;
export const DIGITS = "123456789";

const isLeap = (/** @type {Choice} */ { link, step }) => !link && step.some((by) => Math.abs(by) > 1);
export const isWait = (/** @type {Choice} */ { link, step }) => !link && step.every((by) => by === 0);
/** @type {(one: Pick<Move, "step" | "link">, other: Pick<Move, "step" | "link">) => boolean} Whatever its length. */
export const isSameWay = (one, other) =>
  one.link || other.link ? isSameCell(one.link, other.link) : String(one.step) === String(other.step);
/** Clockwise from north, in turns. */
const bearing = (/** @type {Choice} */ { step: [dx, dy] }) => (Math.atan2(dx, -dy) / (2 * Math.PI) + 1) % 1;

/**
 * @param {Choice[]} choices
 * @returns {Choice[]} Those that the digits stand for: the leaps, clockwise from north, and then the links.
 */
export function numbered(choices) {
  const leaps = choices.filter(isLeap).sort((one, other) => bearing(one) - bearing(other));
  return [...leaps, ...choices.filter(({ link }) => link)].slice(0, DIGITS.length);
}

/**
 * Each step lies on the pad as its cell lies from the walker. The other moves lie on the board, by name. A long step
 * has a button only while it is hinted, in place of its direction's.
 * @param {{ choices: Choice[], won: boolean, hasDigits: boolean }} position
 * @param {Choice | undefined} hinted
 * @param {(choice: Choice) => void} onPick
 */
export function fillPad({ choices: all, won, hasDigits }, hinted, onPick) {
  const choices = all.filter((choice) =>
    hinted && isSameWay(choice, hinted) ? choice === hinted : choice.length === 1,
  );
  const [pad, others] = [find("pad", HTMLElement), find("other-moves", HTMLElement)];
  const [steps, digits] = [
    choices.filter((choice) => !choice.link && !isWait(choice)),
    hasDigits ? numbered(choices) : [],
  ];
  const [columns, rows] = [0, 1].map((axis) => {
    const lines = steps.some(isLeap) ? steps.map(({ step }) => step[axis]) : [-1, 0, 1];
    return [...new Set(lines)].sort((one, other) => one - other);
  });
  const fits = Math.max(columns.length, rows.length) <= MOST_LINES;
  const areaOf = (/** @type {Choice} */ { step: [dx, dy] }) => {
    if (columns.includes(dx) && rows.includes(dy)) return `${rows.indexOf(dy) + 1} / ${columns.indexOf(dx) + 1}`;
    // A knight's leaps leave the middle for the wait.
    const isHollow = steps.every(isLeap) && [columns, rows].every((lines) => String(lines) === "-2,-1,1,2");
    return isHollow ? "2 / 2 / 4 / 4" : undefined;
  };
  const focused = document.querySelector("#pad :focus, #other-moves :focus")?.ariaLabel;
  pad.replaceChildren();
  others.replaceChildren();
  pad.className = fits ? "" : "listed";
  pad.style.setProperty("--lines", String(Math.max(3, columns.length, rows.length)));
  for (const choice of choices.slice(0, MOST_BUTTONS)) {
    const area = fits && !choice.link ? areaOf(choice) : undefined;
    const isPlaced = area !== undefined;
    if (!isPlaced && isWait(choice) && choice.refusal) continue;
    const face = make("span", "", !isPlaced ? sentence(choice.name) : isWait(choice) ? "•" : "↑");
    const digit = DIGITS[digits.indexOf(choice)];
    const button = make("button", choice === hinted ? "primary" : "", face, digit ? make("kbd", "", digit) : "");
    if (isPlaced) [button.style.gridArea, face.style.rotate] = [area, `${bearing(choice)}turn`];
    button.title = button.ariaLabel = sentence(choice.name);
    button.ariaDisabled = String(won || choice.refusal !== null);
    button.addEventListener("click", () => onPick(choice));
    (isPlaced || steps.includes(choice) ? pad : others).append(button);
    if (button.ariaLabel === focused) button.focus();
  }
}

/**
 * @param {BoardView} view
 * @param {{ pieces: number[], movable: number[], selected: number, hasDigits: boolean }} team
 * @param {(piece: number) => void} onPick
 */
export function fillPieces({ scene, painter }, { pieces, movable, selected, hasDigits }, onPick) {
  const buttons = pieces.slice(0, MOST_BUTTONS).map((piece) => {
    const { name, label, swatch } = scene.data.pieces[piece];
    const digit = hasDigits && piece < 10 && label !== String(piece) ? make("kbd", "", String(piece)) : "";
    const button = make("button", "tile", painter.swatch(swatch, 34 * Math.max(2, devicePixelRatio)), digit);
    button.title = button.ariaLabel = sentence(name);
    [button.ariaPressed, button.ariaDisabled] = [String(piece === selected), String(!movable.includes(piece))];
    button.onclick = () => onPick(piece);
    return button;
  });
  refill(find("play-pieces", HTMLElement), buttons);
}
