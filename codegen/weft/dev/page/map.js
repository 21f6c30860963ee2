// The Map view: entities plotted by two fields and coloured by a third.

import { Camera, framing } from "./camera.js";
import { h } from "./dom.js";
import { drawEntity } from "./entity.js";
import { clearFilterButton, filterChips, filterControls, filterParams, isFiltered } from "./filter.js";
import { count, counted, rounded, ticks } from "./format.js";
import { schema, status } from "./game.js";
import { live, redraw } from "./live.js";
import { Points, colorScale } from "./points.js";
import { adjust, go, route } from "./route.js";
import { numbersIn, short } from "./schema.js";
import { empty, iconButton, options, pending, select, toggle } from "./widgets.js";

/** @import { Box, Handle } from "./protocol.js" */
/** @import { Option } from "./widgets.js" */
/** @typedef {{ x: string, y: string, color: string | undefined }} Axes */

const PERIOD_MS = 80;
const PAUSED_PERIOD_MS = 1000;
const DRAG_PX = 4;

let size = { width: 800, height: 600 };
/** @type {Points | undefined} */
let points;
/** @type {Camera} */
let camera;
/** @type {Box | undefined} What is shown until the user moves the map. */
let fitted;
/** @type {{ left: number, top: number } | undefined} */
let pointer;
/** @type {{ left: number, top: number, from: Camera, moved: boolean } | undefined} */
let drag;
/** @type {WeakMap<HTMLCanvasElement, { points: Points, view: string }>} */
const painted = new WeakMap();

export function drawMap() {
  const fields = schema.components.flatMap(({ name, type }) => (type ? numbersIn(name, type) : []));
  const paths = fields.map(({ path }) => path);
  if (paths.length === 0) {
    return empty("There is nothing to plot", "No component has a number in it.");
  }
  const axes = { ...guessAxes(paths), color: route.color };
  axes.x = route.x ?? axes.x;
  axes.y = route.y ?? axes.y;
  const shape = fields.find(({ path }) => path === axes.color)?.shape;
  const close = iconButton("close", "Close the panel", () => go({ entity: null }), { class: "corner" });
  return h(
    "div.split.map",
    {},
    h("div.pane", {}, toolbar(paths, axes), filterChips(), plot(axes, shape)),
    route.entity && h("aside.scrolled", {}, close, drawEntity(route.entity)),
  );
}

/**
 * A pair of fields named x and y, of something like a position if there is one.
 * @param {string[]} paths
 */
function guessAxes(paths) {
  const partner = (/** @type {string} */ path) => path.replace(/x$/, "y");
  const pairs = paths.filter((path) => path.endsWith(".x") && paths.includes(partner(path)));
  const x = pairs.find((path) => /position|transform|translation|location|pos\b/i.test(short(path))) ?? pairs[0];
  return x ? { x, y: partner(x) } : { x: paths[0], y: paths[1] ?? paths[0] };
}

/** @param {string[]} paths @param {Axes} axes */
function toolbar(paths, axes) {
  /** @param {keyof Axes} axis @param {string} label */
  const choice = (axis, label) => {
    const chosen = axes[axis] ?? "";
    /** @type {Option[]} */
    const all = [...new Set([chosen, ...paths])].filter(Boolean).map((path) => [path, short(path)]);
    all.sort(([a], [b]) => paths.indexOf(a) - paths.indexOf(b));
    const choices = options(axis === "color" ? [["", "none"], ...all] : all);
    const choose = (/** @type {string} */ path) => go({ [axis]: path, ...(axis !== "color" && { box: null }) });
    return h("label.row", {}, label, select(label, chosen, choices, choose));
  };
  const up = toggle("Y points up", Boolean(route.up), (on) => adjust({ up: on ? "1" : null }));
  return h(
    "div.toolbar.wrapped",
    {},
    choice("x", "X"),
    choice("y", "Y"),
    choice("color", "Colour"),
    h("label.row", {}, up, "Y up"),
    iconButton("fit", "Show everything (F)", fit),
    h("span.spacer"),
    h("span.row", {}, filterControls()),
  );
}

function fit() {
  fitted = undefined;
  adjust({ box: null });
}

/** @returns {Box | undefined} */
function chosenBox() {
  const box = route.box?.split(",").map(Number);
  return box?.length === 4 && box.every(Number.isFinite) ? /** @type {Box} */ (box) : undefined;
}

/** @param {Parameters<Camera["box"]>[0]} motion @param {Camera} from */
function move(motion, from = camera) {
  const box = from.box(motion);
  const digits = (/** @type {number} */ edge) =>
    7 + Math.log10(1 + Math.abs(edge) / Math.min(box[2] - box[0], box[3] - box[1]));
  adjust({ box: box.map((edge) => rounded(edge, Math.min(digits(edge), 17))).join(",") });
  // A second event may come before the next drawing.
  camera = new Camera(box, { ...size, up: from.perY < 0, oneScale: false });
}

