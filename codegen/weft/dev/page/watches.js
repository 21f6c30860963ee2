// Asking why a value is what it is, from any view.

import { clamp } from "./format.js";
import { act, status } from "./game.js";
import { go, href } from "./route.js";
import { call } from "./rpc.js";
import { short } from "./schema.js";
import { button, iconButton } from "./widgets.js";

/** @import { Handle, Watch } from "./protocol.js" */

/** A trace cannot be cut short, so in a large world it starts out with fewer frames. */
export function usualTrace() {
  return clamp(Math.round(1e6 / status.entities) * 10, 10, 600);
}

/** @param {Pick<Watch, "entity" | "path">} watch */
const placeOf = ({ entity, path }) => ({ view: "why", of: entity, path });

/** @param {Watch} watch */
export function watchHref(watch) {
  return href(placeOf(watch));
}

/**
 * Goes to a watch that has just been made. A trace would pause a running game, so only a paused one is traced unasked.
 * @param {number} id
 */
export async function showWatch(id) {
  go(placeOf(await call("why.get", { id })));
  if (status.paused && !status.inside && status.timeline && status.timeline.position > status.timeline.first) {
    await act("why.trace", { frames: usualTrace() });
  }
}

/** @param {Handle | undefined} entity @param {string} path */
export async function askWhy(entity, path) {
  const watch = await act("why.watch", { entity, path });
  if (watch) {
    await showWatch(watch.id);
  }
}

/** @param {Handle | undefined} entity @param {string} path @param {string} [text] To show in place of the icon. */
export function whyButton(entity, path, text) {
  const label = `Why ${short(path)}?`;
  const ask = () => askWhy(entity, path);
  return text
    ? button(text, ask, { class: "axis", title: label, "aria-label": label, tabindex: -1 })
    : iconButton("why", label, ask, { class: "why" });
}
