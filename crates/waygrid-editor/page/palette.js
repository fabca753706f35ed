// The tiles to paint with: the level's own, and ready ones.

import { find, make, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { painterOf } from "./board.js";
import { complain } from "./dialogs.js";
import { sentence } from "./engine.js";

/** @import { Look } from "./board.js" */
/** @import { Model } from "./model.js" */
/** @import { Brush, Requests } from "./types.js" */

/** @typedef {{ brush: Brush, look: Look, name: string, help: string, badge: string }} Entry */

/** Fires `pick` when the user picks a tile. */
export class Palette extends EventTarget {
  /** @type {Brush} */
  brush = { character: "#" };
  /** @type {Entry[]} */
  #own = [];
  /** @type {Map<string, Entry[]>} */
  #groups = new Map();
  /** @type {string | undefined} The layout that `#groups` is for. */
  #hex;
  #shownKey = "";
  #dark = false;

  /** @param {Model} model */
  constructor(model) {
    super();
    this.model = model;
    model.addEventListener("view", () => this.#viewChanged().catch(complain));
    model.addEventListener("document", () => (([this.#own, this.#shownKey] = [[], ""]), this.#listOwn()));
  }

  get #current() {
    return [this.#own, ...this.#groups.values()].flat().find((entry) => this.#isPicked(entry.brush));
  }

  get look() {
    return this.#current?.look;
  }

  /** @param {Brush} brush */
  #isPicked(brush) {
    return JSON.stringify(brush) === JSON.stringify(this.brush);
  }

  /** @param {number} index Among the level's own tiles. */
  pickNumber(index) {
    if (index < this.#own.length) this.#pick(this.#own[index].brush);
  }

  /** @param {string | undefined} character */
  pickCharacter(character) {
    if (character) this.#pick({ character });
  }

  /** @param {boolean} dark */
  restyle(dark) {
    this.#dark = dark;
    this.#listOwn();
    this.#listReady();
  }

  /** @param {Brush} brush */
  #pick(brush) {
    this.brush = brush;
    this.#markCurrent();
    this.dispatchEvent(new Event("pick"));
  }

  async #viewChanged() {
    const outline = this.model.view?.outline;
    if (!outline) return;
    const { tiles, swatches, settings } = outline;
    const key = JSON.stringify([tiles, swatches]);
    // A mistake under `[tiles]` hides them all, and the old ones are of more use than none.
    if (key !== this.#shownKey && !(this.model.view?.error && tiles.length < this.#own.length)) {
      this.#shownKey = key;
      const entries = tiles.map(({ character, name, label }, index) => {
        const { sprite, note } = swatches.tiles[index];
        const rules = note
          .split("\n")
          .filter((rule, _, all) => rule !== tr("costs {cost}", { cost: 1 }) || all.length === 1);
        const [brush, help] = [
          { character },
          sentence(note === tr("wall") ? tr("nothing passes it") : rules.join(tr("; "))),
        ];
        return {
          brush,
          look: { swatches, sprite },
          name: label || (name ? tr(name) : sentence(rules[0])),
          help,
          badge: character,
        };
      });
      // The start and the goal have tools of their own.
      this.#own = entries.filter((_, index) => !["Start", "Goal"].includes(tiles[index].name ?? ""));
      if ("character" in this.brush && !tiles.some((tile) => this.#isPicked({ character: tile.character }))) {
        this.brush = { character: "#" };
      }
      this.#listOwn();
    }
    if (settings.hex === this.#hex) return;
    const hex = (this.#hex = settings.hex);
    const answer = await this.model.engine.ask("ready", { hex });
    if (hex === this.#hex) this.#setReady(answer);
  }

  /** @param {Requests["ready"][1]} answer */
  #setReady({ ready, swatches }) {
    this.#groups.clear();
    ready.forEach(({ group, name, help }, index) => {
      const look = { swatches, sprite: swatches.tiles[index].sprite };
      const entry = { brush: { ready: name }, look, name: tr(name), help: tr(help), badge: "" };
      this.#groups.set(group, [...(this.#groups.get(group) ?? []), entry]);
    });
    this.#listReady();
  }

  #listOwn() {
    find("own-tiles", HTMLElement).replaceChildren(...this.#own.map((entry) => this.#button(entry)));
    this.#markCurrent();
  }

  #listReady() {
    const sections = [...this.#groups].map(([group, entries]) =>
      make(
        "section",
        "",
        make("h2", "", tr(group)),
        make("div", "tiles", ...entries.map((entry) => this.#button(entry))),
      ),
    );
    find("ready-tiles", HTMLElement).replaceChildren(...sections);
    this.#markCurrent();
  }

  /**
   * @param {Entry} entry
   * @returns {HTMLElement}
   */
  #button({ brush, look, name, help, badge }) {
    const swatch = painterOf(look.swatches, this.#dark).swatch(look.sprite, 34 * Math.max(2, devicePixelRatio));
    const label = name.replaceAll("`", "");
    const button = make("button", "tile", swatch, make("span", "", label), badge && make("kbd", "", badge));
    Object.assign(button, { title: help.replaceAll("`", ""), ariaLabel: badge ? `${label} (${badge})` : label });
    button.dataset.brush = JSON.stringify(brush);
    button.addEventListener("click", () => this.#pick(brush));
    return button;
  }

  #markCurrent() {
    for (const button of document.querySelectorAll(".tile[data-brush]")) {
      button.ariaPressed = String(button.getAttribute("data-brush") === JSON.stringify(this.brush));
    }
    const { name = "", help = "" } = this.#current ?? {};
    find("brush", HTMLElement).replaceChildren(make("b", "", ...prose(name)), " ", ...prose(help === name ? "" : help));
  }
}
