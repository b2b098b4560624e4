// The runs of jobs: each as far as its stream has told it, and the last few that have
// finished, which outlast a change of job, an undo and a reload.

/** @import {Output} from "./api.js" */
/** @import {Answer} from "./schema.js" */
/** @import {Work} from "./work.js" */
import * as api from "./api.js";
import { recall, settled, transact } from "./storage.js";
import { commandName, keyOf, requestOf } from "./work.js";

/**
 * @typedef {object} Run plain data, so that it can be stored
 * @property {string} key says what was asked
 * @property {string} id
 * @property {string[]} forms
 * @property {string[]} warnings
 * @property {{answer: Answer, overlay?: string}[]} results one for each floor
 * @property {Answer} [draft] the best so far of the floor being planned
 * @property {{done: number, status: string}} [progress]
 * @property {boolean} running
 * @property {boolean} [stopped] by the user
 * @property {boolean} [unique] the clock had a part in it, so planning again would give another
 * @property {Record<string, Output>} outputs those that have been fetched
 * @property {string} [prompt] the mark that the user must place before the job can run
 * @property {string} [error]
 */

/** @param {Work} work */
export const runKey = (work) => work.job + keyOf(requestOf(work));

/** @type {(key: string) => Run} */
export const newRun = (key) => ({ key, id: "", forms: [], warnings: [], results: [], outputs: {}, running: true });

/**
 * Runs the work's job, keeping run up to date. It resolves when the run is over.
 * @param {Run} run
 * @param {Work} work
 * @param {AbortSignal} signal
 * @param {() => void} changed
 */
export async function follow(run, work, signal, changed) {
  for await (const event of api.run(commandName(work), requestOf(work), signal)) {
    switch (event.event) {
      case "start":
        Object.assign(run, { id: event.id, forms: event.forms });
        break;
      case "warning":
        run.warnings.push(event.warning);
        break;
      case "progress":
        run.progress = { done: event.done, status: event.status };
        run.draft = event.answer ?? run.draft;
        break;
      case "result":
        run.results.push({ answer: event.answer, overlay: event.overlay });
        run.draft = undefined;
        break;
      case "error":
        throw new api.Refusal(event.text, 200);
      case "end":
        run.unique = event.timed;
        return;
    }
    changed();
  }
  throw new api.Unreachable();
}

const keptRuns = 6;

/** The finished runs. Those that cannot be repeated are the last to be given up. */
export class Shelf {
  /** The newest first. @type {Run[]} */
  #runs = [];

  async restore() {
    this.#runs = (await recall("runs").catch(() => undefined)) ?? [];
  }

  /** @param {string} key */
  find(key) {
    return this.#runs.find((run) => run.key === key);
  }

  /** Resolves once the run is stored, where storage works. @param {Run} run */
  async keep(run) {
    const runs = newestOfEach([run, ...this.#runs]);
    this.#runs = [...firstFew(runs, true), ...firstFew(runs, false)];
    await transact(async (store) => {
      // Another tab may have stored runs meanwhile. One that can be repeated is stored only while it is the newest.
      const stored = newestOfEach([run, ...((await settled(store.get("runs"))) ?? [])]);
      store.put(newestOfEach([run, ...firstFew(stored, true)]), "runs");
    }).catch(() => {});
  }
}

/** @type {(runs: Run[]) => Run[]} */
const newestOfEach = (runs) => runs.filter((run, i) => runs.findIndex(({ key }) => key === run.key) === i);

/** @type {(runs: Run[], unique: boolean) => Run[]} */
const firstFew = (runs, unique) => runs.filter((run) => Boolean(run.unique) === unique).slice(0, keptRuns);
