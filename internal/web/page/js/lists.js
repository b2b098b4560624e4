// The fields of flags that repeat, such as zones and links: a row for each value.

/** @import {Board} from "./board.js" */
/** @import {Edit, Work} from "./work.js" */
import { all, make } from "./dom.js";
import { cornersOf } from "./marks.js";
import { choicesOf, offer, scopeOf } from "./options.js";
import { flag, withFlags } from "./work.js";

/** @typedef {{work: Work, board: Board, edit(change: Edit): void}} Owner */

const lists = () => all("#options [data-list]");

/**
 * Returns the values that the rows spell. An empty row counts for nothing.
 * @param {HTMLElement} list
 */
function typedValues(list) {
  return [...list.querySelectorAll(".entry")].flatMap((row) => {
    const column = row.querySelector("select")?.value;
    const text = row.querySelector("input")?.value.trim();
    if (!text) return [];
    return column ? `${column}=${text}` : text;
  });
}

/** @param {Owner} app */
export function listenToLists(app) {
  for (const list of lists()) {
    const { list: name = "", label = "" } = list.dataset;
    const onclick = () => addRow(app, list, "").querySelector("input")?.focus();
    const add = make("button", { type: "button", className: "link", ariaLabel: `Add to ${label}`, onclick }, "Add");
    list.append(make("div", { className: "row spread" }, make("span", {}, label), add));
    list.addEventListener("change", () => {
      list.dataset.values = JSON.stringify(typedValues(list));
      app.edit((work) => withFlags(work, scopeOf(list), { [name]: typedValues(list) }));
    });
  }
}

/** @type {(app: Owner, list: HTMLElement, value: string) => HTMLElement} */
function addRow({ board }, list, value) {
  const { label = "", placeholder = "", counted } = list.dataset;
  const input = make("input", { type: "text", value, placeholder, ariaLabel: label });
  const remove = make("button", { type: "button", className: "quiet", ariaLabel: `Remove from ${label}` }, "×");
  const row = make("div", { className: "row entry" }, input, remove);
  if (counted) {
    const at = value.lastIndexOf("=");
    const column = value.slice(0, Math.max(at, 0));
    const menu = make("select", { ariaLabel: `${label}: what is counted` }, make("option", { value: "" }, counted));
    offer(menu, choicesOf("columns", board.scene), column);
    menu.value = column;
    input.value = value.slice(at + 1);
    input.after(menu);
  }
  remove.onclick = () => {
    row.remove();
    board.showOutline([]);
    list.dispatchEvent(new Event("change"));
    list.querySelector("button")?.focus();
  };
  // Pointing at a row shows its area on the map.
  row.onpointerenter = input.onfocus = () => board.showOutline(board.scene ? cornersOf(board.scene, input.value) : []);
  row.onpointerleave = input.onblur = () => board.showOutline([]);
  return list.appendChild(row);
}

/** @param {Owner} app */
export function showLists(app) {
  for (const list of lists().filter((one) => !one.closest("form")?.hidden)) {
    const values = flag(app.work, scopeOf(list), list.dataset.list ?? "");
    // Rebuilding rows that already agree would take away the focus and unfinished rows.
    if (list.dataset.values !== JSON.stringify(values)) {
      list.dataset.values = JSON.stringify(values);
      for (const row of list.querySelectorAll(".entry")) row.remove();
      for (const value of values) addRow(app, list, value);
    }
    for (const menu of list.querySelectorAll("select")) {
      const { value } = menu;
      offer(menu, choicesOf("columns", app.board.scene), value);
      menu.value = value;
    }
  }
}
