// The levels to start from, each with a small picture.

import { Camera } from "../../waygrid-draw/page/board/camera.js";
import { drawCast } from "../../waygrid-draw/page/board/cast.js";
import { drawCells } from "../../waygrid-draw/page/board/cells.js";
import { find, make, surface, tr } from "../../waygrid-draw/page/board/dom.js";
import { drawCrates, drawGuards, drawPins } from "../../waygrid-draw/page/board/figures.js";
import { Painter } from "../../waygrid-draw/page/board/painter.js";
import { Scene } from "../../waygrid-draw/page/board/scene.js";
import { drawTrail } from "../../waygrid-draw/page/board/trails.js";

/** @import { Data } from "../../waygrid-draw/page/board/types.js" */
/** @import { Example } from "./types.js" */

const [WIDTH, HEIGHT] = [520, 330];

/**
 * @param {Data} data
 * @param {boolean} dark
 * @returns {HTMLCanvasElement}
 */
function thumbnail(data, dark) {
  const scene = new Scene(data);
  const [across, down] = scene.grid.extent;
  const framing = {
    width: WIDTH,
    height: HEIGHT,
    x: across / 2,
    y: down / 2,
    zoom: Math.min(WIDTH / across, HEIGHT / down),
  };
  const drawing = { scene, camera: Object.assign(new Camera(), framing), painter: new Painter(data, dark) };
  const [under, over, first] = [surface(WIDTH, HEIGHT), surface(WIDTH, HEIGHT), { frame: 0, route: 0, searchStage: 0 }];
  drawCells(under, over, drawing, scene.layers(first));
  scene.routes.forEach((route) => drawTrail(under, drawing, route, scene.lastFrame));
  under.drawImage(over.canvas, 0, 0);
  drawPins(under, drawing, 0, false);
  drawCrates(under, drawing, scene.crates(first), 0);
  drawGuards(under, drawing, 0);
  drawCast(under, drawing, { route: 0, time: 0, still: true });
  return under.canvas;
}

/**
 * @param {Example[]} examples
 * @param {boolean} dark
 * @param {(example: Example) => void} onPick
 */
export function openGallery(examples, dark, onPick) {
  const dialog = find("gallery-dialog", HTMLDialogElement);
  const cards = examples.map((example) => {
    const card = make("button", "", thumbnail(example.scene, dark), tr(example.title));
    card.addEventListener("click", () => (dialog.close(), onPick(example)));
    return card;
  });
  find("gallery", HTMLElement).replaceChildren(...cards);
  dialog.showModal();
}
