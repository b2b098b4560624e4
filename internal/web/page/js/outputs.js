// What the user takes away: the result's forms, the command, and the command's files.

/** @import {Work} from "./work.js" */
import { commandOf } from "./command.js";
import { byId, download, make, toast, typed } from "./dom.js";
import { requestOf } from "./work.js";

/** Each form's label and the ending of its file, where these are not its name. @type {Record<string, string[]>} */
const forms = {
  text: ["Text", "txt"],
  summary: ["Summary", "summary"],
  moves: ["Moves", "moves"],
  mission: ["Nav2 mission", "mission"],
  waypoints: ["Nav2 waypoints", "yaml"],
  "follow-path": ["FollowPath goal", "goal"],
  xlsx: ["Excel", "xlsx"],
};

/**
 * @param {string[]} names the forms on offer
 * @param {boolean} ready
 * @param {(form: string, ending: string) => Promise<void>} save
 */
export function showForms(names, ready, save) {
  const box = typed("forms", HTMLFieldSetElement);
  box.disabled = !ready;
  if (names.length === 0 || box.dataset.forms === names.join()) return;
  box.dataset.forms = names.join();
  box.replaceChildren(
    ...names.map((form) => {
      const [label, ending] = forms[form] ?? [form.toUpperCase(), form];
      return make("button", { id: `download-${form}`, onclick: () => save(form, ending).catch(toast) }, label);
    }),
  );
}

/** @param {Work} work */
export function showCommand(work) {
  const words = commandOf(work).flatMap((word) => [" ", make("span", {}, word)]);
  byId("command").replaceChildren(...words.slice(1));
  const links = requestOf(work).files.map(({ name, bytes }) =>
    make(
      "button",
      { className: "link", title: `Download ${name}`, onclick: () => download(name, new Blob([bytes])) },
      name,
    ),
  );
  byId("inputs").replaceChildren(...(links.length ? [make("small", {}, "Its files:"), ...links] : []));
}

/** @param {Work} work */
export async function copyCommand(work) {
  showCommand(work);
  const command = byId("command");
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    toast("Copied");
  } catch {
    // Only a page on this machine, or behind HTTPS, is given the clipboard.
    getSelection()?.selectAllChildren(command);
    toast("Selected; copy it with Ctrl+C");
  }
}
