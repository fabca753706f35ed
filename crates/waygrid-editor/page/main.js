// Puts the editor together, and ties its buttons to its parts.

import { find, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { enablePanAndZoom } from "../../waygrid-draw/page/board/gestures.js";
import { Scene } from "../../waygrid-draw/page/board/scene.js";
import { enableTooltip, followAttention } from "../../waygrid-draw/page/board/tooltip.js";
import { BoardView } from "../../waygrid-draw/page/board/view.js";
import { Inspector } from "../../waygrid-draw/page/replay/inspector.js";
import { Board } from "./board.js";
import { CastPanel } from "./cast-panel.js";
import { CrowdPanel } from "./crowd-panel.js";
import { complain, enableDialogs, notify } from "./dialogs.js";
import { Documents } from "./documents.js";
import { showDrafts } from "./draft-list.js";
import { Drafts } from "./drafts.js";
import { Engine, messageOf } from "./engine.js";
import { exportLevel, share } from "./exporting.js";
import { openGallery } from "./gallery.js";
import { drawIcons } from "./icons.js";
import { importFiles } from "./importer.js";
import { ifStorable, Journal } from "./journal.js";
import { guessLanguage, translatePage } from "./language.js";
import { Model } from "./model.js";
import { Modes } from "./modes.js";
import { Palette } from "./palette.js";
import { Play } from "./play.js";
import { BoardPlayer } from "./replay.js";
import { announce, Report } from "./report.js";
import { Saving } from "./saving.js";
import { listPatrols, listProfiles, openSettings } from "./settings.js";
import { enableShortcuts } from "./shortcuts.js";
import { Source } from "./source.js";
import { openLook } from "./tile-look.js";
import { Tools } from "./tools.js";

/** @import { Cell } from "../../waygrid-draw/page/board/types.js" */
/** @import { Tool } from "./tools.js" */

/** @type {Tool[]} */
const TOOLS = ["brush", "rectangle", "fill", "fence", "start", "goal", "piece", "chaser", "patrol", "pan"];
const THEME = "waygrid-theme";

const settings = document.documentElement.dataset;
settings.theme = ifStorable(() => localStorage[THEME]) ?? "";
guessLanguage();
drawIcons();
const { engine, file, examples, formats, pictures, language, messages } = await load().catch((error) => {
  announce("bad", tr("Cannot start"), messageOf(error));
  find("loading", HTMLElement).remove();
  throw error;
});
translatePage(language, messages);

const model = new Model(engine);
const view = new BoardView(find("board", HTMLCanvasElement), new Scene(examples[0].scene));
const board = new Board(view, model);
const palette = new Palette(model);
const tools = new Tools(board, palette);
const player = new BoardPlayer(view, new Inspector(view));
const play = new Play(player, model);
const crowdPanel = new CrowdPanel(tools);
const report = new Report(model, {
  locate,
  watchSoftlock: () => modes.replaySoftlock().catch(complain),
  findWalker: (walker) => (modes.edit(), crowdPanel.show(walker)),
});
const modes = new Modes(tools, play, report);
const castPanel = new CastPanel(tools);
new Source(model);
const drafts = new Drafts(engine.backend.shelf, new Journal(file));
const documents = new Documents(model, drafts, file, examples);
const saving = new Saving(documents, engine.backend.disk);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const picker = find("picker", HTMLInputElement);

async function load() {
  const { connect } = await (settings.engine === "server" ? import("./server.js") : import("./workers.js"));
  const engine = new Engine(await connect());
  const [file, builtIn] = await Promise.all([engine.backend.file(), engine.ask("examples", {})]);
  return { engine, file, ...builtIn };
}

/** @param {Cell} cell */
function locate(cell) {
  modes.edit();
  view.canvas.focus();
  view.update({ cursor: cell });
  view.reveal(cell);
}

function restyle() {
  view.update({ dark: settings.theme ? settings.theme === "dark" : prefersDark.matches });
  palette.restyle(view.state.dark);
  castPanel.refresh();
  player.explain();
}

/** @param {Cell | undefined} cell Is described below the board; with none, the tool is. */
function describe(cell) {
  const help = { edit: tools.help, play: modes.steering.help, replay: "" }[modes.current];
  // While the text has a mistake, the scene is of an older one.
  const lines = cell && (model.view?.error ? view.scene.grid.label(cell) : view.scene.describe(cell, view.selection));
  const atCursor = modes.current === "edit" && cell === view.state.cursor ? tools.aim : undefined;
  const aim = tools.cast.newcomer ? help : atCursor;
  const text = lines ? [...lines.split("\n"), ...(aim ? [aim] : [])].join(" · ") : help;
  const line = find("cell", HTMLElement);
  if (line.dataset.text !== text) line.replaceChildren(...prose((line.dataset.text = text)));
}

function showTool() {
  TOOLS.forEach((tool) => (find(`tool-${tool}`, HTMLElement).ariaPressed = String(tool === tools.tool)));
  view.canvas.dataset.tool = tools.tool;
  view.update({});
}

/** @param {FileList | null | undefined} files */
function open(files) {
  importFiles(engine, [...(files ?? [])], formats, documents).catch(complain);
}

function showWork() {
  document.body.ariaBusy = String(!model.isSettled || drafts.isWriting);
  find("undo", HTMLElement).ariaDisabled = String(!tools.canUndo);
  find("redo", HTMLElement).ariaDisabled = String(model.document.future.length === 0);
}

function switchTheme() {
  settings.theme = view.state.dark ? "light" : "dark";
  ifStorable(() => (localStorage[THEME] = settings.theme));
  restyle();
}

/** @type {Record<string, () => unknown>} By the id of the button. */
const ACTIONS = {
  ...Object.fromEntries(TOOLS.map((tool) => [`tool-${tool}`, () => tools.select(tool)])),
  "mode-edit": () => modes.edit(),
  "mode-play": () => modes.playLevel(),
  "mode-replay": () => modes.replayRoute(),
  undo: () => tools.undo(),
  redo: () => model.travel("on"),
  settings: () => openSettings(model),
  look: () => openLook(model, palette.brush),
  examples: () =>
    openGallery(examples, view.state.dark, ({ name, text }) => documents.take(name, text).catch(complain)),
  drafts: () => showDrafts(documents),
  open: () => Object.assign(picker, { value: "" }).click(),
  save: () => saving.save(),
  export: () => exportLevel(model, saving, pictures, view.state.dark),
  share: () => share(model),
  help: () => find("help-dialog", HTMLDialogElement).showModal(),
  theme: switchTheme,
  "zoom-in": () => view.zoomBy(1.4),
  "zoom-out": () => view.zoomBy(1 / 1.4),
  fit: () => view.fit("whole"),
  "take-back": () => play.undo(),
  hint: () => play.hint(),
  restart: () => play.begin(),
  rewind: () => play.rewind(),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  find(id, HTMLButtonElement).addEventListener("click", () => (async () => action())().catch(complain));
}
enableDialogs();
enableShortcuts(modes, () => saving.saveAs().catch(complain));
enablePanAndZoom(view, (press) => (modes.current === "edit" ? tools.pans(press) : !modes.steering.isDragging));

followAttention(view, describe);
enableTooltip(view, find("tip", HTMLElement), () => modes.current === "replay");
tools.addEventListener("change", showTool);
for (const part of [modes, tools.cast]) part.addEventListener("change", showTool);
palette.addEventListener("pick", () => ["brush", "rectangle", "fill"].includes(tools.tool) || tools.select("brush"));
model.addEventListener("notice", (event) => notify(/** @type {CustomEvent<string>} */ (event).detail));
for (const event of ["document", "view"])
  model.addEventListener(event, () => (listPatrols(model), listProfiles(model)));
model.addEventListener("analysis", showWork);
for (const part of [drafts, view]) part.addEventListener("change", showWork);
picker.addEventListener("change", () => open(picker.files));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  (event) => event.dataTransfer?.files.length && (event.preventDefault(), open(event.dataTransfer.files)),
);

prefersDark.addEventListener("change", restyle);

find("share", HTMLElement).hidden = Boolean(saving.disk);
if (!saving.disk) find("save", HTMLElement).textContent = tr("Download");
view.update({ still: true });
restyle();
showTool();
await documents.begin();
find("loading", HTMLElement).remove();
document.querySelectorAll("[inert]").forEach((part) => part.removeAttribute("inert"));
