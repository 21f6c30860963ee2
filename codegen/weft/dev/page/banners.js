// What the user must know before trusting the views: a lost server, a dead game, a failed build, or data that was lost.

import { h } from "./dom.js";
import { count } from "./format.js";
import { act, connected, dev, serverError, status } from "./game.js";
import { live, redraw } from "./live.js";
import { NOT_ADMITTED } from "./rpc.js";
import { short } from "./schema.js";
import { lossList } from "./time.js";
import { watchHref } from "./watches.js";
import { button, iconButton } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { DevStatus } from "./protocol.js" */

/** @type {Set<string>} */
const dismissed = new Set();

/** @param {string} tone @param {string} title @param {Child} text @param {{ actions?: Child, more?: Child }} parts */
function banner(tone, title, text, { actions, more } = {}) {
  return h(
    "div.banner",
    { key: title, class: tone, role: tone === "danger" ? "alert" : "status" },
    h("div.row", {}, h("p", {}, h("b", {}, title), " ", text), h("span.spacer"), actions),
    more,
  );
}

/**
 * A banner that stays away once it is closed.
 * @param {string} occasion @param {string} title @param {Child} text @param {Child} [more]
 */
function notice(occasion, title, text, more) {
  const id = `${dev?.run} ${title} ${occasion}`;
  const dismiss = () => {
    dismissed.add(id);
    redraw();
  };
  return (
    !dismissed.has(id) && banner("warning", title, text, { actions: iconButton("close", "Dismiss", dismiss), more })
  );
}

/** @param {boolean} ready Whether the game's status and schema are known. */
export function drawBanners(ready) {
  if (serverError?.code === NOT_ADMITTED) {
    return banner("danger", "This page is no longer admitted.", "Open the address that weft dev has printed.");
  }
  if (serverError) {
    return banner(
      "danger",
      "weft dev does not answer.",
      "If it has ended, start it again and open the address that it prints.",
    );
  }
  return dev && [gameBanner(dev), buildBanner(dev), lossBanner(dev), ready && connected && statusBanners()];
}

/** @param {DevStatus} dev */
function gameBanner({ game, detail, recording }) {
  const more = detail && h("pre", {}, detail);
  const restart = button("Restart the game", () => act("dev.restart", { carry: false }));
  if (game === "unresponsive") {
    const text = "It may be stopped in a debugger, or in a long frame. The page picks up when it goes on.";
    return banner("warning", "The game does not answer.", text, { actions: restart });
  }
  if (game !== "exited" && game !== "crashed") {
    return null;
  }
  const open = recording && button("Open its recording", () => act("dev.open"), { class: "primary" });
  const text = recording && "Its recording leads up to the end.";
  return banner(game === "crashed" ? "danger" : "warning", `The game has ${game}.`, text, {
    actions: [open, restart],
    more,
  });
}

/** @param {DevStatus} dev */
function buildBanner({ game, build }) {
  if (build.state !== "failed") {
    return null;
  }
  const text = `${game === "running" ? "The game runs on with its earlier code. " : ""}Save a file to build again.`;
  const toneOf = (/** @type {string} */ line) => (/\berror\b/.test(line) ? "error" : null);
  const lines = build.output.split(/^/m).map((line) => h("span", { class: toneOf(line) }, line));
  return banner("danger", "The build failed.", text, { more: h("pre", { tabindex: 0 }, lines) });
}

/** @param {DevStatus} dev */
function lossBanner({ losses }) {
  const text = "These have no place in the new schema.";
  return losses.length > 0 && notice("", "The world was carried over, with losses.", text, lossList(losses));
}

function statusBanners() {
  const { problem, timeline, tracing, stopped_by: stoppedBy } = status;
  const desync = timeline?.desync;
  const watch = stoppedBy === null ? undefined : live("why.list").data?.watches.find(({ id }) => id === stoppedBy);
  const link = watch && h("a", { href: watchHref(watch) }, short(watch.path), watch.entity && ` of ${watch.entity}`);
  const progress = tracing && h("progress", { max: tracing.total || 1, value: tracing.done });
  return [
    problem && notice(problem, "The game reports a problem.", problem),
    desync && notice(desync, "The replay differs.", `It runs the code as it is now, and ${desync}.`),
    link && banner("note", "A watch has paused the game.", [link, " has changed."]),
    tracing &&
      banner("note", "Tracing.", `${count(tracing.done)} of ${count(tracing.total)} frames`, { actions: progress }),
  ];
}
