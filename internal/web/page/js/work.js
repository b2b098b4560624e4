// The user's work: a job, its files and its flags, and nothing else. Whatever is
// painted becomes a file or a flag, so the page and the command cannot disagree.
// A Work never changes; each function here returns a new one.

/** @typedef {"tour" | "cover" | "escape" | "gray"} Job */
/** @typedef {Job | "map"} Scope the map's flags are shared by the jobs that have a map */
/** @typedef {{field: string, name: string, bytes: Uint8Array<ArrayBuffer>}} Attachment */
/** @typedef {Record<string, string[]>} Flags */
/** @typedef {{job: Job, files: Attachment[], flags: Partial<Record<Scope, Flags>>}} Work */
/** @typedef {{files: Attachment[], flags: [string, string][]}} Request */

/** @type {Job[]} */
export const jobs = ["tour", "cover", "escape", "gray"];

/** The scope of each field that takes a file. @type {Record<string, Scope>} */
export const fileScopes = {
  map: "map",
  image: "map",
  keepout: "map",
  targets: "tour",
  zone: "cover",
  done: "cover",
  axes: "gray",
};

/**
 * @param {Work} work
 * @param {Scope} scope
 * @param {string} name
 */
export const flag = (work, scope, name) => work.flags[scope]?.[name] ?? [];

/**
 * Sets flags; one with no values is removed.
 * @param {Work} work
 * @param {Scope} scope
 * @param {Flags} changes
 * @returns {Work}
 */
export function withFlags(work, scope, changes) {
  const merged = Object.entries({ ...work.flags[scope], ...changes }).filter(([, values]) => values.length > 0);
  return { ...work, flags: { ...work.flags, [scope]: Object.fromEntries(merged) } };
}

/**
 * @param {Work} work
 * @param {string} field
 */
export const fileOf = (work, field) => work.files.find((file) => file.field === field);

/**
 * Replaces the file of a field, together with the image that follows it.
 * @param {Work} work
 * @param {string} field
 * @param {Attachment[]} files the new file, then its image if it has one; none to remove it
 * @returns {Work}
 */
export function withFiles(work, field, files) {
  let owner = "";
  const kept = work.files.filter((file) => {
    if (file.field !== "image") owner = file.field;
    return owner !== field;
  });
  return { ...work, files: field === "map" ? [...files, ...kept] : [...kept, ...files] };
}

/**
 * @param {string} field
 * @param {string} name
 * @param {string} text
 * @returns {Attachment}
 */
export const textFile = (field, name, text) => ({ field, name, bytes: new TextEncoder().encode(text) });

/**
 * Returns the map's file name without its extension.
 * @param {Work} work
 */
export const stem = (work) => (fileOf(work, "map")?.name ?? "floor").replace(/(-edited)?(\.[^.]*)?$/, "");

/**
 * Returns what the server, or the command, needs for the work's job.
 * @param {Work} work
 * @returns {Request}
 */
export function requestOf(work) {
  /** @type {Scope[]} */
  const scopes = work.job === "gray" ? ["gray"] : ["map", work.job];
  const everyCell = flag(work, "tour", "targets").length > 0;
  let used = false;
  const files = work.files.filter(({ field }) => {
    if (field !== "image") used = scopes.includes(fileScopes[field]) && !(field === "targets" && everyCell);
    return used;
  });
  const flags = scopes
    .flatMap((scope) => Object.entries(work.flags[scope] ?? {}))
    .flatMap(([name, values]) => values.map((value) => /** @type {[string, string]} */ ([name, value])));
  return { files, flags };
}
