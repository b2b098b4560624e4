// A table that shows a page of its rows at a time, so that it may have any number.

import { make } from "./dom.js";
import { number } from "./format.js";

const pageSize = 200;

/**
 * @typedef {object} Rows
 * @property {string} id
 * @property {string} title
 * @property {string[]} columns
 * @property {number} count
 * @property {(i: number) => (string | Node)[]} row
 * @property {(i: number) => void} [choose] makes the rows selectable
 */

export class Table {
  #rows;
  #first = 0;
  #current = -1;
  #body = make("tbody");
  #scroller;
  #pager = make("div", { className: "row" });

  /** @param {Rows} rows */
  constructor(rows) {
    this.#rows = rows;
    const head = make("thead", {}, make("tr", {}, ...rows.columns.map((name) => make("th", { scope: "col" }, name))));
    this.#scroller = make(
      "div",
      { className: "scroll" },
      make("table", { id: rows.id, ariaLabel: rows.title }, head, this.#body),
    );
    this.element = make("div", { className: "table" }, make("h2", {}, rows.title), this.#scroller, this.#pager);
    this.#showPage(0);
  }

  /**
   * Highlights a row and scrolls to it.
   * @param {number} i -1 for none
   * @param {boolean} [focus]
   */
  mark(i, focus = false) {
    if (i === this.#current) return;
    this.#body.rows[this.#current - this.#first]?.removeAttribute("aria-current");
    this.#current = i;
    if (i < 0) return;
    if (i - (i % pageSize) !== this.#first) this.#showPage(i - (i % pageSize));
    const row = this.#body.rows[i - this.#first];
    row.ariaCurrent = "true";
    if (focus) row.focus({ preventScroll: true });
    // scrollIntoView would also scroll the map off a narrow screen.
    const box = this.#scroller;
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
    box.scrollTop = Math.max(Math.min(box.scrollTop, row.offsetTop - row.offsetHeight), lowest);
  }

  /** @param {number} first */
  #showPage(first) {
    const { count } = this.#rows;
    const end = Math.min(first + pageSize, count);
    this.#first = first;
    this.#body.replaceChildren(...Array.from({ length: end - first }, (_, i) => this.#row(first + i)));
    this.#scroller.scrollTop = 0;
    this.#pager.hidden = count <= pageSize;
    /** @type {(name: string, to: number) => HTMLElement} */
    const turn = (name, to) =>
      make("button", { disabled: to < 0 || to >= count, onclick: () => this.#showPage(to) }, name);
    const range = make("small", {}, `${number(first + 1)} to ${number(end)} of ${number(count)}`);
    this.#pager.replaceChildren(range, turn("Back", first - pageSize), turn("Next", end));
  }

  /** @param {number} i */
  #row(i) {
    const { row, choose } = this.#rows;
    const element = make("tr", {}, ...row(i).map((content) => make("td", {}, content)));
    if (!choose) return element;
    // Tab stops once in the table, and the arrow keys go on from there.
    element.tabIndex = i === this.#first ? 0 : -1;
    element.onclick = () => choose(i);
    element.onkeydown = (event) => {
      const { previousElementSibling: ArrowUp, nextElementSibling: ArrowDown } = element;
      const chosen = { ArrowUp, ArrowDown, Enter: element, " ": element }[event.key];
      if (!(chosen instanceof HTMLElement)) return;
      event.preventDefault();
      chosen.focus();
      chosen.click();
    };
    return element;
  }
}
