// Keeps everything in step with the work: each change is stored, read by the server,
// drawn and planned.

/** @import {Answer} from "./answer.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Run} from "./run.js" */
/** @import {Work} from "./work.js" */
import { answerOf } from "./answer.js";
import * as api from "./api.js";
import { beginnings, showAxes } from "./axes.js";
import { Board } from "./board.js";
import { floorChoice, groupChoice, tradeoffChoice } from "./choices.js";
import { all, download, messageOf, toast, typed } from "./dom.js";
import { Editor } from "./editor.js";
import { History } from "./history.js";
import { marksOf } from "./marks.js";
import { showOptions, showReading } from "./options.js";
import { showCommand, showForms } from "./outputs.js";
import { Reader } from "./reader.js";
import { Results } from "./results.js";
import { follow, newRun } from "./run.js";
import { encodeWork } from "./saved.js";
import { remember } from "./storage.js";
import { showSweep, sweepAnswer } from "./sweep.js";
import { flag, stem, withFlags } from "./work.js";

/** How long an old answer may stay on screen while the next is awaited, in milliseconds. */
const linger = 250;

export class App {
  board = new Board();
  editor = new Editor(this.board, (change) => this.edit(change, { painted: true }));
  #results = new Results(this.board);
  #reader = new Reader();
  #history;
  #chooseFile;
  #run = newRun();
  /** Ends whatever is still being done for the last change. */
  #abort = new AbortController();
  /** Ends just the run, if it is stopped before it has anything to keep. */
  #giveUp = new AbortController();
  /** Which of several answers is on the board. */
  #shown = { floor: 0, group: 0 };
  /** The result that is on the board. @type {unknown} */
  #drawn;

  /**
   * @param {Work} work
   * @param {Run | undefined} run its result, if that is known
   * @param {(field: string) => void} chooseFile
   */
  constructor(work, run, chooseFile) {
    this.#history = new History(work);
    this.#chooseFile = chooseFile;
    this.#refresh({ run });
  }

  get work() {
    return this.#history.current;
  }

  /**
   * @param {(work: Work) => Work} change
   * @param {{painted?: boolean}} [how] painted says that the scene already shows the change
   */
  edit(change, how) {
    const work = change(this.work);
    if (work === this.work) return;
    this.#history.push(work);
    this.#refresh(how);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const before = this.work;
    this.#history[direction]();
    if (this.work !== before) this.#refresh();
  }

  planAgain() {
    this.#refresh();
  }

