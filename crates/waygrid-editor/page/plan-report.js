// What is said of a crowd's plan: in the bar above the board, and under Checks.

import { make, tr } from "../../waygrid-draw/page/board/dom.js";
import { button } from "./dialogs.js";
import { number, sentence } from "./engine.js";

/** @import { announce } from "./report.js" */
/** @import { Plan } from "./types.js" */

/**
 * @param {Plan} plan
 * @param {boolean} isImproving
 * @returns {Parameters<typeof announce>}
 */
export function planVerdict({ status, cost, makespan = 0, remark }, isImproving) {
  if (status === "unreachable") return ["bad", tr("No plan"), sentence(remark)];
  if (cost === undefined) return [isImproving ? "busy" : "warning", tr("No plan yet"), sentence(remark)];
  const ticks = makespan === 1 ? tr("1 tick") : tr("{n} ticks", { n: makespan });
  return [isImproving ? "busy" : "good", tr("Cost {cost}", { cost: number(cost) }), `${sentence(remark)} · ${ticks}`];
}

/**
 * @param {Plan | undefined} plan
 * @param {(walker: number) => void} findWalker
 * @param {number} most Of the walkers that are blocked.
 * @returns {HTMLElement[]}
 */
export function planFindings(plan, findWalker, most) {
  /** @type {(kind: string, text: string, ...more: HTMLElement[]) => HTMLElement} */
  const item = (kind, text, ...more) => make("li", kind, make("span", "", sentence(text)), ...more);
  if (!plan) return [];
  const { status, bound = 0, blocked = [], scene } = plan;
  const items = blocked.slice(0, most).map((walker) => {
    const { name } = scene.pieces[walker];
    const text =
      blocked.length > 1 ? tr("{name} is blocked.", { name }) : tr("{name} has no route, even alone.", { name });
    return item("fails", text, button({ label: tr("Show"), run: () => findWalker(walker) }));
  });
  if (blocked.length > most) items.push(item("muted", tr("And {n} more.", { n: blocked.length - most })));
  if (plan.cost !== undefined) items.push(item("passes", tr("Every walker arrives, and no two collide.")));
  if (status === "bounded") items.push(item("", tr("No plan costs less than {bound}.", { bound: number(bound) })));
  return items;
}
