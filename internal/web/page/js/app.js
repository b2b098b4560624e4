// Keeps everything in step with the work: each change is stored, read by the server,
// drawn and planned.

/** @import {Keeper} from "./keeper.js" */
/** @import {Answer} from "./schema.js" */
/** @import {Run, Shelf} from "./run.js" */
/** @import {Attachment, Edit, Job} from "./work.js" */
import * as api from "./api.js";
import { beginnings, showAxes } from "./axes.js";
import { Board } from "./board.js";
import { afterClick, all, download, messageOf, typed } from "./dom.js";
import { keepOutputs, outputOf } from "./downloads.js";
import { Editor } from "./editor.js";
import { Intake } from "./intake.js";
import { showLists } from "./lists.js";
import { marksOf } from "./marks.js";
import { closeRefusal, notify } from "./notice.js";
import { showOptions, showReading } from "./options.js";
import { showCommand, showForms } from "./outputs.js";
import { usualToolWidth, withFirstEditDone } from "./pending.js";
import { Reader } from "./reader.js";
import { Results } from "./results.js";
import { follow, newRun, runKey } from "./run.js";
import { showChart, showSteps } from "./sweep.js";
import { withLabels } from "./wording.js";
import { commandName, deskOf, fileOf, flag, hasMap, stem, withDefaults, withFlags, withJob } from "./work.js";

/** How long an old answer may stay on screen while the next is awaited, in milliseconds. */
const linger = 250;
/** How often a server that has gone is tried again, in milliseconds. */
const retryEvery = 2000;

