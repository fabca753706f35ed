// Where each route or a plan stands: its cost, its action and what it carries.

import { make, prose, tr } from "../board/dom.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { BoardView } from "../board/view.js" */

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

/**
 * Where a crowd's plan stands, and the walker that is followed.
 * @param {BoardView} view
 * @param {number} frame
 * @returns {HTMLElement[]}
 */
export function crowdSummaries({ scene, painter, state, selection }, frame) {
  const { crowd, pieces, units } = scene.data;
  if (!crowd) return [];
  const arrived = tr("{arrived} of {all} arrived", { arrived: crowd.arrived[frame], all: pieces.length });
  const totals = [
    make("span", "cost", crowd.costs[frame] ?? ""),
    make("span", "muted", units[1]),
    make("span", "place", arrived),
  ];
  const plan = crowd.hasPlan ? [make("section", "", make("h2", "", tr("Plan")), make("div", "totals", ...totals))] : [];
  const walker = state.selected ?? -1;
  if (!pieces[walker]) return plan;
  const [route, cell] = [crowd.routes.at(walker), scene.pieceCell(walker, { ...selection, frame })];
  const goals = crowd.goals[walker].map((goal) => scene.grid.label(goal));
  const facts = [
    [tr("at"), cell ? scene.grid.label(cell) : tr("has left")],
    [tr("goal"), goals.slice(0, 3).join(" ") + (goals.length > 3 ? " …" : "") || tr("anywhere on the map")],
    [tr("ends"), route && `${units[0]} ${scene.ticks[route.lastFrame]}`],
    [units[1], route?.cost],
    [tr("delay"), route?.delay],
  ];
  const terms = facts.flatMap(([term, text]) => (text ? [make("dt", "muted", term ?? ""), make("dd", "", text)] : []));
  const { name, swatch } = pieces[walker];
  const heading = make("div", "who", painter.swatch(swatch, Math.round(26 * Math.max(devicePixelRatio, 2))), name);
  return [...plan, make("section", "followed", heading, make("dl", "", ...terms))];
}
