// Gray's table of steps and its chart.

/** @import {StepsTable} from "./schema.js" */
import { byId, make, typed } from "./dom.js";
import { Table } from "./table.js";

/** @param {StepsTable | undefined} steps */
export function showSteps(steps) {
  byId("steps").replaceChildren(...(steps ? [tableOf(steps).element] : []));
}

/** @param {Blob | undefined} picture */
export function showChart(picture) {
  const chart = typed("chart", HTMLImageElement);
  URL.revokeObjectURL(chart.src);
  chart.hidden = !picture;
  if (picture) chart.src = URL.createObjectURL(picture);
}

/** @param {StepsTable} steps */
const tableOf = ({ title, columns, rows }) =>
  new Table({
    id: "sequence",
    title,
    columns,
    count: rows.length,
    row: (i) =>
      rows[i].cells.map((text, column) => (rows[i].changed?.includes(column) ? make("mark", {}, text) : text)),
  });
