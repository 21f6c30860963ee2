// What every view knows of the game, and the way to change it.

import { h } from "./dom.js";
import { counted } from "./format.js";
import { ONCE, forgetGame, live, refresh } from "./live.js";
import { openDialog, toast } from "./overlays.js";
import { call, messageOf } from "./rpc.js";

/** @import { DevStatus, Notes, Params, Result, Schema, Status } from "./protocol.js" */
/** @import { RpcError } from "./rpc.js" */

const EDIT = /^(value|entity|component|resource|state|event|system|set)\./;

/** @type {RpcError | undefined} Why `weft dev` cannot be reached. */
export let serverError;
/** @type {DevStatus | undefined} */
export let dev;
/** @type {Status} A view is drawn only when this and the schema are known. */
export let status;
/** @type {Schema} */
export let schema;
/** @type {Notes | undefined} */
export let notes;
/** Whether the game answers. If not, the views show the last that it said. */
export let connected = false;

/**
 * Brings the variables above up to date, at the start of each drawing.
 * @returns {boolean} Whether the views can be drawn.
 */
export function observe() {
  const server = live("dev.status");
  if (dev && server.data && server.data.run !== dev.run) {
    forgetGame();
  }
  announceSwap(dev, server.data);
  dev = server.data;
  serverError = server.error;
  connected = !serverError && dev?.game === "running";
  if (!dev?.run) {
    return false;
  }
  const clock = live("status").data;
  const declared = live("schema.get", {}, { period: ONCE }).data;
  notes = live("schema.notes", {}, { period: ONCE }).data;
  if (!clock || !declared) {
    return false;
  }
  status = clock;
  schema = declared;
  return true;
}

/** @param {DevStatus | undefined} before @param {DevStatus | undefined} now */
function announceSwap(before, now) {
  if (before && now && now.build.swaps > before.build.swaps) {
    toast("The new code is running.");
  }
}

/** Whether the host only ever calls `weft_step`, as a simulation may, so that the world's frame stays zero. */
export function onlySteps() {
  return status.frame === 0 && status.tick > 0;
}

/** How many frames lie between the position and the present. */
export function framesBack() {
  return status.timeline ? status.timeline.last - status.timeline.position : 0;
}

/** @returns {Promise<void>} It rejects if the user would keep the later frames. */
function askToBranch() {
  const later = counted(framesBack(), "later frame");
  return new Promise((resolve, reject) =>
    openDialog({
      title: "Edit the past?",
      body: () => h("p", {}, `An edit makes this the present, and drops the ${later} for good.`),
      confirm: "Edit",
      submit: async () => resolve(),
      cancel: () => reject(new Error("The edit was not made.")),
    }),
  );
}

/**
 * Changes the game, and waits until the page has heard of the change. It rejects if the game refuses.
 * @template {string} Method
 * @param {Method} method @param {Params} params
 */
export async function change(method, params = {}) {
  if (EDIT.test(method) && framesBack() > 0) {
    await askToBranch();
  }
  const result = await call(method, params);
  await refresh();
  return result;
}

/**
 * The same, for a control that has no place of its own to show a refusal.
 * @template {string} Method
 * @param {Method} method @param {Params} params
 * @returns {Promise<Result<Method> | undefined>}
 */
export async function act(method, params = {}) {
  try {
    return await change(method, params);
  } catch (error) {
    toast(messageOf(error), { failed: true });
    return undefined;
  }
}

/** @param {"undo" | "redo"} way */
export async function revise(way) {
  const edit = status?.[way];
  if (await act(`edit.${way}`)) {
    toast(`${way === "undo" ? "Undone" : "Redone"}${edit ? `: ${edit}` : "."}`);
  }
}
