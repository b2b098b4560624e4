// What the page says of its own accord: a notice that stays until it is closed, and
// a question that waits for its answer.

import { byId, make, typed } from "./dom.js";

/**
 * Shows a notice in place of the last.
 * @param {string} text
 * @param {{bad?: boolean, more?: Node, actions?: Record<string, () => unknown>}} [parts]
 */
export function notify(text, { bad = false, more, actions = {} } = {}) {
  const buttons = Object.entries({ ...actions, Close: () => {} }).map(([label, act]) => {
    const onclick = () => {
      closeNotice();
      act();
    };
    return make("button", { type: "button", onclick }, label);
  });
  const box = byId("notice");
  box.classList.toggle("bad", bad);
  box.replaceChildren(make("pre", {}, text), more ?? "", make("div", { className: "row wrap" }, ...buttons));
}

/** A refusal is out of date once the user has gone on. */
export function closeRefusal() {
  if (byId("notice").classList.contains("bad")) closeNotice();
}

export const closeNotice = () => byId("notice").replaceChildren();

/**
 * Resolves to the answer that the user chooses, or to nothing if they cancel.
 * @template T
 * @param {string} question
 * @param {[string, T][]} answers each with its label
 * @returns {Promise<T | undefined>}
 */
export function ask(question, answers) {
  const dialog = typed("question", HTMLDialogElement);
  byId("question-title").textContent = question;
  byId("answers").replaceChildren(...answers.map(([label], i) => make("button", { value: `${i}` }, label)));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(answers[Number.parseInt(dialog.returnValue, 10)]?.[1]);
  });
}
