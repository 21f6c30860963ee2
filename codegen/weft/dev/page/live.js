// The drawing loop, and the requests that feed it. A view asks for what it shows with `live`, and gets the last reply
// at once. Whatever the last drawing asked for is asked again and again, and a reply that differs causes a new drawing.
// So only what is on the screen costs the game anything, and a hidden tab costs it nothing.

import { call } from "./rpc.js";

/** @import { Params, Result } from "./protocol.js" */
/** @import { RpcError } from "./rpc.js" */

/**
 * @typedef {object} Subscription
 * @property {string} method
 * @property {Params} params
 * @property {number} period
 * @property {string} asked The params as text.
 * @property {string} [answered] The params of the last reply.
 * @property {string} [reply] That reply as text.
 * @property {any} [data]
 * @property {RpcError} [error]
 * @property {number} due
 * @property {number} shownAt
 * @property {number} edits How many edits the last reply has seen.
 * @property {boolean} waiting
 */

export const ONCE = Infinity;
const PERIOD_MS = 200;
const LONGEST_REST_MS = 2000;
const KEPT_MS = 5000;
/** A browser opens six connections. Two stay free for `dev.status` and for an edit, in case the game hangs. */
const MOST_WAITING = 4;

/** @type {Map<string, Subscription>} */
const subscriptions = new Map();
/** @type {{ edits: number, resolve: () => void }[]} */
let refreshes = [];
let draw = () => {};
let drawnAt = 0;
let drawingDue = false;
let edits = 0;
let waiting = 0;
let timer = 0;

/** @param {() => void} drawPage */
export function start(drawPage) {
  draw = drawPage;
  document.addEventListener("visibilitychange", redraw);
  redraw();
}

export function redraw() {
  if (!drawingDue) {
    drawingDue = true;
    requestAnimationFrame(() => {
      drawingDue = false;
      drawnAt = performance.now();
      try {
        draw();
      } finally {
        sendDue();
      }
    });
  }
}

/**
 * When the params change, the data of the earlier ones stays until the next reply, and `fresh` is false. Requests that
 * are to be shown side by side therefore need a `slot` each.
 * @template {string} Method
 * @param {Method} method @param {Params} params @param {{ slot?: string | number, period?: number }} options
 * @returns {{ data?: Result<Method>, error?: RpcError, fresh: boolean }}
 */
export function live(method, params = {}, { slot = "", period = PERIOD_MS } = {}) {
  const key = `${method} ${slot}`;
  const asked = JSON.stringify(params);
  const each = subscriptions.get(key) ?? { method, params, period, asked, due: 0, shownAt: 0, edits, waiting: false };
  subscriptions.set(key, each);
  if (each.asked !== asked) {
    Object.assign(each, { params, asked, due: 0 });
  }
  each.shownAt = drawnAt;
  const fresh = each.answered === asked;
  return { data: each.data, error: fresh ? each.error : undefined, fresh };
}

/**
 * Asks for everything again, after an edit.
 * @returns {Promise<void>} Settles when the replies show the edit.
 */
export function refresh() {
  edits++;
  return new Promise((resolve) => {
    refreshes.push({ edits, resolve });
    sendDue();
  });
}

/** Drops every reply of a game, when another has taken its place. */
export function forgetGame() {
  for (const [key, each] of subscriptions) {
    if (reachesGame(each)) {
      subscriptions.delete(key);
    }
  }
}

/** @param {Subscription} each */
const reachesGame = (each) => !each.method.startsWith("dev.");
/** @param {Subscription} each @param {number} edit */
const predates = (each, edit) => each.period !== ONCE && each.edits < edit;

function sendDue() {
  const now = performance.now();
  for (const [key, each] of subscriptions) {
    if (each.shownAt < drawnAt - KEPT_MS) {
      subscriptions.delete(key);
    }
  }
  const shown = [...subscriptions.values()].filter((each) => each.shownAt === drawnAt);
  const finished = refreshes.filter((one) => !shown.some((each) => predates(each, one.edits)));
  refreshes = refreshes.filter((one) => !finished.includes(one));
  finished.forEach((one) => one.resolve());

  clearTimeout(timer);
  if (document.hidden) {
    return;
  }
  let next = now + LONGEST_REST_MS;
  for (const each of shown.filter((one) => !one.waiting).sort((a, b) => a.due - b.due)) {
    if (each.due > now && !predates(each, edits)) {
      next = Math.min(next, each.due);
    } else if (waiting < MOST_WAITING || !reachesGame(each)) {
      void send(each);
    }
  }
  timer = setTimeout(sendDue, next - now);
}

/** @param {Subscription} each */
async function send(each) {
  const { asked } = each;
  const seen = edits;
  const began = performance.now();
  each.waiting = true;
  waiting += Number(reachesGame(each));
  /** @type {{ data?: unknown, error?: RpcError }} */
  const { data, error } = await call(each.method, each.params).then(
    (result) => ({ data: result }),
    (failure) => ({ error: failure }),
  );
  waiting -= Number(reachesGame(each));
  each.waiting = false;
  each.edits = seen;

  // A slow request rests for longer, which leaves the game most of its time.
  const now = performance.now();
  const rest = Math.min(3 * (now - began), LONGEST_REST_MS);
  each.due = each.asked === asked ? now + Math.max(rest, error ? 2 * PERIOD_MS : each.period) : 0;

  const reply = error ? `${error.code} ${error.message}` : JSON.stringify(data);
  if (reply !== each.reply || asked !== each.answered) {
    // The last that was heard of a game stays on the screen when it dies.
    Object.assign(each, { reply, error, answered: asked, data: error?.unanswered ? each.data : data });
    redraw();
  }
  sendDue();
}
