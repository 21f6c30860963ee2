// The points of the map: decoded, coloured, painted and picked.

import { h } from "./dom.js";
import { clamp, rounded } from "./format.js";

/** @import { Camera } from "./camera.js" */
/** @import { MapReply } from "./protocol.js" */
/** @import { Shape } from "./schema.js" */
/** @typedef {{ colors: string[], pick: (value: number) => number, legend: import("./dom.js").Child }} Scale */

/** Each of these can be seen on both the light and the dark background. */
const PLAIN = "#6d7cf0";
const NONE = "#8b93a1";
const KINDS = [
  "#4c8df6",
  "#f0703a",
  "#2fae74",
  "#d9539b",
  "#d4a514",
  "#8d6bf0",
  "#22b0c4",
  "#d6453d",
  "#84a62d",
  "#a9774f",
];
const RAMP = Array.from({ length: 32 }, (_, step) => `oklch(${0.52 + step * 0.009} 0.19 ${262 + step * 5.8})`);
const PICK_PX = 12;

/** @param {string | null} base64 */
function bytesOf(base64) {
  const text = atob(base64 ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes.buffer;
}

export class Points {
  /** @param {MapReply} reply */
  constructor(reply) {
    this.reply = reply;
    this.x = new Float64Array(bytesOf(reply.x));
    this.y = new Float64Array(bytesOf(reply.y));
    this.color = new Float64Array(bytesOf(reply.color));
    this.entities = new Uint32Array(bytesOf(reply.entities));
  }

  /** @param {number} point */
  entity(point) {
    return `${this.entities[2 * point]}v${this.entities[2 * point + 1]}`;
  }

  /**
   * The point nearest to a pixel, if one is close.
   * @param {Camera} camera @param {number} left @param {number} top
   */
  near(camera, left, top) {
    let nearest;
    let least = PICK_PX ** 2;
    for (let point = 0; point < this.x.length; point++) {
      const squared = (camera.left(this.x[point]) - left) ** 2 + (camera.top(this.y[point]) - top) ** 2;
      if (squared <= least) {
        [nearest, least] = [point, squared];
      }
    }
    return nearest;
  }

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Scale} scale */
  paint(canvas, camera, { colors, pick }) {
    canvas.width = camera.width * devicePixelRatio;
    canvas.height = camera.height * devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    const radius = clamp(0.17 * Math.sqrt((camera.width * camera.height) / this.x.length), 1, 4.5);
    /** @type {number[][]} Those without a colour come first, and so lie underneath. */
    const groups = [[], ...colors.map(() => [])];
    this.x.forEach((_, point) => groups[pick(this.color[point] ?? NaN) + 1].push(point));
    groups.forEach((group, place) => {
      pen.fillStyle = colors[place - 1] ?? NONE;
      pen.globalAlpha = place === 0 ? 0.45 : 0.9;
      for (const point of group) {
        const [left, top] = [camera.left(this.x[point]), camera.top(this.y[point])];
        // A square of this size looks the same as a disc, and is much cheaper.
        if (radius < 2) {
          pen.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
        } else {
          pen.beginPath();
          pen.arc(left, top, radius, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    });
  }
}

/** @param {string} color @param {string} label */
const swatch = (color, label) => h("span.row", {}, h("span.swatch", { style: { background: color } }), label);

/**
 * Names get a colour each, and numbers a ramp. `pick` gives a value's place in `colors`, or -1 for none.
 * @param {Shape | undefined} shape @param {[number, number] | null} range @returns {Scale}
 */
export function colorScale(shape, range) {
  if (!shape || !range) {
    return { colors: [PLAIN], pick: () => (shape ? -1 : 0), legend: null };
  }
  if (shape.kind === "enum" || shape.kind === "bool") {
    const { values, numbers } = shape.kind === "enum" ? shape : { values: ["false", "true"], numbers: [0, 1] };
    const places = new Map(numbers.map((number, place) => [number, place % KINDS.length]));
    const legend = values.map((name, place) => swatch(KINDS[place % KINDS.length], name));
    return { colors: KINDS, pick: (value) => places.get(value) ?? -1, legend };
  }
  const [least, most] = range;
  const step = (/** @type {number} */ value) => Math.round(((value - least) / (most - least) || 0) * (RAMP.length - 1));
  const ramp = h("span.ramp", { style: { background: `linear-gradient(to right, ${RAMP.join(",")})` } });
  return {
    colors: RAMP,
    pick: (value) => (Number.isNaN(value) ? -1 : clamp(step(value), 0, RAMP.length - 1)),
    legend: h("span.row", {}, rounded(least, 4), ramp, rounded(most, 4)),
  };
}
