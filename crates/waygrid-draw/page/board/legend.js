// The legend of a view.

import { make, prose, tr } from "./dom.js";

/** @import { BoardView } from "./view.js" */

/**
 * An item for each symbol that the view shows, after the scale of its heat map if it has one.
 * @param {BoardView} view
 * @returns {HTMLElement[]}
 */
export function legendItems({ scene, painter, state }) {
  const { data } = scene;
  const traffic = data.trafficLegend && scene.traffic(state) ? [data.trafficLegend] : [];
  const side = Math.round(26 * Math.max(devicePixelRatio, 2));
  const items = [...(state.searchStage ? data.searchLegend : data.legend), ...traffic].map(([sprite, meaning]) =>
    make("li", meaning.length > 18 ? "wide" : "", painter.swatch(sprite, side), make("span", "", ...prose(meaning))),
  );
  if (!data.field && !state.searchStage) return items;
  const [least, most] = data.field
    ? [`${tr("cost")} ${data.field[0]}`, data.field[1]]
    : [tr("searched first"), tr("last")];
  const ramp = make("span", "ramp");
  const colors = data.ramp.map((sprite) => painter.css[data.sprites[sprite].ground]);
  ramp.style.background = `linear-gradient(to right, ${colors.join()})`;
  return [make("li", "wide", least, ramp, most), ...items];
}
