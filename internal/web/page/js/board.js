// The map on screen: three canvases, each redrawn only when what it shows changes.

/** @import {Focus, Marks} from "./marks.js" */
/** @import {Answer} from "./schema.js" */
/** @import {Route} from "./route.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Tiles} from "./tiles.js" */
/** @import {Box, Point} from "./viewport.js" */
import { readColours } from "./colours.js";
import { byId, typed } from "./dom.js";
import { drawDetail, mapTiles, overlayTiles, terrainTiles } from "./draw-map.js";
import { RoutePainter } from "./draw-route.js";
import { rectangle } from "./marks.js";
import { Viewport } from "./viewport.js";

/** @typedef {"map" | "route" | "cursor"} Layer */

export class Board {
  element = byId("board");
  viewport = new Viewport();
  /** @type {Scene | undefined} */
  scene;
  /** @type {Marks | undefined} */
  marks;
  /** @type {Answer | undefined} */
  answer;
  /** Those of the answer's routes that are shown. @type {Route[]} */
  routes = [];
  /** For each cell, its place in the key of overlays. @type {Uint8Array | undefined} */
  overlay;
  /** @type {Focus | undefined} */
  focus;
  /** The marks as a stroke would leave them. @type {Marks | undefined} */
  #draft;
  /** How far the walk has been played, on the answer's clock; Infinity once it is over. */
  #moment = Infinity;
  /** The shape under the pointer, or the one being dragged out. @type {Point[]} */
  #outline = [];
  #colours = readColours();
  /** @type {Tiles | undefined} */
  #tiles;
  /** @type {Tiles | undefined} */
  #terrain;
  /** @type {Tiles | undefined} */
  #overlay;
  /** @type {Set<Layer>} */
  #stale = new Set();

  constructor() {
    new ResizeObserver(() => {
      if (!this.element.clientWidth) return;
      this.viewport.resize(this.element.clientWidth, this.element.clientHeight);
      this.redraw();
    }).observe(this.element);
  }

  /** @param {Scene | undefined} scene */
  showScene(scene) {
    if (scene && (scene.width !== this.scene?.width || scene.height !== this.scene.height)) this.viewport.fit(scene);
    this.scene = scene;
    byId("no-map").hidden = scene !== undefined;
    this.#tiles = this.#terrain = undefined;
    this.redraw();
  }

  /** @param {Marks | undefined} marks */
  showMarks(marks) {
    this.marks = marks;
    this.redraw("route");
  }

  /** @param {Marks | undefined} marks */
  showDraft(marks) {
    this.#draft = marks;
    this.redraw("route");
  }

  /**
   * @param {Answer | undefined} answer
   * @param {Route[]} routes
   * @param {Uint8Array} [overlay]
   */
  showAnswer(answer, routes, overlay) {
    this.answer = answer;
    this.routes = routes;
    this.overlay = overlay;
    this.#overlay = undefined;
    this.redraw("map", "route");
  }

  /** @param {number} moment */
  showMoment(moment) {
    const wasPlaying = this.#playing;
    this.#moment = moment;
    this.redraw("route");
    if (wasPlaying !== this.#playing) this.redraw("map");
  }

  get #playing() {
    return this.#moment < Infinity;
  }

  /** @param {Point[] | Box} shape corners, or a box of whole cells */
  showOutline(shape) {
    this.#outline = Array.isArray(shape)
      ? shape
      : rectangle({ x: shape.left - 0.5, y: shape.top - 0.5 }, { x: shape.right + 0.5, y: shape.bottom + 0.5 });
    this.redraw("cursor");
  }

  /** Outlines a cell, and brings it into view. @param {Point} cell */
  pointAt({ x, y }) {
    const reach = Math.max(16 / this.viewport.scale - 0.5, 0);
    this.showOutline({ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach });
    this.viewport.reveal({ x, y });
    this.redraw();
  }

  /** @param {Box} box cells of the scene that have been painted */
  cellsChanged(box) {
    this.#tiles?.forget(box);
    this.redraw("map");
  }

  themeChanged() {
    this.#colours = readColours();
    this.#tiles = this.#terrain = this.#overlay = undefined;
    this.redraw();
  }

  /** @param {...Layer} layers all of them if none is named */
  redraw(...layers) {
    if (this.#stale.size === 0) requestAnimationFrame(() => this.#draw());
    for (const layer of layers.length ? layers : /** @type {const} */ (["map", "route", "cursor"]))
      this.#stale.add(layer);
  }

  #draw() {
    const layers = [...this.#stale];
    this.#stale.clear();
    for (const layer of layers) {
      const pen = this.#cleared(layer);
      if (!pen || !this.scene) continue;
      if (layer === "map") this.#drawMap(pen, this.scene);
      else if (layer === "route") this.#drawRoute(pen, this.scene);
      else this.#drawOutline(pen);
    }
  }

  /** @param {Layer} layer */
  #cleared(layer) {
    const canvas = typed(`${layer}-layer`, HTMLCanvasElement);
    // Setting the size also clears the canvas and resets its pen.
    canvas.width = Math.round(this.viewport.width * devicePixelRatio);
    canvas.height = Math.round(this.viewport.height * devicePixelRatio);
    const pen = canvas.getContext("2d");
    pen?.scale(devicePixelRatio, devicePixelRatio);
    return pen && Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scene} scene
   */
  #drawMap(pen, scene) {
    this.#tiles ??= mapTiles(scene, this.#colours);
    this.#tiles.draw(pen, this.viewport);
    this.#terrain ??= terrainTiles(scene, this.#colours);
    this.#terrain?.draw(pen, this.viewport);
    if (this.overlay && !this.#playing) {
      this.#overlay ??= overlayTiles(scene, this.overlay, this.#colours);
      this.#overlay.draw(pen, this.viewport);
    }
    drawDetail(pen, this.viewport, scene, this.#colours);
  }

  /** @type {(pen: CanvasRenderingContext2D, scene: Scene) => void} */
  #drawRoute(pen, scene) {
    const painter = new RoutePainter(pen, this.viewport, this.#colours);
    painter.all(scene, this.#draft ?? this.marks, this.answer, this.routes, this.#moment);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawOutline(pen) {
    for (const { x, y } of this.#outline.map((p) => this.viewport.toScreen(p))) pen.lineTo(x, y);
    pen.closePath();
    Object.assign(pen, { strokeStyle: this.#colours.floor, lineWidth: 3.5 }).stroke();
    Object.assign(pen, { strokeStyle: this.#colours.accent, lineWidth: 1.5 }).stroke();
  }
}
