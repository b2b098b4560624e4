// Numbers as people read them.

/**
 * @param {number} value
 * @param {number} [digits] the most after the point
 */
export const number = (value, digits = 2) => value.toLocaleString("en", { maximumFractionDigits: digits });

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${number(share * 100, 1)}%`;

/**
 * Rounds a gap up, so that the page never claims more than was proved.
 * @param {number} length
 * @param {number} bound
 */
export const gap = (length, bound) => `${number(Math.ceil((length / bound - 1) * 1000 - 1e-9) / 10, 1)}%`;

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/**
 * @param {number} value
 * @param {string} unit "m" or "cell"
 */
export const distance = (value, unit) => (unit === "m" ? `${number(value)} m` : count(value, "cell"));

/**
 * @param {number} value
 * @param {string} unit "m" or "cell"
 */
export const area = (value, unit) => (unit === "m" ? `${number(value)} m²` : count(value, "cell"));

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** @param {string} text in the server's words, which begin in lower case */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
