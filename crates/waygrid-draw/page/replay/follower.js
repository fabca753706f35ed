// Picks the walker of a crowd to follow: by a click, from a list, or by keyboard.

import { find, make, tr } from "../board/dom.js";

/** @import { Pair } from "../board/types.js" */
/** @import { Shortcut } from "./keys.js" */
/** @import { Player } from "./player.js" */

/** In CSS pixels: how far a click may move, and how far from a walker it may land. */
const CLICK_SLOP = 12;

export class Follower {
  #menu = find("follow", HTMLSelectElement);
  /** @type {number[] | undefined} The list that the walker was picked from by a key. */
  #order;
  /** @type {number[]} The walkers, the most delayed first. */
  byDelay = [];

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const { canvas } = player.view;
    this.load();
    this.#menu.addEventListener("change", () =>
      this.follow(this.#menu.selectedIndex ? this.#menu.selectedIndex - 1 : undefined),
    );
    let pressed = [0, 0];
    canvas.addEventListener("pointerdown", ({ clientX, clientY }) => (pressed = [clientX, clientY]));
    canvas.addEventListener("click", (event) => {
      if (!player.hasControls || !player.view.scene.data.crowd) return;
      if (Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) > CLICK_SLOP) return;
      this.follow(this.#walkerNear(player.view.pointOf(event)));
    });
  }

  /** Lists the walkers of the scene that the view now has. */
  load() {
    const { crowd, pieces } = this.player.view.scene.data;
    if (!crowd) return;
    const delay = (/** @type {number} */ walker) => Number(crowd.routes[walker].delay ?? -1);
    this.byDelay = [...crowd.routes.keys()].sort((one, other) => delay(other) - delay(one));
    this.#menu.replaceChildren(make("option", "", tr("nobody")));
    pieces.forEach(({ name }, walker) => {
      const late = crowd.hasPlan && delay(walker) > 0 ? ` (${tr("delay")} ${crowd.routes[walker].delay})` : "";
      this.#menu.append(make("option", "", name + late));
    });
  }

  /** @param {number | undefined} walker */
  follow(walker) {
    this.#order = undefined;
    this.#menu.selectedIndex = (walker ?? -1) + 1;
    this.player.view.update({ selected: walker });
    this.player.showFrame();
  }

  /** @returns {Shortcut[]} */
  shortcuts(hasPlan = this.byDelay.length > 0) {
    const { view, inspector } = this.player;
    const everybody = () => [...view.scene.data.pieces.keys()];
    const next = (/** @type {number[]} */ order, /** @type {number} */ way) => {
      // The first press of the key for delays goes to the top of that list, whoever is followed.
      const selected = order !== this.byDelay || this.#order === order ? view.state.selected : undefined;
      const place = selected === undefined ? Math.min(0, way) : order.indexOf(selected) + way;
      this.follow(order.at(place % order.length));
      this.#order = order;
    };
    const atCursor = () => this.follow(view.state.cursor && view.scene.pieceAt(view.state.cursor, view.selection));
    /** @type {(Shortcut | false)[]} */
    const shortcuts = [
      {
        keys: { n: () => next(everybody(), 1), p: () => next(everybody(), -1) },
        help: tr("follow the next or previous walker, or click one"),
      },
      hasPlan && {
        keys: { d: () => next(this.byDelay, 1) },
        help: tr("follow the most delayed, then the next"),
      },
      {
        keys: { Enter: atCursor },
        help: tr("while inspecting, follow the walker there"),
        when: () => inspector.isOpen,
      },
      { keys: { Escape: () => this.follow(undefined) }, help: tr("stop following") },
    ];
    return shortcuts.filter((shortcut) => shortcut !== false);
  }

  /**
   * The one on the cell at a point, or else the nearest that is close to it, as a small one on the move is hard to hit.
   * @param {Pair} point In the view.
   * @returns {number | undefined}
   */
  #walkerNear(point) {
    const { view } = this.player;
    const cell = view.cellAt(point);
    const distances = view.scene.pieceCells(view.selection).map((own) => {
      const [x, y] = own ? view.camera.toView(view.scene.grid.center(own)) : [Infinity, Infinity];
      return Math.hypot(x - point[0], y - point[1]);
    });
    const least = distances.reduce((one, other) => Math.min(one, other), CLICK_SLOP * view.camera.ratio);
    const nearest = distances.indexOf(least);
    return (cell && view.scene.pieceAt(cell, view.selection)) ?? (nearest < 0 ? undefined : nearest);
  }
}
