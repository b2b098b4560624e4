// Edits that need the server. A stroke joins the work at once as a pending edit, so that
// it can be undone, stored and saved; the server then writes it into the files.

/** @import {Change} from "./schema.js" */
/** @import {Frame} from "./scene.js" */
/** @import {Edit, Scope, Work} from "./work.js" */
import * as api from "./api.js";
import { fromBase64 } from "./base64.js";
import { notify } from "./notice.js";
import { listFields, mapFields, mapRequest } from "./reader.js";
import { cellIn, pointsIn, Scene } from "./scene.js";
import { withLabels } from "./wording.js";
import { deskOf, fileOf, fileScopes, flag, withDesk, withFiles, withFlags, withJob } from "./work.js";

/**
 * Returns the work with its first pending edit carried out, or dropped if the server refuses it.
 * @param {Work} work
 * @param {AbortSignal} signal
 * @param {(change: Edit) => void} edit lets a notice offer another way
 */
export async function withFirstEditDone(work, signal, edit) {
  const { pending, touched, jobs } = deskOf(work);
  const [first, ...rest] = pending;
  // A refusal here is of the new scale itself. The edit then waits until that is mended.
  if ("frame" in first) return withDesk(await respelt(work, first.frame, signal), { pending: rest, touched });
  try {
    const next = withDesk({ ...(await written(work, first, signal)), job: work.job }, { pending: rest, touched, jobs });
    if (first.rescale) offerOwnNumbers(work, next, edit);
    return next;
  } catch (error) {
    if (!(error instanceof api.Refusal) || signal.aborted) throw error;
    notify(`That edit was not made.\n${withLabels(error.message)}`, { bad: true });
    // Later edits of a list count its rows as this one would have left them.
    return withDesk(work, { pending: rest.filter(({ field }) => field !== "targets" || field !== first.field) });
  }
}

/** @type {(before: Work, after: Work, edit: (change: Edit) => void) => void} */
function offerOwnNumbers(before, after, edit) {
  const [own, rewritten] = [before, after].map((work) => fileOf(work, "targets"));
  if (!own || own.bytes.every((byte, i) => byte === rewritten?.bytes[i])) return;
  notify(`The targets of ${own.name} stay where they were on the map, so their numbers now follow the new scale.`, {
    actions: { "Use the file's own numbers": () => edit((work) => withFiles(withJob(work, "tour"), "targets", [own])) },
  });
}

/**
 * @param {Work} work
 * @param {Change} change
 * @param {AbortSignal} signal
 */
async function written(work, change, signal) {
  const ofList = change.field === "targets";
  const request = ofList
    ? mapRequest(withFlags(withJob(work, "tour"), "tour", { targets: [] }), listFields)
    : mapRequest(work, [...mapFields, "mask-sheet", change.field]);
  request.flags.push(["change", JSON.stringify(change)]);
  const { files, flags } = await api.edit(request, signal);
  const attachments = files.map(({ field, name, content }) => ({ field, name, bytes: fromBase64(content) }));
  return withFlags(withFiles(work, change.field, attachments), fileScopes[change.field], flags ?? {});
}

/** The flags that hold places or areas. @type {[Scope, string[]][]} */
const placeFlags = [
  ["map", ["start"]],
  ["tour", ["end", "target", "robot", "link", "terrain", "one-way"]],
  ["cover", ["end", "robot", "zone"]],
  ["escape", ["exit", "one-way"]],
];

/**
 * Spells every place anew, so that it stays where it was before the scale changed.
 * @param {Work} work
 * @param {Frame} before
 * @param {AbortSignal} signal
 */
async function respelt(work, before, signal) {
  const scene = new Scene(await api.view(mapRequest(work, mapFields), signal));
  /** @param {string} text */
  const respell = (text) => {
    const cell = cellIn(before, text);
    const points = cell ? [cell] : pointsIn(before, text);
    return points.map((point) => scene.spell(point)).join(",") || text;
  };
  // Places stand before any "=", and a link has ":" between its two.
  const respellValue = (/** @type {string} */ value) =>
    value.replace(/^[^=]*/, (places) => places.split(":").map(respell).join(":"));
  let next = work;
  for (const [scope, names] of placeFlags) {
    for (const name of names.filter((one) => flag(work, scope, one).length > 0)) {
      next = withFlags(next, scope, { [name]: flag(work, scope, name).map(respellValue) });
    }
  }
  if (flag(work, "cover", "tool-width")[0] !== usualToolWidth(before)) return next;
  return withFlags(next, "cover", { "tool-width": [usualToolWidth(scene)] });
}

/** @param {Frame} frame */
export const usualToolWidth = ({ resolution }) => (resolution ? "0.35" : "1");
