// The Systems view: each schedule as a graph, beside either all the times or the details of one system.

import { h } from "./dom.js";
import { editor, inGame } from "./editor.js";
import { count, duration, percent } from "./format.js";
import { act, status } from "./game.js";
import { NODE, layOut } from "./layout.js";
import {
  fullName,
  isUnderWay,
  liveSystems,
  plannedLabel,
  scheduleName,
  schedules,
  systemLink,
  systemSwitch,
} from "./plan.js";
import { go, href, route } from "./route.js";
import { docOf, short } from "./schema.js";
import { badge, card, empty, facts, iconButton, pending, toggle } from "./widgets.js";

/** @import { TimedSystem } from "./plan.js" */
/** @import { Edge, PlannedSystem, Schedule } from "./protocol.js" */
/** @typedef {Map<string, TimedSystem>} Systems */
/** @typedef {ReturnType<typeof layOut>} Layout */

const LINES_BESIDE = 4;

/** @type {WeakMap<Schedule, Layout>} */
const layouts = new WeakMap();
/** @type {WeakMap<Element, string | undefined>} The selection that has been scrolled to. */
const revealed = new WeakMap();

export function drawSystems() {
  const { systems, sets, error } = liveSystems();
  if (!systems) {
    return pending(error);
  }
  if (systems.size === 0) {
    return empty("The schema has no systems");
  }
  const slowest = Math.max(...[...systems.values()].map((system) => system.secondsPerRun ?? 0));
  const selected = route.system && details(route.system, systems.get(route.system));
  const graphs = schedules().map((schedule) => graph(schedule, systems, slowest));
  return h(
    "div.split.systems",
    {},
    h("div.pane", {}, h("div.scrolled.graphs", { ref: reveal }, graphs), legend()),
    h("aside.scrolled", {}, selected || [times(systems, slowest), sets.length > 0 && setsCard(sets)]),
  );
}

