// Files that are dropped, pasted or chosen. The server says what each could be, the user
// decides where that is in doubt, and the work changes only once the server has read it.

/** @import {Upload, Use, View} from "./schema.js" */
/** @import {Attachment, Edit, Flags, Work} from "./work.js" */
import * as api from "./api.js";
import { isTyping, messageOf, typed } from "./dom.js";
import { ask, closeNotice, notify } from "./notice.js";
import { withOnlyColumns } from "./options.js";
import { listFields, mapFields, mapRequest } from "./reader.js";
import { decodeWork, isSavedWork } from "./saved.js";
import { withLabels } from "./wording.js";
import * as works from "./work.js";

/** @typedef {Use & {files: Attachment[]}} Opening a file, with its image, and what it is for */

/** What each field is to the user, and the flag that picks its worksheet. @type {Record<string, string[]>} */
const roles = {
  map: ["The map", "sheet"],
  targets: ["A list of targets", "targets-sheet"],
  keepout: ["A keep-out mask", "mask-sheet"],
  "speed-mask": ["A speed mask"],
  done: ["A route already driven"],
  axes: ["The axes of a sweep", "sheet"],
  states: ["A list of runs to put in order", "sheet"],
};

export class Intake {
  #picker = typed("files", HTMLInputElement);
  /** A YAML file that waits for its image. @type {{files: Attachment[], field: string, image: string} | undefined} */
  #waiting;
  #app;

  /** @param {{work: Work, edit(change: Edit): void, busyWith(task: Promise<unknown>): void}} app */
  constructor(app) {
    this.#app = app;
    const picker = this.#picker;
    picker.addEventListener("change", () => {
      if (picker.files?.length) this.take([...picker.files], picker.dataset.field);
      picker.value = "";
    });
    listenForFiles((files) => this.take(files));
  }

  /** @param {string} field what the files are for, or "" to find that out */
  choose(field) {
    this.#picker.dataset.field = field;
    this.#picker.click();
  }

