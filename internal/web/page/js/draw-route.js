// The middle layer: zones, links, the routes, and every mark. Marks differ in shape as well
// as colour.

/** @import {Colours} from "./colours.js" */
/** @import {Mark, Marks} from "./marks.js" */
/** @import {Answer} from "./schema.js" */
/** @import {Route} from "./route.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Point, Viewport} from "./viewport.js" */
import { pointOf } from "./scene.js";
import { clamp, holds } from "./viewport.js";

/** With more than this many on screen, marks shrink to dots and lose their numbers. */
const crowd = 150;

/** @type {(keyof Colours)[]} */
const routeColours = ["accent", "route-1", "route-2", "route-3", "route-4", "route-5"];
/** In widths of the line. Their number is prime to that of the colours, so that pairs seldom repeat. */
const routeDashes = [[], [3, 2], [0.1, 2], [5, 2, 0.1, 2], [7, 3]];

/**
 * Returns how a route is told from others: by its dashes as well as its colour.
 * @param {Route} route
 */
export const styleOf = ({ colour }) => ({
  colour: routeColours[colour % routeColours.length],
  dashes: routeDashes[colour % routeDashes.length],
});

export class RoutePainter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Viewport} viewport
   * @param {Colours} colours
   */
  constructor(pen, viewport, colours) {
    this.pen = pen;
    this.viewport = viewport;
    this.colours = colours;
    this.seen = viewport.visible(20);
    this.radius = clamp(viewport.scale * 0.34, 9, 15);
    Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  }

  /**
   * @param {Scene} scene
   * @param {Marks | undefined} marks
   * @param {Answer | undefined} answer
   * @param {Route[]} routes
   * @param {number} moment on the answer's clock
   */
  all(scene, marks, answer, routes, moment) {
    const { places = [], areas = [] } = marks ?? {};
    const colours = [...new Set(routes.map(({ colour }) => colour))];
    for (const route of routes) {
      // Routes that share an aisle run side by side.
      const shift =
        ((colours.indexOf(route.colour) + 0.5) / colours.length - 0.5) * Math.min(this.viewport.scale * 0.6, 16);
      this.pen.translate(shift, shift);
      this.#route(route, route.walkedBy(moment), answer?.swath ?? 0);
      this.pen.translate(-shift, -shift);
    }
    this.#zones(areas.filter(({ name }) => name === "zone").map(({ corners }) => corners));
    const ends = places.filter(({ role }) => role === "link");
    this.#links([...scene.links, ...Map.groupBy(ends, ({ index }) => index).values()]);
    this.#marks(places, answer, routes.length === 1 ? routes[0] : undefined);
    for (const route of routes.filter(({ begin, end }) => begin <= moment && moment < end)) {
      const colour = routes.length > 1 ? styleOf(route).colour : "text";
      this.#robot(route.at(route.walkedBy(moment)), answer?.body ?? 0, this.colours[colour]);
    }
  }

  /** @param {Point[][]} links the cells that each joins */
  #links(links) {
    const { pen, colours, radius } = this;
    for (const ends of links.map((cells) => cells.map((cell) => this.viewport.toScreen(cell)))) {
      pen.beginPath();
      for (const { x, y } of ends) pen.lineTo(x, y);
      pen.setLineDash([2, 6]);
      Object.assign(pen, { strokeStyle: colours.exit, lineWidth: 2 }).stroke();
      pen.setLineDash([]);
      for (const { x, y } of ends) {
        const diamond = [0, 1, 2, 3].map((i) => ({
          x: x + radius * Math.cos((i * Math.PI) / 2),
          y: y + radius * Math.sin((i * Math.PI) / 2),
        }));
        this.#polygon(diamond);
        this.#badge({ x, y }, colours.exit, "");
      }
    }
  }

  /** @param {Point[][]} zones */
  #zones(zones) {
    const { pen } = this;
    pen.save();
    pen.setLineDash([7, 5]);
    for (const corners of zones) {
      this.#polygon(corners.map((p) => this.viewport.toScreen(p)));
      Object.assign(pen, { globalAlpha: 0.12, fillStyle: this.colours.zone }).fill("evenodd");
      Object.assign(pen, { globalAlpha: 1, strokeStyle: this.colours.zone, lineWidth: 2 }).stroke();
    }
    pen.restore();
  }

  /**
   * Draws the route, faintly beyond the distance walked.
   * @param {Route} route
   * @param {number} walked in cells
   * @param {number} swath the width of the tool in cells, or 0
   */
  #route(route, walked, swath) {
    const { pen, colours } = this;
    const style = styleOf(route);
    const colour = colours[style.colour];
    const width = clamp(this.viewport.scale * 0.14, route.points.length > 2000 && this.viewport.scale < 1 ? 1 : 2, 5);
    const here = route.at(walked);
    const behind = walked < route.length ? [...route.points.slice(0, here.corner + 1), here] : route.points;
    if (behind !== route.points) {
      if (swath) this.#line(behind, colours.cleaned, swath * this.viewport.scale);
      pen.globalAlpha = 0.25;
      this.#line(route.points, colour, width);
      pen.globalAlpha = 1;
    }
    pen.setLineDash(style.dashes.map((length) => length * width));
    this.#line(behind, colour, width);
    pen.setLineDash([]);
    pen.fillStyle = colour;
    this.#arrows(behind, width);
  }

  /**
   * @param {Route["points"]} points
   * @param {string} strokeStyle
   * @param {number} lineWidth
   */
  #line(points, strokeStyle, lineWidth) {
    const { pen, viewport } = this;
    const { left, right, top, bottom } = viewport.visible(lineWidth);
    const near = 1.5 / viewport.scale;
    let [from, down] = [points[0], false];
    pen.beginPath();
    // Leaving out what is off screen or finer than a pixel keeps a long route quick.
    for (const to of points) {
      if (Math.abs(to.x - from.x) + Math.abs(to.y - from.y) < near && !to.linked && to !== points[points.length - 1])
        continue;
      const off =
        to.linked ||
        Math.max(from.x, to.x) < left ||
        Math.min(from.x, to.x) > right ||
        Math.max(from.y, to.y) < top ||
        Math.min(from.y, to.y) > bottom;
      if (!off) {
        const [a, b] = [viewport.toScreen(from), viewport.toScreen(to)];
        if (!down) pen.moveTo(a.x, a.y);
        pen.lineTo(b.x, b.y);
      }
      [from, down] = [to, !off];
    }
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }

  /**
   * Puts an arrowhead on each long leg. It stands past the middle, so that those of
   * a way there and a way back do not meet.
   * @param {Route["points"]} points
   * @param {number} width of the line
   */
  #arrows(points, width) {
    for (let i = 1; i < points.length; i++) {
      const [dx, dy] = [points[i].x - points[i - 1].x, points[i].y - points[i - 1].y];
      if (points[i].linked || Math.hypot(dx, dy) * this.viewport.scale < 48) continue;
      const at = { x: points[i].x - dx * 0.38, y: points[i].y - dy * 0.38 };
      if (holds(this.seen, at)) this.#dart(this.viewport.toScreen(at), Math.atan2(dy, dx), 3.5 + width * 1.3).fill();
    }
  }

  /**
   * @param {Mark[]} places
   * @param {Answer | undefined} answer
   * @param {Route | undefined} route the one whose stops are numbered
   */
  #marks(places, answer, route) {
    const { colours, radius, pen } = this;
    const having = (/** @type {string[]} */ ...roles) => places.filter(({ role }) => roles.includes(role));
    const targets = [...new Map(having("target").map((mark) => [mark.y * 2 ** 26 + mark.x, mark])).values()];
    const stops = route?.stops.map(({ cell }, i) => ({ ...pointOf(cell), label: `${i + 1}` })) ?? [];
    const skipped = answer?.skipped?.flatMap(({ cell }) => (cell ? pointOf(cell) : [])) ?? [];
    this.#many(targets, colours.target, (at) => this.#disc(at, radius * 0.6, colours.target));
    this.#many(stops, "", (at, { label }) => this.#disc(at, radius, colours.target, label));
    this.#many(skipped, colours.bad, (at) => this.#disc(at, radius, colours.bad, "×"));
    for (const at of this.#onScreen(having("exit", "end"))) {
      pen.beginPath();
      pen.roundRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius, 3);
      this.#badge(at, colours.exit, "E");
    }
    for (const at of this.#onScreen(having("robot"))) this.#disc(at, radius + 1.5, colours.good, "R");
    for (const at of this.#onScreen(having("start"))) this.#disc(at, radius + 1.5, colours.good, "S");
  }

  /**
   * @param {Point & {heading: number}} place
   * @param {number} body its radius in cells
   * @param {string} colour
   */
  #robot(place, body, colour) {
    const at = this.viewport.toScreen(place);
    const radius = Math.max(body * this.viewport.scale, this.radius + 2);
    this.#disc(at, radius, colour);
    this.pen.fillStyle = this.colours.floor;
    this.#dart(at, place.heading, radius * 0.62).fill();
  }

  /** @param {Point[]} places */
  #onScreen(places) {
    return places.filter((p) => holds(this.seen, p)).map((p) => this.viewport.toScreen(p));
  }

  /**
   * Draws each place that is on screen or, if they would hide the map, a dot for it.
   * @template {Point} T
   * @param {T[]} places
   * @param {string} dotColour "" for no dots
   * @param {(at: Point, place: T) => void} draw
   */
  #many(places, dotColour, draw) {
    const { pen, viewport } = this;
    const seen = places.filter((p) => holds(this.seen, p));
    const crowded = seen.length > crowd;
    if (crowded && !dotColour) return;
    const size = clamp(viewport.scale * 0.5, 3, 8);
    pen.fillStyle = dotColour;
    for (const place of seen) {
      const at = viewport.toScreen(place);
      if (crowded) pen.fillRect(at.x - size / 2, at.y - size / 2, size, size);
      else draw(at, place);
    }
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} colour
   */
  #disc(at, radius, colour, label = "") {
    // A long number stretches the disc.
    const half = Math.max(radius, radius * (0.38 * label.length + 0.3));
    this.pen.beginPath();
    this.pen.roundRect(at.x - half, at.y - radius, 2 * half, 2 * radius, radius);
    this.#badge(at, colour, label);
  }

  /**
   * Fills the current path, and labels it.
   * @param {Point} at
   * @param {string} colour
   * @param {string} label
   */
  #badge({ x, y }, colour, label) {
    const { pen, radius } = this;
    Object.assign(pen, { strokeStyle: this.colours.floor, lineWidth: 3 }).stroke();
    Object.assign(pen, { fillStyle: colour }).fill();
    Object.assign(pen, { fillStyle: this.colours["on-accent"], font: `600 ${radius * 1.2}px system-ui, sans-serif` });
    pen.fillText(label, x, y + radius * 0.08);
  }

  /**
   * Traces an arrowhead, and returns the pen.
   * @param {Point} at
   * @param {number} heading
   * @param {number} size
   */
  #dart({ x, y }, heading, size) {
    /** @type {(turn: number, reach: number) => Point} */
    const tip = (turn, reach) => ({ x: x + Math.cos(heading + turn) * reach, y: y + Math.sin(heading + turn) * reach });
    this.#polygon([tip(0, size), tip(2.3, size), tip(Math.PI, size * 0.3), tip(-2.3, size)]);
    return this.pen;
  }

  /** @param {Point[]} corners on the screen */
  #polygon(corners) {
    this.pen.beginPath();
    for (const { x, y } of corners) this.pen.lineTo(x, y);
    this.pen.closePath();
  }
}
