// The files of a run. The server writes them on demand for as long as it has the run.

/** @import {Output} from "./api.js" */
/** @import {Run} from "./run.js" */
/** @import {Work} from "./work.js" */
import * as api from "./api.js";
import { follow, newRun } from "./run.js";

/** @typedef {{floor: number, route?: number}} Shown both from 0; with no route, all of them */

/**
 * Returns the query that asks for a form of what is shown.
 * @type {(run: Run, form: string, shown: Shown) => string}
 */
function queryOf(run, form, { floor, route }) {
  const { apart = [], alone = [] } = run.results[floor].answer;
  let group = "";
  if (route !== undefined && alone.includes(form)) group = `&group=${route + 1}`;
  else if (apart.includes(form)) group = "&group=all";
  return `${form}?floor=${floor + 1}${group}`;
}

/**
 * Returns a form of a finished run.
 * @param {Run} run
 * @param {Work} work what it was planned from
 * @param {string} form
 * @param {Shown} shown
 * @returns {Promise<Output>}
 */
export async function outputOf(run, work, form, shown) {
  const query = queryOf(run, form, shown);
  if (run.outputs[query]) return run.outputs[query];
  try {
    return await api.output(run.id, query);
  } catch (error) {
    if (!(error instanceof api.Refusal) || error.status !== 404) throw error;
  }
  if (run.unique) {
    throw new Error("The server no longer has this result, and this file of it was not kept. Try another form.");
  }
  // Planning is repeatable, so the server can make the very same result again.
  const again = newRun(run.key);
  await follow(again, work, new AbortController().signal, () => {});
  run.id = again.id;
  return api.output(run.id, query);
}

/** Pictures take longest, so they are fetched last. */
const pictures = ["svg", "png", "gif"];
/** A run of more floors or routes than this has the files of only the first kept one by one. */
const maxKept = 20;

/**
 * Fetches the files of a run that cannot be repeated, so that they outlast the server.
 * @param {Run} run
 * @param {() => Promise<void>} store is called as more of them have come
 */
export async function keepOutputs(run, store) {
  const plain = run.forms.filter((form) => !pictures.includes(form));
  for (const forms of [plain, run.forms.filter((form) => pictures.includes(form))]) {
    for (const query of queriesOf(run, forms)) {
      // A form that fails now would fail when it is asked for too, and is reported then.
      const output = run.outputs[query] ?? (await api.output(run.id, query).catch(() => undefined));
      if (output) run.outputs[query] = output;
    }
    await store();
  }
}

/** @type {(run: Run, forms: string[]) => Set<string>} */
function queriesOf(run, forms) {
  const queries = new Set();
  for (const [floor, { answer }] of run.results.slice(0, maxKept).entries()) {
    const routes = (answer.routes ?? []).slice(0, maxKept).keys();
    const views = answer.together || !answer.alone ? [undefined, ...routes] : [...routes];
    for (const [i, route] of views.entries()) {
      const cheap = i === 0 ? forms : forms.filter((form) => form !== "png" && form !== "gif");
      for (const form of cheap) queries.add(queryOf(run, form, { floor, route }));
    }
  }
  return queries;
}
