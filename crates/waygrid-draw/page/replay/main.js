// Ties the controls of the replay page to the view and the clock.

import { find, make, prose, tr, translations } from "../board/dom.js";
import { enablePanAndZoom } from "../board/gestures.js";
import { legendItems } from "../board/legend.js";
import { Scene, unpack } from "../board/scene.js";
import { enableTooltip } from "../board/tooltip.js";
import { BoardView } from "../board/view.js";
import { Follower } from "./follower.js";
import { Inspector } from "./inspector.js";
import { listenForShortcuts, shortcutHelp } from "./keys.js";
import { Player } from "./player.js";

/** @import { Shortcut } from "./keys.js" */

const data = await unpack(find("data", HTMLScriptElement).text);
Object.assign(translations, JSON.parse(find("translations", HTMLScriptElement).text));
const scene = new Scene(data);
const view = new BoardView(find("board", HTMLCanvasElement), scene);
const player = new Player(view, new Inspector(view));
const follower = data.crowd && new Follower(player);
const trafficBox = find("traffic", HTMLInputElement);
const orderBox = find("order", HTMLInputElement);
const orderSlider = find("order-stage", HTMLInputElement);
const routeButtons = scene.routes.map(({ track }) => make("button", track.role, track.name));
const hasWalker = scene.routes.length > 0 || follower !== null;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {number} route */
function selectRoute(route) {
  view.update({ route });
  routeButtons.forEach((button, index) => (button.ariaPressed = String(index === route)));
  player.showFrame();
}

function restyle() {
  const { theme } = document.documentElement.dataset;
  const searchStage = orderBox.checked ? orderSlider.valueAsNumber : 0;
  view.update({
    dark: theme === "auto" ? prefersDark.matches : theme === "dark",
    searchStage,
    traffic: trafficBox.checked,
  });
  find("order-controls", HTMLElement).hidden = !orderBox.checked;
  find("order-note", HTMLElement).textContent = `${tr("up to")} ${data.order?.kinds[searchStage + 1].note}`;
  find("legend", HTMLElement).replaceChildren(...legendItems(view));
  player.showFrame();
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  "zoom-in": () => view.zoomBy(1.4),
  "zoom-out": () => view.zoomBy(1 / 1.4),
  fit: () => view.fit(view.fitted === "focus" ? "whole" : "focus"),
  walker: () => player.findWalker(),
  theme: () => {
    document.documentElement.dataset.theme = view.state.dark ? "light" : "dark";
    restyle();
  },
};

/** @returns {Shortcut[]} Those that do something in this scene. */
function shortcutsOfScene() {
  const has = { moving: scene.lastFrame > 0, floors: scene.grid.floors.length > 1, walker: hasWalker };
  /** @type {(Shortcut | false)[]} */
  const shortcuts = [
    ...player.shortcuts(has),
    ...(follower?.shortcuts() ?? []),
    scene.routes.length > 1 && { keys: { r: () => selectRoute(1 - view.state.route) }, help: tr("the other route") },
    {
      keys: { "+": ACTIONS["zoom-in"], "=": ACTIONS["zoom-in"], "-": ACTIONS["zoom-out"] },
      shown: ["+", "−"],
      help: tr("zoom, or use the wheel"),
    },
    { keys: { 0: ACTIONS.fit }, help: tr("fit the route, then the map") },
    data.order !== null && { keys: { o: () => orderBox.click() }, help: tr("order of the search") },
    data.traffic !== null && { keys: { o: () => trafficBox.click() }, help: tr("traffic by cell") },
    { keys: { t: ACTIONS.theme }, help: tr("light or dark") },
  ];
  return shortcuts.filter((shortcut) => shortcut !== false);
}

const shortcuts = shortcutsOfScene();
listenForShortcuts(shortcuts);
enablePanAndZoom(view);
enableTooltip(view, find("tip", HTMLElement));
for (const [id, action] of Object.entries(ACTIONS)) find(id, HTMLButtonElement).addEventListener("click", action);
routeButtons.forEach((button, index) => button.addEventListener("click", () => selectRoute(index)));
orderBox.addEventListener("change", restyle);
trafficBox.addEventListener("change", restyle);
orderSlider.addEventListener("input", restyle);
prefersDark.addEventListener("change", restyle);

find("captions", HTMLElement).replaceChildren(...data.captions.map((caption) => make("div", "", ...prose(caption))));
find("rules", HTMLElement).replaceChildren(
  ...data.rules.flatMap(([subject, rule]) => [make("dt", "", subject), make("dd", "", ...prose(rule))]),
);
find("shortcuts", HTMLElement).replaceChildren(...shortcutHelp(shortcuts));
find("routes", HTMLElement).replaceChildren(...(routeButtons.length > 1 ? routeButtons : []));
find("controls", HTMLElement).hidden = scene.lastFrame === 0;
find("story", HTMLElement).hidden = scene.routes.length === 0;
find("walker", HTMLElement).hidden = !hasWalker;
find("crowd", HTMLElement).hidden = !follower;
find("traffic-choice", HTMLElement).hidden = !data.traffic;
find("search", HTMLElement).hidden = !data.order;
document.body.style.setProperty("--tallness", String(data.focus[3] / data.focus[2]));

orderSlider.value = orderSlider.max = String((data.order?.kinds.length ?? 3) - 2);
player.load(data.crowd?.faultFrame ?? 0);
restyle();
// The user's own route comes last, and is the one that they came to see.
selectRoute(Math.max(0, scene.routes.length - 1));
follower?.follow(data.crowd?.followed ?? undefined);
