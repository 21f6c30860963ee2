// Joins the plan, which comes from the schema, to the systems of the running game and their times.

import { h } from "./dom.js";
import { act, notes, schema, status } from "./game.js";
import { live } from "./live.js";
import { href } from "./route.js";
import { short } from "./schema.js";
import { toggle } from "./widgets.js";

/** @import { Schedule, System } from "./protocol.js" */
/** @typedef {System & { secondsPerRun: number | undefined }} TimedSystem */

const PERIOD_MS = 700;

/** @type {System[] | undefined} */
let lastReply;
/** @type {Map<string, TimedSystem>} */
let timed = new Map();

export function schedules() {
  return notes?.plan.schedules ?? [];
}

/** @param {Schedule} schedule */
export function scheduleName({ app, name }) {
  return app === "main" ? short(name) : `${app}: ${short(name)}`;
}

/** @param {string} planned */
export function plannedLabel(planned) {
  return planned.replaceAll(/[\w.]+/g, short);
}

/**
 * Whether a step has paused in the middle of this schedule.
 * @param {Schedule} schedule
 */
export function isUnderWay({ app, name }) {
  return app === "main" && status.inside !== null && fullName(name) === fullName(status.inside.schedule ?? "");
}

/**
 * The game's name for a system of the plan, which leaves out the project and may add "(for another)".
 * @param {string} planned
 */
export function fullName(planned) {
  const [name] = planned.split(" ");
  return name.includes(".") ? name : `${schema.project}.${name}`;
}

/** @param {string} name @param {string} [label] */
export function systemLink(name, label = short(name)) {
  return h("a", { href: href({ view: "systems", system: name }) }, label);
}

/** @param {System} system */
export function systemSwitch({ name, enabled }) {
  return toggle(`Run ${short(name)}`, enabled, (on) => act("system.enable", { system: name, enabled: on }));
}

/** The systems by name, each with its mean time between the last two replies in which it ran. */
export function liveSystems() {
  const { data, error } = live("systems.list", {}, { period: PERIOD_MS });
  if (data && data.systems !== lastReply) {
    lastReply = data.systems;
    timed = new Map(data.systems.map((system) => [system.name, withTime(system, timed.get(system.name))]));
  } else if (!data) {
    // The totals of an earlier visit include runs that were not timed.
    timed = new Map();
  }
  return { systems: data && timed, sets: data?.sets ?? [], error };
}

/** @param {System} now @param {TimedSystem | undefined} before @returns {TimedSystem} */
function withTime(now, before) {
  const runs = before ? now.runs - before.runs : 0;
  const seconds = before ? now.seconds - before.seconds : 0;
  return { ...now, secondsPerRun: runs > 0 && seconds >= 0 ? seconds / runs : before?.secondsPerRun };
}
