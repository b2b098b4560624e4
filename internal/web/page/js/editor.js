// The tools: which is in hand, the stroke under way, and the pointer's place.

import { Brush, brushBox } from "./brush.js";
/** @import {Board} from "./board.js" */
/** @import {Kit, Stroke} from "./strokes.js" */
/** @import {Point} from "./viewport.js" */
/** @import {Edit} from "./work.js" */
import { all, byId, isChoosing, isTyping, typed } from "./dom.js";
import { cellKey, overlayKey } from "./draw-map.js";
import { cellAt, headings, pointOf, same } from "./scene.js";
import { drag, headingOf, join, lasso, markAt, scatter, stackOf } from "./strokes.js";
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
  /** The first end of a link, while the second is awaited. @type {{first?: Point}} */
  #clicks = {};
  #board;
  #edit;
  #tools = /** @type {HTMLInputElement[]} */ (all("#tools input"));
  #brush = typed("brush", HTMLInputElement);

  /**
   * @param {Board} board
   * @param {(change: Edit) => void} edit
   */
  constructor(board, edit) {
    this.#board = board;
    this.#edit = edit;
    byId("tools").addEventListener("change", () => this.take(this.tool));
    document.addEventListener("keydown", (event) => {
      if (isTyping(event) || isChoosing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#tools.find((tool) => tool.ariaKeyShortcuts === event.key && !tool.closest("[hidden]"))?.click();
    });
    const more = byId("more-tools");
    more.addEventListener("click", () => {
      more.ariaExpanded = `${more.ariaExpanded !== "true"}`;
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
    this.#clicks = {};
    this.#board.showDraft(undefined);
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
    const stroke = kit && !this.locked && !this.busy && strokeOf(kit, this.tool, at, this.#clicks);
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
    byId("pointer").textContent = this.#clicks.first ? "Now click the link's other end" : describe(kit, at);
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
    this.#board.showDraft(undefined);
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
 * @param {{first?: Point}} clicks
 * @returns {Stroke | undefined}
 */
function strokeOf(kit, tool, at, clicks) {
  const mark = markAt(kit, at);
  const setting = (/** @type {string} */ id) => typed(id, HTMLInputElement).value.trim();
  switch (tool) {
    case "move":
      return mark && mark.role !== "link" ? drag(kit, mark.role, stackOf(kit, mark)) : undefined;
    case "target":
      return scatter(kit);
    case "link":
      return join(kit, at, setting("link-cost") || "1", clicks);
    case "zone":
      return lasso(kit, at, tool, () => "");
    case "terrain":
      return lasso(kit, at, tool, () => `=${setting("factor") || "3"}`);
    case "one-way":
      return lasso(
        { ...kit, boxed: true },
        at,
        tool,
        (to) => `=${typed("heading", HTMLSelectElement).value || headingOf(at, to)}`,
      );
    case "start":
    case "end":
      return drag(
        kit,
        tool,
        kit.marks.places.filter(({ role }) => role === tool),
      );
    case "exit":
    case "robot":
      return drag(kit, tool, mark?.role === tool ? [mark] : []);
    default:
      return new Brush(kit, tool, at);
  }
}

/**
 * Says where a point is, and what is there.
 * @param {Kit} kit
 * @param {Point} at
 */
function describe(kit, at) {
  const { scene, board } = kit;
  const cell = cellAt(at);
  if (!scene.contains(cell)) return "";
  const parts = [`cell ${cell.x},${cell.y}`];
  if (scene.origin) parts.push(`${scene.spell(cell).replace(",", ", ")} m`);
  else if (scene.resolution)
    parts.push(`${[cell.x, cell.y].map((v) => (v * scene.resolution).toFixed(2)).join(", ")} m`);
  const mark = markAt(kit, at);
  const i = scene.indexOf(cell);
  const heading = headings[(scene.arrows?.[i] ?? 0) - 1];
  const terrain = scene.terrain?.[i];
  return [
    ...parts,
    cellKey[scene.kindAt(cell)][1],
    terrain && `costs ${scene.factors[terrain]} times as much`,
    heading && `one-way ${heading}`,
    overlayKey[(board.overlay?.[i] ?? 0) - 1]?.[1],
    scene.shelfAt(cell)?.name,
    mark?.name || mark?.role,
    mark && board.answer?.skipped?.find(({ cell }) => cell && same(pointOf(cell), mark))?.reason,
  ]
    .filter(Boolean)
    .join(" · ");
}
