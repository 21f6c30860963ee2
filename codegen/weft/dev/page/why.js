// The Why view: how a watched value has changed, and who changed it.

import { h } from "./dom.js";
import { titledLink } from "./entity.js";
import { brief, count } from "./format.js";
import { act, change, framesBack, onlySteps, schema, status } from "./game.js";
import { input } from "./input.js";
import { live, redraw } from "./live.js";
import { dialogField, openDialog } from "./overlays.js";
import { systemLink } from "./plan.js";
import { drawPlot } from "./plot.js";
import { go, route } from "./route.js";
import { numbersIn, short } from "./schema.js";
import { position, seek } from "./transport.js";
import { askWhy, showWatch, usualTrace, watchHref } from "./watches.js";
import { badge, button, card, empty, icon, iconButton, options, pending, table, toggle } from "./widgets.js";

/** @import { Change, History, Watch } from "./protocol.js" */

/** @type {number | undefined} */
let tracedFrames;

export function drawWhy() {
  const { data, error } = live("why.list");
  if (!data) {
    return pending(error);
  }
  const { watches } = data;
  const selected = route.path
    ? watches.find(({ entity, path }) => path === route.path && entity === (route.of ?? null))
    : watches[0];
  const add = button([icon("add"), "Watch"], openWatchDialog);
  return h(
    "div.split.watches",
    {},
    h(
      "aside.pane",
      {},
      h("div.toolbar", {}, h("h2", {}, "Watches"), h("span.spacer"), add),
      h(
        "ul.choices",
        {},
        watches.map((watch) => listed(watch, watch === selected)),
      ),
    ),
    h("div.scrolled", {}, selected ? drawHistory(selected) : drawUnwatched()),
  );
}

function drawUnwatched() {
  const { of, path } = route;
  if (!path) {
    const advice = ["Click ", icon("why"), " beside any field to see its value over time, and who changes it."];
    return empty("Nothing is watched", advice, "Systems run one by one while anything is watched.");
  }
  const again = button("Watch it", () => askWhy(of, path), { class: "primary" });
  return empty(`${short(path)}${of ? ` of ${of}` : ""} is not watched`, "A watch ends when the game restarts.", again);
}

function openWatchDialog() {
  const declared = [...schema.components, ...schema.resources];
  const paths = declared
    .flatMap(({ name, type }) => (type ? numbersIn(name, type) : []))
    .map(({ path }) => short(path));
  openDialog({
    title: "Watch a value",
    confirm: "Watch",
    body: () => [
      dialogField("Path", "path", { required: true, list: "paths", placeholder: paths[0] }),
      h("datalist", { id: "paths" }, options(paths.map((path) => [path, ""]))),
      dialogField("Entity, if the path starts at a component", "entity", { placeholder: route.entity ?? "3v1" }),
    ],
    async submit({ path, entity }) {
      const { id } = await change("why.watch", { path: path.trim(), entity: entity.trim() || undefined });
      void showWatch(id);
    },
  });
}

/** @param {Watch} watch @param {boolean} selected */
function listed(watch, selected) {
  const unwatch = async () => {
    if ((await act("why.unwatch", { id: watch.id })) && selected) {
      go({ of: null, path: null });
    }
  };
  return h(
    "li",
    { key: watch.id, class: selected && "selected" },
    h(
      "a",
      { href: watchHref(watch), "aria-current": selected },
      h("span.path", {}, short(watch.path)),
      h("span.handle", {}, watch.entity),
    ),
    watch.pause && icon("pause"),
    iconButton("close", `Stop watching ${short(watch.path)}`, unwatch),
  );
}

/** @param {Watch} watch */
export function liveHistory({ id }) {
  return live("why.get", { id }, { slot: id });
}

