// Lists the pieces and chasers beside the board, with the fields of the one that is selected.

import { find, make, tr } from "../../waygrid-draw/page/board/dom.js";
import { painterOf } from "./board.js";
import { refill } from "./dialogs.js";
import { sentence } from "./engine.js";

/** @import { Selected } from "./cast-tool.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Chaser, Outline, Piece } from "./types.js" */

const MOST_LISTED = 200;
/** A larger crowd is not listed. Its walkers are found by number or name. */
const MOST_WALKERS_LISTED = 24;
const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

const element = (/** @type {string} */ id) => find(id, HTMLElement);

export class CastPanel {
  /** @param {Tools} tools */
  constructor(tools) {
    this.tools = tools;
    const { cast, board } = tools;
    const [name, mirror] = [find("piece-name", HTMLInputElement), find("piece-mirror", HTMLSelectElement)];
    const [speed, way] = [find("chaser-speed", HTMLInputElement), find("chaser-way", HTMLSelectElement)];
    const profile = find("piece-profile", HTMLSelectElement);
    this.fields = { name, mirror, profile, speed, way };
    name.onchange = () => this.#changePiece({ name: name.value.trim() });
    mirror.onchange = () => this.#changePiece({ mirror: mirror.value });
    profile.onchange = () => this.#changePiece({ profile: profile.value });
    speed.onchange = () => speed.reportValidity() && this.#changeChaser({ speed: speed.valueAsNumber });
    way.onchange = () => this.#changeChaser({ way: way.value });
    element("piece-goal").onclick = () => tools.select(tools.tool === "goal" ? "piece" : "goal");
    element("piece-shape").onclick = () => {
      const isShaping = !cast.isShaping;
      tools.select("piece");
      cast.isShaping = isShaping;
      cast.refresh();
    };
    element("piece-remove").onclick = () => cast.piece && cast.remove({ piece: cast.piece.index });
    element("chaser-remove").onclick = () => cast.chaser && cast.remove({ chaser: cast.chaser.at });
    const leaveFields = () => Object.values(this.fields).forEach((field) => field.blur());
    for (const field of Object.values(this.fields)) {
      field.onkeydown = (event) => {
        // What is typed here is no shortcut, and must be in the text before that is saved.
        const isCommand = (event.ctrlKey || event.metaKey) && event.code === "KeyS";
        if (isCommand || event.key === "Escape") leaveFields();
        else if (event.key !== "Tab") event.stopPropagation();
      };
    }
    // A field is for the selection, which a press on the board may change.
    element("stage").addEventListener("pointerdown", leaveFields, { capture: true });
    for (const part of [tools, cast]) part.addEventListener("change", () => this.refresh());
    tools.addEventListener("change", () => ["piece", "chaser"].includes(tools.tool) && element("left").scrollTo(0, 0));
    board.model.addEventListener("analysis", () => board.model.isChanging || this.refresh());
  }

  /** @param {Partial<Piece>} fields */
  #changePiece(fields) {
    const { piece } = this.tools.cast;
    if (piece) this.tools.board.model.change({ tool: "piece", piece: piece.index, ...fields });
  }

  /** @param {Partial<Chaser>} fields */
  #changeChaser(fields) {
    const { chaser } = this.tools.cast;
    if (chaser) this.tools.board.model.change({ tool: "chaser", from: chaser.at, to: chaser.at, ...fields });
  }

  refresh() {
    const { tool, cast, board } = this.tools;
    const [outline, { piece, chaser }] = [board.model.view?.outline, cast];
    const isPainting = ["brush", "rectangle", "fill", "fence"].includes(tool);
    const isListed = !isPainting && (outline?.pieces.length || outline?.chasers.length);
    element("cast").hidden = !outline || !(piece || chaser || isListed || tool === "piece");
    element("piece-form").hidden = !piece;
    element("chaser-form").hidden = !chaser;
    element("sliding").hidden = tool !== "piece" || board.model.hasCrowd;
    if (!outline) return;
    element("piece-mirrors").hidden = outline.settings.team !== "as-one";
    element("piece-goal").ariaPressed = String(tool === "goal");
    element("piece-shape").ariaPressed = String(cast.isShaping);
    const values = {
      name: piece?.name,
      mirror: piece?.mirror,
      profile: piece?.profile,
      speed: chaser?.speed,
      way: chaser?.way,
    };
    for (const [key, field] of Object.entries(this.fields)) {
      const isBeingSet = field === document.activeElement || board.model.isEditing;
      if (!isBeingSet) field.value = String(values[/** @type {keyof typeof values} */ (key)] ?? "");
    }
    refill(element("piece-steps"), piece ? outline.directions.map((way) => this.#stepButton(way)) : []);
    refill(element("cast-list"), this.#figures(outline));
  }

  /** @param {string} way */
  #stepButton(way) {
    const { cast, board } = this.tools;
    const steps = () => cast.piece?.steps ?? board.model.view?.outline?.directions ?? [];
    const face = make("span", "", "↑");
    const button = make("button", "", face);
    face.style.rotate = `${COMPASS.indexOf(way) / COMPASS.length}turn`;
    button.title = button.ariaLabel = tr("It may step {way}", { way: tr(way) });
    button.ariaPressed = String(steps().includes(way));
    button.onclick = async () => {
      await board.model.finalText();
      this.#changePiece({ steps: COMPASS.filter((other) => steps().includes(other) !== (other === way)) });
    };
    return button;
  }

  /** @param {Outline} outline */
  #figures({ pieces, chasers, swatches }) {
    const { cast, board } = this.tools;
    const { scene, error } = board.model.view ?? {};
    const [{ dark }, side] = [board.view.state, 34 * Math.max(2, devicePixelRatio)];
    /** @type {(picture: HTMLElement, name: string, figure: Selected, isSelected: boolean) => HTMLElement} */
    const button = (picture, name, figure, isSelected) => {
      const element = make("button", "tile", picture, make("span", "", name));
      element.ariaPressed = String(isSelected);
      element.onclick = () => cast.select(isSelected ? undefined : figure);
      return element;
    };
    const plain = (/** @type {number} */ sprite) => painterOf(swatches, dark).swatch(sprite, side);
    const isUnlisted = board.model.hasCrowd && pieces.length > MOST_WALKERS_LISTED;
    const ofPieces = pieces.slice(0, isUnlisted ? 0 : MOST_LISTED).map(({ name }, piece) => {
      const drawn = error ? undefined : scene?.pieces[piece];
      const picture = scene && drawn ? painterOf(scene, dark).swatch(drawn.swatch, side) : plain(swatches.piece);
      return button(picture, name || sentence(drawn?.name ?? tr("Piece")), { piece }, piece === cast.piece?.index);
    });
    const ofChasers = chasers
      .slice(0, MOST_LISTED)
      .map((it) => button(plain(swatches.chaser), tr("Chaser"), { chaser: it.at }, it === cast.chaser));
    return [...ofPieces, ...ofChasers];
  }
}
