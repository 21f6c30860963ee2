// The Time view: the whole recording with the watches along it, the systems of a frame, and the files.

import { h } from "./dom.js";
import { count, counted, duration, percent, ticks } from "./format.js";
import { act, change, framesBack, onlySteps, schema, status } from "./game.js";
import { input, nudgeInteger } from "./input.js";
import { live } from "./live.js";
import { dialogField, openDialog, toast } from "./overlays.js";
import { fullName, isUnderWay, plannedLabel, scheduleName, schedules } from "./plan.js";
import { drawPlot } from "./plot.js";
import { href } from "./route.js";
import { short } from "./schema.js";
import { position, scrubber, seek, stepSystem } from "./transport.js";
import { watchHref } from "./watches.js";
import { liveHistory } from "./why.js";
import { badge, button, card, facts, icon } from "./widgets.js";

/** @import { Loss, Schedule, Timeline, Watch } from "./protocol.js" */

export function drawTime() {
  return h(
    "div.scrolled.stack",
    {},
    status.timeline ? timelineCard(status.timeline) : unrecordedCard(),
    frameCard(),
    h("div.cards", {}, clockCard(), filesCard()),
  );
}

function unrecordedCard() {
  const advice = "Nothing is being recorded, so the game can pause and step but cannot go back.";
  return card(h("h3", {}, "Timeline"), {}, h("p.muted.padded", {}, advice));
}

/** @param {Timeline} timeline */
function timelineCard({ first, last, recording }) {
  const at = position() ?? last;
  const back = framesBack();
  const goTo = async (/** @type {string} */ text) => {
    if (!/^\d+$/.test(text.trim())) {
      throw new Error(`Give a position from ${count(first)} to ${count(last)}.`);
    }
    await change("time.seek", { position: Number(text) });
  };
  const jump = (/** @type {number} */ frames) =>
    button(`${frames < 0 ? "−" : "+"}${Math.abs(frames)}`, () => seek(at + frames), {
      disabled: frames < 0 ? at === first : at === last,
      "aria-label": `${frames < 0 ? "Back" : "Forward"} ${counted(Math.abs(frames), "frame")}`,
    });
  const ruler = ticks(first, last, 10, 1).map((tick) =>
    h("span", { style: { left: percent((tick - first) / (last - first || 1)) } }, count(tick)),
  );
  const watches = live("why.list").data?.watches ?? [];
  const branch = { disabled: back === 0, title: `Drop the ${counted(back, "later frame")}` };
  return card(
    [
      h("h3", {}, "Timeline"),
      recording && badge("recording", "danger"),
      h("span.muted", {}, counted(last - first, "frame")),
    ],
    { class: ["timeline", back > 0 && "past"] },
    h("div.track", {}, h("div.ruler", {}, ruler), scrubber("Position on the timeline")),
    watches.map((watch) => lane(watch, [first, last])),
    watches.length === 0 &&
      h("p.doc", {}, "Watched values are plotted here. Click ", icon("why"), " beside a field to watch it."),
    h(
      "div.toolbar.wrapped",
      {},
      h("span.muted", {}, "Position"),
      [-600, -60, -1].map(jump),
      input(
        { id: "position", text: String(at), commit: goTo, nudge: nudgeInteger },
        { class: "short", "aria-label": "Position" },
      ),
      [1, 60, 600].map(jump),
      h("span.spacer"),
      button("Make this the present", () => act("time.branch"), branch),
    ),
  );
}

/** @param {Watch} watch @param {[number, number]} span */
function lane(watch, span) {
  const { data } = liveHistory(watch);
  const link = h("a", { href: watchHref(watch) }, short(watch.path), " ", h("span.handle", {}, watch.entity));
  return h("div.track.lane", { key: watch.id }, link, data && drawPlot(data, span));
}

function clockCard() {
  // Hashing reads the whole world, so a running game is spared it.
  const atRest = status.paused && !status.inside && !status.tracing;
  const hash = atRest && live("world.hash", {}, { period: 1000 }).data?.hash;
  return card(
    h("h3", {}, "Clock"),
    {},
    facts([
      ["Frame", !onlySteps() && count(status.frame)],
      ["Fixed steps", count(status.tick)],
      ["Elapsed", !onlySteps() && `${status.elapsed.toFixed(3)} s`],
      ["Last dt", !onlySteps() && duration(status.dt)],
      ["Entities", count(status.entities)],
      ["Hash", hash ? h("code", {}, hash) : h("span.muted", {}, "shown while paused between frames")],
    ]),
  );
}

/** @param {Loss[]} losses */
export function lossList(losses) {
  const line = (/** @type {Loss} */ loss) =>
    h("li", {}, h("code", {}, loss.path), `: ${loss.kind.replaceAll("_", " ")} (${count(loss.count)})`);
  return h("ul.losses", {}, losses.map(line));
}

/** @param {string} path */
async function load(path) {
  const { losses } = await change("world.load", { path });
  if (losses.length > 0) {
    openDialog({ title: "The world was loaded, with losses", body: () => lossList(losses) });
  }
}

function filesCard() {
  /**
   * @param {string} title @param {string} ending @param {string} effect @param {(path: string) => Promise<unknown>} use
   */
  const row = (title, ending, effect, use) => {
    const ask = () =>
      openDialog({
        title,
        confirm: title.split(" ")[0],
        body: () => [
          h("p", {}, effect),
          dialogField("Path, from the game's folder", "path", {
            required: true,
            placeholder: `${schema.project}.${ending}`,
          }),
        ],
        submit: ({ path }) => use(path),
      });
    return h("li", {}, button(`${title}…`, ask), h("span.muted", {}, effect));
  };
  const save = (/** @type {string} */ path) => change("world.save", { path }).then(() => toast(`Saved ${path}.`));
  const stop = button("Stop recording", () => act("time.record", { path: null }));
  return card(
    h("h3", {}, "Files"),
    {},
    h(
      "ul.list.files",
      {},
      row("Save the world", "save", "Writes the world as it is at this position.", save),
      row("Load a save", "save", "Replaces the world.", load),
      row("Record to a file", "rec", "Starts a new timeline.", (path) => change("time.record", { path })),
      row("Open a recording", "rec", "Replaces the world, and pauses at its end.", (path) =>
        change("time.open", { path }),
      ),
      status.timeline?.recording && h("li", {}, stop, h("span.muted", {}, "Ends the timeline.")),
    ),
  );
}

function frameCard() {
  const { inside } = status;
  /** @param {Schedule} schedule */
  const line = (schedule) => {
    const names = schedule.systems.map(({ name }) => name);
    const reached = isUnderWay(schedule) ? names.findIndex((name) => fullName(name) === inside?.after) : -1;
    const chips = names.map((name, place) =>
      h(
        "a.chip",
        {
          href: href({ view: "systems", system: fullName(name) }),
          class: place < reached && "done",
          "aria-current": place === reached ? "step" : null,
        },
        plannedLabel(name),
      ),
    );
    return /** @type {[string, import("./dom.js").Child]} */ ([scheduleName(schedule), h("div.chips", {}, chips)]);
  };
  const where = inside ? `paused after ${short(inside.after)}` : "in the order in which a step visits them";
  const step = button([icon("step"), "Step one system"], stepSystem);
  return card(
    [h("h3", {}, "Systems"), h("span.muted", {}, where), h("span.spacer"), step],
    {},
    facts(schedules().map(line)),
  );
}
