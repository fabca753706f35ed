// Where each route stands: its cost, its action and what it carries.

import { make, prose, tr } from "../board/dom.js";

/** @import { Scene } from "../board/scene.js" */

/**
 * @param {Scene} scene
 * @param {number} frame
 * @returns {HTMLElement[]}
 */
export function routeSummaries(scene, frame) {
  const [, costName] = scene.data.units;
  return scene.routes.map((route) => {
    const { name, role, costs, moments } = route.track;
    const { text, parts, carrying } = route.momentAt(frame);
    const place = make(
      "span",
      "place",
      scene.data.pieces.length > 0 ? "" : scene.grid.label(route.cellAt(frame), true),
    );
    const carries = moments.some((moment) => moment.carrying.length > 0);
    return make(
      "section",
      role,
      make("h2", "", name),
      make("div", "totals", make("span", "cost", costs[frame]), make("span", "muted", costName), place),
      make("div", "doing", ...prose(text)),
      make("div", "parts", parts.length > 0 ? `${tr("pays")} ${parts.join(" + ")}` : ""),
      carries ? make("ul", "carrying", ...carrying.map((thing) => make("li", "", thing))) : "",
    );
  });
}
