// Puts the editor together, and ties its buttons to its parts.

import { find, make, prose } from "../../waygrid-draw/page/board/dom.js";
import { enablePanAndZoom } from "../../waygrid-draw/page/board/gestures.js";
import { Scene } from "../../waygrid-draw/page/board/scene.js";
import { BoardView } from "../../waygrid-draw/page/board/view.js";
import { Board } from "./board.js";
import { ask, complain, notify } from "./dialogs.js";
import { Documents } from "./documents.js";
import { Engine, messageOf } from "./engine.js";
import { openGallery } from "./gallery.js";
import { drawIcons } from "./icons.js";
import { importFiles } from "./importer.js";
import { Model } from "./model.js";
import { Modes } from "./modes.js";
import { Palette } from "./palette.js";
import { Play } from "./play.js";
import { Player } from "./player.js";
import { announce, Report } from "./report.js";
import { listPatrols, openSettings } from "./settings.js";
import { enableShortcuts } from "./shortcuts.js";
import { Source } from "./source.js";
import { Tools } from "./tools.js";
import { download, fromBase64, linkedText, linkTo } from "./transfer.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Tool } from "./tools.js" */

/** @type {Tool[]} */
const TOOLS = ["brush", "rectangle", "fill", "start", "goal", "patrol", "pan"];
/** @type {Record<string, string>} */
const PICTURES = { svg: "SVG", png: "PNG", gif: "Animated GIF", html: "Replay page" };

drawIcons();
const hasServer = document.documentElement.dataset.engine === "server";
const { backend } = await (hasServer ? import("./server.js") : import("./workers.js"));
const engine = new Engine(backend);
const [file, { examples, formats, pictures }] = await Promise.all([backend.file(), engine.ask("examples", {})]).catch(
  (error) => {
    announce("bad", "Cannot start", messageOf(error));
    throw error;
  },
);
const linked = hasServer ? undefined : await linkedText().catch((error) => void complain(error));

const model = new Model(engine);
const view = new BoardView(find("board", HTMLCanvasElement), new Scene(examples[0].scene));
const board = new Board(view, model);
const palette = new Palette(model);
const tools = new Tools(board, palette);
const player = new Player(view);
const play = new Play(player, model);
const report = new Report(model, { locate, watchSoftlock: () => modes.replaySoftlock().catch(complain) });
const modes = new Modes(tools, play, report);
new Source(model);
const first = linked === undefined ? examples[file ? 0 : 1] : { name: "shared", text: linked };
const documents = new Documents(model, file, first);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const picker = find("picker", HTMLInputElement);

/** @param {Cell} cell */
function locate(cell) {
  modes.edit();
  view.canvas.focus();
  view.update({ cursor: cell });
  view.reveal(cell);
}

function restyle() {
  const { theme } = document.documentElement.dataset;
  view.update({ dark: theme ? theme === "dark" : prefersDark.matches });
  palette.restyle(view.state.dark);
  player.explain();
}

/** @param {Cell | undefined} cell Is described below the board; with none, the tool is. */
function describe(cell) {
  const help = { edit: tools.help, play: "Use the arrow keys, or tap a cell.", replay: "" }[modes.current];
  const text = cell ? view.scene.describe(cell, view.selection).replaceAll("\n", " · ") : help;
  const line = find("cell", HTMLElement);
  if (line.dataset.text !== text) line.replaceChildren(...prose((line.dataset.text = text)));
}

function showTool() {
  TOOLS.forEach((tool) => (find(`tool-${tool}`, HTMLElement).ariaPressed = String(tool === tools.tool)));
  view.canvas.dataset.tool = tools.tool;
  describe(undefined);
}

/** @param {FileList | null | undefined} files */
function open(files) {
  importFiles(engine, [...(files ?? [])], formats, (...level) => documents.take(...level)).catch(complain);
}

async function exportPicture() {
  const labels = pictures.map((kind) => PICTURES[kind]);
  const label = await ask("Export a picture", "It shows the level with its best route.", labels);
  if (!label) return;
  const kind = pictures[labels.indexOf(label)];
  const [text, searches] = [await model.finalText(), new AbortController()];
  notify("Drawing…", { label: "Cancel", run: () => searches.abort() });
  const picture = { kind, name: documents.name, dark: view.state.dark };
  const { data } = await engine.ask("export", { text, picture }, searches.signal);
  const name = documents.name.replace(/(\.[^.]*)?$/, `.${kind}`);
  download(name, fromBase64(data));
  notify(`Downloaded ${name}.`);
}

