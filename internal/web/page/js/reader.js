// Has the server read the work's map, unless nothing that matters has changed.

/** @import {Request, Work} from "./work.js" */
import { Refusal, view } from "./api.js";
import { Scene } from "./scene.js";
import { fileOf, requestOf, withFiles, withFlags } from "./work.js";

/**
 * Returns the part of the work that decides how the map looks.
 * @param {Work} work
 */
export function viewRequest(work) {
  const { files, flags } = requestOf({
    job: "tour",
    files: (work.job === "tour" ? work : withFiles(work, "targets", [])).files,
    flags: { map: withFlags(work, "map", { start: [] }).flags.map ?? {} },
  });
  if (work.job === "escape") flags.push(["prefer-exits", "true"]);
  return { files, flags };
}

/** @type {(a: Request, b: Request) => boolean} */
const alike = (a, b) =>
  JSON.stringify(a.flags) === JSON.stringify(b.flags) &&
  a.files.length === b.files.length &&
  a.files.every((file, i) => file === b.files[i]);

export class Reader {
  /** @type {{request: Request, scene: Scene} | undefined} */
  #last;

  /** Says that the last scene has been painted on, and is no longer its request's. */
  forget() {
    this.#last = undefined;
  }

  /**
   * @param {Work} work
   * @param {number} floor from 0; past the last, the first is read
   * @param {AbortSignal} signal
   * @returns {Promise<{scene?: Scene, error?: Refusal}>}
   */
  async read(work, floor, signal) {
    const request = viewRequest(work);
    request.flags.push(["floor", `${floor + 1}`]);
    if (this.#last && alike(this.#last.request, request)) return this.#last;
    try {
      this.#last = { request, scene: new Scene(await view(request, signal)) };
      return this.#last;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A bad list or mask need not hide the map. The plan will report it.
      const extra = ["targets", "keepout"].find((field) => fileOf(work, field));
      if (extra) return this.read(withFiles(work, extra, []), floor, signal);
      return floor > 0 ? this.read(work, 0, signal) : { error };
    }
  }
}
