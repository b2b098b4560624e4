// Undo and redo.

/** @import {Work} from "./work.js" */

const maxSteps = 200;
const maxBytes = 256 << 20;

export class History {
  /** @type {Work[]} */
  #steps;
  #at = 0;

  /** @param {Work} first */
  constructor(first) {
    this.#steps = [first];
  }

  get current() {
    return this.#steps[this.#at];
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#steps.length - 1;
  }

  /** @param {Work} work */
  push(work) {
    this.#steps.splice(this.#at + 1, Infinity, work);
    while (this.#steps.length > maxSteps || (this.#steps.length > 2 && this.#bytes() > maxBytes)) this.#steps.shift();
    this.#at = this.#steps.length - 1;
  }

  /** Changes the current step without making a new one. @param {Work} work */
  amend(work) {
    this.#steps[this.#at] = work;
  }

  undo() {
    if (this.canUndo) this.#at--;
  }

  redo() {
    if (this.canRedo) this.#at++;
  }

  /** Steps share the files that they did not change, so each counts once. */
  #bytes() {
    const files = new Set(this.#steps.flatMap((work) => work.files));
    return [...files].reduce((sum, file) => sum + file.bytes.length, 0);
  }
}
