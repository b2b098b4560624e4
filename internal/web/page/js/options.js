// The forms. Each control is named as its flag, and its form names the scope.

/** @import {Scene} from "./scene.js" */
/** @import {Edit, Flags, Scope, Work} from "./work.js" */
import { all, byId, make, showFacts, toast } from "./dom.js";
import { flags } from "./schema.js";
import { labelOf, withLabels } from "./wording.js";
import { deskOf, fileOf, flag, hasMap, mapJobs, withFiles, withFlags, withMapOf, withPending } from "./work.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {{work: Work, board: {scene?: Scene}, edit(change: Edit): void}} Owner */

const controls = () => /** @type {Control[]} */ (all("#options [name]:not([type=radio])"));
/** @param {Element} field */
export const scopeOf = (field) => /** @type {Scope} */ (field.closest("form")?.dataset.scope);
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
  exactly: ["fewest"],
  tradeoffs: ["fewest"],
};

/** @param {Owner} app */
export function listenToOptions(app) {
  byId("options").addEventListener("submit", (event) => event.preventDefault());
  for (const control of controls()) {
    describe(control);
    control.addEventListener("input", () => control.classList.add("typing"));
    control.addEventListener("blur", () => control.classList.remove("typing"));
    control.addEventListener("change", () => {
      control.classList.remove("typing");
      const value = isCheckbox(control) ? control.checked && checkedValue(control) : control.value.trim();
      const unset = isImplied(app.work, control) ? ["false"] : [];
      const changes = { ...(value && clearRivals(app.work, control)), [control.name]: value ? [value] : unset };
      const { scene } = app.board;
      const rescales = scene && ["resolution", "cells"].includes(control.name);
      app.edit((work) => withFlags(rescales ? withPlacesKept(work, scene) : work, scopeOf(control), changes));
    });
  }
}

/**
 * Reports whether a switch is on without being set: trips with a limit return unless they are given an end.
 * @type {(work: Work, control: Control) => boolean}
 */
function isImplied(work, control) {
  const has = (/** @type {string} */ name) => flag(work, "tour", name).length > 0;
  const isReturn = control.name === "return" && scopeOf(control) === "tour";
  return isReturn && (has("capacity") || has("range")) && !has("end");
}

/**
 * Gives a control the help, the default and the choices of its flag.
 * @param {Control} control
 */
function describe(control) {
  const scope = scopeOf(control);
  const command = scope === "map" ? "tour" : scope === "code" ? "gray" : scope;
  const declared = flags[command][control.name];
  if (!declared) return;
  if (!isCheckbox(control) || checkedValue(control) === "true") control.title = withLabels(declared.help);
  if (control instanceof HTMLInputElement) {
    if (!isCheckbox(control) && declared.default) control.placeholder = declared.default;
  } else if (control.length === 1) {
    const others = declared.choices?.filter((choice) => choice !== control.options[0].text) ?? [];
    control.append(...others.map((choice) => make("option", {}, choice)));
  }
}

/**
 * Returns the changes that clear a control's rivals, and tells the user of them.
 * @type {(work: Work, control: Control) => Flags}
 */
function clearRivals(work, control) {
  const cleared = (rivals[control.name] ?? []).filter((name) => flag(work, scopeOf(control), name).length > 0);
  if (cleared.length > 0) {
    const fields = withLabels(cleared.map((name) => `--${name}`).join(" and "));
    toast(new Error(`Cleared ${fields}, which cannot be combined with “${labelOf(control)}”.`));
  }
  return Object.fromEntries(cleared.map((name) => [name, []]));
}

/**
 * A new scale changes what the numbers of a place mean. This has each mark kept on its cell.
 * @param {Work} work with the old scale
 * @param {Scene} scene
 */
function withPlacesKept(work, scene) {
  if (deskOf(work).pending.some(({ field }) => field === "places")) return work;
  const next = withPending(work, { field: "places", frame: scene.frame });
  const [resolution = ""] = flag(work, "map", "resolution");
  const rescale = { resolution, cells: flag(work, "map", "cells").length > 0 };
  return fileOf(work, "targets") ? withPending(next, { field: "targets", rescale }) : next;
}

/**
 * Clears the flags that name a column which a new list lacks, and tells the user.
 * @type {(work: Work, columns: string[]) => Work}
 */
export function withOnlyColumns(work, columns) {
  const known = columns.map((name) => name.trim().toLowerCase());
  /** @param {string} value */
  const fits = (value) => /^\d/.test(value) || known.includes(value.replace(/^-|=.*/g, "").toLowerCase());
  const stale = ["group", "priority", "dwell", "capacity"].filter((name) => !flag(work, "tour", name).every(fits));
  if (stale.length === 0) return work;
  toast(
    new Error(
      withLabels(`Cleared ${stale.map((name) => `--${name}`).join(" and ")}: the new list has no such column.`),
    ),
  );
  return withFlags(
    work,
    "tour",
    Object.fromEntries(stale.map((name) => [name, flag(work, "tour", name).filter(fits)])),
  );
}

