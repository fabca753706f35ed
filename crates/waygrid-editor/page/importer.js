// Opens files of any format. It asks only if the file cannot be read as it is, or holds several levels.

import { find, prose } from "../../waygrid-draw/page/board/dom.js";
import { messageOf } from "./engine.js";
import { MOST_BYTES, toBase64 } from "./transfer.js";

/** @import { Engine } from "./engine.js" */
/** @import { Import } from "./types.js" */

/** Files that link to others, and those that they link to. */
const [LINKING, LINKED] = [/\.(tmx|tmj|ldtk|ya?ml)$/i, /\.(tsx|tsj|tx|tj|ldtkl|png|pgm)$/i];

/**
 * @param {Engine} engine
 * @param {File[]} picked A level, and any files that it links to.
 * @param {string[]} formats
 * @param {(name: string, text: string, notes: string[]) => void} onOpen
 */
export async function importFiles(engine, picked, formats, onOpen) {
  const level =
    picked.find((it) => LINKING.test(it.name)) ?? picked.find((it) => !LINKED.test(it.name)) ?? picked.at(0);
  if (!level) return;
  // Base 64 takes a third more.
  if (picked.reduce((size, file) => size + file.size, 0) > MOST_BYTES * 0.7) {
    throw new Error("the editor opens files of up to 22 MiB in all");
  }
  const files = Object.fromEntries(await Promise.all(picked.map(async (file) => [file.name, await toBase64(file)])));
  const dialog = find("import-dialog", HTMLDialogElement);
  const [format, levels] = ["import-format", "import-level"].map((id) => find(id, HTMLSelectElement));
  const wall = find("import-wall", HTMLInputElement);
  format.replaceChildren(new Option("Detect it", ""), ...formats.map((name) => new Option(name)));
  levels.replaceChildren();
  wall.value = "";

  const attempt = async () => {
    /** @type {Import} */
    const request = { name: level.name, files, format: format.value || undefined, level: levels.value || undefined };
    const answer = await engine.ask("import", { ...request, wall: wall.value }).catch(messageOf);
    if (typeof answer === "object" && (answer.levels.length < 2 || request.level)) {
      dialog.close();
      return onOpen(level.name, answer.text, answer.notes);
    }
    if (typeof answer === "object") levels.replaceChildren(...answer.levels.map((name) => new Option(name, name)));
    find("import-title", HTMLElement).textContent = `Open ${level.name}`;
    find("import-note", HTMLElement).replaceChildren(...prose(typeof answer === "string" ? answer : "Which level?"));
    find("import-levels", HTMLElement).hidden = levels.length === 0;
    if (!dialog.open) dialog.showModal();
  };
  find("import-form", HTMLFormElement).onsubmit = (event) => (event.preventDefault(), attempt());
  await attempt();
}
