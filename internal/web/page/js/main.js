// Starts the page, and wires the header's controls.

/** @import {Job} from "./work.js" */
import { App } from "./app.js";
import { listenToAxes } from "./axes.js";
import { watchTheme } from "./colours.js";
import { byId, download, isTyping, make, messageOf, toast, typed, watchClicks } from "./dom.js";
import { examples, loadExample, newFloor } from "./examples.js";
import { listen } from "./gestures.js";
import { Keeper } from "./keeper.js";
import { listenToLists } from "./lists.js";
import { notify } from "./notice.js";
import { listenToOptions } from "./options.js";
import { copyCommand } from "./outputs.js";
import { listenForPrinting } from "./print.js";
import { Shelf } from "./run.js";
import { encodeWork } from "./saved.js";
import { recall } from "./storage.js";
import { deskOf, noWork, stem } from "./work.js";

/** Format 1 kept a result as the command's JSON. One that was stopped cannot be planned again. */
async function offerStoppedRoute() {
  const [last, planned] = await Promise.all([recall("work"), recall("run")]).catch(() => []);
  if (!planned?.run.stopped || planned.stamp !== last?.stamp) return;
  const lines = planned.run.results.map((/** @type {{result: unknown}} */ { result }) => `${JSON.stringify(result)}\n`);
  notify("An earlier tilewalk kept the route that you had stopped. This one is planning the job again.", {
    actions: { "Download that route": () => download("stopped.json", new Blob(lines)) },
  });
}

const keeper = new Keeper();
const shelf = new Shelf();
await keeper
  .restore()
  .catch((error) => notify(`The work of your last visit could not be restored: ${messageOf(error)}`));
await shelf.restore();
if (keeper.history.steps.length === 0) keeper.history.push((await loadExample(examples[0]))(noWork));
if (keeper.isNew) {
  await offerStoppedRoute();
  keeper.store();
}
const app = new App(keeper, shelf);

/** @type {(id: string, action: (event: MouseEvent) => unknown) => void} */
const onClick = (id, action) => byId(id).addEventListener("click", action);
/** @param {Event} event */
const jobOf = ({ target }) => /** @type {Job} */ (/** @type {HTMLInputElement} */ (target).value);

watchClicks();
listen(app.board, app.editor);
listenToOptions(app);
listenToLists(app);
listenToAxes((change) => app.edit(change));
listenForPrinting(app.board);
watchTheme(() => app.board.themeChanged());

// Gray opens on the kind of sequence that it showed last.
byId("jobs").addEventListener("change", (event) =>
  app.show(jobOf(event) === "gray" ? deskOf(app.work, "gray").jobs[0] : jobOf(event)),
);
byId("gray-kind").addEventListener("change", (event) => app.show(jobOf(event)));

for (const example of examples) {
  const onclick = () => app.busyWith(loadExample(example).then((change) => app.edit(change), toast));
  byId("example-list").append(make("button", { value: example.title, onclick }, example.title));
}

byId("new-form").addEventListener("submit", ({ submitter }) => {
  if (submitter?.id !== "create") return;
  const [width, height] = ["new-width", "new-height"].map((id) => typed(id, HTMLInputElement).valueAsNumber);
  app.edit(newFloor(width, height));
  app.editor.take("wall");
});

for (const name of ["examples", "new", "help"]) {
  onClick(name, () => typed(`${name}-dialog`, HTMLDialogElement).showModal());
}
onClick("open", () => app.intake.choose(""));
onClick("save", () => download(`${stem(app.work)}.tilewalk.json`, new Blob([encodeWork(app.work)])));
onClick("undo", () => app.travel("undo"));
onClick("redo", () => app.travel("redo"));
// This button takes the place of Stop, and must not get the second half of a double click on that.
onClick("plan", ({ detail }) => detail < 2 && app.planAgain());
onClick("stop", ({ detail }) => detail < 2 && app.stop().catch(toast));
onClick("copy", () => copyCommand(app.work));
onClick("print", () => print());

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  app.travel(key === "y" || event.shiftKey ? "redo" : "undo");
});

app.start();
