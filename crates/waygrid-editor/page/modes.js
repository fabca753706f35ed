// Editing, playing and replaying, which take turns on one board.

import { find, tr } from "../../waygrid-draw/page/board/dom.js";
import { complain, notify } from "./dialogs.js";
import { planVerdict } from "./plan-report.js";
import { announce } from "./report.js";
import { Steering } from "./steering.js";

/** @import { Data } from "../../waygrid-draw/page/board/types.js" */
/** @import { Play } from "./play.js" */
/** @import { Report } from "./report.js" */
/** @import { Tools } from "./tools.js" */

/** @typedef {"edit" | "play" | "replay"} Mode */

/** Fires `change`. A change of the level leads back to editing. */
export class Modes extends EventTarget {
  /** @type {Mode} */
  current = "edit";
  #searches = new AbortController();

  /**
   * @param {Tools} tools
   * @param {Play} play
   * @param {Report} report
   */
  constructor(tools, play, report) {
    super();
    this.tools = tools;
    this.play = play;
    this.report = report;
    this.steering = new Steering(play);
    this.model = tools.board.model;
    for (const event of ["document", "view"]) {
      this.model.addEventListener(event, () => (this.#searches.abort(), this.current === "edit" || this.edit()));
    }
    tools.board.view.drawMore = (context) => {
      if (this.current === "play") play.draw(context);
      if (this.current === "edit") [tools.board, tools].forEach((part) => part.draw(context));
    };
  }

  edit() {
    // The walker that was followed is likely the one to change.
    const followed =
      this.current === "replay" && this.model.hasCrowd ? this.tools.board.view.state.selected : undefined;
    this.#enter("edit");
    if (followed !== undefined) this.tools.cast.select({ piece: followed });
    this.tools.board.resume();
    this.tools.cast.refresh();
    this.report.refresh(true);
  }

  async playLevel() {
    this.tools.finish();
    await this.model.finalText();
    if (this.model.view?.error) throw new Error(tr("mend the mistake in the text first"));
    if (this.model.hasCrowd) throw new Error(tr("a crowd is planned, not played by hand. Replay shows its plan"));
    this.#enter("play");
    this.play.resume();
    this.tools.board.view.canvas.focus();
  }

  async replayRoute() {
    this.tools.finish();
    await this.model.finalText();
    const { view, solution, plan } = this.model;
    if (view?.error) throw new Error(tr("mend the mistake in the text first"));
    if (typeof solution === "string") throw new Error(tr("The search gave up. {cause}", { cause: solution }));
    if (plan?.cost !== undefined) return this.#replay(plan.scene, ...planVerdict(plan, false));
    if (plan) throw new Error(tr("there is no plan to replay"));
    if (solution?.cost !== undefined) return this.#replay(solution.scene, "good", tr("Best route"));
    if (solution) throw new Error(tr("there is no route to replay"));
    this.#searches.abort();
    const { signal } = (this.#searches = new AbortController());
    const retry = () => this.model.solution && (this.#searches.abort(), this.replayRoute().catch(complain));
    this.model.addEventListener("analysis", retry, { signal });
    setTimeout(() => signal.aborted || notify(tr("Still searching. The replay starts when a route is found.")), 200);
  }

  async replaySoftlock() {
    this.#searches.abort();
    const { signal } = (this.#searches = new AbortController());
    this.#replay((await this.model.engine.ask("softlock", this.model.level, signal)).scene, "bad", tr("Softlock"));
  }

  /**
   * @param {Data} scene
   * @param {Parameters<typeof announce>[0]} mood
   * @param {string} headline
   */
  #replay(scene, mood, headline, detail = scene.captions.join(". ")) {
    this.#enter("replay");
    this.play.player.replay(scene);
    announce(mood, headline, detail);
    this.tools.board.view.canvas.focus();
  }

  /** @param {Mode} mode */
  #enter(mode) {
    this.#searches.abort();
    if (mode !== "edit") notify("");
    this.tools.cancel();
    this.play.end();
    this.play.player.stop();
    // The replay of a crowd follows the walker that is selected.
    const selected = this.model.hasCrowd ? this.tools.cast.piece?.index : undefined;
    this.tools.board.view.update({ cursor: undefined, selected });
    document.body.dataset.mode = this.current = mode;
    this.tools.board.isShown = this.report.hasBar = mode === "edit";
    for (const name of ["edit", "play", "replay"])
      find(`mode-${name}`, HTMLElement).ariaPressed = String(name === mode);
    this.dispatchEvent(new Event("change"));
  }
}
