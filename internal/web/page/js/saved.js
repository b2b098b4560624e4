// The saved file. Every later release must read what this one writes; docs/web.md
// describes the format.

/** @import {Work} from "./work.js" */
import { fromBase64, toBase64 } from "./base64.js";
import { fileScopes, jobs } from "./work.js";

const format = "tilewalk-work";
const version = 1;

/** @param {Work} work */
export function encodeWork({ job, flags, files }) {
  const encoded = files.map(({ field, name, bytes }) => ({ field, name, base64: toBase64(bytes) }));
  return `${JSON.stringify({ format, version, job, flags, files: encoded }, null, 2)}\n`;
}

/**
 * Tells a saved file from a map or a list, which may be JSON too.
 * @param {string} text
 */
export const isSavedWork = (text) => text.trimStart().startsWith("{") && text.includes(`"${format}"`);

/**
 * @param {any} saved the parsed JSON
 * @returns {Work}
 */
export function decodeWork(saved) {
  if (saved.version > version) {
    throw new Error(
      `it has format version ${saved.version}, and this tilewalk reads up to ${version}; upgrade tilewalk`,
    );
  }
  need(saved.format === format && saved.version === version, "format or version");
  need(jobs.includes(saved.job), "job");
  need(
    isTable(saved.flags, (scope) => isTable(scope, (values) => isList(values, isText))),
    "flags",
  );
  need(isList(saved.files, isFile), "files");
  /** @type {{field: string, name: string, base64: string}[]} */
  const files = saved.files;
  return {
    job: saved.job,
    flags: saved.flags,
    files: files.map(({ field, name, base64 }) => ({ field, name, bytes: fromBase64(base64) })),
  };
}

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isFile = (file) => Object.hasOwn(fileScopes, file?.field) && isText(file.name) && isText(file.base64);
/** @type {(value: any, each: Check) => boolean} */
const isList = (value, each) => Array.isArray(value) && value.every(each);
/** @type {(value: any, each: Check) => boolean} */
const isTable = (value, each) => value?.constructor === Object && Object.values(value).every(each);

/**
 * @param {boolean} sound
 * @param {string} part
 */
function need(sound, part) {
  if (!sound) throw new Error(`it has no valid ${part}`);
}