  /**
   * @param {File[]} chosen
   * @param {string} [field] what they are for, if the user has said
   */
  take(chosen, field = "") {
    closeNotice();
    const read = async (/** @type {File} */ file) => ({
      field: "file",
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    const opened = Promise.all(chosen.map(read)).then((files) => this.#open(files, field));
    this.#app.busyWith(opened.catch(refuse));
  }

  /**
   * @param {Attachment[]} files
   * @param {string} field
   */
  async #open(files, field) {
    const waiting = this.#waiting;
    const saved = files.find(({ bytes }) => isSavedWork(bytes));
    if (saved && files.length > 1) throw new Error(`${saved.name} is saved work. Open it by itself.`);
    if (saved) return this.#app.edit(savedWork(saved));
    const awaited = waiting && files.length === 1 && files[0].name === waiting.image;
    const openings = await (awaited
      ? this.#sort([...waiting.files, ...files], waiting.field)
      : this.#sort(files, field));
    if (!openings) return;
    if (awaited) this.#waiting = undefined;
    await this.#accept(openings, {});
  }

  /**
   * Decides what each file is for. It resolves to nothing if that must wait for the user.
   * @param {Attachment[]} files
   * @param {string} field
   * @returns {Promise<Opening[] | undefined>}
   */
  async #sort(files, field) {
    const { work } = this.#app;
    const tour = works.hasMap(work) ? works.withJob(work, "tour") : undefined;
    const request = tour ? mapRequest(tour, mapFields) : { files: [], flags: [] };
    request.files.push(...files);
    if (field) request.flags.push(["as", field]);
    const { uploads } = await api.identify(request);
    const known = [...files, ...works.deskOf(work).files];
    const openings = [];
    for (const [i, upload] of uploads.entries()) {
      if (upload.uses.length === 0) continue; // It is the image of another.
      const image = known.find(({ name }) => name === upload.image);
      if (upload.image && !image) return this.#await(files, field, files[i].name, upload.image);
      const uses = await decide(files[i].name, upload);
      if (!uses) return undefined;
      for (const use of uses) {
        const own = [{ ...files[i], field: use.field }, ...(image ? [{ ...image, field: "image" }] : [])];
        openings.push({ ...use, files: own });
      }
    }
    for (const [key, [role]] of Object.entries(roles)) {
      const names = openings.filter((one) => one.field === key).map((one) => one.files[0].name);
      if (names.length > 1) throw new Error(`${names.join(" and ")} are each ${role.toLowerCase()}. Open one of them.`);
    }
    return openings.sort((a, b) => Number(b.field === "map") - Number(a.field === "map"));
  }

  /** @type {(files: Attachment[], field: string, name: string, image: string) => undefined} */
  #await(files, field, name, image) {
    this.#waiting = { files, field, image };
    notify(`${name} needs its image, ${image}. Choose that file, or drop it on the page.`, {
      actions: { "Choose the image": () => this.choose("") },
    });
    return undefined;
  }

  /**
   * Puts the files into the work if the server can read them there.
   * @param {Opening[]} openings
   * @param {Flags} reading how to read them, if the first try failed
   */
  async #accept(openings, reading) {
    /** @type {Edit} */
    const opened = (work) => openings.reduce((next, opening) => withOpening(next, opening, reading), work);
    try {
      const next = opened(this.#app.work);
      /** @type {string[] | undefined} */
      let columns;
      for (const { field } of openings) columns = (await check(next, field)).list?.columns ?? columns;
      this.#app.edit((work) => (columns ? withOnlyColumns(opened(work), columns) : opened(work)));
    } catch (error) {
      refuse(error, this.#retries(openings, error));
    }
  }

  /**
   * Offers the fields that a refusal names, since the page's own belong to the open files.
   * @param {Opening[]} openings
   * @param {unknown} error
   */
  #retries(openings, error) {
    const { content } = typed("reading", HTMLTemplateElement);
    const form = /** @type {HTMLFormElement} */ (content.children[0].cloneNode(true));
    for (const label of form.querySelectorAll("label")) {
      if (!messageOf(error).includes(`--${label.dataset.flag}`)) label.remove();
    }
    if (form.children.length === 0) return {};
    const again = () => {
      const given = [...new FormData(form)].filter(([, value]) => value !== "");
      const reading = Object.fromEntries(given.map(([name, value]) => [name, [`${value}`]]));
      closeNotice();
      this.#app.busyWith(this.#accept(openings, reading));
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      again();
    };
    return { more: form, actions: { "Try again": again } };
  }
}

/** @type {(error: unknown, parts?: Parameters<typeof notify>[1]) => void} */
const refuse = (error, parts) =>
  notify(`Not opened. Your work is unchanged.\n${withLabels(messageOf(error))}`, { ...parts, bad: true });

/**
 * @param {Attachment} file
 * @returns {Edit}
 */
function savedWork({ name, bytes }) {
  try {
    const saved = decodeWork(JSON.parse(new TextDecoder().decode(bytes)));
    const sweeps = works.deskOf(saved, "gray");
    const noSweep = sweeps.files.length + Object.keys(sweeps.flags).length === 0;
    // A file that holds no sweep leaves the user's own alone.
    return (work) => ({
      ...saved,
      desks: saved.desks.map((desk) => (desk === sweeps && noSweep ? works.deskOf(work, "gray") : desk)),
    });
  } catch (error) {
    throw new Error(`${name} cannot be opened: ${messageOf(error)}`);
  }
}

/**
 * Asks the user if a file could be more than one thing.
 * @param {string} name
 * @param {Upload} upload
 */
function decide(name, { uses }) {
  if (uses.length === 1) return uses;
  const label = (/** @type {Use} */ { field, sheet }) => roles[field][0] + (sheet ? `, from “${sheet}”` : "");
  /** @type {[string, Use[]][]} */
  const answers = uses.map((use) => [label(use), [use]]);
  const [maps, lists] = ["map", "targets"].map((field) => uses.filter((use) => use.field === field));
  if (maps.length === 1 && lists.length === 1 && maps[0].sheet !== lists[0].sheet) {
    answers.unshift([`The map from “${maps[0].sheet}”, and targets from “${lists[0].sheet}”`, [...maps, ...lists]]);
  }
  return ask(`What is ${name}?`, answers);
}

/**
 * @param {Work} work
 * @param {Opening} opening
 * @param {Flags} reading
 */
function withOpening(work, { field, sheet, files }, reading) {
  const scope = works.fileScopes[field];
  const { "skip-unreachable": skip, terrain, ...ofFiles } = reading;
  const mapJob = works.hasMap(work) ? work.job : "tour";
  let next;
  if (field === "map") next = works.withNewDesk(work, mapJob);
  else if (scope === "gray") next = works.withNewSweep(work);
  else next = works.withJob(work, scope === "map" ? mapJob : scope);
  next = works.withFlags(works.withFiles(next, field, files), scope === "gray" ? scope : "map", ofFiles);
  if (terrain) next = works.withFlags(next, "tour", { terrain });
  const sheetFlag = roles[field]?.[1];
  if (sheetFlag) next = works.withFlags(next, scope, { [sheetFlag]: sheet ? [sheet] : [] });
  if (field === "targets")
    next = works.withFlags(next, "tour", { targets: [], ...(skip && { "skip-unreachable": skip }) });
  return next;
}

/**
 * Has the server read the file of a field, and rejects if it cannot.
 * @param {Work} work
 * @param {string} field
 * @returns {Promise<Partial<View>>}
 */
function check(work, field) {
  const scope = works.fileScopes[field];
  const shown = scope === "map" ? work : works.withJob(work, scope);
  if (scope !== "gray") {
    const request = mapRequest(shown, field === "targets" ? listFields : [...mapFields, "mask-sheet", field]);
    // Zones that were drawn share their flag with the mask, and are not in question.
    return api.view({ ...request, flags: request.flags.filter(([name]) => name !== field) });
  }
  const { files, flags } = works.requestOf(shown);
  return api.post("gray", { files, flags: [...flags, ["count", "1"], ["time-limit", "50ms"]] });
}

/** @param {(files: File[]) => void} take */
function listenForFiles(take) {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", () => classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    const files = [...event.clipboardData.files];
    const text = event.clipboardData.getData("text/plain");
    // Cells copied from a spreadsheet come as text and as a picture; files come with their names as text.
    const cells = event.clipboardData.types.includes("text/html");
    if (text.trim() && (cells || files.length === 0)) take([new File([text], "pasted.txt")]);
    else if (files.length) take(files);
  });
}
