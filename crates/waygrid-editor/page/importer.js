// Opens files of any format. It asks only if the file cannot be read as it is, or holds several levels.

import { find, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { messageOf, sentence } from "./engine.js";
import { MOST_BYTES, toBase64 } from "./transfer.js";

/** @import { Engine } from "./engine.js" */
/** @import { Import } from "./types.js" */

/** Files that link to others, and those that they link to. */
const [LINKING, LINKED] = [/\.(tmx|tmj|ldtk|ya?ml)$/i, /\.(tsx|tsj|tx|tj|ldtkl|png|pgm)$/i];

/**
 * @param {Engine} engine
 * @param {File[]} picked A level, and any files that it links to.
 * @param {string[]} formats
 * @param {import("./documents.js").Documents} documents
 */
export async function importFiles(engine, picked, formats, documents) {
  const level =
    picked.find((it) => LINKING.test(it.name)) ?? picked.find((it) => !LINKED.test(it.name)) ?? picked.at(0);
  if (!level) return;
  // Base 64 takes a third more.
  if (picked.reduce((size, file) => size + file.size, 0) > MOST_BYTES * 0.7) {
    throw new Error(tr("the editor opens files of up to 22 MiB in all"));
  }
  const files = Object.fromEntries(await Promise.all(picked.map(async (file) => [file.name, await toBase64(file)])));
  const dialog = find("import-dialog", HTMLDialogElement);
  const [format, levels] = ["import-format", "import-level"].map((id) => find(id, HTMLSelectElement));
  const marks = ["wall", "start", "goal"].map((mark) => find(`import-${mark}`, HTMLInputElement));
  format.replaceChildren(new Option(tr("Detect it"), ""), ...formats.map((name) => new Option(name)));
  levels.replaceChildren();
  marks.forEach((mark) => (mark.value = ""));

  const offer = (/** @type {string} */ note) => {
    find("import-title", HTMLElement).textContent = tr("Open {name}", { name: level.name });
    find("import-note", HTMLElement).replaceChildren(...prose(note));
    find("import-levels", HTMLElement).hidden = levels.length === 0;
    if (!dialog.open) dialog.showModal();
  };
  const attempt = async () => {
    /** @type {Import} */
    const request = { name: level.name, files, format: format.value || undefined, level: levels.value || undefined };
    const [wall, start, goal] = marks.map((mark) => mark.value);
    const answer = await engine.ask("import", { ...request, wall, start, goal }).catch(messageOf);
    if (typeof answer === "string") return offer(answer);
    if (answer.levels.length > 1 && !request.level) {
      levels.replaceChildren(...answer.levels.map((name) => new Option(name, name)));
      return offer(tr("Which level?"));
    }
    dialog.close();
    const again = { label: tr("Read it another way"), run: () => offer(answer.notes.map(sentence).join("\n")) };
    await documents.take(level.name, answer.text, answer.notes, answer.notes.length > 0 ? again : undefined);
  };
  find("import-form", HTMLFormElement).onsubmit = (event) => (event.preventDefault(), attempt());
  await attempt();
}
