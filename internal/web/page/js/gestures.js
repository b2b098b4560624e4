// Turns the mouse, fingers and keys into panning, zooming and strokes of a tool.

/** @import {Board} from "./board.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Point} from "./viewport.js" */
import { byId } from "./dom.js";
import { cellAt } from "./scene.js";
import { apart, clamp } from "./viewport.js";

const zoomStep = 1.5;

/**
 * @param {Board} board
 * @param {Editor} editor
 */
export function listen(board, editor) {
  /** @type {(factor: number, about?: Point) => void} */
  const zoom = (factor, about) => {
    if (factor) board.viewport.zoom(factor, about);
    else board.viewport.fit();
    board.redraw();
  };
  byId("zoom-in").addEventListener("click", () => zoom(zoomStep));
  byId("zoom-out").addEventListener("click", () => zoom(1 / zoomStep));
  byId("zoom-fit").addEventListener("click", () => zoom(0));
  board.element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
      const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
      zoom(Math.exp(clamp(-event.deltaY * rate, -0.5, 0.5)), placeOf(board, event));
    },
    { passive: false },
  );
  listenToPointers(board, editor);
  listenToKeys(board, editor, zoom);
}

/** @type {(board: Board, event: MouseEvent) => Point} */
function placeOf(board, event) {
  const { left, top } = board.element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * @param {Board} board
 * @param {Editor} editor
 */
function listenToPointers(board, editor) {
  const { element, viewport } = board;
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  const down = new Map();

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    const at = placeOf(board, event);
    down.set(event.pointerId, at);
    // A second finger means a pinch, and takes back what the first began.
    if (down.size > 1) editor.cancel();
    else if (event.button === 0) editor.begin(viewport.toMap(at));
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(board, event)];
    if (from) down.set(event.pointerId, to);
    if (!from || editor.busy) return editor.move(viewport.toMap(to));
    const other = [...down.values()].find((p) => p !== to);
    if (other)
      viewport.zoom((apart(to, other) || 1) / (apart(from, other) || 1), {
        x: (from.x + other.x) / 2,
        y: (from.y + other.y) / 2,
      });
    viewport.pan((to.x - from.x) / down.size, (to.y - from.y) / down.size);
    board.redraw();
  });

  element.addEventListener("pointerup", (event) => down.delete(event.pointerId) && editor.end());
  element.addEventListener("pointercancel", (event) => down.delete(event.pointerId) && editor.cancel());
  element.addEventListener("pointerleave", () => board.showOutline([]));
}

/** @type {Record<string, number[]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const zooms = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep, 0: 0 };

/**
 * @param {Board} board
 * @param {Editor} editor
 * @param {(factor: number, about?: Point) => void} zoom
 */
function listenToKeys(board, editor, zoom) {
  const { element, viewport } = board;
  element.addEventListener("blur", () => editor.cancel());
  element.addEventListener("keydown", (event) => {
    const { scene } = board;
    if (!scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const from = editor.cursor ?? board.marks?.places.find(({ role }) => role === "start") ?? cellAt(viewport.centre);
    const step = editor.step;
    const [dx, dy] = (arrows[event.key] ?? [0, 0]).map((d) => d * (event.shiftKey ? 10 : step));
    const at = {
      x: clamp(Math.round((from.x + dx) / step) * step, 0, scene.width - 1),
      y: clamp(Math.round((from.y + dy) / step) * step, 0, scene.height - 1),
    };
    if (event.key in arrows) {
      editor.move(at);
      viewport.reveal(at);
      board.redraw();
    } else if (event.key in zooms) zoom(zooms[event.key], editor.cursor && viewport.toScreen(at));
    else if (event.key === "Escape") editor.cancel();
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (editor.busy) editor.end();
    else {
      editor.begin(at);
      if (event.key === " ") editor.end();
    }
    event.preventDefault();
  });
}
