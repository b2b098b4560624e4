// Files that are dropped, pasted or chosen. The server is the only reader: the page
// learns what a file is by offering it as a map, or as targets.

/** @import {Attachment, Work} from "./work.js" */
import { Refusal, view } from "./api.js";
import { isTyping, messageOf } from "./dom.js";
import { viewRequest } from "./reader.js";
import { decodeWork, isSavedWork } from "./saved.js";
import { fileOf, withFiles, withFlags } from "./work.js";

/** @param {(files: File[]) => void} take */
export function listenForFiles(take) {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", () => classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    const files = [...event.clipboardData.files];
    const text = event.clipboardData.getData("text/plain");
    // Cells copied from a spreadsheet come as text and as a picture; files come with their names as text.
    const cells = event.clipboardData.types.includes("text/html");
    if (text.trim() && (cells || files.length === 0)) take([new File([text], "pasted.txt")]);
    else if (files.length) take(files);
  });
}

/** @param {Attachment} file */
const isImage = ({ name }) => /\.(pgm|png|bmp|jpe?g)$/i.test(name);
/** @param {Attachment} file */
const isYAML = ({ name }) => /\.ya?ml$/i.test(name);
/** @type {(field: string, file: Attachment) => Attachment} */
const as = (field, file) => ({ ...file, field });

/**
 * Returns the work with these files in it.
 * @param {Work} work
 * @param {File[]} chosen
 * @param {string} field what they are for; "" if the user has not said
 * @returns {Promise<Work>}
 */
export async function withChosen(work, chosen, field) {
  const files = await Promise.all(
    chosen.map(async (file) => ({ field, name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const saved = files.length === 1 && savedWork(files[0]);
  if (saved) return saved;
  if (field && field !== "map") {
    const main = files.find((file) => !isImage(file)) ?? files[0];
    return withFiles(work, field, [main, ...files.filter((file) => file !== main).map((file) => as("image", file))]);
  }
  if (files.length > 1) return withSeveral(work, files);
  return (
    (await withMissingImage(work, files[0])) ??
    (field ? null : await withTargets(work, files[0])) ??
    withNewMap(work, files)
  );
}

/** @param {Attachment} file */
function savedWork({ name, bytes }) {
  const text = new TextDecoder().decode(bytes);
  if (!isSavedWork(text)) return undefined;
  try {
    return decodeWork(JSON.parse(text));
  } catch (error) {
    throw new Error(`${name} cannot be opened: ${messageOf(error)}`);
  }
}

/**
 * Returns how the work's map is read, or nothing if it, or its list of targets, is refused.
 * @param {Work} work
 */
const reading = (work) =>
  view(viewRequest({ ...work, job: "tour" })).catch((error) => {
    if (!(error instanceof Refusal) || error.status !== 400) throw error;
  });

/**
 * Starts afresh on a map, since places and distances mean nothing on another.
 * @param {Work} work
 * @param {Attachment[]} files the map, then its images
 * @returns {Work}
 */
export const withNewMap = (work, [map, ...images]) => ({
  job: work.job === "gray" ? "tour" : work.job,
  files: [as("map", map), ...images.map((file) => as("image", file))],
  flags: { gray: work.flags.gray },
});

/**
 * Joins a YAML and its image that come one after the other, in either order.
 * @param {Work} work
 * @param {Attachment} file
 */
async function withMissingImage(work, file) {
  const map = fileOf(work, "map");
  if (!map) return undefined;
  const imageLast = isYAML(map) && isImage(file) && !(await reading(withFiles(work, "targets", [])));
  const joined = imageLast
    ? withNewMap(work, [map, file])
    : isImage(map) && isYAML(file) && withNewMap(work, [file, map]);
  return joined && (await reading(joined)) ? joined : undefined;
}

/**
 * Takes a lone file as targets, if it reads as such and as no map but a spreadsheet,
 * which any table can pass for.
 * @param {Work} work
 * @param {Attachment} file
 */
async function withTargets(work, file) {
  if (isImage(file)) return undefined;
  const format = (await reading(withNewMap(work, [file])))?.format;
  if (format && format !== "sheet") return undefined;
  const next = withFlags(withFiles({ ...work, job: "tour" }, "targets", [as("targets", file)]), "tour", {
    targets: [],
    group: [],
  });
  // A table that is neither is more likely a list with a mistake, which the result then points out.
  return (!format && /\.[ct]sv$/i.test(file.name)) || (await reading(next)) ? next : undefined;
}

/**
 * Tries each file as the map, with the next as its targets.
 * @param {Work} work
 * @param {Attachment[]} files
 */
async function withSeveral(work, files) {
  const images = files.filter(isImage);
  const others = files.filter((file) => !isImage(file)).sort((a, b) => Number(isYAML(b)) - Number(isYAML(a)));
  if (others.length > 2 || images.length > 1) {
    throw new Error(
      "Give one map, with its image and one list of targets. Masks have their own buttons among the options.",
    );
  }
  const maps = images.length && !others.some(isYAML) ? [images] : others.map((file) => [file, ...images]);
  const guesses = maps.map((map) => {
    const list = others.find((file) => file !== map[0]);
    const next = withNewMap(work, map);
    return list ? withFiles({ ...next, job: "tour" }, "targets", [as("targets", list)]) : next;
  });
  for (const guess of guesses) if (guesses.length === 1 || (await reading(guess))) return guess;
  return guesses[0];
}
