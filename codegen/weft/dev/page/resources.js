// The Resources view: the states, the resources and the recent events.

import { h } from "./dom.js";
import { editor, inGame } from "./editor.js";
import { brief, count } from "./format.js";
import { act, change, onlySteps, schema } from "./game.js";
import { live, redraw } from "./live.js";
import { openDialog, toast } from "./overlays.js";
import { blank, docOf, shapeOf, short } from "./schema.js";
import { whyButton } from "./watches.js";
import { badge, button, card, empty, iconButton, pending, table } from "./widgets.js";

/** @import { Owner } from "./editor.js" */
/** @import { EventLog, Resource, Schema, State, Type, Value } from "./protocol.js" */

export function drawResources() {
  const { data, error } = live("resources.list");
  if (!data) {
    return pending(error);
  }
  if (data.states.length + data.resources.length + schema.events.length === 0) {
    return empty("The schema has no resources, states or events");
  }
  const logs = live("events.recent").data?.events ?? [];
  /** @param {string} title @param {import("./dom.js").Child[]} cards */
  const section = (title, cards) => cards.length > 0 && [h("h2.section", {}, title), h("div.cards", {}, cards)];
  const events = schema.events.map((declared) =>
    eventCard(
      declared,
      logs.find(({ name }) => name === declared.name),
    ),
  );
  return h(
    "div.scrolled",
    {},
    section("States", data.states.map(stateCard)),
    section("Resources", data.resources.map(resourceCard)),
    section("Events", events),
  );
}

/** @param {string} name */
const doc = (name) => docOf(name) && h("p.doc", {}, docOf(name));

/** @param {State} state */
function stateCard({ name, value, active }) {
  const values = schema.states.find((declared) => declared.name === name)?.values ?? [];
  const choices = values.map((choice) =>
    button(choice, () => act("state.enter", { state: name, value: choice }), {
      class: "chip",
      "aria-pressed": active && choice === value,
      disabled: !active,
    }),
  );
  return card(
    [h("h3", {}, short(name)), !active && badge("inactive", "", "The state that it is within has another value.")],
    { key: name },
    doc(name),
    h("div.chips.padded", { role: "group", "aria-label": short(name) }, choices),
  );
}

/** @param {Resource} resource */
function resourceCard({ name, present, value }) {
  const declared = schema.resources.find((each) => each.name === name);
  const remove = iconButton("close", `Remove ${short(name)}`, () => act("resource.remove", { resource: name }));
  const insert = button("Insert", () => act("resource.insert", { resource: name }), {
    "aria-label": `Insert ${short(name)}`,
  });
  return card(
    [
      h("h3", {}, short(name)),
      !present && badge("absent"),
      h("span.spacer"),
      present ? [declared?.type && whyButton(undefined, name), declared?.optional && remove] : insert,
    ],
    { key: name },
    doc(name),
    present && declared?.type && editor(inGame(), name, declared.type, value),
  );
}

/** @param {Schema["events"][number]} declared @param {EventLog | undefined} log */
function eventCard({ name, type }, log) {
  const rows = log?.items
    .toReversed()
    .map(({ frame, tick, value }) =>
      h(
        "tr",
        {},
        h("td.number", {}, count(onlySteps() ? tick : frame)),
        h("td.value", {}, type ? brief(value) : "sent"),
      ),
    );
  const send = button("Send…", () => openSendDialog(name, type), { "aria-label": `Send ${short(name)}` });
  return card(
    [h("h3", {}, short(name)), log?.total ? badge(`${count(log.total)} seen`) : null, h("span.spacer"), send],
    { key: name },
    doc(name),
    rows?.length
      ? h("div.bounded", {}, table([onlySteps() ? "Step" : "Frame", "Value"], rows))
      : h("p.muted.padded", {}, "None has been sent while this view was open."),
  );
}

/**
 * A copy of a value in which one part is replaced. A struct holds only the fields that have been given.
 * @param {Type} type @param {Value | undefined} whole @param {(string | number)[]} steps @param {Value} part
 * @returns {Value}
 */
function replaced(type, whole, [step, ...rest], part) {
  const shape = shapeOf(type);
  if (step !== undefined && shape.kind === "struct") {
    const values = /** @type {Record<string, Value>} */ (whole ?? {});
    const [field] = shape.fields.filter(({ name }) => name === step);
    return { ...values, [step]: replaced(field.type, values[step], rest, part) };
  }
  if (step !== undefined && (shape.kind === "array" || shape.kind === "list")) {
    const items = /** @type {Value[]} */ (whole ?? blank(type));
    return items.with(Number(step), replaced(shape.of, items[Number(step)], rest, part));
  }
  return part;
}

/** @param {string} event @param {Type | null} type */
function openSendDialog(event, type) {
  /** @type {Value | undefined} */
  let value;
  /** @type {Owner} */
  const form = {
    inGame: false,
    async set(field, part) {
      value = type && replaced(type, value, field.steps, part);
      redraw();
    },
    resize(field) {
      const { of } = /** @type {{ of: Type }} */ (field.type);
      return form.set(field, [.../** @type {Value[]} */ (field.value ?? []), blank(of)]);
    },
  };
  openDialog({
    title: `Send ${short(event)}`,
    confirm: "Send",
    body: () => [type && editor(form, event, type, value), h("p.muted", {}, "Sending cannot be undone.")],
    async submit() {
      await change("event.send", { event, value });
      toast(`Sent ${short(event)}.`);
    },
  });
}
