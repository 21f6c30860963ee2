// A watched value over time. A click goes to that position.

import { h } from "./dom.js";
import { clamp, count, percent, rounded, ticks } from "./format.js";
import { status } from "./game.js";
import { redraw } from "./live.js";
import { position, seek } from "./transport.js";

/** @import { History, Sample } from "./protocol.js" */

/** @type {{ id: number, share: number } | undefined} */
let pointer;

/**
 * Steps, since a value holds until it changes. The line breaks where there was no number.
 * @param {Sample[]} samples @param {(position: number) => number} x @param {(value: number) => number} y
 */
function steps(samples, x, y) {
  const parts = samples.map(([at, value], index) => {
    const before = samples[index - 1]?.[1] ?? null;
    if (value === null) {
      return "";
    }
    return before === null ? `M${x(at)},${y(value)}h0` : `H${x(at)}V${y(value)}`;
  });
  return parts.join("");
}

/** @param {MouseEvent} event */
function shareOf(event) {
  const { left, width } = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
  return clamp((event.clientX - left) / width, 0, 1);
}

/**
 * @param {History} history
 * @param {[number, number]} [span] The first and last positions, by default those of the samples.
 */
export function drawPlot({ id, samples, changes }, span) {
  const [first, last] = span ?? [samples[0]?.[0] ?? 0, samples.at(-1)?.[0] ?? 0];
  const values = samples.flatMap(([, value]) => value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) * 0.1 || Math.abs(most) * 0.1 || 1;
  const x = (/** @type {number} */ at) => (at - first) / (last - first || 1);
  const y = (/** @type {number} */ value) => (most + margin - value) / (most - least + 2 * margin);
  const positionAt = (/** @type {number} */ share) => Math.round(first + share * (last - first));
  const upright = (
    /** @type {string} */ selector,
    /** @type {number} */ at,
    /** @type {import("./dom.js").Child} */ label,
  ) =>
    at >= first &&
    at <= last &&
    h(selector, { style: { left: percent(x(at)) }, class: x(at) > 0.8 && "flipped" }, label);

  const newest = samples.at(-1);
  const pointed = pointer?.id === id ? positionAt(pointer.share) : undefined;
  const value = samples.find(([at]) => at === pointed)?.[1] ?? null;
  const tip = h("span.tip", {}, value !== null && h("b", {}, `${rounded(value, 7)} `), `at ${count(pointed ?? 0)}`);
  const line = steps(
    samples,
    (at) => Math.round(1e4 * x(at)),
    (number) => Math.round(1e4 * y(number)),
  );
  return h(
    "div.plot",
    {
      role: "img",
      "aria-label": values.length > 0 ? `Values from ${rounded(least)} to ${rounded(most)}` : "The changes over time",
      class: status.timeline && "seekable",
      onclick: (/** @type {MouseEvent} */ event) => void seek(positionAt(shareOf(event))),
      onpointermove(/** @type {MouseEvent} */ event) {
        pointer = { id, share: shareOf(event) };
        redraw();
      },
      onpointerleave() {
        pointer = undefined;
        redraw();
      },
    },
    ticks(first, last, 10, 1).map((at) => upright("span.rule.upright", at, h("span", {}, count(at)))),
    values.length > 0 &&
      ticks(least - margin / 2, most + margin / 2, span ? 3 : 6).map((number) =>
        h("span.rule.level", { style: { top: percent(y(number)) } }, h("span", {}, rounded(number, 9))),
      ),
    changes.map((change) => upright("span.mark", change.position, null)),
    h("svg", { viewBox: "0 0 10000 10000", preserveAspectRatio: "none" }, h("path", { d: line })),
    typeof newest?.[1] === "number" &&
      h("span.dot", { style: { left: percent(x(newest[0])), top: percent(y(newest[1])) } }),
    status.paused && upright("span.cursor", position() ?? -1, null),
    pointed !== undefined && upright("span.cursor.hovered", pointed, tip),
  );
}
