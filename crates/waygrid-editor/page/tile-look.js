// The dialog for a tile's label, symbol and fill.

import { find, tr } from "../../waygrid-draw/page/board/dom.js";

/** @import { Model } from "./model.js" */
/** @import { Brush } from "./types.js" */

const FIELDS = /** @type {const} */ (["label", "symbol", "fill"]);

const input = (/** @type {string} */ name) => find(`look-${name}`, HTMLInputElement);

/**
 * @param {Model} model
 * @param {Brush} brush
 */
export function openLook(model, brush) {
  const tiles = model.view?.outline?.tiles;
  if (!tiles) throw new Error(tr("mend the mistake in the text first"));
  const tile = tiles.find((it) => ("ready" in brush ? it.name === brush.ready : it.character === brush.character));
  FIELDS.forEach((name) => (input(name).value = tile?.[name] ?? ""));
  input("picker").value = /^#[0-9a-f]{6}$/i.test(input("fill").value) ? input("fill").value : "#c8a165";
  input("picker").oninput = () => (input("fill").value = input("picker").value);
  find("look-form", HTMLFormElement).onsubmit = () => {
    const [label, symbol, fill] = FIELDS.map((name) => input(name).value.trim());
    model.change({ tool: "look", brush: tile ? { character: tile.character } : brush, label, symbol, fill });
  };
  find("look-dialog", HTMLDialogElement).showModal();
}
