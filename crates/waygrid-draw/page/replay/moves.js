// The table of one route's moves.

import { clamp, make, prose, tr } from "../board/dom.js";

/** @import { Route } from "../board/route.js" */
/** @import { Scene } from "../board/scene.js" */

/** A long route is listed so many frames at a time. */
const PAGE = 250;

export class MoveTable {
  /** @type {Route | undefined} */
  #route;
  #first = 0;
  /** @type {HTMLElement[]} */
  #rows = [];

  /**
   * @param {HTMLElement} box The element that scrolls.
   * @param {(frame: number) => void} onPick
   */
  constructor(box, onPick) {
    this.box = box;
    // A click, unlike a press, is not made by a finger that scrolls.
    box.addEventListener("click", ({ target }) => {
      const row = target instanceof Element ? target.closest("tbody tr") : null;
      if (row instanceof HTMLElement) onPick(Number(row.dataset.frame));
    });
  }

  /**
   * Lists a route, and marks a frame.
   * @param {Scene} scene
   * @param {Route} route
   * @param {number} frame
   */
  show(scene, route, frame) {
    const now = Math.min(frame, route.track.lastFrame);
    const first = now - (now % PAGE);
    if (route !== this.#route || first !== this.#first) this.#list(scene, route, first);
    this.box.querySelector(".now")?.classList.remove("now");
    const row = this.#rows[now - first];
    row.classList.add("now");
    // Only the box scrolls, not the page. The margins keep the heading clear and the next row in view.
    const [least, most] = [row.offsetTop + row.offsetHeight + 30 - this.box.clientHeight, row.offsetTop - 52];
    this.box.scrollTop = clamp(this.box.scrollTop, least, most);
  }

  /**
   * @param {Scene} scene
   * @param {Route} route
   * @param {number} first
   */
  #list(scene, route, first) {
    const { lastFrame, illegal, name } = route.track;
    const end = Math.min(first + PAGE, lastFrame + 1);
    /** @type {(frame: number, className: string, texts: string[]) => HTMLElement} */
    const row = (frame, className, texts) => {
      const element = make("tr", className, ...texts.map((text) => make("td", "", ...prose(text))));
      element.dataset.frame = String(frame);
      return element;
    };
    [this.#route, this.#first] = [route, first];
    this.#rows = Array.from({ length: end - first }, (_, offset) => {
      const frame = first + offset;
      const { text, price, moves } = route.momentAt(frame);
      const number = moves === "0" ? "" : String(route.moves[frame]);
      return row(frame, "", [number, String(scene.ticks[frame]), text, price && `+${price}`]);
    });
    const rows = [...this.#rows];
    if (first > 0) rows.unshift(row(first - 1, "muted", ["", "", tr("earlier moves…"), ""]));
    if (end <= lastFrame) rows.push(row(end, "muted", ["", "", tr("later moves…"), ""]));
    else if (illegal) rows.push(row(illegal.frame, "illegal", [illegal.move, "", illegal.text, ""]));
    const [tickName, costName] = scene.data.units;
    const heading = make("tr", "", ...[tr("move"), tickName, "", costName].map((text) => make("th", "", text)));
    const table = make("table", "", make("thead", "", heading), make("tbody", "", ...rows));
    table.ariaLabel = name;
    this.box.replaceChildren(table);
  }
}
