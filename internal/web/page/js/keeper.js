// Keeps the history in the browser's storage, where every tab shares it. A tab takes
// over what another has stored, and never writes over a history that it has not seen.

/** @import {Work} from "./work.js" */
import { History } from "./history.js";
import { notify } from "./notice.js";
import { decodeWork } from "./saved.js";
import { keysUnder, recall, settled, transact } from "./storage.js";
import { contentId, contentIds, withJob } from "./work.js";

const historyKey = "history";
/** The contents of each file are stored once, apart from the steps that name them. */
const filePrefix = "file:";

/** @type {(work: Work, convert: (file: any) => any) => Work} */
const mapFiles = (work, convert) => ({
  ...work,
  desks: work.desks.map((desk) => ({ ...desk, files: desk.files.map(convert) })),
});

export class Keeper {
  history = new History([]);
  /** Is told when another tab has changed the history. */
  onAdopt = () => {};
  /** Resolves once all that was asked so far is stored, or has failed. @type {Promise<unknown>} */
  idle = Promise.resolve();
  /** Counts the writes of all tabs; this is the last that this tab has seen. */
  #revision = 0;
  /** The steps that the user has made here since the last write. @type {Work[]} */
  #unstored = [];
  #warned = false;
  #tabs = new BroadcastChannel("tilewalk");

  constructor() {
    this.#tabs.onmessage = () => this.#queue((store) => this.#catchUp(store));
  }

  /** Reads the history of the last visit. It stays empty if there was none. */
  async restore() {
    await this.#queue((store) => this.#catchUp(store));
    if (this.history.steps.length > 0) return;
    // Format 1 kept one step, as the text of a saved file.
    const last = await recall("work").catch(() => undefined);
    if (last) this.history.push(decodeWork(JSON.parse(last.saved)));
  }

  /** Reports whether no history has been stored yet. */
  get isNew() {
    return this.#revision === 0;
  }

  /** Adds a step. @param {Work} work */
  push(work) {
    this.history.push(work);
    this.#unstored.push(work);
    this.store();
  }

  /** Changes the current step. @param {Work} work */
  amend(work) {
    this.history.amend(work);
    this.store();
  }

  store() {
    this.#queue(async (store) => {
      const adopted = await this.#catchUp(store);
      if (adopted && this.#unstored.length === 0) return;
      await this.#write(store);
    });
  }

  /** @param {(store: IDBObjectStore) => Promise<unknown>} use */
  #queue(use) {
    this.idle = this.idle.then(() => transact(use)).catch(() => this.#warn());
    return this.idle;
  }

  #warn() {
    if (!this.#warned) notify("This browser will not keep your work across a reload. Use Save to keep it in a file.");
    this.#warned = true;
  }

  /**
   * Takes over the stored history if it is newer, and reports whether it was.
   * @param {IDBObjectStore} store
   */
  async #catchUp(store) {
    const stored = await settled(store.get(historyKey));
    if (!stored || stored.revision <= this.#revision) return false;
    const contents = new Map([...this.history.contents()].map((bytes) => [contentId(bytes), bytes]));
    for (const key of await keysUnder(store, filePrefix)) {
      const id = key.slice(filePrefix.length);
      const bytes = contents.get(id) ?? (await settled(store.get(key)));
      contents.set(id, bytes);
      contentIds.set(bytes, id);
    }
    /** @type {Work[]} */
    const steps = stored.steps;
    const whole = steps.map((work) => mapFiles(work, ({ id, ...file }) => ({ ...file, bytes: contents.get(id) })));
    const shown = this.history.current?.job;
    this.history = new History(whole, stored.at);
    this.#revision = stored.revision;
    if (shown) this.history.amend(withJob(this.history.current, shown));
    for (const work of this.#unstored) this.history.push(work);
    if (this.#unstored.length > 0) notify("Another tab changed the work at the same time. Undo shows its version.");
    this.onAdopt();
    return true;
  }

  /** @param {IDBObjectStore} store */
  async #write(store) {
    const present = new Set(await keysUnder(store, filePrefix));
    for (const bytes of this.history.contents()) {
      const key = filePrefix + contentId(bytes);
      const stored = present.delete(key);
      if (!stored) store.put(bytes, key);
    }
    for (const key of present) store.delete(key);
    const { steps, at } = this.history;
    const named = steps.map((work) => mapFiles(work, ({ bytes, ...file }) => ({ ...file, id: contentId(bytes) })));
    this.#revision++;
    this.#unstored = [];
    store.put({ revision: this.#revision, steps: named, at }, historyKey);
    // The other tabs' reading waits for the end of this transaction.
    this.#tabs.postMessage(this.#revision);
  }
}
