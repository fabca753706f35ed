// The replay page's player, on the editor's board, where it also moves the walker of a game.

import { find, make, prose } from "../../waygrid-draw/page/board/dom.js";
import { legendItems } from "../../waygrid-draw/page/board/legend.js";
import { Follower } from "../../waygrid-draw/page/replay/follower.js";
import { Player, prefersStill } from "../../waygrid-draw/page/replay/player.js";
import { showScene } from "./board.js";

/** @import { Data } from "../../waygrid-draw/page/board/types.js" */

export class BoardPlayer extends Player {
  hasControls = false;
  follower = new Follower(this);

  /** @param {Data} data Is played from its first frame. */
  replay(data) {
    showScene(this.view, data);
    this.#begin(0, true);
    this.follower.load();
    this.follower.follow(this.view.state.selected);
    if (!prefersStill.matches) this.playback.toggle();
  }

  /** @param {number} time The scene that is in view glides from then to its end. */
  finishFrom(time) {
    const { lastFrame } = this.view.scene;
    this.#begin(Math.max(Math.min(time, lastFrame), lastFrame - 2), false);
    this.playback.seek(lastFrame);
  }

  stop() {
    this.hasControls = false;
    this.playback.lastFrame = 0;
    this.playback.seek(0, false);
  }

  /** Lists the symbols and the rules of the scene that is in view. */
  explain() {
    const { rules } = this.view.scene.data;
    const terms = rules.flatMap(([subject, rule]) => [make("dt", "", subject), make("dd", "", ...prose(rule))]);
    find("legend", HTMLElement).replaceChildren(...legendItems(this.view));
    find("rules", HTMLElement).replaceChildren(...terms);
  }

  /**
   * @param {number} time
   * @param {boolean} hasControls
   */
  #begin(time, hasControls) {
    this.hasControls = hasControls;
    this.load(time);
    this.view.update({ still: false });
    this.explain();
  }
}
