// The panel of results, and its links to the board and the player.

/** @import {Answer} from "./answer.js" */
/** @import {Board} from "./board.js" */
/** @import {Run} from "./run.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Rows} from "./table.js" */
import { byId, make, showFacts, typed } from "./dom.js";
import { cellKey, overlayKey } from "./draw-map.js";
import { distance, number } from "./format.js";
import { Player } from "./player.js";
import { lastAtMost } from "./route.js";
import { kindBits } from "./scene.js";
import { Table } from "./table.js";

export class Results {
  #board;
  #player = new Player((walked) => this.#moved(walked));
  /** @type {Table | undefined} */
  #stops;
  /** @type {number[]} */
  #stopsAlong = [];

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Shows all that a run says besides its answer.
   * @param {Run} run
   */
  showRun({ running, progress, error = "", warnings }) {
    const [plan, stop] = [byId("plan"), byId("stop")];
    const focused = document.activeElement === plan || document.activeElement === stop;
    [plan.hidden, stop.hidden] = [running, !running];
    if (focused) (running ? stop : plan).focus({ preventScroll: true });
    byId("answer").ariaBusy = `${running}`;
    const bar = typed("progress", HTMLProgressElement);
    bar.hidden = !running;
    bar.value = progress?.done ?? 0;
    byId("figures").textContent = (running && progress?.status) || "";
    byId("error").textContent = error;
    // The map's own warnings must show even if the job never ran.
    const mapWarnings = byId("stage").hidden ? [] : (this.#board.scene?.warnings ?? []);
    const news = [...new Set([...mapWarnings, ...warnings])].slice(0, 20);
    byId("warnings").replaceChildren(...news.map((text) => make("p", { className: "note" }, text)));
  }

  /**
   * @param {Answer | undefined} answer
   * @param {(Rows & {chosen: number})[]} [choices] tables that pick among several answers
   */
  showAnswer(answer, choices = []) {
    byId("headline").textContent = answer?.headline ?? "";
    byId("verdict").textContent = answer?.verdict ?? "";
    byId("answer").dataset.tone = answer?.tone ?? "";
    showFacts(byId("facts"), Object.entries(answer?.facts ?? {}));

    const { scene } = this.#board;
    const focused = document.activeElement?.closest("table")?.id;
    const pickers = choices.map((rows) => new Table(rows));
    const skipped = scene && answer?.skipped?.length ? new Table(this.#skipRows(scene, answer.skipped)) : undefined;
    this.#stops = scene && answer?.stops?.length ? new Table(this.#stopRows(scene, answer)) : undefined;
    this.#stopsAlong = answer?.stops?.map((stop) => stop.along) ?? [];
    byId("tables").replaceChildren(...[...pickers, skipped, this.#stops].flatMap((table) => table?.element ?? []));
    for (const [i, table] of pickers.entries()) table.mark(choices[i].chosen, choices[i].id === focused);

    this.#board.showAnswer(answer);
    this.#player.load(answer?.route);
    this.showKey();
  }

  /** Explains the colours that the map has. */
  showKey() {
    const { scene, answer } = this.#board;
    const present = [
      ...cellKey.filter((_, kind) => kind > 0 && scene && valuesIn(scene.cells, kindBits)[kind]),
      ...overlayKey.filter((_, i) => answer?.overlay && valuesIn(answer.overlay, 255)[i + 1]),
    ];
    byId("key").replaceChildren(
      ...present.map(([colour, words]) => {
        const item = make("li", {}, words);
        item.style.setProperty("--swatch", `var(--${colour})`);
        return item;
      }),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Answer} answer
   * @returns {Rows}
   */
  #stopRows(scene, { stops = [], stopsAre = ["Stops", "Name"] }) {
    const named = stops.some((stop) => stop.name);
    return {
      id: "stops",
      title: stopsAre[0],
      columns: ["#", ...(named ? [stopsAre[1]] : []), "Place", "After"],
      count: stops.length,
      row(i) {
        const { label, name, along } = stops[i];
        const after = scene.resolution ? distance(along * scene.resolution, "m") : number(along);
        return [label, ...(named ? [name] : []), scene.spell(stops[i]), after.replace(" ", "\u00a0")];
      },
      choose: (i) => {
        this.#player.seek(stops[i].along);
        this.#stops?.mark(i);
        this.#board.pointAt(stops[i]);
      },
    };
  }

  /**
   * @param {Scene} scene
   * @param {NonNullable<Answer["skipped"]>} skipped
   * @returns {Rows}
   */
  #skipRows(scene, skipped) {
    return {
      id: "skipped",
      title: "Cannot be reached",
      columns: ["Target", "Why"],
      count: skipped.length,
      row: (i) => [skipped[i].name || scene.spell(skipped[i]), skipped[i].reason],
      choose: (i) => this.#board.pointAt(skipped[i]),
    };
  }

  /** @param {number} walked in cells */
  #moved(walked) {
    const { scene, answer } = this.#board;
    this.#board.showWalked(walked);
    byId("walked").textContent = scene && answer?.route ? distance(walked * (scene.resolution || 1), scene.unit) : "";
    this.#stops?.mark(walked < (answer?.route?.length ?? 0) ? lastAtMost(this.#stopsAlong, walked + 1e-3) : -1);
  }
}

/** @type {WeakMap<Uint8Array, Uint8Array>} */
const surveyed = new WeakMap();

/**
 * Returns, for each value, whether any cell has it.
 * @param {Uint8Array} cells
 * @param {number} mask the bits that count
 */
function valuesIn(cells, mask) {
  let seen = surveyed.get(cells);
  if (!seen) {
    seen = new Uint8Array(256);
    for (let i = 0; i < cells.length; i++) seen[cells[i] & mask] = 1;
    surveyed.set(cells, seen);
  }
  return seen;
}
