// What appears over the page: brief messages, and one dialog at a time.

import { h } from "./dom.js";
import { redraw } from "./live.js";
import { messageOf } from "./rpc.js";
import { button, iconButton } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{ failed?: boolean, undo?: () => unknown }} ToastOptions */

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child} body
 * @property {string} [confirm] The label of the button that submits it.
 * @property {(fields: Record<string, string>) => Promise<unknown>} [submit] If it rejects, the dialog says why.
 */

const TOAST_MS = 4000;
const LONG_TOAST_MS = 12000;

/** @type {({ text: string } & ToastOptions) | undefined} */
let message;
let messageTimer = 0;
/** @type {(Dialog & { error?: string, busy?: boolean }) | undefined} */
let dialog;

/** @param {string} text @param {ToastOptions} options */
export function toast(text, options = {}) {
  message = { text, ...options };
  clearTimeout(messageTimer);
  messageTimer = setTimeout(dismissToast, options.failed || options.undo ? LONG_TOAST_MS : TOAST_MS);
  redraw();
}

function dismissToast() {
  message = undefined;
  redraw();
}

/** @param {Dialog} wanted */
export function openDialog(wanted) {
  dialog = { ...wanted };
  redraw();
}

/**
 * A labelled text field for a dialog.
 * @param {string} label @param {string} name @param {import("./dom.js").Props} props
 */
export function dialogField(label, name, props = {}) {
  return h("label.stacked", {}, label, h("input", { name, autocomplete: "off", spellcheck: "false", ...props }));
}

/** Closing the element, unlike removing it, gives the focus back to whatever had it. */
function closeDialog() {
  document.querySelector("dialog")?.close();
  dialog = undefined;
  redraw();
}

/** @param {SubmitEvent & { target: HTMLFormElement }} event */
async function submit(event) {
  event.preventDefault();
  const submitted = dialog;
  if (!submitted || submitted.busy) {
    return;
  }
  const fields = Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, String(value)]));
  submitted.busy = true;
  try {
    await submitted.submit?.(fields);
    if (dialog === submitted) {
      closeDialog();
    }
  } catch (error) {
    submitted.error = messageOf(error);
  }
  submitted.busy = false;
  redraw();
}

/** @param {NonNullable<typeof dialog>} shown */
function drawDialog({ title, body, confirm, error }) {
  const ref = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  return h(
    "dialog",
    { key: title, ref, oncancel: closeDialog, "aria-label": title },
    h(
      "form",
      { onsubmit: submit },
      h("h2", {}, title),
      body(),
      error && h("p.error", { role: "alert" }, error),
      h("footer", {}, button(confirm ? "Cancel" : "Close", closeDialog), confirm && h("button.primary", {}, confirm)),
    ),
  );
}

export function drawOverlays() {
  const shown =
    message &&
    h(
      "div.toast",
      { class: message.failed && "failed" },
      h("span", {}, message.text),
      message.undo && button("Undo", message.undo),
      iconButton("close", "Dismiss", dismissToast),
    );
  return [h("div.toasts", { role: "status" }, shown), dialog && drawDialog(dialog)];
}
