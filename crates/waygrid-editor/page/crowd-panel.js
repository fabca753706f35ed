// The controls that only a crowd has: finding a walker, adding many, and working longer on the plan.

import { find, tr } from "../../waygrid-draw/page/board/dom.js";
import { complain, notify } from "./dialogs.js";

/** @import { Tools } from "./tools.js" */

export class CrowdPanel {
  /** @param {Tools} tools */
  constructor(tools) {
    this.tools = tools;
    const model = (this.model = tools.board.model);
    const [finder, count] = ["find-walker", "scatter-count"].map((id) => find(id, HTMLInputElement));
    finder.onkeydown = (event) => typed(event, () => this.#find(finder.value.trim()));
    count.onkeydown = (event) => typed(event, () => this.#scatter(count));
    find("scatter", HTMLElement).onclick = () => this.#scatter(count);
    find("longer", HTMLElement).onclick = () =>
      model.isImproving ? model.stopImproving() : model.improve().catch(complain);
    for (const event of ["document", "view"]) model.addEventListener(event, () => this.#viewChanged());
    model.addEventListener("analysis", () => this.#offerMore());
  }

  /** @param {number} walker Is selected, and brought into view. */
  show(walker) {
    const { cast, board } = this.tools;
    cast.select({ piece: walker });
    const [cell] = cast.piece?.at ?? [];
    if (cell && !this.model.view?.error) board.view.reveal(cell);
  }

  /** @param {string} wanted A walker's name or number. */
  #find(wanted) {
    if (wanted === "") return;
    const walkers = this.model.view?.outline?.pieces ?? [];
    const named = walkers.findIndex(({ name }) => name === wanted);
    const walker = named < 0 && /^\d+$/.test(wanted) ? Number(wanted) : named;
    if (walkers[walker]) this.show(walker);
    else notify(tr("No walker has that number or name."));
  }

  /** @param {HTMLInputElement} count */
  #scatter(count) {
    if (!count.reportValidity()) return;
    const [seed, profile] = [Math.floor(Math.random() * 2 ** 32), find("new-profile", HTMLSelectElement).value];
    this.tools.cast.select(undefined);
    this.model.change({ tool: "scatter", count: count.valueAsNumber, seed, profile });
  }

  #viewChanged() {
    const { hasCrowd, view } = this.model;
    const { pieces = [], profiles = [] } = view?.outline ?? {};
    document.body.classList.toggle("crowd", hasCrowd);
    document.body.classList.toggle("profiles", hasCrowd && profiles.length > 0);
    find("mode-play", HTMLElement).ariaDisabled = String(hasCrowd);
    find("crowd-title", HTMLElement).textContent = tr("A crowd of {n}", { n: pieces.length });
    if (hasCrowd && this.tools.tool === "chaser") this.tools.select("piece");
    for (const menu of ["piece-profile", "new-profile"].map((id) => find(id, HTMLSelectElement))) {
      const chosen = profiles.includes(menu.value) ? menu.value : "";
      menu.replaceChildren(new Option(tr("No profile"), ""), ...profiles.map((name) => new Option(name, name)));
      menu.value = chosen;
    }
  }

  #offerMore() {
    const [button, { plan, isImproving }] = [find("longer", HTMLElement), this.model];
    button.hidden = !plan?.longer;
    button.textContent = isImproving ? tr("Stop") : tr("Work longer");
    button.title = isImproving ? tr("Keep the answer that is shown") : tr("Plan again, with ten times the work");
  }
}

/**
 * Keeps what is typed in a field from being taken for a shortcut.
 * @param {KeyboardEvent} event
 * @param {() => void} onEnter
 */
function typed(event, onEnter) {
  if (event.key === "Enter") onEnter();
  if (!["Tab", "Escape"].includes(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
}
