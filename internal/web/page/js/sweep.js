// Gray's result: its figures, its table and its chart. Numbers arrive as text, as
// steps and costs may have more digits than a JavaScript number holds.

/** @import {Answer} from "./answer.js" */
/** @import {Run} from "./run.js" */
import { output } from "./api.js";
import { byId, make, typed } from "./dom.js";
import { sentence } from "./format.js";
import { Table } from "./table.js";

/** @param {string} text */
const grouped = (text) => `${text}`.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en"));

/**
 * @param {any} result the command's summary
 * @returns {Answer}
 */
export function sweepAnswer(result) {
  if (!result.found)
    return { headline: "No cycle", verdict: sentence(`${result.reason}; ${result.hint}`), tone: "bad" };
  /** @type {Record<string, string>} */
  const facts = {};
  let verdict = result.closed ? "Each once, and back to the first" : "Each once";
  if (result.cost !== undefined) {
    verdict = result.optimal ? "No order costs less" : `No order can cost less than ${grouped(result.bound)}`;
    Object.assign(facts, { Cost: grouped(result.cost), "Plain nested loops": grouped(result.plain) });
  }
  for (const [i, moves] of (result.moves ?? []).entries()) facts[`Moves of ${result.axes[i]}`] = grouped(moves);
  return { headline: `${grouped(result.states)} states`, verdict, tone: result.optimal ? "good" : "", facts };
}

/**
 * Shows the table of a run, and then its chart.
 * @param {Run} run
 * @param {AbortSignal} signal
 */
export async function showSweep({ id, results, running }, signal) {
  const chart = typed("chart", HTMLImageElement);
  const result = results[0]?.result;
  byId("steps").replaceChildren(...(result?.found ? [tableOf(result).element] : []));
  if (running) return;
  const picture = result?.found && (await output(id, "svg", { floor: 0, group: 0 }).catch(() => undefined));
  if (signal.aborted) return;
  URL.revokeObjectURL(chart.src);
  chart.hidden = !picture;
  if (picture) chart.src = URL.createObjectURL(picture);
}

/** @param {{axes: string[], moves?: string[], rows: any[], truncated: boolean}} result */
function tableOf({ axes, moves, rows, truncated }) {
  const columns = moves ? axes : ["word"];
  return new Table({
    id: "sequence",
    title: truncated ? "The first steps; the downloads have them all" : "Steps",
    columns: ["Step", ...columns, "Changed"],
    count: rows.length,
    row(i) {
      const { step, changed } = rows[i];
      const values = columns.map((name) => (changed.includes(name) ? make("mark", {}, rows[i][name]) : rows[i][name]));
      return [step, ...values, changed.join(", ")];
    },
  });
}
