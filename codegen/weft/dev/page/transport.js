// The bar at the foot of every view, which pauses, steps and drags through time.

import { h } from "./dom.js";
import { clamp, count, counted, percent } from "./format.js";
import { act, connected, framesBack, onlySteps, status } from "./game.js";
import { redraw } from "./live.js";
import { short } from "./schema.js";
import { button, icon, iconButton } from "./widgets.js";

/** @type {number | undefined} Where the user wants to be, until the game is there. */
let wanted;

/** The position to show, or undefined without a recording. */
export function position() {
  return status.timeline ? (wanted ?? status.timeline.position) : undefined;
}

/**
 * A drag asks for more positions than the game can visit, so each seek goes to the latest.
 * @param {number} target
 */
export async function seek(target) {
  if (!status.timeline) {
    return;
  }
  const seeking = wanted !== undefined;
  wanted = clamp(Math.round(target), status.timeline.first, Math.max(status.timeline.last, status.timeline.position));
  redraw();
  if (!seeking) {
    for (let reached; reached !== wanted;) {
      reached = wanted;
      await act("time.seek", { position: reached });
    }
    wanted = undefined;
    redraw();
  }
}

export const playOrPause = () => act(status.paused ? "time.resume" : "time.pause");
export const stepBack = (frames = 1) => seek((position() ?? 0) - (status.inside ? frames - 1 : frames));
export const stepFrame = () => act("time.step");
export const stepSystem = () => act("time.step", { unit: "system" });
export const seekPresent = () => framesBack() > 0 && seek(Infinity);

/** @param {string} label */
export function scrubber(label) {
  const { first = 0, last = 0 } = status.timeline ?? {};
  const at = position() ?? 0;
  return h("input.scrubber", {
    type: "range",
    min: first,
    max: last,
    value: at,
    disabled: !status.timeline,
    "aria-label": label,
    title: status.timeline ? null : "Nothing is being recorded. The Time view can start a recording.",
    style: { "--passed": percent((at - first) / (last - first || 1)) },
    // A running game would move the handle from under the pointer.
    onpointerdown: () => status.paused || void act("time.pause"),
    oninput: (/** @type {{ target: HTMLInputElement }} */ event) => void seek(event.target.valueAsNumber),
  });
}

export function drawTransport() {
  const back = framesBack();
  const playLabel = !status.paused ? "Pause" : back > 0 ? "Play from here" : "Play";
  const warning = back > 0 ? `. It drops the ${counted(back, "later frame")}.` : "";
  const atStart = (position() ?? 0) <= (status.timeline?.first ?? 0) && !status.inside;
  return h(
    "footer.transport",
    { class: back > 0 && "past", inert: !connected },
    button([icon(status.paused ? "play" : "pause"), playLabel], playOrPause, {
      class: "primary play",
      title: `${playLabel} (Space)${warning}`,
    }),
    iconButton("back", "Back one frame (,)", stepBack, { disabled: atStart }),
    iconButton("forward", "Step one frame (.)", stepFrame),
    iconButton("step", "Step one system (S)", stepSystem),
    scrubber("Position in the recording"),
    iconButton("present", "Return to the present (P)", seekPresent, { disabled: back === 0 }),
    h(
      "span.clock",
      {},
      h(
        "span",
        {},
        onlySteps() ? "step " : "frame ",
        h("b.frame", {}, count(onlySteps() ? status.tick : status.frame)),
      ),
      h("span.when", {}, status.inside ? `after ${short(status.inside.after)}` : when(back)),
    ),
  );
}

/** @param {number} back */
function when(back) {
  if (back > 0) {
    return `${counted(back, onlySteps() ? "step" : "frame")} ago`;
  }
  return !onlySteps() && `${status.elapsed.toFixed(1)} s`;
}
