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
  "denied",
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
  "slow",
  "fast",
  "route-1",
  "route-2",
  "route-3",
  "route-4",
  "route-5",
]);

/** @typedef {Record<(typeof names)[number], string>} Colours */

/**
 * @param {string} [scheme] "light" for paper; otherwise those of the screen
 * @returns {Colours}
 */
export function readColours(scheme = "") {
  // light-dark() becomes a colour only on an element.
  const probe = document.body.appendChild(make("span", { hidden: true }));
  probe.style.colorScheme = scheme;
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
    changed();
    useStorage((storage) => storage.setItem("theme", dataset.theme ?? ""));
  });
  useStorage((storage) => {
    dataset.theme = storage.getItem("theme") ?? "";
  });
  changed();
}

/** @param {(storage: Storage) => void} use */
function useStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Where storage is blocked, the theme lasts until the next reload.
  }
}
