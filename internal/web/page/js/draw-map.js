// The bottom layer: cells, the overlay of a cover, terrain, arrows, thin walls and shelves' names.

/** @import {Colours} from "./colours.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Viewport} from "./viewport.js" */
import { kind, kindBits, pointOf, wallBelow, wallRight } from "./scene.js";
import { paletteOf, Tiles } from "./tiles.js";
import { holds } from "./viewport.js";

/** The colour and the words for each kind of cell, by its number. @type {[keyof Colours, string][]} */
export const cellKey = [
  ["floor", "floor"],
  ["wall", "wall"],
  ["unknown", "unknown"],
  ["keepout", "keep-out"],
  ["margin", "too near a wall for the body"],
  ["shelf", "shelf"],
];

/** The same for the overlay of a cover, from 1. @type {[keyof Colours, string][]} */
export const overlayKey = [
  ["cleaned", "cleaned"],
  ["missed", "missed"],
  ["unreachable", "out of the tool's reach"],
  ["done", "done before"],
  ["denied", "denied by the margin"],
];

/**
 * @param {Scene} scene
 * @param {Colours} colours
 */
export const mapTiles = (scene, colours) =>
  new Tiles(
    scene,
    scene.cells,
    paletteOf((cell) => colours[cellKey[cell & kindBits]?.[0]]),
  );

/**
 * @param {Scene} scene
 * @param {Uint8Array} overlay
 * @param {Colours} colours
 */
export const overlayTiles = (scene, overlay, colours) =>
  new Tiles(
    scene,
    overlay,
    paletteOf((value) => colours[overlayKey[value - 1]?.[0]]),
  );

/**
 * Shades slow floor the more, the slower it is.
 * @param {Scene} scene
 * @param {Colours} colours
 */
export function terrainTiles(scene, colours) {
  if (!scene.terrain) return undefined;
  const palette = paletteOf((value) => {
    const factor = scene.factors[value] ?? 1;
    const strength = Math.min(25 + 18 * Math.abs(Math.log(factor)), 85);
    if (factor === 1) return undefined;
    return `color-mix(in srgb, ${factor > 1 ? colours.slow : colours.fast} ${strength}%, transparent)`;
  });
  return new Tiles(scene, scene.terrain, palette);
}

/**
 * Draws all that is finer than a cell.
 * @param {CanvasRenderingContext2D} pen
 * @param {Viewport} viewport
 * @param {Scene} scene
 * @param {Colours} colours
 */
export function drawDetail(pen, viewport, scene, colours) {
  const { scale } = viewport;
  const corner = viewport.toScreen({ x: -0.5, y: -0.5 });
  const seen = viewport.visible(scale);
  const [left, right] = [Math.max(Math.ceil(seen.left), 0), Math.min(Math.floor(seen.right), scene.width - 1)];
  const [top, bottom] = [Math.max(Math.ceil(seen.top), 0), Math.min(Math.floor(seen.bottom), scene.height - 1)];
  /** @type {(x: number, y: number, dx: number, dy: number) => void} */
  const line = (x, y, dx, dy) => {
    pen.moveTo(corner.x + x * scale, corner.y + y * scale);
    pen.lineTo(corner.x + (x + dx) * scale, corner.y + (y + dy) * scale);
  };

  if (scale >= 10) {
    pen.beginPath();
    for (let x = left; x <= right; x++) line(x, top, 0, bottom + 1 - top);
    for (let y = top; y <= bottom; y++) line(left, y, right + 1 - left, 0);
    Object.assign(pen, { strokeStyle: "rgb(128 140 160 / 20%)", lineWidth: 1 }).stroke();
  }

  pen.beginPath();
  pen.rect(corner.x, corner.y, scene.width * scale, scene.height * scale);
  for (let y = top; scene.thinWalls && scale >= 2 && y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (scene.cells[y * scene.width + x] & wallRight) line(x + 1, y, 0, 1);
      if (scene.cells[y * scene.width + x] & wallBelow) line(x, y + 1, 1, 0);
    }
  }
  pen.lineCap = "square";
  pen.strokeStyle = scene.thinWalls ? colours.wall : colours.edge;
  pen.lineWidth = scene.thinWalls ? Math.min(Math.max(scale / 10, 1), 5) : 1;
  pen.stroke();

  if (scene.arrows) drawArrows(pen, viewport, scene, { left, top, right, bottom }, colours.zone);
  if (scale >= 22) drawNames(pen, viewport, scene);
}

/**
 * Where cells are small, one arrow stands for a square of them.
 * @type {(pen: CanvasRenderingContext2D, viewport: Viewport, scene: Scene, seen: Box, colour: string) => void}
 */
function drawArrows(pen, viewport, scene, { left, top, right, bottom }, colour) {
  const stride = Math.ceil(14 / viewport.scale);
  const arm = Math.min(0.22 * stride * viewport.scale, 7);
  pen.beginPath();
  for (let y = top - (top % stride); y <= bottom; y += stride) {
    for (let x = left - (left % stride); x <= right; x += stride) {
      const cell = arrowNear(scene, x, y, stride);
      if (!cell) continue;
      const at = viewport.toScreen(cell);
      const [dx, dy] = [arm * Math.cos(cell.heading), arm * Math.sin(cell.heading)];
      pen.moveTo(at.x - dx / 2 - dy, at.y - dy / 2 + dx);
      pen.lineTo(at.x + dx / 2, at.y + dy / 2);
      pen.lineTo(at.x - dx / 2 + dy, at.y - dy / 2 - dx);
    }
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5, lineCap: "round" }).stroke();
}

/**
 * Returns a cell with an arrow on the diagonal of a square, which every aisle through it crosses.
 * @type {(scene: Scene, left: number, top: number, side: number) => {x: number, y: number, heading: number} | undefined}
 */
function arrowNear(scene, left, top, side) {
  for (let x = left, y = top; x < left + side && scene.contains({ x, y }); x++, y++) {
    const arrow = scene.arrows?.[y * scene.width + x];
    if (arrow) return { x, y, heading: ((arrow - 1) * Math.PI) / 2 };
  }
  return undefined;
}

/**
 * Names each shelf once, along its first run of cells.
 * @param {CanvasRenderingContext2D} pen
 * @param {Viewport} viewport
 * @param {Scene} scene
 */
function drawNames(pen, viewport, scene) {
  const seen = viewport.visible(viewport.scale);
  Object.assign(pen, { fillStyle: "#fff", font: `${Math.min(viewport.scale / 3, 14)}px system-ui, sans-serif` });
  for (const { name, cells } of scene.shelves) {
    const first = pointOf(cells[0]);
    if (!holds(seen, first) || scene.kindAt(first) !== kind.shelf) continue;
    const run = cells.filter(([x, y], i) => y === first.y && x === first.x + i).length;
    const { x, y } = viewport.toScreen({ x: first.x + (run - 1) / 2, y: first.y });
    pen.fillText(name, x, y, run * viewport.scale - 3);
  }
}
