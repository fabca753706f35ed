// The text beside the board: costs, actions and the legend.

import { clamp, find, make, surface } from "./dom.js";

/** @import { Brush } from "./brush.js" */
/** @import { Film } from "./film.js" */

const LOG_LINES = 7;

/**
 * Says where each route stands at a frame.
 * @param {Film} film
 * @param {number} frame
 */
export function showFrame(film, frame) {
  const [tickName, costName] = film.data.units;
  find("tick", HTMLOutputElement).textContent = `${tickName} ${film.ticks[frame]}`;
  const sections = film.routes.map(({ track, cells }) => {
    const { text, parts, carrying } = track.moments[track.frames[frame]];
    const place = make("span", "place", film.place(cells[frame * 2], cells[frame * 2 + 1]));
    const carries = track.moments.some((moment) => moment.carrying.length > 0);
    return make(
      "section",
      track.name === "Route" ? "best" : "rival",
      make("h2", "", track.name),
      make("div", "totals", make("span", "cost", track.costs[frame]), make("span", "muted", costName), place),
      make("div", "doing", text),
      make("div", "parts", parts.length > 0 ? `pays ${parts.join(" + ")}` : ""),
      carries ? make("ul", "carrying", ...carrying.map((thing) => make("li", "", thing))) : "",
    );
  });
  find("tracks", HTMLElement).replaceChildren(...sections);
  if (film.routes.length > 0) showLog(film, frame);
}

/**
 * Lists the first route's frames round this one.
 * @param {Film} film
 * @param {number} frame
 */
function showLog(film, frame) {
  const { track } = film.routes[0];
  const length = Math.min(LOG_LINES, film.last + 1);
  const first = clamp(frame - Math.floor(LOG_LINES / 2), 0, film.last + 1 - length);
  const lines = Array.from({ length }, (_, offset) => {
    const shown = first + offset;
    const { text, price } = track.moments[track.frames[shown]];
    const columns = [String(film.ticks[shown]), text, price && `+${price}`].map((column) => make("span", "", column));
    const line = make("li", shown === frame ? "now" : shown > frame ? "later" : "", ...columns);
    line.title = text;
    line.dataset.frame = String(shown);
    return line;
  });
  find("log", HTMLElement).replaceChildren(...lines);
}

/**
 * @param {Film} film
 * @param {Brush} brush
 * @param {boolean} withOrder
 */
export function showLegend({ data }, brush, withOrder) {
  const side = Math.round(26 * Math.max(devicePixelRatio, 2));
  const entries = data.legend.map(([sprite, meaning]) => {
    const swatch = surface(side, side);
    swatch.fillStyle = brush.css[data.sprites[sprite].ground];
    swatch.fillRect(0, 0, side, side);
    brush.stamp(swatch, sprite, "under", 0, 0, side);
    brush.stamp(swatch, sprite, "over", 0, 0, side);
    return make("li", meaning.length > 22 ? "wide" : "", swatch.canvas, meaning);
  });
  find("legend", HTMLElement).replaceChildren(...entries);
  const ends = data.field ? [`cost ${data.field[0]}`, data.field[1]] : ["searched first", "last"];
  const ramp = make("span", "ramp");
  ramp.style.background = `linear-gradient(to right, ${data.ramp.map((sprite) => brush.css[data.sprites[sprite].ground]).join()})`;
  const scale = find("scale", HTMLElement);
  scale.replaceChildren(ends[0], ramp, ends[1]);
  scale.hidden = !data.field && !withOrder;
}
