// Paper: for each route on the board, a page with its map and its list of stops.

/** @import {Board} from "./board.js" */
/** @import {Answer} from "./schema.js" */
/** @import {Route} from "./route.js" */
/** @import {Scene} from "./scene.js" */
import { readColours } from "./colours.js";
import { byId, make } from "./dom.js";
import { drawDetail, mapTiles, terrainTiles } from "./draw-map.js";
import { RoutePainter } from "./draw-route.js";
import { pointOf } from "./scene.js";
import { Viewport } from "./viewport.js";

/** The most room for the map, in CSS pixels, and the dots to each. */
const paper = { width: 680, height: 500, density: 2 };

/**
 * Fills the sheets whenever the page is printed, by its own button or by the browser's.
 * @param {Board} board
 */
export function listenForPrinting(board) {
  const sheets = byId("sheets");
  window.addEventListener("afterprint", () => sheets.replaceChildren());
  window.addEventListener("beforeprint", () => {
    const { scene, answer, routes } = board;
    if (!scene || !answer || routes.length === 0) return;
    const mapOf = mapMaker(board, scene);
    const sheetOf = (/** @type {Route} */ route) => {
      const title = make("h1", {}, route.name || answer.headline);
      const summary = make("p", {}, answer.routes?.[route.index].summary ?? "");
      return make("article", {}, title, summary, mapOf(route), listOf(scene, answer, route));
    };
    sheets.replaceChildren(...routes.map(sheetOf));
  });
}

/**
 * Returns what draws the map with one route on it.
 * @type {(board: Board, scene: Scene) => (route: Route) => HTMLCanvasElement}
 */
function mapMaker({ marks, answer }, scene) {
  const colours = readColours("light");
  const viewport = new Viewport();
  viewport.resize(paper.width, Math.min((paper.width * scene.height) / scene.width + 20, paper.height));
  viewport.fit(scene);
  const layers = [mapTiles(scene, colours), terrainTiles(scene, colours)];
  const places = marks?.places.filter(({ role }) => role !== "target") ?? [];
  return (route) => {
    const canvas = make("canvas", { width: viewport.width * paper.density, height: viewport.height * paper.density });
    const pen = canvas.getContext("2d");
    if (!pen) return canvas;
    pen.scale(paper.density, paper.density);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    for (const layer of layers) layer?.draw(pen, viewport);
    drawDetail(pen, viewport, scene, colours);
    const painter = new RoutePainter(pen, viewport, colours);
    painter.all(scene, { places, areas: [] }, answer && { ...answer, skipped: [] }, [route], Infinity);
    return canvas;
  };
}

/**
 * Lists the stops in order. Where they come from the user's list, each of its rows is given whole.
 * @type {(scene: Scene, answer: Answer, route: Route) => HTMLTableElement}
 */
function listOf(scene, { stopColumns = [] }, { stops }) {
  const own = stops.some(({ rows }) => rows) ? scene.list : undefined;
  const placed = own?.holds === "cells";
  const lines = stops.flatMap(({ rows, cells, cell }, i) => {
    const named = [cells.filter(Boolean).join(" · ")];
    const fields = own ? (rows?.map((row) => own.rows[row].values ?? []) ?? [named]) : [cells];
    return fields.map((values) => ["☐", `${i + 1}`, ...values, ...(placed ? [scene.spell(pointOf(cell))] : [])]);
  });
  const head = ["", "Stop", ...(own?.columns ?? stopColumns), ...(placed ? ["Place"] : [])].map((name) =>
    make("th", {}, name),
  );
  const body = lines.map((line) => make("tr", {}, ...line.map((text) => make("td", {}, text))));
  return make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...body));
}
