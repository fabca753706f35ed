// Playing the level. Every move is judged by the engine.

import { find, make } from "../../waygrid-draw/page/board/dom.js";
import { routeSummaries } from "../../waygrid-draw/page/replay/panel.js";
import { ring, showScene } from "./board.js";
import { messageOf, sentence } from "./engine.js";
import { isSameCell } from "./regions.js";
import { announce, count, number } from "./report.js";

/** @import { Cell, Pair } from "../../waygrid-draw/page/board/types.js" */
/** @import { Player } from "./player.js" */
/** @import { Model } from "./model.js" */
/** @import { Advice, Choice, Game, Move, Position } from "./types.js" */

/** The buttons of the pad, row by row. The middle one waits. */
const ARROWS = "↖↑↗←•→↙↓↘";

const isSameMove = (/** @type {Move} */ one, /** @type {Move} */ other) =>
  one.link || other.link ? isSameCell(one.link, other.link) : String(one.step) === String(other.step);

export class Play {
  /** @type {Game} */
  #game = { start: null, moves: [] };
  #text = "";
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
   * @param {Player} player
   * @param {Model} model
   */
  constructor(player, model) {
    this.player = player;
    this.model = model;
  }

  /** Begins from the start of the best route. */
  begin() {
    const { solution, text } = this.model;
    this.isOn = true;
    this.#turn(() => {
      [this.#text, this.#position] = [text, undefined];
      this.#game.start = typeof solution === "object" ? solution.start : null;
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

  /** Takes the stairs or the first link. */
  link() {
    this.#try((choices) => choices.find(({ link, refusal }) => link && !refusal));
  }

  /** @param {Cell} cell Is stepped on if it can be, and otherwise towards. */
  tap(cell) {
    this.#try((choices) => {
      const { grid, routes, lastFrame } = this.player.view.scene;
      const from = routes[0].cellAt(lastFrame);
      if (isSameCell(cell, from)) return choices.find(({ step, link }) => !link && step.every((by) => by === 0));
      const [x, y] = grid.center(cell);
      const distance = (/** @type {Cell} */ to) => Math.hypot(grid.center(to)[0] - x, grid.center(to)[1] - y);
      const nearer = choices.filter(({ to }) => to && to[2] === cell[2] && distance(to) < distance(from));
      return nearer.sort((one, other) => distance(one.to ?? from) - distance(other.to ?? from))[0];
    });
  }

  /** @param {(choices: Choice[]) => Choice | undefined} pick */
  #try(pick) {
    this.#turn((moves) => {
      const choice = this.#position?.won === false ? pick(this.#position.choices) : undefined;
      if (choice?.refusal) this.#say(`Cannot ${this.#verb(choice)}: ${choice.refusal}.`);
      return choice && !choice.refusal ? [...moves, { step: choice.step, link: choice.link }] : undefined;
    });
  }

  /** @param {Choice} choice */
  #verb({ name }) {
    return name === "wait" ? name : name.startsWith("link") ? `take the ${name}` : `go ${name}`;
  }

  /** @param {string} text */
  #say(text) {
    find("play-note", HTMLElement).textContent = text;
  }

  /** @param {(moves: Move[]) => Move[] | undefined} next The moves after the turn, if it changes them. */
  #turn(next) {
    const take = async () => {
      const moves = this.isOn ? next(this.#game.moves) : undefined;
      if (!moves) return;
      this.#searches.abort();
      const request = { text: this.#text, game: { ...this.#game, moves } };
      const position = await this.model.engine.ask("play", request);
      if (!this.isOn) return;
      const { view, playback } = this.player;
      const time = moves.length > this.#game.moves.length ? playback.time : Infinity;
      [this.#game, this.#position, this.#advice, this.#wantsHint] = [request.game, position, undefined, false];
      showScene(view, position.scene);
      this.player.finishFrom(time);
      this.#say("");
      this.#refresh();
      this.#advise(request);
    };
    this.#turns = this.#turns.then(take).catch((error) => announce("bad", "Cannot be played", messageOf(error)));
  }

  /** @param {{ text: string, game: Game }} request */
  async #advise(request) {
    const { signal } = (this.#searches = new AbortController());
    const overdue = setTimeout(() => signal.aborted || announce("busy", "Thinking…", "You can go on playing."), 300);
    const advice = await this.model.engine.ask("advise", request, signal).catch(messageOf);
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
    if (typeof advice === "string") announce("warning", position.won ? "You won" : "No advice", advice);
    else if (advice) announce(...this.#standing(position, advice));
    if (this.#wantsHint && advice) {
      this.#say(this.#hinted ? `Hint: ${this.#verb(this.#hinted)}.` : "No move helps from here.");
    }
    find("rewind", HTMLElement).hidden = !this.#losingMove;
    find("rewind", HTMLElement).textContent = `Take back move ${this.#losingMove}`;
    find("standing", HTMLElement).replaceChildren(...routeSummaries(view.scene, view.scene.lastFrame));
    this.#fillPad(position);
    view.update({});
  }

  /**
   * @param {Position} position
   * @param {Advice} advice
   * @returns {Parameters<typeof announce>}
   */
  #standing({ won, cost }, { par, best, makesPar, losesPar, losesGoal }) {
    const played = this.#game.moves.length;
    const blame = (/** @type {number | null} */ move) =>
      move === null ? "" : move === played ? "That move did it. " : `Move ${move} did it. `;
    if (par === null) return ["bad", "No route", "This level cannot be won."];
    if (best === null) return ["bad", "The goal is out of reach", `${blame(losesGoal)}Undo, or start again.`];
    if (won && makesPar) return ["good", "You made par!", `Cost ${number(cost)} in ${count(played, "move")}.`];
    if (won) return ["warning", "You won", `Cost ${number(cost)}, which is ${number(cost - par)} over par.`];
    if (makesPar) return ["good", `Par ${number(par)}`, played > 0 ? "You can still make it." : "Can you match it?"];
    return [
      "warning",
      "Par is out of reach",
      `${blame(losesPar)}The best is now ${number(best)}; par is ${number(par)}.`,
    ];
  }

  /** @param {Position} position */
  #fillPad({ choices, won }) {
    const buttons = choices.slice(0, 60).map((choice) => {
      const [dx, dy] = choice.step;
      const isArrow = !choice.link && Math.abs(dx) <= 1 && Math.abs(dy) <= 1;
      const button = make(
        "button",
        isArrow ? "arrow" : "leap",
        isArrow ? ARROWS[dy * 3 + dx + 4] : sentence(choice.name),
      );
      if (isArrow) button.style.gridArea = `${dy + 2} / ${dx + 2}`;
      button.title = button.ariaLabel = sentence(choice.name);
      button.ariaDisabled = String(won || choice.refusal !== null);
      button.classList.toggle("primary", choice === this.#hinted);
      button.addEventListener("click", () => this.#try((now) => now.find((other) => isSameMove(other, choice))));
      return button;
    });
    const pad = find("pad", HTMLElement);
    const focused = pad.querySelector(":focus")?.ariaLabel;
    pad.replaceChildren(...buttons);
    buttons.find((button) => button.ariaLabel === focused)?.focus();
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { view, playback } = this.player;
    if (!this.#position || this.#position.won || playback.time < playback.frame) return;
    const here = view.walkerCell;
    for (const { to, refusal } of this.#position.choices) {
      if (to && !refusal && !isSameCell(to, here)) ring(context, view, to, "user", 0.07);
    }
    const hinted = this.#hinted && (this.#hinted.to ?? here);
    if (hinted) ring(context, view, hinted, "route", 0.44);
  }
}
