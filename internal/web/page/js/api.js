// The client of the HTTP API, which openapi.yaml describes.

/** @import {Edited, Identified, View} from "./schema.js" */
/** @import {Request} from "./work.js" */

/** A refusal by the server, in its own words. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message.replace(/^tilewalk: /, "").trimEnd());
    this.status = status;
  }
}

/** The server could not be reached at all. */
export class Unreachable extends Error {
  constructor() {
    super("The server does not answer. Is tilewalk serve still running? Your changes are kept until it is back.");
  }
}

/**
 * Sends a request, and again for as long as the server is busy.
 * @param {string} path
 * @param {RequestInit} [init]
 */
async function send(path, init = {}) {
  for (;;) {
    const response = await fetch(path, init).catch((error) => {
      throw init.signal?.aborted ? error : new Unreachable();
    });
    if (response.ok) return response;
    const wait = Number(response.headers.get("Retry-After"));
    if (!wait) throw new Refusal((await response.json()).text, response.status);
    await new Promise((resolve) => setTimeout(resolve, wait * 1000));
  }
}

/** @param {Request} request */
function formOf({ files, flags }) {
  const form = new FormData();
  for (const { field, name, bytes } of files) form.append(field, new Blob([bytes]), name);
  for (const [name, value] of flags) form.append(name, value);
  return form;
}

/**
 * Returns the bytes of a file among the examples.
 * @param {string} name
 */
export const example = async (name) => new Uint8Array(await (await send(`examples/${name}`)).arrayBuffer());

/** @type {(route: string, request: Request, signal?: AbortSignal) => Promise<any>} */
export const post = async (route, request, signal) =>
  (await send(`v1/${route}`, { method: "POST", body: formOf(request), signal })).json();

/**
 * Asks how a map and its targets are read.
 * @type {(request: Request, signal?: AbortSignal) => Promise<View>}
 */
export const view = (request, signal) => post("view", request, signal);

/**
 * Asks what each of the files in the field "file" could be.
 * @type {(request: Request) => Promise<Identified>}
 */
export const identify = (request) => post("identify", request);

/**
 * Has the edit in the field "change" written into the request's files.
 * @type {(request: Request, signal: AbortSignal) => Promise<Edited>}
 */
export const edit = (request, signal) => post("edit", request, signal);

/**
 * Runs a job and yields its events as they come.
 * @param {string} job
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* run(job, request, signal) {
  const headers = { Accept: "application/x-ndjson" };
  const { body } = await send(`v1/${job}`, { method: "POST", body: formOf(request), headers, signal });
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/**
 * Ends a run early. Its stream then gives the best result so far.
 * @param {string} id
 */
export const stop = (id) => send(`v1/runs/${id}/stop`, { method: "POST" });

/** @typedef {{content: Blob, warnings: string[]}} Output */

/**
 * Returns a finished run in one of its output forms.
 * @param {string} id
 * @param {string} which the form, and a query that picks the floor and the route
 * @returns {Promise<Output>}
 */
export async function output(id, which) {
  const response = await send(`v1/runs/${id}/${which}`);
  // Each header is a quoted string, and fetch joins them with commas.
  const warnings = JSON.parse(`[${response.headers.get("Tilewalk-Warning") ?? ""}]`);
  return { content: await response.blob(), warnings };
}

/** Reports whether the server answers. */
export const isUp = () =>
  fetch("icon.svg", { method: "HEAD" }).then(
    ({ ok }) => ok,
    () => false,
  );
