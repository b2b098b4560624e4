// The panel of results, and its links to the board and the player.

/** @import {Board} from "./board.js" */
/** @import {Answer, Choices, Skipped} from "./schema.js" */
/** @import {Run} from "./run.js" */
/** @import {Rows} from "./table.js" */
import { fromBase64 } from "./base64.js";
import { byId, make, showFacts, typed } from "./dom.js";
import { styleOf } from "./draw-route.js";
import { moment } from "./format.js";
import { showKey } from "./key.js";
import { Player } from "./player.js";
import { lastAtMost, Route } from "./route.js";
import { pointOf } from "./scene.js";
import { Table } from "./table.js";
import { withFields } from "./wording.js";

export class Results {
  #board;
  #actions;
  #player = new Player((now, played, over) => this.#moved(now, played, over));
  /** @type {Table | undefined} */
  #stops;
  /** When the robot comes to each stop of that table. @type {number[]} */
  #arrivals = [];
  /** The row that picks the routes on the board. It outlasts an edit. @type {{id: string, row: number} | undefined} */
  #chosen;
  /** The names of the tables among which it was chosen. */
  #kinds = "";
  /** @type {{answer?: Answer, routes: Route[], overlay?: Uint8Array, floors?: Rows & {chosen: number}}} */
  #whole = { routes: [] };

  /**
   * @param {Board} board
   * @param {{refocus(): void, setCompass(decisions: number): void}} actions
   */
  constructor(board, actions) {
    this.#board = board;
    this.#actions = actions;
  }

