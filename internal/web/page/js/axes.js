// The editor of gray's axes.

/** @import {Flags, Work} from "./work.js" */
import { all, byId, typed } from "./dom.js";
import { flag, withFiles, withFlags } from "./work.js";

/** @typedef {Record<string, string>} Axis its name, values, cost and travel, as typed */

/** @type {Record<"axes" | "bits", Flags>} */
export const beginnings = {
  axes: {
    axis: ["temperature=20,40,60", "voltage=1:2.5:0.5", "filter=red,green,blue"],
    cost: ["temperature=600", "voltage=1", "filter=20"],
  },
  bits: { bits: ["5"] },
};

/** @param {Element} row */
const partsOf = (row) => /** @type {HTMLInputElement[]} */ ([...row.querySelectorAll("[data-part]")]);

/** Returns the flags that the rows spell. A row counts once it has a name and values. */
function typedFlags() {
  /** @type {Axis[]} */
  const rows = all("#axes .axis").map((row) =>
    Object.fromEntries(partsOf(row).map((part) => [part.dataset.part, part.value.trim()])),
  );
  const axes = rows.filter(({ name, values }) => name && values);
  return {
    axis: axes.map(({ name, values }) => `${name}=${values}`),
    cost: axes.filter(({ cost }) => cost).map(({ name, cost }) => `${name}=${cost}`),
    "one-way": axes.filter(({ travel }) => travel === "one-way").map(({ name }) => name),
    wrap: axes.filter(({ travel }) => travel === "wrap").map(({ name }) => name),
  };
}

/** @param {Axis} axis */
function addRow(axis) {
  const row = /** @type {HTMLElement} */ (typed("axis", HTMLTemplateElement).content.children[0].cloneNode(true));
  for (const part of partsOf(row)) part.value = axis[part.dataset.part ?? ""] ?? "";
  row.querySelector("button")?.addEventListener("click", () => {
    row.remove();
    byId("axes").dispatchEvent(new Event("change"));
    byId("add-axis").focus();
  });
  return byId("axes").appendChild(row);
}

/** @param {(change: (work: Work) => Work) => void} edit */
export function listenToAxes(edit) {
  byId("add-axis").addEventListener("click", () => partsOf(addRow({}))[0].focus());
  byId("axes").addEventListener("change", () => edit((work) => withFlags(work, "gray", typedFlags())));
  byId("gray-kind").addEventListener("change", ({ target }) => {
    const gray = /** @type {HTMLInputElement} */ (target).value === "bits" ? beginnings.bits : beginnings.axes;
    edit((work) => ({ ...withFiles(work, "axes", []), flags: { ...work.flags, gray } }));
  });
}

/** @param {Work} work */
export function showAxes(work) {
  const values = (/** @type {string} */ name) => flag(work, "gray", name);
  const radios = /** @type {HTMLInputElement[]} */ (all("#gray-kind input"));
  const binary = values("bits").length + values("length").length > 0;
  // With neither kind filled in, the user is in the middle of retyping one.
  const kind = binary ? "bits" : values("axis").length ? "axes" : (radios.find((r) => r.checked)?.value ?? "axes");
  for (const radio of radios) radio.checked = radio.value === kind;
  for (const part of all("[data-kind]")) part.hidden = part.dataset.kind !== kind;

  // Rebuilding rows that already agree would take away the focus and unfinished rows.
  if (Object.entries(typedFlags()).every(([name, spelt]) => spelt.join("\n") === values(name).join("\n"))) return;
  byId("axes").replaceChildren();
  for (const text of values("axis")) {
    const [name] = text.split("=", 1);
    const rest = (/** @type {string} */ pair) => pair.slice(name.length + 1);
    const cost = rest(values("cost").find((pair) => pair.startsWith(`${name}=`)) ?? "");
    addRow({
      name,
      values: rest(text),
      cost,
      travel: ["one-way", "wrap"].find((way) => values(way).includes(name)) ?? "",
    });
  }
}
