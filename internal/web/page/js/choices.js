// Tables that pick one answer among several: floors, pick lists and trade-offs.

/** @import {Run} from "./run.js" */
/** @import {Rows} from "./table.js" */
import { number, percent } from "./format.js";

/** @typedef {Rows & {chosen: number}} Choice */

/**
 * @param {number} floors how many the file holds
 * @param {Run} run
 * @param {number} chosen
 * @param {(i: number) => void} choose
 * @returns {Choice}
 */
export const floorChoice = (floors, { results }, chosen, choose) => ({
  id: "floors",
  title: "Floors in the file",
  columns: ["Floor", "Length"],
  count: floors,
  row(i) {
    const result = results[i]?.result;
    return [`${i + 1}`, result ? (result.found ? number(result.length ?? result.steps) : "no route") : ""];
  },
  chosen,
  choose,
});

/**
 * @param {{groups: any[], saving: number}} result
 * @param {number} chosen
 * @param {(i: number) => void} choose
 * @returns {Choice}
 */
export const groupChoice = ({ groups, saving }, chosen, choose) => ({
  id: "groups",
  title: `Tours: ${percent(saving)} shorter than as listed`,
  columns: ["List", "As listed", "Length", "Saved"],
  count: groups.length,
  row(i) {
    const tour = groups[i];
    return tour.found
      ? [tour.group, number(tour.given), number(tour.length), percent(tour.saving)]
      : [tour.group, "", "", "no route"];
  },
  chosen,
  choose,
});

/**
 * @param {{tradeoffs: {decisions: number, turns: number, steps: number}[], decisions: number, steps: number}} result
 * @param {(decisions: number) => void} choose
 * @returns {Choice}
 */
export const tradeoffChoice = ({ tradeoffs, decisions, steps }, choose) => ({
  id: "tradeoffs",
  title: "Trade-offs",
  columns: ["Decisions", "Turns", "Steps"],
  count: tradeoffs.length,
  row: (i) => [number(tradeoffs[i].decisions), number(tradeoffs[i].turns), number(tradeoffs[i].steps)],
  chosen: tradeoffs.findIndex((one) => one.decisions === decisions && one.steps === steps),
  choose: (i) => choose(tradeoffs[i].decisions),
});