export class App {
  board = new Board();
  editor = new Editor(this.board, (change) => this.#paint(change));
  intake = new Intake(this);
  #results = new Results(this.board, {
    refocus: () => this.#showMarks(),
    setCompass: (n) => this.edit((work) => withFlags(work, "escape", { compass: [`${n}`], fewest: [], exactly: [] })),
  });
  #reader = new Reader();
  #keeper;
  #shelf;
  #run = newRun("");
  /** Resolves when the last change has been planned and shown. */
  #refreshed = Promise.resolve();
  /** Ends whatever is still being done for the last change. */
  #abort = new AbortController();
  /** Ends just the run, if it is stopped before it has anything to keep. */
  #giveUp = new AbortController();
  /** Which of the file's floors is on the board. */
  #floor = 0;
  /** The name of the map that is on the board, which its edits keep. */
  #mapShown = "";
  /** The file that strokes on the board would change. @type {Attachment | undefined} */
  #mapFile;
  /** The answer that is on the board. @type {Answer | undefined} */
  #drawn;
  /** The mark that the user was last asked to place. @type {string | undefined} */
  #prompted;
  #tasks = 0;

  /**
   * @param {Keeper} keeper
   * @param {Shelf} shelf
   */
  constructor(keeper, shelf) {
    this.#keeper = keeper;
    this.#shelf = shelf;
    // A tab in the background plans nothing until the user comes back to it.
    const refresh = () => this.#refresh();
    keeper.onAdopt = () => {
      if (document.hidden) document.addEventListener("visibilitychange", refresh, { once: true });
      else refresh();
    };
  }

  get work() {
    return this.#keeper.history.current;
  }

  start() {
    this.#refresh();
  }

  /** @param {Edit} change */
  edit(change) {
    const work = change(this.work);
    if (work === this.work) return;
    closeRefusal();
    this.#keeper.push(work);
    this.#refresh();
  }

  /** @param {Edit} change one that the scene already shows */
  #paint(change) {
    const work = change(this.work);
    if (work === this.work) return;
    if (deskOf(work).pending.length > 0) this.#reader.forget();
    this.edit(() => work);
    this.#showMarks();
  }

  /** Shows another job. That changes no work, and so is no step to undo. @param {Job} job */
  show(job) {
    this.editor.cancel();
    this.#keeper.amend(withJob(this.work, job));
    this.#refresh();
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const before = this.work;
    this.editor.cancel();
    this.#keeper.history[direction]();
    if (this.work === before) return;
    this.#keeper.store();
    this.#refresh();
  }

  planAgain() {
    this.#refresh({ again: true });
  }

  /** Ends the run, and keeps the best that it has. */
  async stop() {
    const run = this.#run;
    if (!run.running || run.stopped) return;
    run.stopped = true;
    if (run.id) await api.stop(run.id);
    else this.#giveUp.abort();
  }

  /** Marks the page as working until a task is over. @param {Promise<unknown>} task */
  async busyWith(task) {
    this.#tasks++;
    document.body.dataset.state = "working";
    await Promise.allSettled([task]);
    await this.#keeper.idle;
    this.#tasks--;
    if (this.#tasks === 0) document.body.dataset.state = "ready";
  }

  /** @param {{again?: boolean}} [how] again plans even what has been planned */
  #refresh({ again = false } = {}) {
    this.#abort.abort();
    this.#abort = new AbortController();
    this.#giveUp = new AbortController();
    this.#run = newRun("");
    if (fileOf(this.work, "map") !== this.#mapFile) this.editor.locked = true;
    this.#refreshed = this.#update(again, this.#abort.signal);
    this.busyWith(this.#refreshed);
  }

  /** @type {(again: boolean, signal: AbortSignal) => Promise<void>} */
  async #update(again, signal) {
    let run = this.#run;
    await afterClick();
    if (signal.aborted) return;
    this.#showWork();
    const clear = setTimeout(() => !signal.aborted && this.#present(), linger);
    try {
      await this.#settleEdits(signal);
      await this.#read(signal);
      this.#giveDefaults();
      this.#showWork();
      run.key = runKey(this.work);
      run.prompt = this.#missingMark();
      const known = again ? undefined : this.#shelf.find(run.key);
      if (known) run = known;
      else if (!run.prompt) await this.#plan(run, AbortSignal.any([signal, this.#giveUp.signal]));
    } catch (error) {
      if (!signal.aborted) this.#fail(run, error, signal);
    }
    clearTimeout(clear);
    run.running = false;
    await afterClick();
    if (signal.aborted) return;
    this.#run = run;
    this.#drawn = undefined;
    this.#present();
    if (run.results.length > 0 && !run.error) await this.#keep(run);
    if (!hasMap(this.work)) await this.#showChart(run, signal);
  }

  /** @type {(run: Run, signal: AbortSignal) => Promise<void>} */
  async #plan(run, signal) {
    let due = false;
    const present = async () => {
      await afterClick();
      due = false;
      if (this.#run === run && run.running) this.#present();
    };
    try {
      await follow(run, this.work, signal, () => {
        // Events come faster than they are worth drawing.
        if (!due) requestAnimationFrame(present);
        due = true;
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @type {(run: Run, error: unknown, signal: AbortSignal) => void} */
  #fail(run, error, signal) {
    run.error = messageOf(error);
    if (!(error instanceof api.Unreachable)) return;
    // The map on the board still takes strokes, unless it is another.
    if (hasMap(this.work)) this.#showScene(stem(this.work) === this.#mapShown ? this.board.scene : undefined);
    const retry = async () => {
      const back = await api.isUp();
      if (signal.aborted) return;
      if (back) this.#refresh();
      else setTimeout(retry, retryEvery);
    };
    setTimeout(retry, retryEvery);
  }

  /** @param {Run} run */
  async #keep(run) {
    await this.#shelf.keep(run);
    if (!run.unique) return;
    document.body.dataset.files = "fetching";
    keepOutputs(run, () => this.#shelf.keep(run)).finally(() => {
      document.body.dataset.files = "kept";
    });
  }

  /** Has the server write the pending edits into the files. @param {AbortSignal} signal */
  async #settleEdits(signal) {
    while (deskOf(this.work).pending.length > 0) {
      const { work } = this;
      const next = await withFirstEditDone(work, signal, (change) => this.edit(change));
      signal.throwIfAborted();
      if (this.work !== work) continue;
      if (fileOf(work, "map") === this.#mapFile) this.#mapFile = fileOf(next, "map");
      this.#keeper.amend(next);
    }
  }

  /** Puts the work's map on the board. @param {AbortSignal} signal */
  async #read(signal) {
    if (!hasMap(this.work)) return;
    if (stem(this.work) !== this.#mapShown) this.#floor = 0;
    const scene = await this.#reader.read(this.work, this.#floor, signal).catch((error) => {
      if (error instanceof api.Refusal && !signal.aborted) this.#showScene(undefined);
      throw error;
    });
    // A stroke that began meanwhile is painting the old scene.
    await this.editor.idle;
    await afterClick();
    signal.throwIfAborted();
    this.#showScene(scene);
  }

  /** @param {Board["scene"]} scene */
  #showScene(scene) {
    const { board, editor } = this;
    if (scene?.cells.length !== board.scene?.cells.length || stem(this.work) !== this.#mapShown) {
      if (scene) editor.sizeBrush(Math.max(scene.width, scene.height));
      board.focus = undefined;
      this.#results.forgetChoice();
      this.#results.showAnswer(undefined);
    }
    if (scene !== board.scene) board.showScene(scene);
    editor.locked = false;
    this.#mapShown = stem(this.work);
    this.#mapFile = fileOf(this.work, "map");
    this.#floor = scene?.floor ?? 0;
    this.#showMarks();
    showReading(scene);
  }

  #showMarks() {
    const { board, work } = this;
    const focus = flag(work, "tour", "group").length > 0 ? board.focus : undefined;
    if (!this.editor.locked) board.showMarks(board.scene && marksOf(work, board.scene, focus));
  }

  #showWork() {
    const { work } = this;
    for (const part of all("[data-jobs]")) part.hidden = !part.dataset.jobs?.split(" ").includes(work.job);
    for (const radio of /** @type {HTMLInputElement[]} */ (all("#jobs input, #gray-kind input"))) {
      radio.checked = radio.value === (radio.name === "job" ? commandName(work) : work.job);
    }
    typed("undo", HTMLButtonElement).disabled = !this.#keeper.history.canUndo;
    typed("redo", HTMLButtonElement).disabled = !this.#keeper.history.canRedo;
    this.editor.showTools();
    this.#showMarks();
    showOptions(this, (field) => this.intake.choose(field));
    showLists(this);
    if (work.job === "gray") showAxes(work);
    showCommand(work);
  }

  /** Gives a job what it cannot run without. */
  #giveDefaults() {
    const { work } = this;
    const { scene } = this.board;
    if (!hasMap(work) && !deskOf(work).flags[work.job]) {
      this.#keeper.amend(withDefaults(work, work.job, beginnings[work.job]));
    } else if (work.job === "cover" && scene && flag(work, "cover", "tool-width").length === 0) {
      this.#keeper.amend(withDefaults(work, "cover", { "tool-width": [usualToolWidth(scene)] }));
    }
  }

  /** Returns what the user must still place, and hands over its tool the first time. */
  #missingMark() {
    const { work } = this;
    const placed = (/** @type {string} */ role) => this.board.marks?.places.some((mark) => mark.role === role);
    const robots = flag(work, work.job, "robot").length > 0;
    let missing;
    if (hasMap(work) && !placed("start") && !robots && flag(work, "map", "start").length === 0) missing = "start";
    else if (work.job === "escape" && !placed("exit") && flag(work, "escape", "exit").length === 0) missing = "exit";
    if (missing && missing !== this.#prompted && this.editor.tool === "move") this.editor.take(missing, true);
    this.#prompted = missing;
    return missing;
  }

  #present() {
    const run = this.#run;
    const floor = hasMap(this.work) ? this.#floor : 0;
    const result = run.results[floor];
    this.#results.showRun(run);
    showForms(run.forms, run.running || result !== undefined, (form, ending) => this.#download(form, ending));
    const answer = result?.answer ?? (floor === run.results.length && !run.error ? run.draft : undefined);
    if (answer && answer === this.#drawn) return;
    this.#drawn = answer;
    this.#results.showAnswer(answer ?? standIn(run), { overlay: result?.overlay, floors: this.#floorChoice() });
    showSteps(answer?.steps);
    if (this.work.job === "gray" && answer) showAxes(this.work, answer.axes);
  }

  /** @type {(run: Run, signal: AbortSignal) => Promise<void>} */
  async #showChart(run, signal) {
    const drawable = run.results[0]?.answer.steps;
    const chart = drawable && (await outputOf(run, this.work, "svg", { floor: 0 }).catch(() => undefined));
    if (!signal.aborted) showChart(chart?.content);
  }

  #floorChoice() {
    const count = this.board.scene?.floors ?? 1;
    const { results } = this.#run;
    if (count === 1 || !hasMap(this.work)) return undefined;
    return {
      id: "floors",
      title: "Floors in the file",
      columns: ["Floor", "Result"],
      count,
      chosen: this.#floor,
      row: (/** @type {number} */ i) => [`${i + 1}`, results[i]?.answer.headline ?? ""],
      choose: (/** @type {number} */ i) => {
        this.#floor = i;
        this.#refresh();
      },
    };
  }

  /**
   * @param {string} form
   * @param {string} ending
   */
  async #download(form, ending) {
    // The click may have ended the typing in a field, whose result is the one wanted.
    for (let awaited; awaited !== this.#refreshed; await awaited) awaited = this.#refreshed;
    const { work } = this;
    const run = this.#run;
    const shown = { floor: hasMap(work) ? this.#floor : 0, route: this.#results.pickedRoute };
    if (!run.results[shown.floor]) throw new Error("There is no result to download.");
    const { content, warnings } = await outputOf(run, work, form, shown);
    const { alone = [], routes = [] } = run.results[shown.floor].answer;
    const part = shown.route !== undefined && alone.includes(form) ? routes[shown.route].name : "";
    const name = (hasMap(work) ? [stem(work), work.job, part] : ["gray"]).filter(Boolean).join("-");
    download(`${name}.${content.type === "application/zip" ? `${ending}.zip` : ending}`, content);
    if (warnings.length > 0) notify(withLabels(warnings.join("\n")));
  }
}

/**
 * Returns what stands in the place of an answer that has not come.
 * @param {Run} run
 * @returns {Answer | undefined}
 */
function standIn({ prompt, running, stopped }) {
  if (prompt) return { headline: `Place the ${prompt}`, verdict: "Click on the map, where the floor is free." };
  if (running) return { headline: "Planning…" };
  return stopped ? { headline: "Stopped", verdict: "There was no route yet." } : undefined;
}
