// The user's work: files and flags, and nothing else. Whatever is painted becomes a
// file or a flag, so the page and the command cannot disagree.
// A Work never changes; each function here returns a new one.

/** @import {Change} from "./schema.js" */
/** @import {Frame} from "./scene.js" */

/** @typedef {"tour" | "cover" | "escape" | "gray" | "code"} Job code is gray's binary code */
/** @typedef {Job | "map"} Scope the map's flags are shared by the jobs on that map */
/** @typedef {{field: string, name: string, bytes: Uint8Array<ArrayBuffer>}} Attachment */
/** @typedef {Record<string, string[]>} Flags */
/** @typedef {Change | {field: "places", frame: Frame}} Pending places are still spelt in that frame */

/**
 * A desk holds one map, or the sweeps, with the work of the jobs that use it.
 * @typedef {object} Desk
 * @property {Job[]} jobs the one that was shown last comes first
 * @property {Job[]} touched those in which the user has changed something
 * @property {Attachment[]} files
 * @property {Partial<Record<Scope, Flags>>} flags
 * @property {Pending[]} pending edits that the server has yet to write into the files
 */

/** @typedef {{job: Job, desks: Desk[]}} Work every job is at exactly one desk */
/** @typedef {(work: Work) => Work} Edit */
/** @typedef {{files: Attachment[], flags: [string, string][]}} Request */

/** @type {Job[]} */
export const mapJobs = ["tour", "cover", "escape"];
/** @type {Job[]} */
export const grayJobs = ["gray", "code"];

/** The scope of each field that takes a file. @type {Record<string, Scope>} */
export const fileScopes = {
  map: "map",
  image: "map",
  keepout: "map",
  targets: "tour",
  "speed-mask": "tour",
  zone: "cover",
  done: "cover",
  axes: "gray",
  states: "gray",
};

/** @type {(jobs: Job[]) => Desk} */
export const emptyDesk = (jobs) => ({ jobs, touched: [], files: [], flags: {}, pending: [] });

/** @type {Work} */
export const noWork = { job: "tour", desks: [emptyDesk(mapJobs), emptyDesk(grayJobs)] };

/** @type {(work: Work, job?: Job) => Desk} */
export const deskOf = (work, job = work.job) => work.desks.find(({ jobs }) => jobs.includes(job)) ?? emptyDesk([job]);

/** @param {Work} work */
export const hasMap = (work) => mapJobs.includes(work.job);

/**
 * Returns the name of the job's command, and of its route on the server.
 * @param {Work} work
 */
export const commandName = (work) => (work.job === "code" ? "gray" : work.job);

/**
 * Changes the desk of the job that is shown.
 * @param {Work} work
 * @param {Partial<Desk>} changes
 * @returns {Work}
 */
export function withDesk(work, changes) {
  const shown = deskOf(work);
  return { ...work, desks: work.desks.map((desk) => (desk === shown ? { ...desk, ...changes } : desk)) };
}

/** @type {(work: Work, changes: Partial<Desk>) => Work} */
const touching = (work, changes) =>
  withDesk(work, { ...changes, touched: [...new Set([...deskOf(work).touched, work.job])] });

/** @type {(work: Work, job: Job) => Work} */
export const withJob = (work, job) =>
  withDesk({ ...work, job }, { jobs: [...new Set([job, ...deskOf(work, job).jobs])] });

/** @type {(work: Work, scope: Scope, name: string) => string[]} */
export const flag = (work, scope, name) => deskOf(work).flags[scope]?.[name] ?? [];

/**
 * Sets flags; one with no values is removed.
 * @param {Work} work
 * @param {Scope} scope
 * @param {Flags} changes
 */
export function withFlags(work, scope, changes) {
  const { flags } = deskOf(work);
  const merged = Object.entries({ ...flags[scope], ...changes }).filter(([, values]) => values.length > 0);
  return touching(work, { flags: { ...flags, [scope]: Object.fromEntries(merged) } });
}

/**
 * Sets flags that the user did not choose.
 * @type {(work: Work, scope: Scope, changes: Flags) => Work}
 */
export const withDefaults = (work, scope, changes) =>
  withDesk(withFlags(work, scope, changes), { touched: deskOf(work).touched });

/** @type {(work: Work, scope: Scope, name: string, value: string) => Work} */
export const withValue = (work, scope, name, value) =>
  withFlags(work, scope, { [name]: [...flag(work, scope, name), value] });

/** @type {(work: Work, change: Pending) => Work} */
export const withPending = (work, change) => touching(work, { pending: [...deskOf(work).pending, change] });

/** @type {(work: Work, field: string) => Attachment | undefined} */
export const fileOf = (work, field) => deskOf(work).files.find((file) => file.field === field);

