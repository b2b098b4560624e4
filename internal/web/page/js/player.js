// Plays the walk of one robot, or of several together.

/** @import {Route} from "./route.js" */
import { byId, typed } from "./dom.js";

export class Player {
  #begin = 0;
  #end = 0;
  #now = 0;
  /** How long the whole walk takes to watch, in seconds. */
  #showing = 1;
  #frame = 0;
  #moved;
  #scrubber = typed("scrubber", HTMLInputElement);
  #button = byId("play");

  /** @param {(moment: number, played: number, over: boolean) => void} moved is told each new moment on the answer's clock */
  constructor(moved) {
    this.#moved = moved;
    this.#button.addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    this.#scrubber.addEventListener("input", () => {
      const share = this.#scrubber.valueAsNumber / Number(this.#scrubber.max);
      this.seek(share < 1 ? this.#begin + share * (this.#end - this.#begin) : this.#end);
    });
  }

  /** @param {Route[]} routes shown whole until they are played */
  load(routes) {
    this.#begin = routes.reduce((first, { begin }) => Math.min(first, begin), routes[0]?.begin ?? 0);
    this.#end = routes.reduce((last, { end }) => Math.max(last, end), 0);
    // A longer walk takes longer to watch, but far from in proportion.
    this.#showing = Math.min(Math.sqrt(routes.reduce((sum, { length }) => sum + length, 0)), 40);
    typed("player", HTMLFieldSetElement).disabled = this.#end === this.#begin;
    this.seek(this.#end);
  }

  /** @param {number} moment */
  seek(moment) {
    this.#pause();
    this.#go(moment);
  }

  /** @param {number} moment */
  #go(moment) {
    this.#now = Math.min(moment, this.#end);
    const share = (this.#now - this.#begin) / (this.#end - this.#begin || 1);
    this.#scrubber.valueAsNumber = share * Number(this.#scrubber.max);
    this.#moved(this.#now, this.#now - this.#begin, this.#now >= this.#end);
  }

  #play() {
    if (this.#now >= this.#end) this.#go(this.#begin);
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      const pace = Number(typed("pace", HTMLSelectElement).value);
      this.#go(this.#now + ((now - before) / 1000 / this.#showing) * pace * (this.#end - this.#begin));
      before = now;
      if (this.#now < this.#end) this.#frame = requestAnimationFrame(step);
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
