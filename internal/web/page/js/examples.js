// The examples, and an empty floor. The files are those of examples/ in the repository.

/** @import {Desk, Edit, Job} from "./work.js" */
import { example } from "./api.js";
import { beginnings } from "./axes.js";
import { hasMap, textFile, withDefaults, withDesk, withFiles, withFlags, withNewDesk, withNewSweep } from "./work.js";

/** @typedef {{title: string, job: Job, files: string[][], flags: Desk["flags"]}} Example files are [field, name] */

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
  {
    title: "Flat: a crew of three",
    job: "tour",
    files: flat,
    flags: { ...robot, tour: { robots: ["3"], speed: ["0.3"], dwell: ["20s"], return: ["true"] } },
  },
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
    title: "Warehouse: batch the orders",
    job: "tour",
    files: [
      ["map", "store.xlsx"],
      ["targets", "store.xlsx"],
    ],
    flags: {
      map: { sheet: ["Layout"] },
      tour: { "targets-sheet": ["Orders"], group: ["order"], capacity: ["6", "weight_kg=120"], robots: ["4"] },
    },
  },
  {
    title: "Maze: the way out",
    job: "escape",
    files: [["map", "maze.txt"]],
    flags: { escape: { tradeoffs: ["true"] } },
  },
  { title: "Lab sweep", job: "gray", files: [], flags: { gray: beginnings.gray } },
];

/**
 * Returns the edit that puts an example in place of its own job's work.
 * @param {Example} chosen
 * @returns {Promise<Edit>}
 */
export async function loadExample({ job, files: names, flags }) {
  const files = await Promise.all(names.map(async ([field, name]) => ({ field, name, bytes: await example(name) })));
  if (job === "gray") return (work) => withDefaults(withNewSweep(work), job, flags.gray ?? {});
  return (work) => withDesk(withNewDesk(work, job), { files, flags });
}

/**
 * Returns the edit that begins an empty floor inside a wall, with the start in its first corner.
 * @type {(width: number, height: number) => Edit}
 */
export const newFloor = (width, height) => (work) => {
  const edge = `${"#".repeat(width + 2)}\n`;
  const rows = `#${".".repeat(width)}#\n`.repeat(height);
  const file = textFile("map", "floor.txt", edge + rows.replace(".", "S") + edge);
  const next = withNewDesk(work, hasMap(work) ? work.job : "tour");
  return withFlags(withFiles(next, "map", [file]), "map", { legend: ["blocks"] });
};