/** @param {HTMLElement} element */
function reveal(element) {
  const node = element.querySelector(".node.selected");
  if (node && revealed.get(element) !== route.system) {
    revealed.set(element, route.system);
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function legend() {
  /** @param {string} kind @param {string} text */
  const sample = (kind, text) => h("span.row", {}, h("span.sample", { class: kind }), text);
  return h(
    "footer.tally",
    {},
    h("span.legend", {}, sample("stated", "A stated order"), sample("conflict", "A conflict over data")),
    h("span.spacer"),
    "Systems that stand side by side may run in parallel.",
  );
}

/** @param {Schedule} schedule @param {Systems} systems @param {number} slowest */
function graph(schedule, systems, slowest) {
  const layout = layouts.get(schedule) ?? layOut(schedule);
  layouts.set(schedule, layout);
  const isSelected = (/** @type {string} */ name) => fullName(name) === route.system;
  const touches = (/** @type {{ first: string, then: string }} */ edge) =>
    isSelected(edge.first) || isSelected(edge.then);
  const near = new Set(layout.edges.filter(touches).flatMap(({ first, then }) => [first, then]));
  // Later edges cover earlier ones where they share a lane.
  const edges = layout.edges.toSorted((a, b) => Number(touches(a)) - Number(touches(b)));
  const size = { width: `${layout.width}px`, height: `${layout.height}px` };
  const waves = layout.waves.map(({ number, top, height }) =>
    h("div.wave", { style: { top: `${top}px`, height: `${height}px` } }, `wave ${number}`),
  );
  const nodes = layout.nodes.map((placed) => {
    const name = fullName(placed.system.name);
    const justRan = isUnderWay(schedule) && status.inside?.after === name;
    return drawNode(placed, systems.get(name), { slowest, near: near.has(placed.system.name), justRan });
  });
  return card(
    [h("h3", {}, scheduleName(schedule)), schedule.phase && badge(`${schedule.phase} phase`)],
    { key: scheduleName(schedule), class: "schedule" },
    h(
      "div.graph",
      { class: near.size > 0 && "focused" },
      waves,
      h(
        "div.nodes",
        { style: size },
        h(
          "svg",
          { style: size },
          edges.map((each) => drawEdge(each, touches(each))),
        ),
        nodes,
      ),
      h("div.notes", {}, reasonsBeside(layout)),
    ),
  );
}

/**
 * The reasons for the edges into each row of systems, as far as they fit beside it.
 * @param {Layout} layout
 */
function reasonsBeside({ nodes, edges }) {
  const into = Map.groupBy(edges, ({ then }) => then);
  return [...Map.groupBy(nodes, ({ top }) => top)].map(([top, row]) => {
    const lines = row.flatMap(({ system }) =>
      (into.get(system.name) ?? []).map(({ first, then, reasons }) => {
        const order = `${row.length > 1 ? `${plannedLabel(then)} ` : ""}after ${plannedLabel(first)}: `;
        const text = reasons.map(({ reason }) => reason).join("; ");
        return h("p", { title: order + text }, h("span", {}, order), text);
      }),
    );
    const more = h("p", {}, `and ${lines.length - LINES_BESIDE + 1} more`);
    const shown = lines.length > LINES_BESIDE ? [...lines.slice(0, LINES_BESIDE - 1), more] : lines;
    return h("div", { style: { top: `${top}px`, height: `${NODE.height}px` } }, shown);
  });
}

/** @param {Layout["edges"][number]} edge @param {boolean} near */
function drawEdge({ first, then, reasons, line, head }, near) {
  return h(
    "g.edge",
    {
      key: `${first} ${then}`,
      class: [reasons.some(({ stated }) => stated) ? "stated" : "conflict", near && "near"],
      onclick: () => go({ system: fullName(then) }),
    },
    h("title", {}, [`${then} waits for ${first}:`, ...reasons.map(({ reason }) => reason)].join("\n")),
    h("path.reach", { d: line }),
    h("path.shaft", { d: line }),
    h("path.head", { d: head }),
  );
}

/** @param {TimedSystem | undefined} system */
function timeText(system) {
  if (system && !system.enabled) {
    return "off";
  }
  return system?.secondsPerRun === undefined ? "idle" : duration(system.secondsPerRun);
}

/** @param {TimedSystem | undefined} system @param {number} slowest */
function timeBar(system, slowest) {
  const share = system?.enabled ? (system.secondsPerRun ?? 0) / slowest || 0 : 0;
  return h("span.bar", {}, h("span", { style: { width: percent(share) } }));
}

/**
 * @param {Layout["nodes"][number]} placed
 * @param {TimedSystem | undefined} system A sub-app's systems are in another world, of which only the plan is known.
 * @param {{ slowest: number, near: boolean, justRan: boolean }} context
 */
function drawNode({ system: planned, left, top }, system, { slowest, near, justRan }) {
  const name = fullName(planned.name);
  const link = { href: href({ system: name }), title: [planned.name, docOf(name)].filter(Boolean).join("\n") };
  return h(
    "div.node",
    {
      key: planned.name,
      class: [
        name === route.system && "selected",
        near && "near",
        system?.enabled === false && "off",
        justRan && "ran",
      ],
      style: { left: `${left}px`, top: `${top}px`, width: `${NODE.width}px`, height: `${NODE.height}px` },
    },
    h("a", link, plannedLabel(planned.name)),
    system && systemSwitch(system),
    timeBar(system, slowest),
    h("span.time", {}, justRan ? "just ran" : system ? timeText(system) : "sub-app"),
  );
}

/** @param {Systems} systems @param {number} slowest */
function times(systems, slowest) {
  const rows = [...systems.values()].map((system) =>
    h(
      "li.timed",
      { key: system.name },
      systemLink(system.name),
      timeBar(system, slowest),
      h("span.time", {}, timeText(system)),
    ),
  );
  const note = status.paused && slowest === 0 && h("p.doc", {}, "Systems are timed while they run. Play on, or step.");
  return card(h("h3", {}, "Time for each run"), {}, note, h("ul.list", {}, rows));
}

/** @param {{ name: string, enabled: boolean }[]} sets */
function setsCard(sets) {
  const rows = sets.map(({ name, enabled }) =>
    h(
      "li",
      { key: name, title: docOf(name) },
      h("span.path", {}, short(name)),
      toggle(`Run the set ${short(name)}`, enabled, (on) => act("set.enable", { set: name, enabled: on })),
    ),
  );
  return card(h("h3", {}, "Sets"), {}, h("ul.list", {}, rows));
}

/** @param {string} name @param {TimedSystem | undefined} system */
function details(name, system) {
  const close = iconButton("close", "Show all systems", () => go({ system: null }));
  const places = schedules().flatMap((schedule) =>
    schedule.systems.filter((planned) => fullName(planned.name) === name).map((planned) => place(schedule, planned)),
  );
  if (!system && places.length === 0) {
    return null;
  }
  return [
    card(
      [h("h3", {}, short(name)), h("span.spacer"), system && systemSwitch(system), close],
      {},
      docOf(name) && h("p.doc", {}, docOf(name)),
      system &&
        facts([
          ["Time for each run", timeText(system)],
          ["Runs", count(system.runs)],
          ["Interval", system.interval ? duration(system.interval) : null],
          ["Ignored commands", system.ignored_commands ? count(system.ignored_commands) : null],
          ["Missed events", system.missed_events ? count(system.missed_events) : null],
        ]),
    ),
    system?.local && card(h("h3", {}, "Locals"), {}, editor(inGame(), `${name}.local`, system.local, undefined)),
    places,
  ];
}

/** @param {Schedule} schedule @param {PlannedSystem} planned */
function place(schedule, planned) {
  const lines = (/** @type {string[]} */ texts) => texts.length > 0 && texts.map((text) => h("div", {}, text));
  const whole = planned.whole_because ? `On one thread, since ${planned.whole_because}` : "On one thread";
  return card(
    [h("h3", {}, `In ${scheduleName(schedule)}`), badge(`wave ${planned.wave}`)],
    {},
    facts([
      ["Conditions", lines(planned.conditions)],
      [
        "Threads",
        planned.main_thread ? "On the main thread" : planned.row_local ? "Rows are split across threads" : whole,
      ],
      ["To use threads", lines(planned.to_use_threads)],
      ["Searches", planned.indexes.join(", ")],
    ]),
    neighbours(
      "Waits for",
      schedule.edges.filter(({ then }) => then === planned.name),
      "first",
    ),
    neighbours(
      "Is awaited by",
      schedule.edges.filter(({ first }) => first === planned.name),
      "then",
    ),
  );
}

/** @param {string} title @param {Edge[]} edges @param {"first" | "then"} end */
function neighbours(title, edges, end) {
  const rows = [...Map.groupBy(edges, (each) => each[end])].map(([name, reasons]) =>
    h(
      "li",
      {},
      systemLink(fullName(name), plannedLabel(name)),
      reasons.map(({ stated, reason }) =>
        h("div.row", {}, h("span.sample", { class: stated ? "stated" : "conflict" }), reason),
      ),
    ),
  );
  return rows.length > 0 && [h("h4", {}, title), h("ul.reasons", { "aria-label": title }, rows)];
}
