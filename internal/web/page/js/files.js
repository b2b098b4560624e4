// Writes what was painted as ordinary files, which the command reads too. Each map
// keeps its kind of format, and with it its units and its usual moves.

/** @import {Scene} from "./scene.js" */
/** @import {Attachment, Work} from "./work.js" */
import { kind, kindBits, wallBelow, wallRight } from "./scene.js";
import { stem, textFile, withFiles, withFlags } from "./work.js";

const black = 0;
const unexplored = 205;
const white = 254;

/**
 * Returns the work with the scene's walls and marks as its map.
 * @param {Work} work
 * @param {Scene} scene
 */
export function withMap(work, scene) {
  const name = `${stem(work)}-edited`;
  /** @type {(files: Attachment[], legend?: string[]) => Work} */
  const using = (files, legend = []) => withFlags(withFiles(work, "map", files), "map", { legend, "free-thresh": [] });
  if (scene.origin || scene.format === "image") {
    const pixels = pgm(scene, (k) => (k === kind.blocked ? black : k === kind.unknown ? unexplored : white));
    return using(
      scene.origin ? rosPair("map", name, scene, pixels) : [{ field: "map", name: `${name}.pgm`, bytes: pixels }],
    );
  }
  if (scene.format === "sheet") return using([textFile("map", `${name}.csv`, spreadsheet(scene))]);
  if (scene.format === "movingai") return using([textFile("map", `${name}.map`, movingAI(scene))]);
  if (scene.thinWalls) return using([textFile("map", `${name}.txt`, drawing(scene))], ["blocks"]);
  return using([textFile("map", `${name}.txt`, blocks(scene))], ["blocks"]);
}

/**
 * Returns the work with the scene's keep-outs as a Nav2 mask.
 * @param {Work} work
 * @param {Scene} scene
 */
export function withKeepOut(work, scene) {
  if (!scene.cells.some((cell) => (cell & kindBits) === kind.keepOut)) return withFiles(work, "keepout", []);
  const pixels = pgm(scene, (k) => (k === kind.keepOut ? black : white));
  return withFiles(work, "keepout", rosPair("keepout", `${stem(work)}-keepout`, scene, pixels));
}

/**
 * Returns the work with the scene's list as its file of targets.
 * @param {Work} work
 * @param {Scene} scene
 */
export function withTargetList(work, scene) {
  if (!scene.list?.rows.length) {
    scene.list = undefined;
    return withFiles(work, "targets", []);
  }
  const { columns, rows } = scene.list;
  const lines = rows.map((row) => [...scene.spell(row).split(","), ...columns.map((_, i) => row.values?.[i] ?? "")]);
  const text = csv([["x", "y", ...columns], ...lines]);
  return withFiles(work, "targets", [textFile("targets", `${stem(work)}-targets.csv`, text)]);
}

/**
 * Returns an empty floor inside a wall, with the start in its first corner.
 * @param {number} width
 * @param {number} height
 */
export function emptyFloor(width, height) {
  const edge = `${"#".repeat(width + 2)}\n`;
  const rows = `#${".".repeat(width)}#\n`.repeat(height);
  return textFile("map", "floor.txt", edge + rows.replace(".", "S") + edge);
}

/**
 * @param {Scene} scene
 * @param {(kind: number) => number} greyOf
 */
function pgm({ width, height, cells }, greyOf) {
  const header = new TextEncoder().encode(`P5\n${width} ${height}\n255\n`);
  const bytes = new Uint8Array(header.length + cells.length);
  bytes.set(header);
  for (let i = 0; i < cells.length; i++) bytes[header.length + i] = greyOf(cells[i] & kindBits);
  return bytes;
}

/**
 * @param {string} field
 * @param {string} name without its extension
 * @param {Scene} scene
 * @param {Uint8Array<ArrayBuffer>} bytes the image
 * @returns {Attachment[]}
 */
function rosPair(field, name, { resolution, origin = { x: 0, y: 0 } }, bytes) {
  const yaml = [
    `image: ${JSON.stringify(`${name}.pgm`)}`,
    `resolution: ${resolution || 1}`,
    `origin: [${origin.x}, ${origin.y}, 0]`,
    "negate: 0",
    "occupied_thresh: 0.65",
    "free_thresh: 0.196",
  ];
  return [textFile(field, `${name}.yaml`, lines(yaml)), { field: "image", name: `${name}.pgm`, bytes }];
}

/**
 * Returns the cells as rows of symbols, with the map's marks on them.
 * @param {Scene} scene
 * @param {{wall: string, floor: string, start?: string, target?: string, exit?: string}} legend
 */
function symbols({ width, height, cells, marks }, { wall, floor, start = "S", target = "*", exit = "E" }) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (cell) =>
      (cell & kindBits) === kind.blocked ? wall : floor,
    ),
  );
  for (const { x, y } of marks.targets) rows[y][x] = target;
  for (const { x, y } of marks.exits) rows[y][x] = exit;
  if (marks.start) rows[marks.start.y][marks.start.x] = start;
  return rows;
}

/** @param {string[]} rows */
const lines = (rows) => `${rows.join("\n")}\n`;

/** @param {Scene} scene */
const blocks = (scene) => lines(symbols(scene, { wall: "#", floor: "." }).map((row) => row.join("")));

/** @param {Scene} scene */
function movingAI(scene) {
  const rows = symbols(scene, { wall: "@", floor: "." }).map((row) => row.join(""));
  return lines(["type octile", `height ${scene.height}`, `width ${scene.width}`, "map", ...rows]);
}

/** @param {Scene} scene */
function spreadsheet(scene) {
  // Marks are words here, as a single letter could be the name of a shelf.
  const rows = symbols(scene, { wall: "#", floor: "", start: "start", target: "target", exit: "exit" });
  for (const { name, cells } of scene.shelves) {
    for (const [x, y] of cells) if (scene.kindAt({ x, y }) === kind.shelf) rows[y][x] = name;
  }
  return csv(rows);
}

/** @param {Scene} scene */
function drawing(scene) {
  const { width, height, cells } = scene;
  const rows = symbols(scene, { wall: " ", floor: " " }).flatMap((row, y) => [
    `|${row.map((mark, x) => ` ${mark} ${cells[y * width + x] & wallRight || x === width - 1 ? "|" : " "}`).join("")}`,
    `+${row.map((_, x) => (cells[y * width + x] & wallBelow || y === height - 1 ? "---+" : "   +")).join("")}`,
  ]);
  return lines([`+${"---+".repeat(width)}`, ...rows]);
}

/** @param {string[][]} rows */
function csv(rows) {
  const quote = (/** @type {string} */ field) =>
    /[",;\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
  return lines(rows.map((row) => row.map(quote).join(",")));
}
