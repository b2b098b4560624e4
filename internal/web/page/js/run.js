// One run of a job, as far as its stream has told it.

/** @import {Work} from "./work.js" */
import * as api from "./api.js";
import { messageOf } from "./dom.js";
import { requestOf } from "./work.js";

/**
 * @typedef {object} Run plain data, so that it can be stored
 * @property {string} id
 * @property {string[]} forms
 * @property {string[]} warnings
 * @property {{result: any, no?: boolean, overlay?: string}[]} results one for each floor, or each step of gray
 * @property {any} [draft] the best result so far of the floor being planned
 * @property {{done: number, status: string}} [progress]
 * @property {boolean} running
 * @property {boolean} [stopped]
 * @property {string} [prompt] the mark that the user must place before the job can run
 * @property {string} [error]
 */

/** @returns {Run} */
export const newRun = () => ({ id: "", forms: [], warnings: [], results: [], running: true });

/**
 * Runs the work's job, keeping run up to date. It resolves when the run is over.
 * @param {Run} run
 * @param {Work} work
 * @param {AbortSignal} signal
 * @param {() => void} changed
 */
export async function follow(run, work, signal, changed) {
  try {
    for await (const event of api.run(work.job, requestOf(work), signal)) {
      if (event.event === "start") Object.assign(run, { id: event.id, forms: event.forms });
      else if (event.event === "warning") run.warnings.push(event.warning);
      else if (event.event === "progress") Object.assign(run, { progress: event, draft: event.result ?? run.draft });
      else if (event.event === "result") {
        run.results.push(event);
        run.draft = undefined;
      } else if (event.event === "error") throw new api.Refusal(event.text, 200);
      else if (event.event === "end") return;
      changed();
    }
    throw new Error("The server broke off its answer.");
  } catch (error) {
    if (!signal.aborted) run.error = messageOf(error);
  } finally {
    run.running = false;
  }
}