/** @param {Watch} watch */
function drawHistory(watch) {
  const { data, error } = liveHistory(watch);
  if (!data) {
    return pending(error);
  }
  const { entity, path, pause, changes } = data;
  const now = framesBack() > 0 ? Number(position()) + (status.inside ? 1 : 0) : Infinity;
  const latest = changes.findLast((each) => each.position <= now);
  const setPause = (/** @type {boolean} */ on) => act("why.watch", { entity: entity ?? undefined, path, pause: on });
  const axis = status.timeline ? "by position in the recording; a click goes there" : "by frames seen";
  const rows = changes.toReversed().map((each) => changeRow(each, each === latest));
  return h(
    "article.history",
    {},
    h(
      "header.heading",
      {},
      h(
        "div.row.wrapped",
        {},
        h("h2", {}, short(path)),
        entity && titledLink(entity),
        badge(data.present ? brief(data.value) : "absent", "value"),
        h("span.spacer"),
        h("label.row", {}, toggle("Pause when it changes", pause, setPause), "Pause when it changes"),
        traceControls(),
      ),
      h("p.verdict", {}, verdict(latest, data)),
    ),
    data.samples.length > 1 && card([h("h3", {}, "Over time"), h("span.muted", {}, axis)], {}, drawPlot(data)),
    rows.length > 0 &&
      card(
        [h("h3", {}, "Changes"), h("span.muted", {}, "the latest first")],
        {},
        table([onlySteps() ? "Position" : "Frame", "By", "Schedule", "From", "To"], rows),
      ),
  );
}

function traceControls() {
  const commit = async (/** @type {string} */ text) => {
    if (!/^[1-9]\d*$/.test(text.trim())) {
      throw new Error("Give a whole number of frames.");
    }
    tracedFrames = Number(text);
    redraw();
  };
  const title = status.timeline ? "Pause, and replay those frames to fill in every watch" : "This needs a recording.";
  const frames = tracedFrames ?? usualTrace();
  const trace = () => act("why.trace", { frames });
  return h(
    "span.row",
    {},
    button("Trace the last", trace, { title, disabled: !status.timeline || Boolean(status.tracing) }),
    input({ id: "traced", text: String(frames), commit }, { class: "short", "aria-label": "Frames to trace" }),
    "frames",
  );
}

/** @param {Change | undefined} latest @param {History} history */
function verdict(latest, { samples, changes }) {
  if (latest) {
    const [from, to] = [latest.from, latest.to].map((value) => h("code", {}, brief(value)));
    return [
      "Last changed by ",
      author(latest),
      ` ${onlySteps() ? "at position" : "in frame"} ${moment(latest)}, from `,
      from,
      " to ",
      to,
      ".",
    ];
  }
  const advice = status.timeline ? " Trace to look further back." : "";
  if (changes.length > 0) {
    return `The changes that are listed all come after this position.${advice}`;
  }
  const period = samples.length > 2 ? `in the ${count(samples.length - 1)} frames seen` : "since the watch began";
  return `It has not changed ${period}.${advice}`;
}

/** @param {Change} each */
const moment = (each) => count(onlySteps() ? each.position : each.frame);

/** @param {Change} change */
function author({ by, name }) {
  const called = name && h("b", {}, short(name));
  switch (by) {
    case "system":
      return name ? ["the system ", h("b", {}, systemLink(name))] : "a system";
    case "hook":
      return name ? ["the hook ", called] : "a hook";
    case "command":
      return name ? ["a command of ", h("b", {}, systemLink(name))] : "a command";
    case "host":
      return name ? ["the host, in ", called] : "the host";
    default:
      return "the inspector";
  }
}

/** @param {Change} each @param {boolean} latest */
function changeRow(each, latest) {
  const visit = { class: "link", title: "Go to the end of this frame" };
  return h(
    "tr",
    { class: latest && "selected" },
    h("td.number", {}, status.timeline ? button(moment(each), () => seek(each.position), visit) : moment(each)),
    h("td", {}, author(each)),
    h("td.muted", {}, each.schedule && short(each.schedule)),
    h("td.value", {}, brief(each.from)),
    h("td.value", {}, brief(each.to)),
  );
}
