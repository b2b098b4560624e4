// Turns each job's JSON into what the page shows: words, figures, lines and marks.

/** @import {Scene} from "./scene.js" */
/** @import {Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { fromBase64 } from "./base64.js";
import { area, count, distance, duration, gap, number, percent, sentence } from "./format.js";
import { Route } from "./route.js";
import { pointOf } from "./scene.js";
import { apart } from "./viewport.js";
import { flag } from "./work.js";

/** @typedef {Point & {label: string, name: string, along: number}} Stop along is in cells from the start */

/**
 * @typedef {object} Answer
 * @property {string} headline
 * @property {string} verdict
 * @property {"good" | "bad" | ""} tone
 * @property {Record<string, string>} [facts]
 * @property {Route} [route]
 * @property {Stop[]} [stops]
 * @property {string[]} [stopsAre] the title of their table and the heading of their names
 * @property {(Point & {name: string, reason: string})[]} [skipped]
 * @property {Uint8Array} [overlay] for each cell, its place in the key of overlays
 * @property {string[]} [group] the column that parts several tours, and this one's value in it
 * @property {number} [swath] the tool's width in cells
 * @property {number} [body] the robot's radius in cells
 */

/**
 * @param {Work} work
 * @param {Scene} scene
 * @param {any} result the command's JSON for one route
 * @param {string} [overlay]
 * @returns {Answer}
 */
export function answerOf(work, scene, result, overlay) {
  /** @type {(text?: string) => number} */
  const cells = (text = "0") => scene.toCells(Number(text.replace(",", ".")));
  const body = cells(flag(work, "map", "radius")[0]);
  if (work.job === "tour")
    return { ...tour(scene, result), body, group: result.group && [flag(work, "tour", "group")[0], result.group] };
  if (work.job === "escape") return { ...escaping(work, result), body };
  const swath = cells(flag(work, "cover", "tool-width")[0]);
  return { ...cover(scene, result), body, swath, overlay: overlay ? fromBase64(overlay) : undefined };
}

/**
 * Says how good a length is.
 * @param {{length: number, bound: number, optimal: boolean}} result
 */
function claim({ length, bound, optimal }) {
  if (optimal) return "Proved shortest";
  return bound > 0
    ? `At most ${gap(length, bound)} above the shortest possible`
    : "No bound yet on the shortest possible";
}

/**
 * @param {Scene} scene
 * @param {any} result
 * @returns {Answer}
 */
function tour(scene, result) {
  /** @type {Record<"stops" | "skipped", any[]>} */
  const { stops, skipped: skips } = result;
  const skipped = skips.map((skip) => ({ ...scene.cellOfUser(skip), name: skip.name ?? "", reason: skip.reason }));
  if (!result.found) {
    const verdict =
      result.reason ??
      `${count(skipped.length, "target")} cannot be reached. Move them, or skip them among the options.`;
    return { headline: "No route", verdict: sentence(verdict), tone: "bad", skipped };
  }
  const { length, bound, unit } = result;
  return {
    headline: unit === "cell" && length === result.steps ? count(length, "step") : distance(length, unit),
    verdict:
      stops.length || length
        ? claim(result)
        : "Nothing to visit yet. Add targets with the Target tool, or drop a list.",
    tone: result.optimal && length ? "good" : "",
    facts: {
      ...(result.optimal ? {} : { "No route is shorter than": distance(Math.floor(bound * 100) / 100, unit) }),
      Stops: number(stops.length),
      Turns: number(result.turns),
    },
    route: new Route(result.path),
    stops: stops.map((stop, i) => ({
      ...scene.cellOfUser(stop),
      label: `${i + 1}`,
      name: stop.names?.join(", ") ?? "",
      along: scene.toCells(stop.distance),
    })),
    skipped,
  };
}

/**
 * @param {Scene} scene
 * @param {any} result
 * @returns {Answer}
 */
function cover(scene, result) {
  if (!result.found) return { headline: "No route", verdict: sentence(result.reason), tone: "bad" };
  /** @type {{unit: string, waypoints: Point[]}} */
  const { unit, waypoints } = result;
  return {
    headline: duration(result.seconds),
    verdict: `Cleans ${percent(Math.floor(result.coverage * 1000 + 1e-9) / 1000)} of what the tool can reach`,
    tone: "",
    facts: {
      Length: distance(result.length, unit),
      Turning: `${number((result.turning * 180) / Math.PI, 0)}°`,
      Cleaned: area(result.area, unit),
      Missed: area(result.missed, unit),
      "Out of the tool's reach": area(result.unreachable, unit),
      ...(result.done ? { "Done before": area(result.done, unit) } : {}),
      Waypoints: number(waypoints.length),
    },
    route: new Route(waypoints.map((p) => scene.fromUser(p)).map(({ x, y }) => [x, y])),
  };
}

/**
 * @param {Work} work
 * @param {any} result
 * @returns {Answer}
 */
function escaping(work, result) {
  if (!result.found) {
    const headline = result.needed === undefined ? "No way out" : `Needs ${count(result.needed, "decision")}`;
    return { headline, verdict: sentence(result.reason.replace("no way out: ", "")), tone: "bad" };
  }
  /** @type {{path: number[][], directions: any[]}} */
  const { path, directions } = result;
  const along = [0];
  for (let i = 1; i < path.length; i++) along.push(along[i - 1] + apart(pointOf(path[i - 1]), pointOf(path[i])));
  const [fewest = "decisions"] = flag(work, "escape", "fewest");
  const [compass] = flag(work, "escape", "compass");
  const budgeted = compass && !flag(work, "escape", "exactly").length;
  return {
    headline: count(result[fewest], fewest.slice(0, -1)),
    verdict: budgeted ? `The shortest way out with at most ${compass}` : "No way out has fewer",
    tone: "good",
    facts: { Decisions: number(result.decisions), Turns: number(result.turns), Steps: number(result.steps) },
    route: new Route(path),
    stops: directions.map(({ step, action }, i) => ({
      ...pointOf(path[step]),
      label: `${i + 1}`,
      name: action,
      along: along[step],
    })),
    stopsAre: ["Decisions", "What to do"],
  };
}
