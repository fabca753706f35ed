// Opens files of any format. It asks only if the file cannot be read as it is, or holds several levels.

import { find, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { button } from "./dialogs.js";
import { messageOf, Refusal, sentence } from "./engine.js";
import { MOST_BYTES, toBase64 } from "./transfer.js";

/** @import { Engine } from "./engine.js" */
/** @import { Suggestion, Ways } from "./types.js" */

/** Files that link to others, and those that they link to. */
const [LINKING, LINKED] = [/\.(tmx|tmj|ldtk|ya?ml)$/i, /\.(tsx|tsj|tx|tj|ldtkl|png|pgm|prj)$/i];
const MARKS = ["wall", "floor", "start", "goal"];

/** @param {string} name Of the command's flag. */
function field(name) {
  return /** @type {HTMLInputElement} */ (find(`import-${name}`, HTMLElement));
}

function entered() {
  const names = [...MARKS, "format", "level", "labels", "wall-list", "rules"];
  return { ...Object.fromEntries(names.map((name) => [name, field(name).value])), costs: field("costs").checked };
}

/** @param {Suggestion} suggestion Its marks are added to those that are there. */
function enter({ fields }) {
  for (const [name, value] of Object.entries(fields)) {
    const input = field(name);
    if (value === true) input.checked = true;
    else if (name === "level") input.replaceChildren(new Option(value, value));
    else input.value = MARKS.includes(name) ? `${input.value} ${value}`.trim() : value;
  }
}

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
  const [form, levels] = [find("import-form", HTMLFormElement), find("import-level", HTMLSelectElement)];
  form.reset();
  field("format").replaceChildren(new Option(tr("Detect it"), ""), ...formats.map((name) => new Option(name)));
  levels.replaceChildren();

  /** @type {(note: string, ways: Partial<Ways>) => void} */
  const offer = (note, { levels: names = [], suggestions = [] }) => {
    if (names.length > 1) levels.replaceChildren(...names.map((name) => new Option(name, name)));
    const buttons = suggestions.map((it) => button({ label: it.label, run: () => (enter(it), attempt()) }));
    buttons.forEach((it) => it.setAttribute("type", "button"));
    find("import-suggestions", HTMLElement).replaceChildren(...buttons);
    find("import-title", HTMLElement).textContent = tr("Open {name}", { name: level.name });
    find("import-note", HTMLElement).replaceChildren(...prose(note));
    find("import-levels", HTMLElement).hidden = levels.length === 0;
    if (!dialog.open) dialog.showModal();
  };
  const attempt = async () => {
    const answer = await engine
      .ask("import", { name: level.name, files, ...entered() })
      .catch((error) => offer(messageOf(error), error instanceof Refusal ? error.fault : {}));
    if (!answer) return;
    if (answer.levels.length > 1) return offer(tr("Which level?"), { levels: answer.levels });
    dialog.close();
    const again = { label: tr("Read it another way"), run: () => offer(answer.notes.map(sentence).join("\n"), answer) };
    await documents.take(level.name, answer.text, answer.notes, answer.notes.length > 0 ? again : undefined);
  };
  form.onsubmit = (event) => (event.preventDefault(), attempt());
  await attempt();
}
