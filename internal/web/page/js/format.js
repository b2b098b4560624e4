// The few figures that the page works out by itself. The server spells those of a result.

/**
 * @param {number} value
 * @param {number} [digits] the most after the point
 */
export const number = (value, digits = 2) => value.toLocaleString("en", { maximumFractionDigits: digits });

/**
 * Spells a moment of a walk that is being played.
 * @param {number} value
 * @param {string} unit "s", "m" or "cell"
 */
export function moment(value, unit) {
  if (unit !== "s") return `${number(value)} ${unit === "cell" && value !== 1 ? "cells" : unit}`;
  const seconds = Math.round(value);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
