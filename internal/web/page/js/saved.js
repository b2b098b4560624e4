// The saved file. Every later release must read what this one writes; docs/web.md
// describes the format.

/** @import {Attachment, Desk, Job, Work} from "./work.js" */
import { fromBase64, toBase64 } from "./base64.js";
import { emptyDesk, fileScopes, filesWhere, grayJobs, mapJobs, withJob } from "./work.js";

const format = "tilewalk-work";
const version = 2;
const jobs = [...mapJobs, ...grayJobs];

/** @param {Work} work */
export function encodeWork({ job, desks }) {
  /** @param {Attachment} file */
  const encode = ({ field, name, bytes }) => ({ field, name, base64: toBase64(bytes) });
  const encoded = desks.map((desk) => ({ ...desk, files: desk.files.map(encode) }));
  return `${JSON.stringify({ format, version, job, desks: encoded }, null, 2)}\n`;
}

/**
 * Tells a saved file from a map or a list, which may be JSON too.
 * @param {Uint8Array} bytes
 */
export function isSavedWork(bytes) {
  const decoder = new TextDecoder();
  return /^\s*\{/.test(decoder.decode(bytes.subarray(0, 1024))) && decoder.decode(bytes).includes(`"${format}"`);
}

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
  need(saved.format === format && [1, version].includes(saved.version), "format or version");
  need(isJob(saved.job), "job");
  if (saved.version === 1) return fromVersion1(saved);
  need(isList(saved.desks, isDesk), "desks");
  /** @type {Desk[]} */
  const desks = saved.desks.map((/** @type {any} */ desk) => ({ ...desk, ...contentsOf(desk) }));
  const seated = desks.flatMap((desk) => desk.jobs);
  need(seated.toSorted().join() === jobs.toSorted().join(), "desk for each job");
  return { job: saved.job, desks };
}

/**
 * @param {any} saved
 * @returns {Pick<Desk, "files" | "flags">}
 */
function contentsOf(saved) {
  need(
    isTable(saved.flags, (scope) => isTable(scope, (values) => isList(values, isText))),
    "flags",
  );
  need(isList(saved.files, isFile), "files");
  /** @type {{field: string, name: string, base64: string}[]} */
  const files = saved.files;
  return {
    flags: saved.flags,
    files: files.map(({ field, name, base64 }) => ({ field, name, bytes: fromBase64(base64) })),
  };
}

/**
 * Version 1 has one map for all jobs, and either a sweep or a binary code under gray.
 * @param {any} saved
 */
function fromVersion1(saved) {
  const { files, flags: allFlags } = contentsOf(saved);
  const { gray, ...flags } = allFlags;
  /** @type {Job} */
  const grayJob = gray?.bits || gray?.length ? "code" : "gray";
  const axes = filesWhere(files, (field) => field === "axes");
  const used = (/** @type {Job} */ job) =>
    job === saved.job || job in flags || files.some(({ field }) => fileScopes[field] === job);
  const desks = [
    { ...emptyDesk(mapJobs), touched: mapJobs.filter(used), files: files.filter((f) => !axes.includes(f)), flags },
    { ...emptyDesk(grayJobs), files: axes, flags: gray ? { [grayJob]: gray } : {} },
  ];
  return withJob(withJob({ job: grayJob, desks }, grayJob), saved.job === "gray" ? grayJob : saved.job);
}

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isJob = (value) => jobs.includes(value);
/** @type {Check} */
const isFile = (file) => Object.hasOwn(fileScopes, file?.field) && isText(file.name) && isText(file.base64);
/** @type {Check} */
const isDesk = (desk) =>
  isList(desk?.jobs, isJob) && isList(desk.touched, isJob) && isList(desk.pending, (edit) => isText(edit?.field));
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