/**
 * Returns the files whose field is wanted. An image goes with the file before it.
 * @param {Attachment[]} files
 * @param {(field: string) => boolean} wanted
 */
export function filesWhere(files, wanted) {
  let owner = "";
  return files.filter(({ field }) => {
    if (field !== "image") owner = field;
    return wanted(owner);
  });
}

/**
 * Replaces the file of a field, with its image and its pending edits.
 * @param {Work} work
 * @param {string} field
 * @param {Attachment[]} files the new file, then its image if it has one; none to remove it
 */
export function withFiles(work, field, files) {
  const desk = deskOf(work);
  const kept = filesWhere(desk.files, (other) => other !== field);
  return touching(work, {
    files: field === "map" ? [...files, ...kept] : [...kept, ...files],
    pending: desk.pending.filter((change) => change.field !== field),
  });
}

/**
 * Returns the desks without these jobs and their work.
 * @param {Desk[]} desks
 * @param {Job[]} leaving
 * @returns {Desk[]}
 */
function without(desks, leaving) {
  /** @param {string} scope */
  const stays = (scope) => !leaving.some((job) => job === scope);
  const rest = desks.map((desk) => ({
    jobs: desk.jobs.filter(stays),
    touched: desk.touched.filter(stays),
    files: filesWhere(desk.files, (field) => stays(fileScopes[field])),
    flags: Object.fromEntries(Object.entries(desk.flags).filter(([scope]) => stays(scope))),
    pending: desk.pending.filter(({ field }) => stays(fileScopes[field])),
  }));
  return rest.filter(({ jobs }) => jobs.length > 0);
}

/**
 * Gives a job an empty desk, ready for a new map. The jobs in which the user has done
 * nothing come along; the others keep their map and their work.
 * @param {Work} work
 * @param {Job} job one of mapJobs
 * @returns {Work}
 */
export function withNewDesk(work, job) {
  const idle = mapJobs.filter((other) => other !== job && !deskOf(work, other).touched.includes(other));
  return { job, desks: [emptyDesk([job, ...idle]), ...without(work.desks, [job, ...idle])] };
}

/**
 * Moves the job that is shown to the map of another, and starts it afresh there.
 * @param {Work} work
 * @param {Job} host
 */
export function withMapOf(work, host) {
  const moved = { job: host, desks: without(work.desks, [work.job]) };
  return { ...withDesk(moved, { jobs: [work.job, ...deskOf(moved).jobs] }), job: work.job };
}

/**
 * Shows the sweep, with none of its files and flags.
 * @param {Work} work
 */
export function withNewSweep(work) {
  const next = withJob(work, "gray");
  return withDesk(next, { files: [], flags: { ...deskOf(next).flags, gray: {} } });
}

/** @type {(field: string, name: string, text: string) => Attachment} */
export const textFile = (field, name, text) => ({ field, name, bytes: new TextEncoder().encode(text) });

/**
 * Returns the map's file name without its extension.
 * @param {Work} work
 */
export const stem = (work) => (fileOf(work, "map")?.name ?? "gray").replace(/(-edited)?(\.[^.]*)?$/, "");

/**
 * Returns what the server, or the command, needs for the work's job.
 * @param {Work} work
 * @returns {Request}
 */
export function requestOf(work) {
  const desk = deskOf(work);
  /** @type {Scope[]} */
  const scopes = hasMap(work) ? ["map", work.job] : [work.job];
  const everyCell = flag(work, "tour", "targets").length > 0;
  const used = (/** @type {string} */ field) =>
    scopes.includes(fileScopes[field]) && !(field === "targets" && everyCell);
  /** A job's own flag wins over the map's. @type {Flags} */
  const flags = Object.assign({}, ...scopes.map((scope) => desk.flags[scope]));
  // Those who fill orders are pickers, and the result then calls them so.
  const { robots, ...others } = flags;
  const named = flags.group && robots ? { ...others, pickers: robots } : flags;
  return { files: filesWhere(desk.files, used), flags: pairsOf(named) };
}

/** @type {(flags: Flags) => [string, string][]} */
const pairsOf = (flags) =>
  Object.entries(flags).flatMap(([name, values]) =>
    values.map((value) => /** @type {[string, string]} */ ([name, value])),
  );

/** Names for the contents of files, so that they need not be compared. @type {WeakMap<Uint8Array, string>} */
export const contentIds = new WeakMap();

/** @param {Uint8Array} bytes */
export function contentId(bytes) {
  const id = contentIds.get(bytes) ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  contentIds.set(bytes, id);
  return id;
}

/**
 * Returns a text that two requests share only if they ask the same.
 * @param {Request} request
 */
export const keyOf = ({ files, flags }) =>
  JSON.stringify([flags, files.map(({ field, name, bytes }) => [field, name, contentId(bytes)])]);
