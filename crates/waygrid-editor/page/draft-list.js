// The dialog that lists the drafts.

import { find, make, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { button } from "./dialogs.js";
import { messageOf } from "./engine.js";

/** @import { Documents } from "./documents.js" */
/** @import { Draft } from "./types.js" */

/** @param {Documents} documents */
export async function showDrafts(documents) {
  const dialog = find("drafts-dialog", HTMLDialogElement);
  const { drafts, current, model } = documents;
  await model.finalText();
  await drafts.confirm(current);
  const [listed, { file }] = [await documents.listDrafts(), documents];
  const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "medium" });

  /** @type {(name: string, details: string[], open: () => unknown, ...more: HTMLElement[]) => HTMLElement} */
  const row = (name, details, open, ...more) => {
    const words = make("span", "", make("b", "", name), make("small", "muted", details.filter(Boolean).join(" · ")));
    return make("li", "", words, ...more, button({ label: tr("Open"), run: () => (dialog.close(), open()) }));
  };
  const rowOf = (/** @type {Draft} */ draft) => {
    const isOpen = current.kept?.draft.key === draft.key;
    const details = [isOpen ? tr("open here") : "", when.format(draft.time), draft.origin?.path ?? ""];
    const label = draft.retired ? tr("Delete") : tr("Discard");
    const run = async () => {
      await (draft.retired ? drafts.remove(draft) : documents.discard(draft));
      await showDrafts(documents);
    };

    return row(draft.name, details, () => documents.reopen(draft), button({ label, run }));
  };
  const rows = {
    "file-row": file ? [row(file.name, [file.path], () => documents.openFile())] : [],
    "draft-rows": listed.filter(({ retired }) => !retired).map(rowOf),
    "earlier-rows": listed.filter(({ retired }) => retired).map(rowOf),
  };
  for (const [id, items] of Object.entries(rows)) find(id, HTMLElement).replaceChildren(...items);
  const why = drafts.listFailure ? messageOf(drafts.listFailure) : tr("There is no unsaved work.");
  find("no-drafts", HTMLElement).replaceChildren(...prose(why));
  find("no-drafts", HTMLElement).hidden = rows["draft-rows"].length > 0 && !drafts.listFailure;
  if (!dialog.open) dialog.showModal();
}