/**
 * @param {Owner} app
 * @param {(field: string) => void} choose asks the user for the file of a field
 */
export function showOptions(app, choose) {
  const { work } = app;
  const shown = (/** @type {Element} */ field) => !field.closest("form")?.hidden;
  for (const control of controls().filter(shown)) {
    const [value = ""] = flag(work, scopeOf(control), control.name);
    if (control.dataset.choices) offer(control, choicesOf(control.dataset.choices, app.board.scene), value);
    if (isCheckbox(control)) control.checked = value ? value === checkedValue(control) : isImplied(work, control);
    else if (!control.classList.contains("typing")) control.value = value;
  }
  for (const row of all(".attachment").filter(shown)) showAttachment(app, row, choose);
  if (hasMap(work)) showOtherMaps(app);
  // A setting that is in force must not lie hidden when the work is first shown.
  for (const fold of all("#options details")) {
    const set = [...fold.querySelectorAll("[name], [data-list]")].some((field) => {
      const name = field.getAttribute("name") ?? field.getAttribute("data-list") ?? "";
      return !field.hasAttribute("data-quiet") && flag(work, scopeOf(field), name).length > 0;
    });
    if (set && fold.dataset.set !== "true" && !fold.matches(".stays-shut")) fold.setAttribute("open", "");
    fold.dataset.set = `${set}`;
  }
}

/**
 * Returns the values and the labels that a menu draws from the user's files.
 * @type {(source: string, scene?: Scene) => string[][]}
 */
export function choicesOf(source, scene) {
  const columns = scene?.list?.columns.map((name) => name.trim()).filter(Boolean) ?? [];
  if (source === "ranks") {
    return columns.flatMap((name) => [
      [name, `lowest ${name}`],
      [`-${name}`, `highest ${name}`],
    ]);
  }
  const names = { columns, sheets: scene?.sheets, "list-sheets": scene?.list?.sheets }[source] ?? [];
  return names.map((name) => [name, name]);
}

/**
 * Fills a menu after its first entry, or the suggestions of a text field.
 * @type {(control: Control, choices: string[][], value: string) => void}
 */
export function offer(control, choices, value) {
  const isMenu = control instanceof HTMLSelectElement;
  const list = isMenu ? control : control.list;
  const missing = isMenu && value && !choices.some(([one]) => one === value);
  const entries = missing ? [...choices, [value, value]] : choices;
  if (control.dataset.choices?.includes("sheets"))
    control.closest("label")?.toggleAttribute("hidden", entries.length < 2);
  // Filling a menu anew would close it.
  if (!list || list.dataset.offered === JSON.stringify(entries)) return;
  list.dataset.offered = JSON.stringify(entries);
  const options = entries.map(([one, label]) => make("option", { value: one }, label));
  list.replaceChildren(...(isMenu ? [control.options[0]] : []), ...options);
}

/** @type {(app: Owner, row: HTMLElement, choose: (field: string) => void) => void} */
function showAttachment(app, row, choose) {
  const { field = "", label = "" } = row.dataset;
  const name = fileOf(app.work, field)?.name ?? "";
  // Building the row anew would take the focus from its buttons.
  if (row.dataset.file === name) return;
  row.dataset.file = name;
  const pick = { className: "link", title: name, ariaLabel: `${label}: ${name || "none"}. Choose a file` };
  row.replaceChildren(
    make("span", {}, label),
    make("button", { type: "button", ...pick, onclick: () => choose(field) }, name || "Choose…"),
  );
  if (!name || field === "map") return;
  const onclick = () => app.edit((work) => withFiles(work, field, []));
  row.append(make("button", { type: "button", className: "quiet", ariaLabel: `Remove ${name}`, onclick }, "×"));
}

/**
 * Offers the maps that other jobs have, where those differ from this job's.
 * @param {Owner} app
 */
function showOtherMaps(app) {
  const { work } = app;
  const hosts = mapJobs.filter((job) => deskOf(work, job) !== deskOf(work) && deskOf(work, job).jobs[0] === job);
  const links = hosts.map((job) => {
    const name = fileOf({ ...work, job }, "map")?.name;
    const onclick = () => app.edit((now) => withMapOf(now, job));
    const owner = job[0].toUpperCase() + job.slice(1);
    return make("button", { type: "button", className: "link", onclick }, `Use ${owner}'s map, ${name}`);
  });
  byId("other-maps").replaceChildren(...links);
}

/**
 * Shows how the map was read.
 * @param {Scene | undefined} scene
 */
export function showReading(scene) {
  showFacts(byId("map-facts"), scene?.facts ?? []);
  for (const unit of all(".unit")) unit.textContent = scene?.resolution ? "m" : "cells";
  for (const unit of all(".place-unit")) unit.textContent = scene?.origin ? "x,y in m" : "x,y";
}
