// The menu of examples. Their files are those of examples/ in the repository.

/** @import {Job, Work} from "./work.js" */
import { example } from "./api.js";

/** @typedef {{title: string, job: Job, files: string[][], flags: Work["flags"]}} Example files are [field, name] */

const flat = [
  ["map", "flat.yaml"],
  ["image", "flat.pgm"],
  ["targets", "spills.csv"],
];
const robot = { map: { start: ["5.2,3.0"], radius: ["0.17"] }, cover: { "tool-width": ["0.35"] } };

/** The first is what the page opens on. @type {Example[]} */
export const examples = [
  { title: "Flat: visit the spills", job: "tour", files: flat, flags: robot },
  { title: "Flat: clean the floor", job: "cover", files: flat, flags: robot },
  { title: "Contest floor", job: "tour", files: [["map", "floor.txt"]], flags: {} },
  {
    title: "Warehouse: pick lists",
    job: "tour",
    files: [
      ["map", "warehouse.csv"],
      ["targets", "picks.csv"],
    ],
    flags: { tour: { group: ["order"], return: ["true"] } },
  },
  {
    title: "Maze: the way out",
    job: "escape",
    files: [["map", "maze.txt"]],
    flags: { escape: { tradeoffs: ["true"] } },
  },
  { title: "Lab sweep", job: "gray", files: [], flags: {} },
];

/**
 * @param {Example} chosen
 * @returns {Promise<Work>}
 */
export async function loadExample({ job, files, flags }) {
  return {
    job,
    flags,
    files: await Promise.all(files.map(async ([field, name]) => ({ field, name, bytes: await example(name) }))),
  };
}