  /** Ends the run, and keeps the best that it has. */
  async stop() {
    this.#run.stopped = true;
    if (this.#run.id) await api.stop(this.#run.id);
    else this.#giveUp.abort();
  }

  /** @param {{painted?: boolean, run?: Run}} [how] */
  async #refresh({ painted = false, run } = {}) {
    this.editor.cancel();
    this.#abort.abort();
    this.#abort = new AbortController();
    this.#giveUp = new AbortController();
    const { signal } = this.#abort;
    const runSignal = AbortSignal.any([signal, this.#giveUp.signal]);
    const current = newRun();
    this.#run = current;
    document.body.dataset.state = "working";
    if (painted) this.#reader.forget();
    else this.editor.locked = true;
    const clear = setTimeout(() => this.#run === current && this.#present(), linger);
    let stored = this.#showWork();
    try {
      const prompt = await this.#read(signal);
      if (this.#amendDefaults()) stored = this.#showWork();
      if (prompt) current.prompt = prompt;
      else if (run) Object.assign(current, run);
      else await follow(current, this.work, runSignal, () => this.#presentSoon(current));
    } catch (error) {
      if (!signal.aborted) current.error = messageOf(error);
    }
    clearTimeout(clear);
    current.running = false;
    if (this.#run !== current) return;
    this.#drawn = undefined;
    await this.#present();
    if (current.results.length && !current.error)
      await remember("run", { stamp: await stored, run: current }).catch(() => {});
    if (this.#run === current) document.body.dataset.state = "ready";
  }

  /** Shows and stores the work, and resolves to the stamp that it is stored under. */
  async #showWork() {
    const { work } = this;
    for (const part of all("[data-jobs]")) part.hidden = !part.dataset.jobs?.split(" ").includes(work.job);
    for (const radio of /** @type {HTMLInputElement[]} */ (all("#jobs input")))
      radio.checked = radio.value === work.job;
    typed("undo", HTMLButtonElement).disabled = !this.#history.canUndo;
    typed("redo", HTMLButtonElement).disabled = !this.#history.canRedo;
    this.editor.showTools();
    if (this.board.scene) this.board.showMarks(marksOf(work, this.board.scene));
    showOptions(work, (change) => this.edit(change), this.#chooseFile);
    showAxes(work);
    showCommand(work);
    showForms([], false, (form, ending) => this.#download(form, ending));
    const stamp = Math.random();
    await remember("work", { stamp, saved: encodeWork(work) }).catch(() =>
      toast(new Error("This browser will not keep your work. Use Save.")),
    );
    return stamp;
  }

  /**
   * Puts the work's map on the board, and resolves to what the user must still place.
   * @param {AbortSignal} signal
   */
  async #read(signal) {
    if (this.work.job === "gray") {
      this.#shown.floor = 0;
      return undefined;
    }
    const { scene, error } = await this.#reader.read(this.work, this.#shown.floor, signal);
    // A stroke that began meanwhile is painting the old scene.
    await this.editor.idle;
    signal.throwIfAborted();
    if (scene && scene.width * scene.height !== this.board.scene?.cells.length) {
      this.editor.sizeBrush(Math.max(scene.width, scene.height));
      this.#results.showAnswer(undefined);
    }
    const marks = scene && marksOf(this.work, scene);
    if (scene !== this.board.scene) this.board.showScene(scene);
    this.board.showMarks(marks);
    this.editor.locked = false;
    this.#shown.floor = scene?.floor ?? 0;
    showReading(scene);
    if (!marks) throw error;
    const given = (/** @type {"map" | "escape"} */ scope, /** @type {string} */ name) =>
      flag(this.work, scope, name).length > 0;
    const missing =
      !marks.start.length && !given("map", "start")
        ? "start"
        : this.work.job === "escape" && !marks.exit.length && !given("escape", "exit") && "exit";
    if (missing) this.editor.take(missing, true);
    return missing || undefined;
  }

  /** Gives a job what it cannot run without, and reports whether it had to. */
  #amendDefaults() {
    const { work } = this;
    if (work.job === "gray" && !work.flags.gray) this.#history.amend(withFlags(work, "gray", beginnings.axes));
    if (work.job === "cover" && !flag(work, "cover", "tool-width").length) {
      this.#history.amend(withFlags(work, "cover", { "tool-width": [this.board.scene?.resolution ? "0.35" : "1"] }));
    }
    return this.work !== work;
  }

  #due = false;

  /** Events come faster than they are worth drawing. @param {Run} run */
  #presentSoon(run) {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#run === run && run.running) this.#present();
    });
  }

  async #present() {
    const run = this.#run;
    const { floor } = this.#shown;
    this.#results.showRun(run);
    showForms(run.forms, !run.running && floor < run.results.length, (form, ending) => this.#download(form, ending));
    if (this.work.job === "gray") {
      this.#results.showAnswer(run.results[0] && sweepAnswer(run.results[0].result));
      return showSweep(run, this.#abort.signal);
    }
    const result = run.results[floor]?.result ?? (floor === run.results.length ? run.draft : undefined);
    if (!result || result !== this.#drawn) this.#results.showAnswer(this.#answer(result), this.#choices(result));
    this.#drawn = result;
  }

  /**
   * @param {any} result
   * @returns {Answer | undefined}
   */
  #answer(result) {
    const { scene } = this.board;
    const { running, prompt, stopped, results } = this.#run;
    if (prompt)
      return { headline: `Place the ${prompt}`, verdict: "Click on the map, where the floor is free.", tone: "" };
    if (!result || !scene)
      return running || stopped ? { headline: running ? "Planning…" : "Stopped", verdict: "", tone: "" } : undefined;
    if (this.#shown.group >= result.groups?.length) this.#shown.group = 0;
    return answerOf(
      this.work,
      scene,
      result.groups?.[this.#shown.group] ?? result,
      results[this.#shown.floor]?.overlay,
    );
  }

  /**
   * @param {any} result
   * @returns {Choice[]}
   */
  #choices(result) {
    const floors = this.board.scene?.floors ?? 1;
    const shown = this.#shown;
    const choices = [];
    if (floors > 1) {
      const choose = (/** @type {number} */ i) => {
        shown.floor = i;
        this.#refresh({ run: this.#run.running ? undefined : this.#run });
      };
      choices.push(floorChoice(floors, this.#run, shown.floor, choose));
    }
    if (result?.groups) {
      const choose = (/** @type {number} */ i) => {
        shown.group = i;
        this.#results.showAnswer(this.#answer(result), this.#choices(result));
      };
      choices.push(groupChoice(result, shown.group, choose));
    }
    if (result?.tradeoffs) {
      const choose = (/** @type {number} */ decisions) =>
        this.edit((work) => withFlags(work, "escape", { compass: [`${decisions}`], fewest: [], exactly: [] }));
      choices.push(tradeoffChoice(result, choose));
    }
    return choices;
  }

  /**
   * @param {string} form
   * @param {string} ending
   */
  async #download(form, ending) {
    const { work } = this;
    try {
      const name = work.job === "gray" ? "gray" : `${stem(work)}-${work.job}`;
      download(`${name}.${ending}`, await api.output(this.#run.id, form, this.#shown));
    } catch (error) {
      if (!(error instanceof api.Refusal) || error.status !== 404) throw error;
      this.planAgain();
      toast(
        new Error("The server no longer has this result, so it is being planned again. Download it when that is done."),
      );
    }
  }
}
