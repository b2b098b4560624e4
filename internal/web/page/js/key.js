// The key under the map, which explains the colours and signs that the map has.

/** @import {Board} from "./board.js" */
import { byId, make } from "./dom.js";
import { cellKey, overlayKey } from "./draw-map.js";
import { kindBits } from "./scene.js";

/** @param {Board} board */
export function showKey({ scene, overlay }) {
  const cells = scene ? valuesIn(scene.cells) : [];
  const factors = scene?.factors ?? [];
  const states = overlay ? valuesIn(overlay) : [];
  /** Each with its colour, and its sign if it is no shade. @type {string[][]} */
  const items = [
    ...cellKey.filter((_, kind) => kind > 0 && cells.some((cell) => (cell & kindBits) === kind)),
    ...overlayKey.filter((_, i) => states.includes(i + 1)),
  ];
  if (factors.some((factor) => factor > 1)) items.push(["slow", "slow floor"]);
  if (factors.some((factor) => factor < 1)) items.push(["fast", "fast floor"]);
  if (scene?.arrows) items.push(["zone", "one-way", "›"]);
  if (scene?.links.length) items.push(["exit", "link", "◆"]);
  byId("key").replaceChildren(
    ...items.map(([colour, words, sign]) => {
      const item = make("li", {}, words);
      item.style.setProperty("--swatch", `var(--${colour})`);
      item.classList.toggle("faint", colour === "slow" || colour === "fast");
      if (sign) item.dataset.sign = sign;
      return item;
    }),
  );
}

/** @type {WeakMap<Uint8Array, number[]>} */
const surveyed = new WeakMap();

/**
 * Returns the values that any cell has.
 * @param {Uint8Array} cells
 */
function valuesIn(cells) {
  let values = surveyed.get(cells);
  if (!values) {
    const seen = new Uint8Array(256);
    for (let i = 0; i < cells.length; i++) seen[cells[i]] = 1;
    values = [...seen.keys()].filter((value) => seen[value]);
    surveyed.set(cells, values);
  }
  return values;
}
