// Starts the page, and wires the header's controls.

/** @import {Job, Work} from "./work.js" */
import { App } from "./app.js";
import { listenToAxes } from "./axes.js";
import { watchTheme } from "./colours.js";
import { byId, download, isTyping, make, toast, typed } from "./dom.js";
import { examples, loadExample } from "./examples.js";
import { emptyFloor } from "./files.js";
import { listen } from "./gestures.js";
import { listenForFiles, withChosen, withNewMap } from "./intake.js";
import { listenToOptions } from "./options.js";
import { copyCommand } from "./outputs.js";
import { decodeWork, encodeWork } from "./saved.js";
import { recall } from "./storage.js";
import { stem, withFlags } from "./work.js";

/** Returns the work of the last visit with its result, or else the first example. */
async function restore() {
  try {
    const [last, planned] = await Promise.all([recall("work"), recall("run")]);
    if (last)
      return { work: decodeWork(JSON.parse(last.saved)), run: planned?.stamp === last.stamp ? planned.run : undefined };
  } catch {
    toast(new Error("The work of your last visit could not be restored."));
  }
  return { work: await loadExample(examples[0]) };
}

const picker = typed("files", HTMLInputElement);

/** @param {string} field what the files are for, or "" to find that out */
function chooseFiles(field) {
  picker.dataset.field = field;
  picker.click();
}

const { work, run } = await restore();
const app = new App(work, run, chooseFiles);

/** @param {Promise<Work>} next */
const open = (next) => next.then((opened) => app.edit(() => opened), toast);

/** @type {(id: string, action: () => unknown) => void} */
const onClick = (id, action) => byId(id).addEventListener("click", action);

listen(app.board, app.editor);
listenToOptions((change) => app.edit(change));
listenToAxes((change) => app.edit(change));
listenForFiles((files) => open(withChosen(app.work, files, "")));
watchTheme(() => app.board.themeChanged());

picker.addEventListener("change", () => {
  if (picker.files?.length) open(withChosen(app.work, [...picker.files], picker.dataset.field ?? ""));
  picker.value = "";
});

byId("jobs").addEventListener("change", ({ target }) => {
  const job = /** @type {Job} */ (/** @type {HTMLInputElement} */ (target).value);
  app.edit((now) => ({ ...now, job }));
});

const menu = typed("examples", HTMLSelectElement);
menu.append(...examples.map(({ title }) => make("option", {}, title)));
menu.addEventListener("change", () => {
  open(loadExample(examples[menu.selectedIndex - 1]));
  menu.value = "";
});

onClick("new", () => typed("new-dialog", HTMLDialogElement).showModal());
byId("new-form").addEventListener("submit", ({ submitter }) => {
  if (submitter?.id !== "create") return;
  const [width, height] = ["new-width", "new-height"].map((id) => typed(id, HTMLInputElement).valueAsNumber);
  app.edit((now) => withFlags(withNewMap(now, [emptyFloor(width, height)]), "map", { legend: ["blocks"] }));
  app.editor.take("wall");
});

onClick("open", () => chooseFiles(""));
onClick("save", () => download(`${stem(app.work)}.tilewalk.json`, new Blob([encodeWork(app.work)])));
onClick("undo", () => app.travel("undo"));
onClick("redo", () => app.travel("redo"));
onClick("help", () => typed("help-dialog", HTMLDialogElement).showModal());
onClick("plan", () => app.planAgain());
onClick("stop", () => app.stop().catch(toast));
onClick("copy", copyCommand);

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  app.travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