/** @param {Axes} axes @param {import("./schema.js").Shape | undefined} shape */
function plot(axes, shape) {
  const holder = (/** @type {string} */ path) => path.replace(/[.[][^.[]*$/, "");
  const oneScale = holder(axes.x) === holder(axes.y) && /(\.[xyz]|\])$/.test(axes.x);
  const screen = { ...size, up: Boolean(route.up), oneScale };
  const chosen = chosenBox();
  const params = { ...axes, ...filterParams(), box: chosen && new Camera(chosen, screen).box() };
  const period = status.paused ? PAUSED_PERIOD_MS : PERIOD_MS;
  const { data, error } = live("map.get", params, { slot: `${axes.x} ${axes.y}`, period });
  if (!data) {
    return [pending(error), error && isFiltered() && h("p.padded", {}, clearFilterButton())];
  }
  if (!data.bounds) {
    const nothing = `No entity ${isFiltered() ? "that matches " : ""}has ${short(axes.x)} and ${short(axes.y)}.`;
    return empty("The map is empty", nothing, isFiltered() && clearFilterButton());
  }
  points = points?.reply === data ? points : new Points(data);
  fitted = framing(data.bounds, fitted);
  camera = new Camera(chosen ?? fitted, screen);
  const scale = colorScale(shape, data.color_range);
  const shown = points;
  const paint = (/** @type {HTMLCanvasElement} */ canvas) => {
    const view = JSON.stringify([camera, axes, devicePixelRatio]);
    if (painted.get(canvas)?.points !== shown || painted.get(canvas)?.view !== view) {
      painted.set(canvas, { points: shown, view });
      shown.paint(canvas, camera, scale);
    }
  };
  const all = counted(data.total, "entity", "entities");
  const inside = data.inside < data.total ? `${count(data.inside)} in view, of ${all}` : all;
  const tally =
    data.count < data.inside ? `A sample of ${count(data.count)} from ${inside}. Zoom in for the rest.` : inside;
  return [
    h("div.chart", CHART, grid(), h("canvas", { ref: paint }), route.entity && ring(route.entity, axes), hover(shown)),
    h("footer.tally", {}, tally, h("span.spacer"), h("span.legend", {}, scale.legend)),
  ];
}

function grid() {
  const [x0, y0, x1, y1] = camera.box();
  const lineAt = (/** @type {string} */ selector, /** @type {object} */ style, /** @type {number} */ value) =>
    h(selector, { style }, rounded(value, 12));
  return [
    ticks(x0, x1, size.width / 90).map((x) => lineAt("span.rule.upright", { left: `${camera.left(x)}px` }, x)),
    ticks(y0, y1, size.height / 90).map((y) => lineAt("span.rule.level", { top: `${camera.top(y)}px` }, y)),
  ];
}

/** @param {number} x @param {number} y */
const placed = (x, y) => ({ left: `${camera.left(x)}px`, top: `${camera.top(y)}px` });

/**
 * Marks the selected entity, which need not be in the sample.
 * @param {Handle} entity @param {Axes} axes
 */
function ring(entity, axes) {
  const [index, generation] = entity.split("v").map(Number);
  const point = points?.x.findIndex(
    (_, at) => points?.entities[2 * at] === index && points.entities[2 * at + 1] === generation,
  );
  const asked = (/** @type {string} */ path) =>
    Number(live("value.get", { entity, path }, { slot: `${entity} ${path}` }).data?.value);
  const [x, y] =
    points && point !== undefined && point >= 0 ? [points.x[point], points.y[point]] : [axes.x, axes.y].map(asked);
  return Number.isFinite(x + y) && h("span.ring", { style: placed(x, y) });
}

/** @param {Points} shown */
function hover(shown) {
  const point = pointer && !drag?.moved ? shown.near(camera, pointer.left, pointer.top) : undefined;
  if (point === undefined) {
    return null;
  }
  const [x, y] = [shown.x[point], shown.y[point]];
  const label = h("span.tip", {}, h("b", {}, shown.entity(point)), ` ${rounded(x)}, ${rounded(y)}`);
  return h("span.ring.hovered", { style: placed(x, y), class: camera.left(x) > size.width - 220 && "flipped" }, label);
}

/** @param {MouseEvent} event */
function pixelOf(event) {
  const { left, top } = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
  return { left: event.clientX - left, top: event.clientY - top };
}

/** @param {number} left @param {number} top */
function selectAt(left, top) {
  const point = points?.near(camera, left, top);
  if (points && point !== undefined) {
    go({ entity: points.entity(point) });
  }
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => move({ dx: 60 }),
  ArrowRight: () => move({ dx: -60 }),
  ArrowUp: () => move({ dy: 60 }),
  ArrowDown: () => move({ dy: -60 }),
  "+": () => move({ factor: 1.5 }),
  "=": () => move({ factor: 1.5 }),
  "-": () => move({ factor: 1 / 1.5 }),
  f: fit,
  Enter: () => selectAt(size.width / 2, size.height / 2),
};

const CHART = {
  tabindex: 0,
  role: "application",
  "aria-label": "Map. The arrows move it, plus and minus zoom, and Enter selects the entity at the centre.",
  "data-results": true,
  /** @param {HTMLElement} element */
  ref({ clientWidth: width, clientHeight: height }) {
    if (width > 0 && height > 0 && (width !== size.width || height !== size.height)) {
      size = { width, height };
      redraw();
    }
  },
  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  onpointerdown(event) {
    if (event.button === 0) {
      drag = { ...pixelOf(event), from: camera, moved: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    }
  },
  /** @param {PointerEvent} event */
  onpointermove(event) {
    pointer = pixelOf(event);
    if (drag) {
      const [dx, dy] = [pointer.left - drag.left, pointer.top - drag.top];
      drag.moved ||= Math.hypot(dx, dy) > DRAG_PX;
      if (drag.moved) {
        move({ dx, dy }, drag.from);
      }
    }
    redraw();
  },
  onpointerup() {
    if (drag && !drag.moved) {
      selectAt(drag.left, drag.top);
    }
    drag = undefined;
  },
  onpointerleave() {
    pointer = drag = undefined;
    redraw();
  },
  /** @param {WheelEvent} event */
  onwheel(event) {
    event.preventDefault();
    move({ factor: Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), ...pixelOf(event) });
  },
  /** @param {KeyboardEvent} event */
  onkeydown(event) {
    if (Object.hasOwn(KEYS, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      KEYS[event.key]();
    }
  },
};
