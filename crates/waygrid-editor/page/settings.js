// The level's size, shape and ways of moving, and its list of patrols.

import { find, make } from "../../waygrid-draw/page/board/dom.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Model } from "./model.js" */
/** @import { Settings } from "./types.js" */

const WORDS = /** @type {const} */ (["hex", "wrap", "steps"]);
const SIDES = ["width", "height", "floors"];
/** The words that mean the same as leaving their key out. */
const DEFAULTS = ["none", "four"];

const input = (/** @type {string} */ name) => find(`set-${name}`, HTMLInputElement);
const menu = (/** @type {string} */ name) => find(`set-${name}`, HTMLSelectElement);

/** @returns {Settings} */
function entered() {
  const [hex, wrap, steps] = WORDS.map((name) => menu(name).value);
  const size = /** @type {Cell} */ (SIDES.map((name) => input(name).valueAsNumber));
  return { size, title: input("title").value, hex, wrap, steps: hex ? "" : steps, wait: input("wait").checked };
}

/** @param {Model} model */
export function openSettings(model) {
  const settings = model.view?.outline?.settings;
  if (!settings) throw new Error("mend the mistake in the text first");
  SIDES.forEach((name, axis) => (input(name).valueAsNumber = settings.size[axis]));
  WORDS.forEach((name) => (menu(name).value = DEFAULTS.includes(settings[name]) ? "" : settings[name]));
  input("title").value = settings.title;
  input("wait").checked = settings.wait;
  const [form, before] = [find("settings-form", HTMLFormElement), entered()];
  // Hexes have their own six steps.
  const fitSteps = () => (menu("steps").disabled = menu("hex").value !== "");
  fitSteps();
  form.onchange = fitSteps;
  form.onsubmit = () => {
    const old = new Map(Object.entries(before));
    const changed = Object.entries(entered()).filter(([key, value]) => String(value) !== String(old.get(key)));
    if (changed.length > 0) model.change({ tool: "settings", ...Object.fromEntries(changed) });
  };
  find("settings-dialog", HTMLDialogElement).showModal();
}

/** @param {Model} model */
export function listPatrols(model) {
  const items = (model.view?.outline?.patrols ?? []).slice(0, 200).map((first, patrol) => {
    const button = make("button", "", "Remove");
    button.ariaLabel = `Remove the patrol from ${first}`;
    button.addEventListener("click", () => model.isChanging || model.change({ tool: "dismiss", patrol }));
    return make("li", "", make("span", "", `From ${first}`), button);
  });
  find("patrols", HTMLElement).replaceChildren(...items);
  find("patrol-list", HTMLElement).hidden = items.length === 0;
}
