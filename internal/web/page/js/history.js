// Undo and redo.

/** @import {Work} from "./work.js" */

const maxSteps = 200;
const maxBytes = 256 << 20;

export class History {
  /**
   * @param {Work[]} steps
   * @param {number} [at] the one that is shown
   */
  constructor(steps, at = steps.length - 1) {
    this.steps = steps;
    this.at = at;
  }

  get current() {
    return this.steps[this.at];
  }

  get canUndo() {
    return this.at > 0;
  }

  get canRedo() {
    return this.at < this.steps.length - 1;
  }

  /** @param {Work} work */
  push(work) {
    const { steps } = this;
    steps.splice(this.at + 1, Infinity, work);
    while (steps.length > maxSteps || (steps.length > 2 && this.#bytes() > maxBytes)) steps.shift();
    this.at = steps.length - 1;
  }

  /** Changes the current step without making a new one. @param {Work} work */
  amend(work) {
    this.steps[this.at] = work;
  }

  undo() {
    if (this.canUndo) this.at--;
  }

  redo() {
    if (this.canRedo) this.at++;
  }

  /** Steps share the contents of the files that they did not change, so each comes once. */
  contents() {
    return new Set(this.steps.flatMap((work) => work.desks.flatMap((desk) => desk.files.map((file) => file.bytes))));
  }

  #bytes() {
    return [...this.contents()].reduce((sum, bytes) => sum + bytes.length, 0);
  }
}
