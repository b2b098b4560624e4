// Plays the walk.

/** @import {Route} from "./route.js" */
import { byId, typed } from "./dom.js";

export class Player {
  /** @type {Route | undefined} */
  #route;
  #walked = 0;
  #frame = 0;
  #moved;
  #scrubber = typed("scrubber", HTMLInputElement);
  #button = byId("play");

  /** @param {(walked: number) => void} moved is told each new place, in cells along the route */
  constructor(moved) {
    this.#moved = moved;
    this.#button.addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    this.#scrubber.addEventListener("input", () =>
      this.seek(this.#length * (this.#scrubber.valueAsNumber / Number(this.#scrubber.max))),
    );
  }

  get #length() {
    return this.#route?.length ?? 0;
  }

  /** @param {Route | undefined} route shown whole until it is played */
  load(route) {
    this.#route = route;
    typed("player", HTMLFieldSetElement).disabled = !route?.length;
    this.seek(this.#length);
  }

  /** @param {number} walked */
  seek(walked) {
    this.#pause();
    this.#go(walked);
  }

  /** @param {number} walked */
  #go(walked) {
    this.#walked = Math.min(walked, this.#length);
    this.#scrubber.valueAsNumber = (this.#walked / (this.#length || 1)) * Number(this.#scrubber.max);
    this.#moved(this.#walked);
  }

  #play() {
    if (this.#walked >= this.#length) this.#go(0);
    // A longer walk takes longer to watch, but far from in proportion.
    const seconds = Math.min(Math.sqrt(this.#length), 40);
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      const pace = Number(typed("pace", HTMLSelectElement).value);
      this.#go(this.#walked + ((now - before) / 1000) * pace * (this.#length / seconds));
      before = now;
      if (this.#walked < this.#length) this.#frame = requestAnimationFrame(step);
      else this.#pause();
    };
    this.#frame = requestAnimationFrame(step);
    this.#label("pause", "Pause");
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("play", "Play");
  }

  /** @type {(icon: string, name: string) => void} */
  #label(icon, name) {
    this.#button.dataset.icon = icon;
    this.#button.ariaLabel = name;
  }
}
