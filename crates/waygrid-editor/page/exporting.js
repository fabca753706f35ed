// Hands the level on: as a file, a picture or a link.

import { make, tr } from "../../waygrid-draw/page/board/dom.js";
import { ask, notify } from "./dialogs.js";
import { download, fromBase64, linkTo } from "./transfer.js";

/** @import { Model } from "./model.js" */
/** @import { Saving } from "./saving.js" */

/**
 * @param {Model} model
 * @param {Saving} saving
 * @param {string[]} kinds Of picture.
 * @param {boolean} dark
 */
export async function exportLevel(model, saving, kinds, dark) {
  /** @type {Record<string, string>} */
  const names = { svg: "SVG", png: "PNG", gif: tr("Animated GIF"), html: tr("Replay page") };
  const labels = kinds.map((kind) => names[kind]);
  const files = [tr("Level file"), ...(saving.disk ? [tr("Save as…")] : [])];
  const about = model.hasCrowd
    ? tr("A picture shows the level with its plan.")
    : tr("A picture shows the level with its best route.");
  const label = await ask(tr("Export"), about, [...labels, ...files]);
  if (!label) return;
  if (files.includes(label)) return label === files[0] ? saving.download() : saving.saveAs();
  await model.finalText();
  const [picture, searches] = [
    { kind: kinds[labels.indexOf(label)], name: model.document.name, dark, budget: model.plan?.budget },
    new AbortController(),
  ];
  notify(tr("Drawing…"), { label: tr("Cancel"), run: () => searches.abort() });
  const { data } = await model.engine.ask("export", { ...model.level, picture }, searches.signal);
  const name = picture.name.replace(/(\.[^.]*)?$/, `.${picture.kind}`);
  download(name, fromBase64(data));
  notify(tr("Downloaded {name}.", { name }));
}

/** @param {Model} model */
export async function share(model) {
  const value = await linkTo(await model.finalText());
  const field = Object.assign(make("input", "link"), { value, readOnly: true, ariaLabel: tr("Link") });
  const body = make("div", "", make("p", "", tr("The whole level is in this link. Nothing is uploaded.")), field);
  if (!(await ask(tr("Share"), body, [tr("Copy the link")]))) return;
  await navigator.clipboard.writeText(value);
  notify(tr("Copied."));
}
