// The page as a whole. It is drawn afresh from the game's latest replies and the address whenever either changes.

import { drawBanners } from "./banners.js";
import { h, patch } from "./dom.js";
import { counted } from "./format.js";
import { change, connected, dev, framesBack, observe, revise, serverError, status } from "./game.js";
import { openKeysDialog, startKeys } from "./keys.js";
import { redraw, start } from "./live.js";
import { drawOverlays, openDialog } from "./overlays.js";
import { href, route } from "./route.js";
import { messageOf } from "./rpc.js";
import { startTheme, switchTheme } from "./theme.js";
import { drawTransport } from "./transport.js";
import { VIEWS } from "./views.js";
import { empty, icon, iconButton } from "./widgets.js";

/** @typedef {(typeof VIEWS)[number]} View */

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function draw() {
  const ready = observe();
  const view = VIEWS.find(({ id }) => id === route.view) ?? VIEWS[0];
  const title = ready ? `${view.title} · ${status.project} · Weft` : "Weft inspector";
  if (document.title !== title) {
    document.title = title;
  }
  patch(app, [
    drawHeader(view, ready),
    h("div.banners", {}, drawBanners(ready)),
    h("main", { key: view.id, class: ready && !connected && "stale" }, ready ? drawView(view) : drawWaiting()),
    ready && drawTransport(),
    drawOverlays(),
  ]);
}

/**
 * A fault in one view leaves the others and the controls of time working.
 * @param {View} view
 */
function drawView(view) {
  try {
    return view.draw();
  } catch (error) {
    reportError(error);
    return empty("This view has failed, which is a bug in Weft", messageOf(error));
  }
}

function drawWaiting() {
  if (serverError || (dev && dev.game !== "starting" && dev.game !== "running") || dev?.build.state === "failed") {
    return empty("There is no game to show");
  }
  const advice = "It appears here once it calls weft_inspector_poll.";
  return dev?.build.state === "building"
    ? empty("Building the game…")
    : empty("Waiting for the game…", dev?.detail ?? advice);
}

/** @param {boolean} ready @returns {[text: string, tone: string]} */
function condition(ready) {
  if (serverError || !dev) {
    return serverError ? ["Disconnected", "danger"] : ["Connecting", ""];
  }
  if (dev.build.state === "building") {
    return ["Building", "accent"];
  }
  if (dev.game !== "running" || !ready) {
    const words = {
      starting: "Starting",
      running: "Starting",
      unresponsive: "Not answering",
      exited: "Exited",
      crashed: "Crashed",
    };
    return [words[dev.game], dev.game === "crashed" ? "danger" : dev.game === "unresponsive" ? "warning" : ""];
  }
  return framesBack() > 0 ? ["In the past", "warning"] : status.paused ? ["Paused", "accent"] : ["Running", "good"];
}

function openRestartDialog() {
  const carry = h("input", { type: "checkbox", name: "carry" });
  openDialog({
    title: "Restart the game?",
    confirm: "Restart",
    body: () => [
      h("p", {}, "The timeline and the watches start again."),
      h("label.row", {}, carry, "Carry the world over"),
    ],
    submit: (fields) => change("dev.restart", { carry: "carry" in fields }),
  });
}

/** @param {View} shown @param {boolean} ready */
function drawHeader(shown, ready) {
  const tabs = VIEWS.map(({ id, title }, place) =>
    h(
      "a",
      { href: href({ view: id }), title: `${title} (${place + 1})`, "aria-current": id === shown.id ? "page" : null },
      icon(id),
      h("span", {}, title),
    ),
  );
  /** @param {"undo" | "redo"} way @param {string} label @param {string} keys */
  const revision = (way, label, keys) => {
    const edit = ready && connected && status[way];
    return iconButton(way, label, () => revise(way), {
      disabled: !edit,
      title: edit ? `${label}: ${edit} (${keys})` : label,
    });
  };
  const swaps = dev?.build.swaps ?? 0;
  const [text, tone] = condition(ready);
  return h(
    "header.top",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "Weft" }), status?.project ?? "Weft"),
    h("nav.tabs", { "aria-label": "Views" }, tabs),
    h("span.spacer"),
    swaps > 0 &&
      h("span.muted.swaps", { title: "How often saved bodies have been swapped in" }, counted(swaps, "swap")),
    h("span.badge.condition", { class: tone, role: "status" }, text),
    revision("undo", "Undo", "Ctrl+Z"),
    revision("redo", "Redo", "Ctrl+Shift+Z"),
    iconButton("restart", "Restart", openRestartDialog, { disabled: Boolean(serverError) }),
    iconButton("theme", "Light or dark (T)", switchTheme),
    iconButton("keys", "Keys (?)", openKeysDialog),
  );
}

startTheme();
startKeys();
window.addEventListener("resize", redraw);
start(draw);
