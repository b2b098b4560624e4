// The theme: which one is on, and its colours for the canvas.

import { byId, make } from "./dom.js";

const names = /** @type {const} */ ([
  "floor",
  "wall",
  "unknown",
  "margin",
  "keepout",
  "shelf",
  "cleaned",
  "missed",
  "unreachable",
  "done",
  "zone",
  "target",
  "exit",
  "accent",
  "on-accent",
  "text",
  "line",
  "edge",
  "good",
  "bad",
]);

/** @typedef {Record<(typeof names)[number], string>} Colours */

/** @returns {Colours} */
export function readColours() {
  // light-dark() becomes a colour only on an element.
  const probe = document.body.appendChild(make("span", { hidden: true }));
  const colours = names.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}

/**
 * Follows the system's theme until the user chooses the other.
 * @param {() => void} changed
 */
export function watchTheme(changed) {
  const { dataset } = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  systemDark.addEventListener("change", changed);
  byId("theme").addEventListener("click", () => {
    const system = systemDark.matches ? "dark" : "light";
    dataset.theme = dataset.theme ? "" : system === "dark" ? "light" : "dark";
    localStorage.setItem("theme", dataset.theme);
    changed();
  });
  dataset.theme = localStorage.getItem("theme") ?? "";
  changed();
}
