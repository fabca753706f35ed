// Playing the level. Every move is judged by the engine.

import { find, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { routeSummaries } from "../../waygrid-draw/page/replay/panel.js";
import { ring, showScene } from "./board.js";
import { messageOf } from "./engine.js";
import { DIGITS, fillPad, isWait, numbered } from "./pad.js";
import { isSameCell } from "./regions.js";
import { announce, number } from "./report.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { BoardPlayer } from "./replay.js" */
/** @import { Model } from "./model.js" */
/** @import { Advice, Choice, Game, Move, Position } from "./types.js" */

/** While moves come faster than advice, the next is asked for only after this pause, in milliseconds. */
const PAUSE = 250;

const isSameMove = (/** @type {Move} */ one, /** @type {Move} */ other) =>
  one.link || other.link ? isSameCell(one.link, other.link) : String(one.step) === String(other.step);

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
  isOn = false;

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
      [this.#level, this.#position, this.#advice] = [level, undefined, ""];
      this.#game = { start: typeof solution === "object" ? solution.start : null, moves: [] };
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

  /** @param {Pair} step */
  step(step) {
    this.#try((choices) => choices.find((choice) => isSameMove(choice, { step, link: null })));
  }

  /** @param {number} index Among the moves that have a digit. */
  pick(index) {
    this.#try((choices) => numbered(choices)[index]);
  }

  /** @param {number} [way] Up or down, as 1 or -1. Takes the stairs or link that is meant, if that is clear. */
  link(way) {
    const leads = (/** @type {Cell} */ to) => !way || Math.sign(to[2] - this.#cellAgo(0)[2]) === way;
    this.#try((choices) => this.#meant(choices.filter(({ link }) => link && leads(link))));
  }

  /** @param {number} frames */
  #cellAgo(frames) {
    const { routes, lastFrame } = this.player.view.scene;
    return routes[0].cellAt(Math.max(0, lastFrame - frames));
  }

  /** @param {Choice[]} links Of several, the one that is hinted or that does not lead back. */
  #meant(links) {
    const open = links.filter(({ refusal }) => !refusal);
    if (open.length < 2) return open.at(0) ?? links.at(0);
    const onward = open.filter(({ to }) => !this.#game.moves.at(-1)?.link || !isSameCell(to, this.#cellAgo(1)));
    const meant = open.find((link) => link === this.#hinted) ?? (onward.length === 1 ? onward[0] : undefined);
    if (!meant) this.#say(tr("Which way? Pick one below the board."));
    return meant;
  }

  /** @param {Cell} cell Is gone to if it can be, and otherwise towards. The walker's own takes a link, or waits. */
  tap(cell) {
    this.#try((choices) => {
      const [{ grid }, from, links] = [this.player.view.scene, this.#cellAgo(0), choices.filter(({ link }) => link)];
      if (isSameCell(cell, from)) return links.length > 0 ? this.#meant(links) : choices.find(isWait);
      const [x, y] = grid.center(cell);
      const distance = (/** @type {Cell} */ to) => Math.hypot(grid.center(to)[0] - x, grid.center(to)[1] - y);
      const floorsAway = (/** @type {Cell} */ to) => Math.abs(to[2] - cell[2]);
      const isNearer = (/** @type {Cell} */ to) =>
        floorsAway(from) > 0
          ? floorsAway(to) < floorsAway(from)
          : floorsAway(to) === 0 && distance(to) < distance(from);
      const nearer = choices.filter(({ to }) => to && isNearer(to));
      return nearer.sort((one, other) => distance(one.to ?? from) - distance(other.to ?? from))[0];
    });
  }

  /** @param {(choices: Choice[]) => Choice | undefined} pick */
  #try(pick) {
    this.#turn((moves) => {
      const choice = this.#position?.won === false ? pick(this.#position.choices) : undefined;
      if (choice?.refusal) this.#say(tr("Cannot {verb}: {refusal}.", choice));
      return choice && !choice.refusal ? [...moves, { step: choice.step, link: choice.link }] : undefined;
    });
  }

  /** @param {string} text */
  #say(text) {
    find("play-note", HTMLElement).replaceChildren(...prose(text));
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
      const { view, playback } = this.player;
      const pause = this.#advice === undefined ? PAUSE : 0;
      const time = moves.length > this.#game.moves.length ? playback.time : Infinity;
      [this.#game, this.#position, this.#advice, this.#wantsHint] = [request.game, position, undefined, false];
      showScene(view, position.scene);
      this.player.finishFrom(time);
      this.#say("");
      this.#refresh();
      this.#advise(request, pause);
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
    return typeof this.#advice === "object" ? (this.#advice.losesGoal ?? this.#advice.losesPar) : null;
  }

  get #hinted() {
    const hint = this.#wantsHint && typeof this.#advice === "object" ? this.#advice.hint : null;
    return hint ? this.#position?.choices.find((choice) => isSameMove(choice, hint)) : undefined;
  }

  #refresh() {
    const [position, advice, { view }] = [this.#position, this.#advice, this.player];
    if (!position) return;
    if (typeof advice === "string") announce("warning", position.won ? tr("You won") : tr("No advice"), advice);
    else if (advice) announce(...this.#standing(position, advice));
    if (this.#wantsHint) this.#say(this.#hintInWords(position, advice));
    find("rewind", HTMLElement).hidden = !this.#losingMove;
    find("rewind", HTMLElement).textContent = tr("Take back move {move}", { move: this.#losingMove });
    find("standing", HTMLElement).replaceChildren(...routeSummaries(view.scene, view.scene.lastFrame));
    fillPad(position, this.#hinted, (choice) => this.#try((now) => now.find((other) => isSameMove(other, choice))));
    view.update({});
  }

  /**
   * @param {Position} position
   * @param {Advice | string | undefined} advice
   */
  #hintInWords({ won }, advice) {
    if (won) return tr("You have won already.");
    if (advice === undefined) return tr("Looking for a hint…");
    if (typeof advice === "string") return tr("No hint: the search gave up. A way may still exist.");
    return this.#hinted ? tr("Hint: {verb}.", this.#hinted) : tr("No move helps from here.");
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
    const here = view.walkerCell;
    const digits = numbered(this.#position.choices);
    for (const choice of this.#position.choices) {
      const [{ to, refusal }, digit] = [choice, DIGITS[digits.indexOf(choice)]];
      if (to && !refusal && !isSameCell(to, here)) ring(context, view, to, "user", digit ? 0.26 : 0.07, digit);
    }
    const hinted = this.#hinted && (this.#hinted.to ?? here);
    if (hinted) ring(context, view, hinted, "route", 0.44);
  }
}
