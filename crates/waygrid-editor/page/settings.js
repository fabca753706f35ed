// The level's size, shape and ways of moving, and its lists of patrols and profiles.

import { find, make, tr } from "../../waygrid-draw/page/board/dom.js";
import { button } from "./dialogs.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Model } from "./model.js" */
/** @import { Settings } from "./types.js" */

const WORDS = /** @type {const} */ (["hex", "wrap", "steps", "team"]);
const SWITCHES = /** @type {const} */ (["wait", "average", "pay_start", "leave", "overlap"]);
const SIDES = ["width", "height", "floors"];
/** The words that mean the same as leaving their key out. */
const DEFAULTS = ["none", "four"];

const input = (/** @type {string} */ name) => find(`set-${name}`, HTMLInputElement);
const menu = (/** @type {string} */ name) => find(`set-${name}`, HTMLSelectElement);

/** @returns {Settings} */
function entered() {
  const [hex, wrap, steps, team] = WORDS.map((name) => (menu(name).disabled ? "" : menu(name).value));
  const size = /** @type {Cell} */ (SIDES.map((name) => input(name).valueAsNumber));
  const [wait, average, pay_start, leave, overlap] = SWITCHES.map(
    (name) => input(name).checked && !input(name).disabled,
  );
  const reach = input("reach").disabled ? 1 : input("reach").valueAsNumber;
  return { size, title: input("title").value, hex, wrap, steps, reach, team, wait, average, pay_start, leave, overlap };
}

/** Turns off the fields that have no meaning beside the others. */
function fitFields() {
  const team = menu("team").value;
  // Hexes have their own six steps.
  menu("steps").disabled = menu("hex").value !== "";
  const hasLeaps = !menu("steps").disabled && ["knight", "other"].includes(menu("steps").value);
  input("reach").disabled = hasLeaps || team === "as-one" || input("average").checked;
  input("pay_start").disabled = team !== "";
  input("leave").disabled = team === "";
  input("overlap").disabled = team === "" || team === "at-once";
  // A crowd always may.
  find("waiting", HTMLElement).hidden = team === "at-once";
}

/** @param {Model} model */
export function openSettings(model) {
  const settings = model.view?.outline?.settings;
  if (!settings) throw new Error(tr("mend the mistake in the text first"));
  SIDES.forEach((name, axis) => (input(name).valueAsNumber = settings.size[axis]));
  WORDS.forEach((name) => (menu(name).value = DEFAULTS.includes(settings[name]) ? "" : settings[name]));
  input("title").value = settings.title;
  SWITCHES.forEach((name) => (input(name).checked = settings[name]));
  input("reach").valueAsNumber = settings.reach;
  fitFields();
  const [form, before] = [find("settings-form", HTMLFormElement), entered()];
  form.onchange = fitFields;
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
    const remove = button({
      label: tr("Remove"),
      run: () => model.isChanging || model.change({ tool: "dismiss", patrol }),
    });
    remove.ariaLabel = tr("Remove the patrol from {first}", { first });
    return make("li", "", make("span", "", tr("From {first}", { first })), remove);
  });
  find("patrols", HTMLElement).replaceChildren(...items);
  find("patrol-list", HTMLElement).hidden = items.length === 0;
}

/** @param {Model} model */
export function listProfiles(model) {
  const [menu, names] = [find("profile", HTMLSelectElement), model.view?.outline?.profiles ?? []];
  menu.replaceChildren(new Option(tr("No profile")), ...names.map((name) => new Option(name)));
  menu.selectedIndex = names.findIndex((name) => name === model.document.profile) + 1;
  menu.hidden = names.length === 0 || model.hasCrowd;
  menu.onchange = () => model.showProfile(names[menu.selectedIndex - 1]);
}
