// Playing the level. Every move is judged by the engine.

import { find, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { routeSummaries } from "../../waygrid-draw/page/replay/panel.js";
import { ring, showScene } from "./board.js";
import { messageOf, number, sentence } from "./engine.js";
import { DIGITS, fillPad, fillPieces, isSameWay, numbered } from "./pad.js";
import { announce } from "./report.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { BoardPlayer } from "./replay.js" */
/** @import { Model } from "./model.js" */
/** @import { Advice, Choice, Game, Move, Position } from "./types.js" */

/** While moves come faster than advice, the next is asked for only after this pause, in milliseconds. */
const PAUSE = 250;

/** @type {(one: Move, other: Move) => boolean} */
const isSameMove = (one, other) => isSameWay(one, other) && one.walker === other.walker && one.length === other.length;
/** @type {(move: Move) => Move} */
const moveOf = ({ step, link, walker, length }) => ({ step, link, walker, length });

export class Play {
  /** @type {Game} */
  #game = { start: null, moves: [] };
  /** @type {Model["level"] | undefined} What the game is of. */
  #level;
  /** @type {Position | undefined} */
  #position;
  /** @type {Advice | string | undefined} A string says why there is none. */
  #advice;
  #wantsHint = false;
  #searches = new AbortController();
  /** Keys can come faster than answers, so each turn waits for the last. */
  #turns = Promise.resolve();
  /** @type {Choice[]} The longer steps that the last move could have been. */
  #longer = [];
  isOn = false;
  /** The one that the keys and the pad move. */
  piece = 0;
  /** @type {Choice | undefined} The move that letting go of the dragged piece would make. */
  target;

  /**
   * @param {BoardPlayer} player
   * @param {Model} model
   */
  constructor(player, model) {
    this.player = player;
    this.model = model;
  }

  /** Goes on with the last game, if the level is as it was. */
  resume() {
    const { text, profile } = this.model.level;
    this.isOn = true;
    if (text === this.#level?.text && profile === this.#level.profile) this.#turn((moves) => moves);
    else this.begin();
  }

  /** Begins from the start of the best route. */
  begin() {
    const { solution, level } = this.model;
    this.#turn(() => {
      [this.#level, this.#position, this.#advice, this.piece] = [level, undefined, "", 0];
      this.#longer = [];
      this.#game = { start: typeof solution === "object" && "start" in solution ? solution.start : null, moves: [] };
      return [];
    });
  }

  end() {
    this.isOn = false;
    this.#searches.abort();
  }

  undo() {
    this.#turn((moves) => (moves.length > 0 ? moves.slice(0, -1) : undefined));
  }

  /** Goes back to just before the move that lost the goal, or else par. */
  rewind() {
    const move = this.#losingMove;
    if (move) this.#turn((moves) => moves.slice(0, move - 1));
  }

  hint() {
    this.#turn(() => {
      this.#wantsHint = true;
      this.#refresh();
      return undefined;
    });
  }

  /** @param {number | ((pieces: number[]) => number)} piece Its index, or a way to pick among those on the board. */
  select(piece) {
    this.#turn(() => {
      const picked = typeof piece === "number" ? piece : piece(this.#pieces);
      if (this.#pieces.includes(picked) && picked !== this.piece) {
        [this.piece, this.#wantsHint] = [picked, false];
        this.say("");
        this.#refresh();
      }
      return undefined;
    });
  }

  /** @param {(choices: Choice[]) => Choice | undefined} pick Among the moves of the selected piece. */
  try(pick) {
    this.#turn((moves) => {
      const choice = this.#position?.won === false ? pick(this.choices) : undefined;
      if (choice?.refusal) this.say(tr("Cannot {verb}: {refusal}.", { ...choice, verb: this.#verb(choice) }));
      if (!choice || choice.refusal) return undefined;
      this.#longer = this.choices.filter((other) => isSameWay(other, choice) && other.length > choice.length);
      return [...moves, moveOf(choice)];
    });
  }

  /** @param {Pair} step Makes the last move a cell longer if it was this step of the selected piece, or else is made. */
  lengthen(step) {
    let isDone = false;
    this.#turn((moves) => {
      const [next] = this.#longer;
      isDone = next?.piece === this.piece && String(next.step) === String(step);
      return isDone ? [...moves.slice(0, -1), moveOf(this.#longer.splice(0, 1)[0])] : undefined;
    });
    this.try((choices) => {
      const ways = isDone ? [] : choices.filter((choice) => isSameWay(choice, { step, link: null }));
      return ways.find(({ refusal }) => !refusal) ?? ways.at(0);
    });
  }

  /** @param {string} text */
  say(text) {
    find("play-note", HTMLElement).replaceChildren(...prose(text));
  }

  /** The moves of the selected piece, and the wait. */
  get choices() {
    return this.#position?.choices.filter(({ piece }) => piece === null || piece === this.piece) ?? [];
  }

  get lastMove() {
    return this.#game.moves.at(-1);
  }

  /** Whether the player picks the piece to move. */
  get isInTurn() {
    return this.model.view?.outline?.settings.team === "in-turn";
  }

  /** Whether the digits pick pieces. They stand for leaps wherever there are any. */
  get digitsPick() {
    return this.isInTurn && this.model.view?.outline?.directions.length !== 0;
  }

  /** Those that are on the board. */
  get #pieces() {
    return [...new Set(this.#position?.choices.flatMap(({ piece }) => piece ?? []))];
  }

  /** @param {Choice} choice */
  #verb({ verb, walker }) {
    return walker === null
      ? verb
      : tr("{verb} with {name}", { verb, name: this.player.view.scene.data.pieces[walker].name });
  }

  /** @param {(moves: Move[]) => Move[] | undefined} next The moves after the turn, if it changes them. */
  #turn(next) {
    const take = async () => {
      const moves = this.isOn ? next(this.#game.moves) : undefined;
      if (!moves || !this.#level) return;
      this.#searches.abort();
      const request = { ...this.#level, game: { ...this.#game, moves } };
      const position = await this.model.engine.ask("play", request);
      if (!this.isOn) return;
      if (moves.length < this.#game.moves.length)
        [this.#longer, this.piece] = [[], this.lastMove?.walker ?? this.piece];
      const { view, playback } = this.player;
      const pause = this.#advice === undefined ? PAUSE : 0;
      const time = moves.length > this.#game.moves.length ? playback.time : Infinity;
      [this.#game, this.#position, this.#advice, this.#wantsHint] = [request.game, position, undefined, false];
      showScene(view, position.scene);
      this.player.finishFrom(time);
      if (!this.#pieces.includes(this.piece)) this.piece = this.#pieces.at(0) ?? this.piece;
      this.say("");
      this.#refresh();
      if (!position.caught) this.#advise(request, pause);
    };
    this.#turns = this.#turns.then(take).catch((error) => announce("bad", tr("Cannot be played"), messageOf(error)));
  }

  /**
   * @param {Model["level"] & { game: Game }} request
   * @param {number} pause
   */
  async #advise(request, pause) {
    const { signal } = (this.#searches = new AbortController());
    const overdue = setTimeout(
      () => signal.aborted || announce("busy", tr("Thinking…"), tr("You can go on playing.")),
      300 + pause,
    );
    await new Promise((resume) => setTimeout(resume, pause));
    const advice = signal.aborted ? "" : await this.model.engine.ask("advise", request, signal).catch(messageOf);
    clearTimeout(overdue);
    if (signal.aborted) return;
    this.#advice = advice;
    this.#refresh();
  }

  get #losingMove() {
    if (this.#position?.caught) return this.#game.moves.length;
    return typeof this.#advice === "object" ? (this.#advice.losesGoal ?? this.#advice.losesPar) : null;
  }

  get #hint() {
    return this.#wantsHint && typeof this.#advice === "object" ? this.#advice.hint : null;
  }

  get hinted() {
    const hint = this.#hint;
    return hint ? this.choices.find((choice) => isSameMove(choice, hint)) : undefined;
  }

  #refresh() {
    const [position, advice, { view }] = [this.#position, this.#advice, this.player];
    if (!position) return;
    this.piece = this.#hint?.walker ?? this.piece;
    if (position.caught)
      announce("bad", tr("Caught!"), tr("{fate}. Undo, or start again.", { fate: sentence(position.caught) }));
    else if (typeof advice === "string") announce("warning", position.won ? tr("You won") : tr("No advice"), advice);
    else if (advice) announce(...this.#standing(position, advice));
    if (this.#wantsHint) this.say(this.#hintInWords(position, advice));
    find("rewind", HTMLElement).hidden = !this.#losingMove;
    find("rewind", HTMLElement).textContent = tr("Take back move {move}", { move: this.#losingMove });
    find("standing", HTMLElement).replaceChildren(...routeSummaries(view.scene, view.scene.lastFrame));
    const pad = { choices: this.choices, won: position.won, hasDigits: !this.digitsPick };
    fillPad(pad, this.hinted, (choice) => this.try((now) => now.find((other) => isSameMove(other, choice))));
    const pieces = this.isInTurn ? view.scene.data.pieces.map((_, index) => index) : [];
    fillPieces(view, { pieces, movable: this.#pieces, selected: this.piece, hasDigits: this.digitsPick }, (piece) =>
      this.select(piece),
    );
    view.update({ selected: this.isInTurn && !position.won && !position.caught ? this.piece : undefined });
  }

  /**
   * @param {Position} position
   * @param {Advice | string | undefined} advice
   */
  #hintInWords({ won, caught }, advice) {
    if (caught) return tr("No move helps from here.");
    if (won) return tr("You have won already.");
    if (advice === undefined) return tr("Looking for a hint…");
    if (typeof advice === "string") return tr("No hint: the search gave up. A way may still exist.");
    return this.hinted ? tr("Hint: {verb}.", { verb: this.#verb(this.hinted) }) : tr("No move helps from here.");
  }

  /**
   * @param {Position} position
   * @param {Advice} advice
   * @returns {Parameters<typeof announce>}
   */
  #standing({ won, cost }, { par, best, makesPar, losesPar, losesGoal }) {
    const played = this.#game.moves.length;
    const blame = (/** @type {number | null} */ move) =>
      move === null ? "" : move === played ? tr("That move did it. ") : tr("Move {move} did it. ", { move });
    if (par === null) return ["bad", tr("No route"), tr("This level cannot be won.")];
    if (best === null) return ["bad", tr("The goal is out of reach"), blame(losesGoal) + tr("Undo, or start again.")];
    const sums = { cost: number(cost), par: number(par), best: number(best), over: number(cost - par), n: played };
    const moves = played === 1 ? tr("1 move") : tr("{n} moves", sums);
    if (won && makesPar) return ["good", tr("You made par!"), tr("Cost {cost} in {moves}.", { ...sums, moves })];
    if (won) return ["warning", tr("You won"), tr("Cost {cost}, which is {over} over par.", sums)];
    const cheer = played > 0 ? tr("You can still make it.") : tr("Can you match it?");
    if (makesPar) return ["good", tr("Par {par}", sums), cheer];
    return ["warning", tr("Par is out of reach"), blame(losesPar) + tr("The best is now {best}; par is {par}.", sums)];
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { view, playback } = this.player;
    if (!this.#position || this.#position.won || playback.time < playback.frame) return;
    const digits = this.digitsPick ? [] : numbered(this.choices);
    for (const choice of this.isInTurn ? this.choices : this.#position.choices) {
      const [{ to, refusal }, digit] = [choice, DIGITS[digits.indexOf(choice)]];
      const end = to && !refusal ? this.#frontOf(choice, to) : undefined;
      if (end) ring(context, view, end, "user", digit ? 0.26 : 0.07, digit);
    }
    const marked = this.target ?? this.hinted;
    const cell = marked && (marked.to ? this.#frontOf(marked, marked.to) : view.walkerCell);
    if (cell) ring(context, view, cell, "route", 0.44);
  }

  /**
   * @param {number} piece
   * @param {Cell} own
   * @returns {Cell[]}
   */
  body(piece, own) {
    const { scene } = this.player.view;
    return scene.data.pieces.length > 0 ? scene.bodyCells(piece, own) : [own];
  }

  /**
   * @param {Choice} choice
   * @param {Cell} to
   * @returns {Cell | undefined} The cell of the body that would be foremost after it.
   */
  #frontOf({ piece, step: [dx, dy] }, to) {
    return this.body(piece ?? 0, to)
      .sort(([x, y], [u, v]) => (u - x) * dx + (v - y) * dy)
      .at(0);
  }
}
