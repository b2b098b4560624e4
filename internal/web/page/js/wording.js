// The server's messages name flags. On the page, each flag is a field with a label.

import { all, make } from "./dom.js";

/**
 * Returns the field of a flag, preferring one in a form that is shown.
 * @param {string} name
 */
function fieldOf(name) {
  const fields = all(
    `#options :is([name="${name}"], [data-field="${name}"], [data-list="${name}"], [data-flag="${name}"])`,
  );
  return fields.find((field) => !field.closest("form[hidden]")) ?? fields[0];
}

/** @param {HTMLElement} field */
export function labelOf(field) {
  const label = field.closest("label");
  const words = label && document.createTreeWalker(label, NodeFilter.SHOW_TEXT).nextNode()?.textContent;
  return field.dataset.label ?? words?.trim() ?? "";
}

/** @param {HTMLElement} field */
function reveal(field) {
  for (const fold of all("#options details")) if (fold.contains(field)) fold.setAttribute("open", "");
  (field.querySelector("button") ?? field).focus();
}

/**
 * Returns a message with a link to the field in place of each flag.
 * @param {string} message
 * @returns {(string | HTMLElement)[]}
 */
export function withFields(message) {
  // A line that is set in quotes the user's file, and stays as it is.
  return message.split(/(^ {2}.*$|(?<![\w-])--[a-z][a-z-]*)/m).map((piece) => {
    const field = /^--[a-z-]+$/.test(piece) && fieldOf(piece === "--pickers" ? "robots" : piece.slice(2));
    if (!field) return piece;
    return make("button", { type: "button", className: "link", onclick: () => reveal(field) }, `“${labelOf(field)}”`);
  });
}

/**
 * Returns a message with the field's label in place of each flag.
 * @param {string} message
 */
export const withLabels = (message) => make("span", {}, ...withFields(message)).textContent ?? "";
