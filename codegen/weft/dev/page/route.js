// What the page shows is in its address, as in #map?entity=3v1&x=Position.x, so that it survives a reload and the
// browser's Back button works. All views share the params, so a selection or a filter follows the user from one to the
// next.

import { redraw } from "./live.js";

/** @typedef {Record<string, string | null | undefined>} Changes Each sets a param or `view`, or removes it. */

/** Browsers limit how often the address may change, and a held key or a drag would pass that limit. */
const REPLACE_DELAY_MS = 120;

/** @type {Record<string, string | undefined>} */
export let route = parse();
let timer = 0;

window.addEventListener("hashchange", () => {
  clearTimeout(timer);
  route = parse();
  redraw();
});

function parse() {
  const [view, ...params] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(params.join("?"))), view };
}

/** @param {Changes} changes */
function changed(changes) {
  return Object.fromEntries(
    Object.entries({ ...route, ...changes }).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}

/** @param {Changes} changes */
export function href(changes) {
  const { view = "entities", ...rest } = changed(changes);
  const params = String(new URLSearchParams(rest)).replaceAll("%2C", ",");
  return `#${view}${params && "?"}${params}`;
}

/**
 * Makes a step that Back undoes.
 * @param {Changes} changes
 */
export function go(changes) {
  clearTimeout(timer);
  history.replaceState(null, "", href({}));
  route = changed(changes);
  history.pushState(null, "", href({}));
  redraw();
}

/**
 * Changes the present step.
 * @param {Changes} changes
 */
export function adjust(changes) {
  route = changed(changes);
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", href({})), REPLACE_DELAY_MS);
  redraw();
}
