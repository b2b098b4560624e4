// The forms. Each control is named as its flag, and its form names the scope.

/** @import {Scene} from "./scene.js" */
/** @import {Scope, Work} from "./work.js" */
import { all, byId, make, showFacts } from "./dom.js";
import { count, number } from "./format.js";
import { fileOf, flag, withFiles, withFlags } from "./work.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const controls = () => /** @type {Control[]} */ (all("#options [name]:not([type=radio])"));
/** @param {Control} control */
const scopeOf = (control) => /** @type {Scope} */ (control.form?.dataset.scope);
/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
const isCheckbox = (control) => control.type === "checkbox";
/** @param {Control} checkbox */
const checkedValue = (checkbox) => checkbox.getAttribute("value") ?? "true";

/** Flags that cannot stand together: setting one clears the others. @type {Record<string, string[]>} */
const rivals = {
  return: ["end"],
  end: ["return"],
  prove: ["gap"],
  gap: ["prove"],
  bits: ["length"],
  length: ["bits"],
  fewest: ["compass", "exactly", "tradeoffs"],
  compass: ["fewest"],
  tradeoffs: ["fewest"],
};

/** @param {(change: (work: Work) => Work) => void} edit */
export function listenToOptions(edit) {
  byId("options").addEventListener("submit", (event) => event.preventDefault());
  for (const control of controls()) {
    control.addEventListener("change", () => {
      const value = isCheckbox(control) ? control.checked && checkedValue(control) : control.value.trim();
      const cleared = Object.fromEntries((value ? (rivals[control.name] ?? []) : []).map((name) => [name, []]));
      edit((work) => withFlags(work, scopeOf(control), { ...cleared, [control.name]: value ? [value] : [] }));
    });
  }
}

/**
 * @param {Work} work
 * @param {(change: (work: Work) => Work) => void} edit
 * @param {(field: string) => void} choose asks the user for the file of a field
 */
export function showOptions(work, edit, choose) {
  for (const control of controls()) {
    const [value = ""] = flag(work, scopeOf(control), control.name);
    if (isCheckbox(control)) control.checked = value === checkedValue(control);
    else control.value = value;
  }
  for (const row of all(".attachment")) {
    const { field = "", label = "" } = row.dataset;
    const file = fileOf(work, field);
    const pick = {
      className: "link",
      title: file?.name ?? "",
      ariaLabel: `${label}: ${file?.name ?? "none"}. Choose a file`,
    };
    row.replaceChildren(
      make("span", {}, label),
      make("button", { type: "button", ...pick, onclick: () => choose(field) }, file?.name ?? "Choose…"),
    );
    if (!file || field === "map") continue;
    const onclick = () => edit((now) => withFiles(now, field, []));
    row.append(make("button", { type: "button", className: "quiet", ariaLabel: `Remove ${file.name}`, onclick }, "×"));
  }
}

/** @type {Record<string, string>} */
const formats = {
  ros: "a ROS map",
  image: "an image",
  movingai: "a Moving AI map",
  drawing: "a maze drawing",
  sheet: "a spreadsheet",
};

/**
 * Shows how the map was read.
 * @param {Scene | undefined} scene
 */
export function showReading(scene) {
  showFacts(byId("map-facts"), scene ? factsOf(scene) : []);
  for (const unit of all(".unit")) unit.textContent = scene?.resolution ? "m" : "cells";
  for (const unit of all(".place-unit")) unit.textContent = scene?.origin ? "x,y in m" : "x,y";
}

/** @param {Scene} scene */
function factsOf({ format, width, height, resolution, origin, counts, shelves, list }) {
  const facts = Object.entries({
    "Read as": formats[format] ?? format,
    Size: `${number(width)} × ${number(height)} cells`,
    Scale: resolution && `${number(resolution, 4)} m a cell`,
    Origin: origin && `${number(origin.x, 3)}, ${number(origin.y, 3)} m`,
    Free: number(counts.free),
    Blocked: number(counts.blocked),
    Unknown: counts.unknown && number(counts.unknown),
    Shelves: shelves.length && number(shelves.length),
    Targets: list && count(list.rows.length, "row"),
  });
  return /** @type {[string, string][]} */ (facts.filter(([, value]) => value));
}
