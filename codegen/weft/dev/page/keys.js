// The keys that work in every view, and the dialog that lists all keys.

import { h } from "./dom.js";
import { openSpawnDialog } from "./entities.js";
import { connected, revise, status } from "./game.js";
import { openDialog } from "./overlays.js";
import { go } from "./route.js";
import { switchTheme } from "./theme.js";
import { playOrPause, seekPresent, stepBack, stepFrame, stepSystem } from "./transport.js";
import { VIEWS } from "./views.js";

/** @param {() => unknown} action */
const withGame = (action) => () => connected && status && action();

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  ...Object.fromEntries(VIEWS.map(({ id }, place) => [place + 1, () => go({ view: id })])),
  " ": withGame(playOrPause),
  ",": withGame(stepBack),
  ".": withGame(stepFrame),
  s: withGame(stepSystem),
  p: withGame(seekPresent),
  n: withGame(openSpawnDialog),
  "/": focusSearch,
  t: switchTheme,
  "?": openKeysDialog,
};

/** @type {Record<string, [keys: string, meaning: string][]>} */
const HELP = {
  Anywhere: [
    ["1 … 6", "Go to a view"],
    ["/", "Search"],
    ["N", "Spawn an entity"],
    ["Ctrl+Z", "Undo"],
    ["Ctrl+Shift+Z", "Redo"],
    ["T", "Light or dark"],
  ],
  Time: [
    ["Space", "Pause or play"],
    [", .", "One frame back or on"],
    ["S", "Step one system"],
    ["P", "Return to the present"],
  ],
  "In a field": [
    ["Enter", "Set the value"],
    ["Esc", "Drop the typing, or leave"],
    ["↑ ↓", "Add or take 1, or 10 with Shift"],
  ],
  "In the tree": [
    ["↑ ↓ Home End", "Select"],
    ["← →", "Fold or unfold"],
    ["Enter", "Edit the first field"],
    ["Delete", "Destroy"],
  ],
  "On the map": [
    ["← ↑ → ↓", "Move"],
    ["+ -", "Zoom"],
    ["F", "Show everything"],
    ["Enter", "Select at the centre"],
  ],
};

export function openKeysDialog() {
  const line = (/** @type {[string, string]} */ [keys, meaning]) =>
    h(
      "li",
      {},
      h("span.path", {}, meaning),
      keys.split(" ").map((key) => (key === "…" ? key : h("kbd", {}, key))),
    );
  const sections = Object.entries(HELP).map(([title, lines]) =>
    h("section", {}, h("h4", {}, title), h("ul.list", {}, lines.map(line))),
  );
  openDialog({ title: "Keys", body: () => h("div.keys", {}, sections) });
}

function focusSearch() {
  const focus = () => /** @type {HTMLElement | null} */ (document.querySelector("input.search"))?.focus();
  if (!document.querySelector("input.search")) {
    go({ view: "entities" });
    requestAnimationFrame(focus);
  }
  focus();
}

/**
 * @type {Element | null | undefined} Space presses a button that the keys led to, but not one that was last clicked.
 */
let clicked;

export function startKeys() {
  document.addEventListener("keydown", pressKey);
  document.addEventListener(
    "pointerdown",
    ({ target }) => (clicked = /** @type {Element} */ (target).closest("button")),
  );
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.matches("input:not([type=range]), textarea");
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Tab") {
    clicked = null;
  }
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog")) {
    return;
  }
  if (event.ctrlKey || event.metaKey) {
    // While a field holds typing, undo is the browser's.
    if ((key === "z" || key === "y") && connected && (!typing || target.matches("[data-follows-game]"))) {
      event.preventDefault();
      void revise(key === "y" || event.shiftKey ? "redo" : "undo");
    }
  } else if (typing || target.matches("select")) {
    if (key === "Escape") {
      target.blur();
      /** @type {HTMLElement | null} */ (document.querySelector("[data-results]"))?.focus();
    }
  } else if (Object.hasOwn(ACTIONS, key) && !(key === " " && target.matches("button") && target !== clicked)) {
    event.preventDefault();
    void ACTIONS[key]();
  }
}
