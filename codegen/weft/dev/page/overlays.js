// What appears over the page: brief messages, and dialogs.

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
 * @property {() => void} [cancel]
 */
/** @typedef {Dialog & { error?: string, busy?: boolean }} OpenDialog */

const TOAST_MS = 4000;
const LONG_TOAST_MS = 12000;

/** @type {({ text: string } & ToastOptions) | undefined} */
let message;
let messageTimer = 0;
/** @type {OpenDialog[]} The last is on top. */
let dialogs = [];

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
  dialogs.push({ ...wanted });
  redraw();
}

/**
 * A labelled text field for a dialog.
 * @param {string} label @param {string} name @param {import("./dom.js").Props} props
 */
export function dialogField(label, name, props = {}) {
  return h("label.stacked", {}, label, h("input", { name, autocomplete: "off", spellcheck: "false", ...props }));
}

/**
 * Closing the element, unlike removing it, gives the focus back to whatever had it.
 * @param {OpenDialog} dialog
 */
function closeDialog(dialog) {
  document.querySelectorAll("dialog")[dialogs.indexOf(dialog)]?.close();
  dialogs = dialogs.filter((other) => other !== dialog);
  redraw();
}

/** @param {OpenDialog} dialog @param {SubmitEvent & { target: HTMLFormElement }} event */
async function submit(dialog, event) {
  event.preventDefault();
  if (dialog.busy) {
    return;
  }
  const fields = Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, String(value)]));
  dialog.busy = true;
  try {
    await dialog.submit?.(fields);
    closeDialog(dialog);
  } catch (error) {
    dialog.error = messageOf(error);
  }
  dialog.busy = false;
  redraw();
}

/** @param {OpenDialog} dialog */
function drawDialog(dialog) {
  const { title, body, confirm, error } = dialog;
  const ref = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  const cancel = () => {
    closeDialog(dialog);
    dialog.cancel?.();
  };
  return h(
    "dialog",
    { key: title, ref, oncancel: cancel, "aria-label": title },
    h(
      "form",
      { onsubmit: submit.bind(null, dialog) },
      h("h2", {}, title),
      body(),
      error && h("p.error", { role: "alert" }, error),
      h("footer", {}, confirm && h("button.primary", {}, confirm), button(confirm ? "Cancel" : "Close", cancel)),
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
  return [h("div.toasts", { role: "status" }, shown), dialogs.map(drawDialog)];
}
