// A text field for a value that the game may change at any moment. It follows the game until the user types. From then
// on it keeps the typed text, until the game has taken that or the user presses Escape. A refusal shows beside it.

import { h } from "./dom.js";
import { redraw } from "./live.js";
import { messageOf } from "./rpc.js";

/** @import { Props } from "./dom.js" */
/** @typedef {{ text: string, error?: string, sent?: boolean }} Draft */

/**
 * @typedef {object} Input
 * @property {string} id Tells it from every other field of the page.
 * @property {string} text
 * @property {(text: string) => Promise<unknown>} commit
 * @property {(text: string, steps: number) => string | undefined} [nudge] For the arrow keys.
 */

/** @type {Map<string, Draft>} */
const drafts = new Map();

/** @param {Input} field @param {Props} props */
export function input(field, props = {}) {
  const draft = drafts.get(field.id);
  // An <input> would silently drop the line ends.
  const tag = /[\r\n]/.test(field.text) ? "textarea" : "input";
  const control = h(tag, {
    key: field.id,
    value: draft?.text ?? field.text,
    autocomplete: "off",
    spellcheck: "false",
    "aria-invalid": Boolean(draft?.error),
    "data-edited": Boolean(draft && !draft.sent),
    "data-follows-game": !draft,
    oninput: (/** @type {{ target: HTMLInputElement }} */ event) => edit(field, event.target.value),
    onblur: () => void send(field),
    onkeydown: (/** @type {KeyboardEvent & { target: HTMLInputElement }} */ event) => press(field, event),
    ...props,
  });
  return [control, draft?.error && h("p.error.refusal", { role: "alert" }, draft.error)];
}

/** @param {Input} field @param {string} text */
function edit(field, text) {
  drafts.set(field.id, { text });
  redraw();
}

/** @param {Input} field */
async function send(field) {
  const draft = drafts.get(field.id);
  if (!draft || draft.sent) {
    return;
  }
  draft.sent = true;
  try {
    await field.commit(draft.text);
    if (drafts.get(field.id) === draft) {
      drafts.delete(field.id);
    }
  } catch (error) {
    draft.error = messageOf(error);
  }
  redraw();
}

/** @param {Input} field @param {KeyboardEvent & { target: HTMLInputElement }} event */
function press(field, event) {
  const draft = drafts.get(field.id);
  if (event.isComposing) {
    return;
  }
  if (event.key === "Enter" && !event.shiftKey) {
    if (draft?.error) {
      edit(field, draft.text);
    }
    void send(field);
    event.target.select();
    if (!event.target.form) {
      event.preventDefault();
    }
  } else if (event.key === "Escape" && draft) {
    drafts.delete(field.id);
    redraw();
    event.preventDefault();
  } else if (field.nudge && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    const steps = (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1);
    const text = field.nudge(draft?.text ?? field.text, steps);
    if (text !== undefined) {
      edit(field, text);
      void send(field);
    }
    event.preventDefault();
  }
}

/**
 * Exact at any size.
 * @param {string} text @param {number} steps
 */
export function nudgeInteger(text, steps) {
  return /^-?\d+$/.test(text) ? String(BigInt(text) + BigInt(steps)) : undefined;
}

/** @param {string} text @param {number} steps */
export function nudgeFloat(text, steps) {
  const sum = Number(text) + steps;
  return Number.isFinite(sum) ? String(Number(sum.toPrecision(15))) : undefined;
}
