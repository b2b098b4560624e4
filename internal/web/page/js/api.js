// The client of the HTTP API, which openapi.yaml describes.

/** @import {Job, Request} from "./work.js" */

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

/**
 * Sends a request, and again for as long as the server is busy.
 * @param {string} path
 * @param {RequestInit} [init]
 */
async function send(path, init = {}) {
  for (;;) {
    const response = await fetch(path, init).catch((error) => {
      throw init.signal?.aborted ? error : new Error("The server does not answer. Is tilewalk serve still running?");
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

/**
 * Asks how a map and its targets are read.
 * @param {Request} request
 * @param {AbortSignal} [signal]
 */
export const view = async (request, signal) =>
  (await send("v1/view", { method: "POST", body: formOf(request), signal })).json();

/** @type {(key: string, value: unknown, context?: {source: string}) => unknown} */
const numberAsWritten = (_, value, context) => (typeof value === "number" ? (context?.source ?? `${value}`) : value);

/**
 * Runs a job and yields its events as they come.
 * @param {Job} job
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
    for (const line of lines) yield JSON.parse(line, job === "gray" ? numberAsWritten : undefined);
  }
}

/**
 * Ends a run early. Its stream then gives the best result so far.
 * @param {string} id
 */
export const stop = (id) => send(`v1/runs/${id}/stop`, { method: "POST" });

/**
 * Returns a finished run in one of its output forms.
 * @param {string} id
 * @param {string} form
 * @param {{floor: number, group: number}} shown both from 0
 */
export const output = async (id, form, { floor, group }) =>
  (await send(`v1/runs/${id}/${form}?floor=${floor + 1}&group=${group + 1}`)).blob();
