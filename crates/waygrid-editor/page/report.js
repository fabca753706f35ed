// Says what the engine found: the par or why there is none, and the findings of `check`.

import { find, make, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { describe, number, sentence } from "./engine.js";
import { planFindings, planVerdict } from "./plan-report.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Model } from "./model.js" */
/** @import { Finding } from "./types.js" */

/** A search that takes less than this, in milliseconds, is not announced. */
const PATIENCE = 200;
const MOST_FINDINGS = 50;

/**
 * Fills the bar above the board.
 * @param {"good" | "bad" | "warning" | "busy"} mood
 * @param {string} headline
 * @param {string} detail
 */
export function announce(mood, headline, detail) {
  const bar = find("verdict", HTMLElement);
  if (bar.dataset.said === mood + headline + detail) return;
  Object.assign(bar.dataset, { mood, said: mood + headline + detail });
  bar.title = detail;
  bar.replaceChildren(make("b", "", headline), make("span", "", ...prose(detail)));
}

const note = (/** @type {string} */ text) => make("li", "muted", make("span", "", ...prose(sentence(text))));

export class Report {
  #timer = 0;
  /** Whether the bar above the board is its to fill. */
  hasBar = true;

  /**
   * @param {Model} model
   * @param {{ locate: (cell: Cell) => void, watchSoftlock: () => void, findWalker: (walker: number) => void }} actions
   */
  constructor(model, actions) {
    this.model = model;
    this.actions = actions;
    model.addEventListener("analysis", () => this.refresh(false));
    model.addEventListener("document", () => this.refresh(true));
  }

  /** @param {boolean} isOverdue Whether to take down what was said of an older text. */
  refresh(isOverdue) {
    const { view, solution, audit, isSettled } = this.model;

    if (isSettled || isOverdue) this.#timer = (clearTimeout(this.#timer), 0);
    else this.#timer ||= setTimeout(() => this.refresh(true), PATIENCE);
    if (this.hasBar && (view?.error || solution !== undefined || isOverdue)) announce(...this.#verdict());
    if (isSettled || view?.error || audit !== undefined || isOverdue)
      find("findings", HTMLElement).replaceChildren(...this.#items(), ...this.#notes());
  }

  /** @returns {Parameters<typeof announce>} */
  #verdict() {
    const { view, solution, audit } = this.model;
    if (!view) return ["busy", tr("Opening…"), ""];
    if (view.error)
      return ["bad", view.error.status === "unknown" ? tr("No answer") : tr("Mistake"), sentence(describe(view.error))];
    if (solution === undefined && this.model.hasCrowd) return ["busy", tr("Planning…"), tr("You can go on editing.")];
    if (solution === undefined)
      return ["busy", tr("Searching…"), tr("This level is a hard one. You can go on editing.")];
    if (typeof solution === "string") return ["warning", tr("No answer"), solution];
    if ("budget" in solution) return planVerdict(solution, this.model.isImproving);
    if (solution.cost === undefined) {
      return [
        "bad",
        tr("No route"),
        sentence(solution.scene.captions[0].slice(tr("No route: {reason}", { reason: "" }).length)),
      ];
    }
    const { unique, findings = [] } = typeof audit === "object" ? audit : {};
    const parts = [solution.ticks === 1 ? tr("1 tick") : tr("{n} ticks", { n: solution.ticks })];
    if (unique !== undefined) parts.push(unique ? tr("one best route") : tr("several best routes"));
    const isTrap = findings.some(({ lint }) => lint === "softlock");
    if (isTrap) parts.push(tr("the player can get stuck"));
    return [isTrap ? "warning" : "good", tr("Par {par}", { par: number(solution.cost) }), parts.join(" · ")];
  }

  /** @returns {HTMLElement[]} */
  #items() {
    const { view, audit } = this.model;

    if (view?.error) return [note(tr("The checks wait until the mistake is mended."))];
    if (this.model.hasCrowd) {
      const why = tr("Ties and softlocks are not checked, as no player makes a crowd's moves.");
      return [...planFindings(this.model.plan, this.actions.findWalker, MOST_FINDINGS), note(why)];
    }
    if (typeof audit !== "object") return [note(audit === undefined ? tr("Checking…") : audit)];
    const findings = (audit.findings ?? []).filter(({ lint }) => lint !== "ties");
    const items = findings.slice(0, MOST_FINDINGS).map((finding) => this.#item(finding));
    if (findings.length > MOST_FINDINGS) items.push(note(tr("And {n} more.", { n: findings.length - MOST_FINDINGS })));
    if (audit.gap) items.push(note(tr("Not all is known: {cause}", { cause: audit.gap })));
    if (audit.verdict === "ok")
      items.unshift(make("li", "passes", make("span", "", tr("Can be won, with no softlock."))));
    return items;
  }

  /** @returns {HTMLElement[]} What reading the level had to say. */
  #notes() {
    const notes = [...this.model.document.notes, ...(this.model.view?.notes ?? [])];
    const more = notes.length > MOST_FINDINGS ? [tr("And {n} more.", { n: notes.length - MOST_FINDINGS })] : [];
    return [...notes.slice(0, MOST_FINDINGS), ...more].map(note);
  }

  /**
   * @param {Finding} finding
   * @returns {HTMLElement}
   */
  #item({ lint, fails, message, at }) {
    const item = make("li", fails ? "fails" : "", make("span", "", ...prose(sentence(message))));
    if (!at) return item;
    const isSoftlock = lint === "softlock";
    const { watchSoftlock, locate } = this.actions;
    const button = make("button", "", isSoftlock ? tr("Watch") : tr("Show"));
    button.addEventListener("click", () => (isSoftlock ? watchSoftlock() : locate([at[0], at[1], at[2] ?? 0])));
    item.append(button);
    return item;
  }
}
