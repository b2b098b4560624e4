// Has the server read the work's map, unless nothing that matters has changed.

/** @import {Request, Work} from "./work.js" */
import { Refusal, view } from "./api.js";
import { Scene } from "./scene.js";
import { filesWhere, keyOf, requestOf } from "./work.js";

/** The fields that say how to read the map's file. */
const fileFields = ["map", "resolution", "free-thresh", "legend", "map-format", "sheet", "encoding", "cells"];
/** Those without which a map may be unreadable: terrain and links can name its symbols. */
export const mapFields = [...fileFields, "terrain", "link"];
/** Those that a list of targets needs as well. */
export const listFields = [...mapFields, "targets", "targets-sheet", "skip-unreachable"];
/** All that changes how the map looks. */
const viewFields = [...listFields, "radius", "keepout", "mask-sheet", "speed-mask", "speed-scale", "one-way"];

/**
 * Returns the part of the work that lies in these fields.
 * @param {Work} work
 * @param {string[]} fields
 * @returns {Request}
 */
export function mapRequest(work, fields) {
  const whole = requestOf(work);
  // Terrain and links that are given by their places do not bear on how the file is read.
  const needed = (/** @type {string[]} */ [name, value]) =>
    fields === viewFields || !["terrain", "link"].includes(name) || !value.split("=")[0].includes(",");
  const flags = whole.flags.filter((pair) => fields.includes(pair[0]) && needed(pair));
  if (work.job === "escape") flags.push(["prefer-exits", "true"]);
  return { files: filesWhere(whole.files, (field) => fields.includes(field)), flags };
}

export class Reader {
  /** @type {{key: string, scene: Scene} | undefined} */
  #last;

  /** Says that the last scene has been painted on, and is no longer its request's. */
  forget() {
    this.#last = undefined;
  }

  /**
   * @param {Work} work
   * @param {number} floor from 0; past the last, the first is read
   * @param {AbortSignal} signal
   * @returns {Promise<Scene>}
   */
  async read(work, floor, signal) {
    const key = floor + keyOf(mapRequest(work, viewFields));
    if (this.#last?.key === key) return this.#last.scene;
    let refusal;
    // A mistake in a field need not hide the map. The plan will report it.
    for (const fields of [viewFields, listFields, [...fileFields, "targets", "targets-sheet"], fileFields]) {
      const request = mapRequest(work, fields);
      request.flags.push(["floor", `${floor + 1}`]);
      try {
        this.#last = { key, scene: new Scene(await view(request, signal)) };
        return this.#last.scene;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal = error;
      }
    }
    if (floor > 0) return this.read(work, 0, signal);
    throw refusal;
  }
}
