// The editor of gray's axes.

/** @import {Edit, Flags, Work} from "./work.js" */
import { all, byId, typed } from "./dom.js";
import { deskOf, flag, withFlags } from "./work.js";

/** @typedef {Record<string, string>} Axis its name, values, cost, rates and travel, as typed */

/** What each of gray's jobs shows until the user changes it. @type {Record<string, Flags>} */
export const beginnings = {
  gray: {
    axis: ["temperature=20,40,60", "voltage=1:2.5:0.5", "filter=red,green,blue"],
    cost: ["temperature=600", "voltage=1", "filter=20"],
  },
  code: { bits: ["5"] },
};

const axisFlags = ["axis", "cost", "rate", "one-way", "wrap"];

/** @param {Element} row */
const partsOf = (row) => /** @type {HTMLInputElement[]} */ ([...row.querySelectorAll("[data-part]")]);

/**
 * Returns the flags that the rows spell. A row counts once it has a name and values, or comes from a file.
 * @returns {Flags}
 */
function typedFlags() {
  /** @type {Axis[]} */
  const rows = all("#axes .axis").map((row) => ({
    ...Object.fromEntries(partsOf(row).map((part) => [part.dataset.part, part.value.trim()])),
    filed: row.dataset.filed ?? "",
  }));
  const axes = rows.filter(({ name, values, filed }) => name && (values || filed));
  // A rate on its own holds both ways, and the comma that parts two rates cannot be a decimal one.
  const rate = (/** @type {Axis} */ { rise, fall }) =>
    (fall ? [rise || "0", fall] : [rise]).map((text) => text.replace(",", ".")).join(",");
  return {
    axis: axes.filter(({ values }) => values).map(({ name, values }) => `${name}=${values}`),
    cost: axes.filter(({ cost }) => cost).map(({ name, cost }) => `${name}=${cost}`),
    rate: axes.filter(rate).map((axis) => `${axis.name}=${rate(axis)}`),
    "one-way": axes.filter(({ travel }) => travel === "one-way").map(({ name }) => name),
    wrap: axes.filter(({ travel }) => travel === "wrap").map(({ name }) => name),
  };
}

/** @param {Axis} axis */
function addRow(axis) {
  const row = /** @type {HTMLElement} */ (typed("axis", HTMLTemplateElement).content.children[0].cloneNode(true));
  for (const part of partsOf(row)) part.value = axis[part.dataset.part ?? ""] ?? "";
  if (axis.rise) row.querySelector("details")?.setAttribute("open", "");
  if (axis.filed) {
    row.dataset.filed = axis.filed;
    partsOf(row)[0].readOnly = true;
  }
  row.querySelector("button")?.addEventListener("click", () => {
    row.remove();
    byId("axes").dispatchEvent(new Event("change"));
    byId("add-axis").focus();
  });
  return byId("axes").appendChild(row);
}

/** @param {(change: Edit) => void} edit */
export function listenToAxes(edit) {
  const box = byId("axes");
  byId("add-axis").addEventListener("click", () => partsOf(addRow({}))[0].focus());
  box.addEventListener("change", () => {
    const flags = typedFlags();
    box.dataset.flags = JSON.stringify(axisFlags.map((name) => flags[name]));
    edit((work) => withFlags(work, "gray", flags));
  });
  box.addEventListener("paste", pasteCells);
}

/**
 * Turns a row or a column of a spreadsheet into a list of values. A text field would drop its line breaks.
 * @param {ClipboardEvent} event
 */
function pasteCells(event) {
  const { target } = event;
  const text = event.clipboardData?.getData("text/plain").trim() ?? "";
  if (!(target instanceof HTMLInputElement) || target.dataset.part !== "values" || !/[\t\r\n]/.test(text)) return;
  event.preventDefault();
  const cells = text.split(/[\t\r\n]+/).map((cell) => cell.trim());
  const quoted = cells.map((cell) => (/[,;"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell));
  // Semicolons part numbers that have a decimal comma.
  const decimal = text.includes(",") && cells.every((cell) => /^-?\d+(,\d+)?$/.test(cell));
  target.setRangeText(
    decimal ? cells.join(";") : quoted.join(","),
    target.selectionStart ?? 0,
    target.selectionEnd ?? 0,
    "end",
  );
  target.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {Work} work
 * @param {string[]} [known] the names of all axes, once the server has read the files
 */
export function showAxes(work, known) {
  const values = (/** @type {string} */ name) => flag(work, "gray", name);
  const nameOf = (/** @type {string} */ pair) => pair.split("=", 1)[0];
  const typedNames = values("axis").map(nameOf);
  const hasFile = deskOf(work).files.length > 0;
  const box = byId("axes");
  const named = [
    ...(hasFile ? (known ?? JSON.parse(box.dataset.filed ?? "[]")) : []),
    ...axisFlags.flatMap(values).map(nameOf),
  ];
  const filed = [...new Set(named)].filter((name) => !typedNames.includes(name));
  const state = { flags: JSON.stringify(axisFlags.map(values)), filed: JSON.stringify(filed) };
  // Rebuilding rows that already agree would take away the focus and unfinished rows.
  if (box.dataset.flags === state.flags && box.dataset.filed === state.filed) return;
  Object.assign(box.dataset, state);
  box.replaceChildren();
  for (const name of [...filed, ...typedNames]) {
    /** @param {string} flagName */
    const setting = (flagName) =>
      values(flagName)
        .find((pair) => nameOf(pair) === name)
        ?.slice(name.length + 1) ?? "";
    const [rise, fall] = setting("rate").split(",");
    const travel = ["one-way", "wrap"].find((way) => values(way).includes(name)) ?? "";
    addRow({
      name,
      values: setting("axis"),
      cost: setting("cost"),
      rise,
      fall,
      travel,
      filed: filed.includes(name) ? "yes" : "",
    });
  }
}
