// The clock of a replay.

import { clamp } from "../board/dom.js";

/** Frames a second, at which the walker glides to a neighbouring frame. */
const GLIDE = 7;

/** Fires `change` when the frame changes or it starts or stops, and `time` whenever the time moves. */
export class Playback extends EventTarget {
  /** The frame that is told of. */
  frame = 0;
  /** How far the board has come on its way to that frame. */
  time = 0;
  playing = false;
  speed = 1;
  /** How many times longer than usual a frame takes. */
  slowness = 1;
  /** @type {number | undefined} When the time last moved, while it is due to move again. */
  #movedAt;

  /** @param {number} lastFrame */
  constructor(lastFrame) {
    super();
    this.lastFrame = lastFrame;
  }

  /**
   * Pauses on a frame.
   * @param {number} frame
   * @param {boolean} [glide] Whether to glide there if it is close.
   */
  seek(frame, glide = true) {
    this.playing = false;
    this.frame = clamp(frame, 0, this.lastFrame);
    if (!glide || Math.abs(this.frame - this.time) > 2) this.time = this.frame;
    this.#changed();
  }

  toggle() {
    this.playing = !this.playing && this.lastFrame > 0;
    if (this.playing && this.frame === this.lastFrame) this.frame = this.time = 0;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    this.#moved();
  }

  #moved() {
    this.dispatchEvent(new Event("time"));
    if (this.#movedAt !== undefined || (!this.playing && this.time === this.frame)) return;
    this.#movedAt = performance.now();
    requestAnimationFrame(() => this.#advance());
  }

  #advance() {
    const seconds = Math.min((performance.now() - (this.#movedAt ?? 0)) / 1000, 0.2);
    this.#movedAt = undefined;
    if (!this.playing) {
      const most = (seconds * GLIDE) / this.slowness;
      this.time += clamp(this.frame - this.time, -most, most);
      if (Math.abs(this.frame - this.time) < 1e-3) this.time = this.frame;
      return this.#moved();
    }
    // Slow enough to follow, and no route takes more than half a minute.
    const pace = Math.max(4 / this.slowness, this.lastFrame / 30) * this.speed;
    this.time = Math.min(this.lastFrame, this.time + seconds * pace);
    this.playing = this.time < this.lastFrame;
    if (this.playing && Math.round(this.time) === this.frame) return this.#moved();
    this.frame = Math.round(this.time);
    this.#changed();
  }
}