  /**
   * Shows all that a run says besides its answer.
   * @param {Run} run
   */
  showRun({ running, stopped, progress, error = "", warnings, results }) {
    const [plan, stop] = [byId("plan"), byId("stop")];
    const focused = document.activeElement === plan || document.activeElement === stop;
    [plan.hidden, stop.hidden] = [running, !running];
    if (focused) (running ? stop : plan).focus({ preventScroll: true });
    byId("answer").ariaBusy = `${running}`;
    byId("stopped").hidden = running || !stopped || results.length === 0;
    const bar = typed("progress", HTMLProgressElement);
    bar.hidden = !running;
    bar.value = progress?.done ?? 0;
    byId("figures").textContent = (running && progress?.status) || "";
    byId("error").replaceChildren(...(error ? withFields(error) : []));
    // The map's own warnings must show even if the job never ran.
    const mapWarnings = byId("stage").hidden ? [] : (this.#board.scene?.warnings ?? []);
    const news = [...new Set([...mapWarnings, ...warnings])];
    const shown = news.length > 20 ? [...news.slice(0, 19), `and ${news.length - 19} more warnings`] : news;
    byId("warnings").replaceChildren(...shown.map((text) => make("p", { className: "note" }, ...withFields(text))));
  }

  /**
   * @param {Answer | undefined} answer
   * @param {{overlay?: string, floors?: Rows & {chosen: number}}} [more] floors picks among those of one file
   */
  showAnswer(answer, { overlay, floors } = {}) {
    byId("headline").textContent = answer?.headline ?? "";
    byId("verdict").replaceChildren(...withFields(answer?.verdict ?? ""));
    byId("answer").dataset.tone = answer?.tone ?? "";
    showFacts(byId("facts"), answer?.facts ?? []);
    const routes = answer?.routes?.map((route, index) => new Route(route, index)) ?? [];
    this.#whole = { answer, routes, overlay: overlay ? fromBase64(overlay) : undefined, floors };
    this.#showChosen();
  }

  /** Goes back to the first of several routes, as for a new job. */
  forgetChoice() {
    this.#chosen = undefined;
  }

  /** Returns the one route that the user has picked among several. */
  get pickedRoute() {
    const { routes } = this.#board;
    return routes.length === 1 ? routes[0].index : undefined;
  }

  #showChosen() {
    const { answer, routes: every, overlay, floors } = this.#whole;
    const choices = answer?.choices ?? [];
    const pickers = choices.filter(({ rows }) => rows.some((row) => row.routes));
    // Under other tables, the same row would mean something else.
    const kinds = pickers.map(({ id }) => id).join();
    if (kinds && kinds !== this.#kinds) this.forgetChoice();
    this.#kinds = kinds || this.#kinds;
    const kept = pickers.find(({ id }) => id === this.#chosen?.id)?.rows[this.#chosen?.row ?? 0];
    if (!kept?.routes && pickers.length > 0) this.#chosen = { id: pickers[0].id, row: 0 };
    const picked = kept?.routes ?? pickers[0]?.rows[0].routes;
    const routes = picked ? picked.map((i) => every[i]) : every;

    const oneRobot = routes.every(({ robot }) => robot === routes[0].robot);
    for (const [i, route] of routes.entries()) route.colour = oneRobot ? i : route.robot;

    const focused = document.activeElement?.closest("table")?.id;
    const lists = [...(floors ? [floors] : []), ...choices.map((one) => this.#choiceRows(one, new Set(routes)))];
    const tables = lists.map((rows) => new Table(rows));
    const skipped = answer?.skipped?.length ? new Table(this.#skipRows(answer.skipped)) : undefined;
    const only = routes.length === 1 && routes[0].stops.length > 0 ? routes[0] : undefined;
    this.#stops = answer && only && new Table(this.#stopRows(answer, only));
    this.#arrivals = only?.stops.map(({ arrive }) => arrive) ?? [];
    byId("tables").replaceChildren(...[...tables, skipped, this.#stops].flatMap((table) => table?.element ?? []));
    for (const [i, table] of tables.entries()) table.mark(lists[i].chosen, lists[i].id === focused);
    byId("print").hidden = !routes.some(({ stops }) => stops.length > 0);

    this.#board.showAnswer(answer, routes, routes.length === every.length ? overlay : undefined);
    // While the next answer is awaited, the marks stay those of the last.
    if (answer?.routes || answer?.tone) {
      const names = routes.flatMap(({ groups }) => groups ?? []);
      this.#board.focus = answer.column ? { column: answer.column, names } : undefined;
      this.#actions.refocus();
    }
    this.#player.load(routes);
    showKey(this.#board);
  }

  /**
   * @param {Choices} choices
   * @param {Set<Route>} shown
   * @returns {Rows & {chosen: number}}
   */
  #choiceRows({ id, title, columns, rows }, shown) {
    const { routes } = this.#whole;
    return {
      id,
      title,
      columns,
      count: rows.length,
      chosen: id === this.#chosen?.id ? this.#chosen.row : rows.findIndex(({ current }) => current),
      row(i) {
        const [first, ...rest] = rows[i].cells;
        const own = rows[i].routes?.map((index) => routes[index]) ?? [];
        const alike =
          shown.size > 1 && own.length > 0 && own.every((one) => shown.has(one) && one.colour === own[0].colour);
        return [alike ? make("span", {}, swatchOf(own[0]), first) : first, ...rest];
      },
      choose: (row) => {
        const { compass } = rows[row];
        if (compass !== undefined) return this.#actions.setCompass(compass);
        if (!rows[row].routes) return;
        this.#chosen = { id, row };
        this.#showChosen();
      },
    };
  }

  /** @type {(answer: Answer, route: Route) => Rows} */
  #stopRows({ stopsTitle = "Stops", stopColumns = [] }, { name, stops }) {
    return {
      id: "stops",
      title: name ? `${stopsTitle}: ${name}` : stopsTitle,
      columns: ["#", ...stopColumns],
      count: stops.length,
      row: (i) => [`${i + 1}`, ...stops[i].cells],
      choose: (i) => {
        this.#player.seek(stops[i].arrive);
        this.#stops?.mark(i);
        this.#board.pointAt(pointOf(stops[i].cell));
      },
    };
  }

  /** @type {(skipped: Skipped[]) => Rows} */
  #skipRows(skipped) {
    return {
      id: "skipped",
      title: "Left out",
      columns: ["Target", "Why"],
      count: skipped.length,
      row: (i) => [skipped[i].name, skipped[i].reason],
      choose: (i) => {
        const { cell } = skipped[i];
        if (cell) this.#board.pointAt(pointOf(cell));
      },
    };
  }

  /** @type {(now: number, played: number, over: boolean) => void} */
  #moved(now, played, over) {
    const { answer, routes } = this.#board;
    this.#board.showMoment(over ? Infinity : now);
    byId("walked").textContent = routes.length > 0 ? moment(played, answer?.clock ?? "") : "";
    this.#stops?.mark(over ? -1 : lastAtMost(this.#arrivals, now + 1e-6));
  }
}

/**
 * Returns a sample of a route's line.
 * @param {Route} route
 */
function swatchOf(route) {
  const { colour, dashes } = styleOf(route);
  const stops = [];
  let at = 0;
  for (const [i, length] of dashes.entries()) {
    // Round caps lengthen each dash by the width of the line, and shorten each gap.
    at += 3 * (i % 2 === 0 ? length + 1 : length - 1);
    stops.push(`${i % 2 === 0 ? `var(--${colour})` : "transparent"} 0 ${at}px`);
  }
  const swatch = make("span", { className: "swatch" });
  swatch.style.background = stops.length > 0 ? `repeating-linear-gradient(90deg, ${stops})` : `var(--${colour})`;
  return swatch;
}
