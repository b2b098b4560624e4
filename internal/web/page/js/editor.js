// The tools: which is in hand, the stroke under way, and the pointer's place.

import { Brush, brushBox } from "./brush.js";
/** @import {Board} from "./board.js" */
/** @import {Kit, Stroke} from "./strokes.js" */
/** @import {Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { all, byId, isTyping, typed } from "./dom.js";
import { cellKey, overlayKey } from "./draw-map.js";
import { cellAt, same } from "./scene.js";
import { drag, lasso, markAt, scatter } from "./strokes.js";
import { clamp } from "./viewport.js";

const brushes = ["wall", "keepout", "erase"];

export class Editor {
  /** The last place of the pointer or the keys. @type {Point | undefined} */
  cursor;
  /** Set while the scene on the board is not the work's. */
  locked = true;
  /** Resolves when no stroke is under way. */
  idle = Promise.resolve();
  #becomeIdle = () => {};
  /** @type {{stroke: Stroke, kit: Kit} | undefined} */
  #held;
  #lent = false;
  #board;
  #edit;
  #tools = /** @type {HTMLInputElement[]} */ (all("#tools input"));
  #brush = typed("brush", HTMLInputElement);

  /**
   * @param {Board} board
   * @param {(change: (work: Work) => Work) => void} edit
   */
  constructor(board, edit) {
    this.#board = board;
    this.#edit = edit;
    byId("tools").addEventListener("change", () => this.take(this.tool));
    document.addEventListener("keydown", (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#tools.find((tool) => tool.ariaKeyShortcuts === event.key && !tool.closest("[hidden]"))?.click();
    });
  }

  get tool() {
    return this.#tools.find((tool) => tool.checked)?.value ?? "move";
  }

  get busy() {
    return this.#held !== undefined;
  }

  /** How far an arrow key moves the cursor: thin walls lie between the cells. */
  get step() {
    return this.#board.scene?.thinWalls && (this.tool === "wall" || this.tool === "erase") ? 0.5 : 1;
  }

  /**
   * @param {string} name of a tool
   * @param {boolean} [lent] puts it down again after one stroke
   */
  take(name, lent = false) {
    this.#lent = lent;
    for (const tool of this.#tools) tool.checked = tool.value === name;
    this.showTools();
  }

  /** Shows the settings of the tool in hand, and puts down one that the job lacks. */
  showTools() {
    if (this.#tools.some((tool) => tool.checked && tool.parentElement?.hidden)) this.#tools[0].checked = true;
    for (const setting of all("[data-tools]")) setting.hidden = !setting.dataset.tools?.split(" ").includes(this.tool);
  }

  /** Suits the brush to a map of a new size. @param {number} side its longer one */
  sizeBrush(side) {
    this.#brush.valueAsNumber = Math.ceil(side / 100);
  }

  /** @returns {Kit | undefined} */
  #kit() {
    const board = this.#board;
    const { scene, marks } = board;
    const brush = brushes.includes(this.tool) ? clamp(Math.round(this.#brush.valueAsNumber) || 1, 1, 200) : 1;
    return scene && marks && { board, scene, marks, brush, boxed: typed("shape", HTMLSelectElement).value === "box" };
  }

  /**
   * Begins a stroke, unless the tool has nothing to do here.
   * @param {Point} at
   */
  begin(at) {
    const kit = this.#kit();
    const stroke = kit && !this.locked && !this.busy && strokeOf(kit, this.tool, at);
    if (stroke) {
      this.#held = { stroke, kit };
      this.idle = new Promise((resolve) => {
        this.#becomeIdle = resolve;
      });
    }
    // A mark that is grabbed by its rim must not jump.
    if (!stroke || this.tool !== "move") this.move(at);
  }

  /** @param {Point} at */
  move(at) {
    const kit = this.#kit();
    if (!kit) return;
    this.cursor = at;
    kit.board.showOutline(this.step < 1 ? diamond(at, 0.2) : brushBox(at, kit.boxed ? 1 : kit.brush));
    kit.board.element.style.cursor = this.tool !== "move" ? "" : markAt(kit, at) ? "move" : "grab";
    byId("pointer").textContent = describe(kit, at);
    this.#held?.stroke.move(at);
  }

  end() {
    const held = this.#release();
    if (!held) return;
    if (this.#lent) this.take("move");
    this.#edit((work) => held.stroke.finish(work));
  }

  cancel() {
    const held = this.#release();
    held?.stroke.cancel?.();
  }

  #release() {
    const held = this.#held;
    if (!held) return undefined;
    this.#held = undefined;
    this.#becomeIdle();
    this.#board.showMarks(held.kit.marks);
    this.#board.showOutline([]);
    return held;
  }
}

/** @type {(at: Point, half: number) => Point[]} */
const diamond = ({ x, y }, half) => [
  { x: x - half, y },
  { x, y: y - half },
  { x: x + half, y },
  { x, y: y + half },
];

/**
 * @param {Kit} kit
 * @param {string} tool
 * @param {Point} at
 * @returns {Stroke | undefined}
 */
function strokeOf(kit, tool, at) {
  const mark = markAt(kit, at);
  if (tool === "move") return mark && drag(kit, mark.role, mark.index);
  if (brushes.includes(tool)) return new Brush(kit, tool, at);
  if (tool === "zone") return lasso(kit, at);
  if (tool === "target") return scatter(kit);
  if (tool === "exit") return drag(kit, tool, mark?.role === tool ? mark.index : kit.marks.exit.length);
  return drag(kit, tool === "start" ? tool : "end", 0);
}

/**
 * Says where a point is, and what is there.
 * @param {Kit} kit
 * @param {Point} at
 */
function describe(kit, at) {
  const { scene, board, marks } = kit;
  const cell = cellAt(at);
  if (!scene.contains(cell)) return "";
  const parts = [`cell ${cell.x},${cell.y}`];
  if (scene.origin) parts.push(`${scene.spell(cell).replace(",", ", ")} m`);
  else if (scene.resolution)
    parts.push(`${[cell.x, cell.y].map((v) => (v * scene.resolution).toFixed(2)).join(", ")} m`);
  const mark = markAt(kit, at);
  const place = mark && marks[mark.role][mark.index];
  return [
    ...parts,
    cellKey[scene.kindAt(cell)][1],
    overlayKey[(board.answer?.overlay?.[cell.y * scene.width + cell.x] ?? 0) - 1]?.[1],
    scene.shelves.find(({ cells }) => cells.some(([x, y]) => same({ x, y }, cell)))?.name,
    place?.name || mark?.role,
    place && board.answer?.skipped?.find((skip) => same(skip, place))?.reason,
  ]
    .filter(Boolean)
    .join(" · ");
}