async function share() {
  const value = await linkTo(await model.finalText());
  const field = Object.assign(make("input", "link"), { value, readOnly: true, ariaLabel: "Link" });
  const body = make("div", "", make("p", "", "The whole level is in this link. Nothing is uploaded."), field);
  if (!(await ask("Share", body, ["Copy the link"]))) return;
  await navigator.clipboard.writeText(value);
  notify("Copied.");
}

/** @type {Record<string, () => unknown>} By the id of the button. */
const ACTIONS = {
  ...Object.fromEntries(TOOLS.map((tool) => [`tool-${tool}`, () => tools.select(tool)])),
  "mode-edit": () => modes.edit(),
  "mode-play": () => modes.playLevel(),
  "mode-replay": () => modes.replayRoute(),
  undo: () => (tools.release(), model.undo()),
  redo: () => model.redo(),
  settings: () => openSettings(model),
  examples: () => openGallery(examples, view.state.dark, ({ name, text }) => documents.take(name, text)),
  open: () => Object.assign(picker, { value: "" }).click(),
  save: () => documents.save(),
  export: exportPicture,
  share,
  help: () => find("help-dialog", HTMLDialogElement).showModal(),
  theme: () => ((document.documentElement.dataset.theme = view.state.dark ? "light" : "dark"), restyle()),
  "zoom-in": () => view.zoomBy(1.4),
  "zoom-out": () => view.zoomBy(1 / 1.4),
  fit: () => view.fit("whole"),
  "take-back": () => play.undo(),
  hint: () => play.hint(),
  restart: () => play.begin(),
  rewind: () => play.rewind(),
  play: () => player.playback.toggle(),
  back: () => player.playback.seek(player.playback.frame - 1),
  forward: () => player.playback.seek(player.playback.frame + 1),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  find(id, HTMLButtonElement).addEventListener("click", () => (async () => action())().catch(complain));
}
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
enableShortcuts(modes);
enablePanAndZoom(view, (press) => modes.current !== "edit" || tools.pans(press));

/** @type {string | undefined} The camera as a press began. If it has moved, that was a drag and no tap. */
let pressedAt;
const cameraKey = () => String(view.camera.bounds);
view.canvas.addEventListener("pointerdown", () => (pressedAt = cameraKey()));
view.canvas.addEventListener("click", (event) => {
  const cell = view.cellAt(view.pointOf(event));
  if (cell && modes.current === "play" && pressedAt === cameraKey()) play.tap(cell);
});
view.canvas.addEventListener("pointermove", (event) => describe(view.cellAt(view.pointOf(event))));
view.canvas.addEventListener("pointerleave", () => describe(undefined));
view.addEventListener("change", () => view.state.cursor && describe(view.state.cursor));
tools.addEventListener("change", showTool);
modes.addEventListener("change", showTool);
palette.addEventListener("pick", () => ["brush", "rectangle", "fill"].includes(tools.tool) || tools.select("brush"));
model.addEventListener("refusal", (event) => complain(/** @type {CustomEvent} */ (event).detail));
model.addEventListener("view", () => listPatrols(model));
model.addEventListener("analysis", () => {
  find("undo", HTMLElement).ariaDisabled = String(model.past.length === 0);
  find("redo", HTMLElement).ariaDisabled = String(model.future.length === 0);
});
picker.addEventListener("change", () => open(picker.files));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  (event) => event.dataTransfer?.files.length && (event.preventDefault(), open(event.dataTransfer.files)),
);
addEventListener("hashchange", () => location.reload());
prefersDark.addEventListener("change", restyle);

find("share", HTMLElement).hidden = hasServer;
find("save", HTMLElement).textContent = documents.file ? "Save" : "Download";
if (file && !file.writable) notify(`This is a copy of ${file.name} as a level file. ${file.name} is never written.`);
view.update({ still: true });
view.fit("whole");
restyle();
showTool();
