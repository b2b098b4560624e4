// Small helpers for the document. Users' text enters it only through text nodes.

/**
 * Returns the element with this id, which must be of the given class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Builds an element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Fills a description list.
 * @param {HTMLElement} list
 * @param {{name: string, value: string}[]} facts
 */
export function showFacts(list, facts) {
  list.replaceChildren(...facts.map(({ name, value }) => make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer = 0;

/**
 * Shows a passing message.
 * @param {unknown} message a string or an error
 */
export function toast(message) {
  const box = byId("toast");
  box.textContent = messageOf(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), message instanceof Error ? 10_000 : 3000);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Reports whether a key press belongs to a control that takes typing.
 * @param {Event} event
 */
export const isTyping = ({ target }) => target instanceof Element && target.matches("input[type=text], textarea");

/**
 * Reports whether a letter is for a menu or a dialog, and so is no tool's key.
 * @param {Event} event
 */
export const isChoosing = ({ target }) => target instanceof Element && target.closest("select, dialog") !== null;

/** @type {Promise<void>} */
let clickEnd = Promise.resolve();

/**
 * Resolves once no click is under way. Pressing the mouse ends the typing in a field, and
 * so changes the work; if the page were redrawn then, the click would lose its button.
 */
export const afterClick = () => clickEnd;

export function watchClicks() {
  document.addEventListener("mousedown", ({ target, button }) => {
    // A menu or a context menu swallows the release.
    if (button !== 0 || (target instanceof Element && target.closest("select"))) return;
    const over = new AbortController();
    clickEnd = new Promise((resolve) => over.signal.addEventListener("abort", () => setTimeout(resolve)));
    for (const type of ["mouseup", "dragend", "blur"]) {
      window.addEventListener(type, () => over.abort(), { signal: over.signal });
    }
  });
}
