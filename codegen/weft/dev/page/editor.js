// Shows a value as rows of fields, each with the control that suits its type. Numbers stay the text that the game sent
// or the user typed, and never pass through a double.

import { h } from "./dom.js";
import { brief, clamp, count, counted } from "./format.js";
import { change } from "./game.js";
import { input, nudgeFloat, nudgeInteger } from "./input.js";
import { live, redraw } from "./live.js";
import { toast } from "./overlays.js";
import { messageOf } from "./rpc.js";
import { capacity, docOf, itemName, shapeOf, short, typeName } from "./schema.js";
import { whyButton } from "./watches.js";
import { badge, button, entityHref, icon, iconButton, options, select, toggle } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { Handle, Sequence, StructField, Type, Value } from "./protocol.js" */

/**
 * What holds the value: the game, or a form that has yet to be sent.
 * @typedef {object} Owner
 * @property {boolean} inGame
 * @property {Handle} [entity]
 * @property {(field: Field, value: Value) => Promise<unknown>} set
 * @property {(field: Field, length: number) => Promise<unknown>} resize
 */

/**
 * @typedef {object} Field
 * @property {Owner} owner
 * @property {string} path
 * @property {(string | number)[]} steps The field names and indexes that lead to it from the whole value.
 * @property {string} label
 * @property {Type} type
 * @property {Value | undefined} value Undefined if the whole was too large to send, or a form has left it out.
 * @property {string} [doc]
 * @property {StructField} [declared]
 * @property {() => unknown} [remove]
 */

const ITEMS_PER_PAGE = 20;
/** A part that holds more than this starts out folded. */
const MOST_UNFOLDED = 8;
/** A part of a value that was too large is fetched in one piece if it can hold no more than this. */
const MOST_FETCHED = 1000;

/** @type {Map<string, boolean>} By path, so that the same parts are open in each entity. */
const unfolded = new Map();
/** @type {Map<string, number>} */
const firstItems = new Map();

/** @param {Handle} [entity] @returns {Owner} */
export function inGame(entity) {
  return {
    inGame: true,
    entity,
    set: ({ path }, value) => change("value.set", { entity, path, value }),
    resize: ({ path }, value) => change("value.set", { entity, path: `${path}.count`, value }),
  };
}

/** @param {Owner} owner @param {string} path @param {Type} type @param {Value | undefined} value */
export function editor(owner, path, type, value) {
  /** @type {Field} */
  const whole = { owner, path, steps: [], label: "value", type, value };
  const shape = shapeOf(type);
  return h("div.fields", {}, shape.kind === "struct" ? members(whole, shape.fields).map(row) : row(whole));
}

/** @param {Field} field */
const idOf = (field) => `${field.owner.entity ?? field.owner.inGame} ${field.path}`;
/** @param {Promise<unknown>} edit */
const reported = (edit) => edit.catch((error) => toast(messageOf(error), { failed: true }));

/** @param {Owner} owner @param {string} path */
function fetched({ inGame: isInGame, entity }, path) {
  return isInGame ? live("value.get", { entity, path }, { slot: `${entity} ${path}` }).data?.value : undefined;
}

/** @param {Field} parent @param {StructField[]} fields @returns {Field[]} */
function members({ owner, path, steps, type, value }, fields) {
  const values = /** @type {Record<string, Value> | undefined} */ (value);
  return fields.map((declared) => ({
    owner,
    path: `${path}.${declared.name}`,
    steps: [...steps, declared.name],
    label: declared.name,
    type: declared.type,
    value: values && Object.hasOwn(values, declared.name) ? values[declared.name] : undefined,
    doc: docOf(`${type}.${declared.name}`),
    declared,
  }));
}

/** @param {Field} given @returns {Child} */
function row(given) {
  const lacking = given.value === undefined && capacity(given.type) <= MOST_FETCHED;
  const field = lacking ? { ...given, value: fetched(given.owner, given.path) } : given;
  if (lacking && field.owner.inGame && field.value === undefined) {
    return line(field, h("span.loading", {}, "Loading…"));
  }
  const shape = shapeOf(field.type);
  if (shape.kind === "array" || shape.kind === "list") {
    return sequence(field, shape);
  }
  if (shape.kind !== "struct") {
    return line(field, control(field));
  }
  const parts = members(field, shape.fields);
  const isVector = parts.length <= 4 && parts.every((part) => part.label.length === 1 && isNumber(part.type));
  if (isVector) {
    return line(field, parts.map(coordinate));
  }
  const spelt = field.value !== undefined && !isOpen(field, parts.length);
  const summary = h("span.summary", {}, spelt ? brief(field.value) : typeName(field.type));
  return group(field, parts.length, summary, () => parts.map(row));
}

/** @param {Type} type */
const isNumber = (type) => ["integer", "float"].includes(shapeOf(type).kind);

/** @param {Field} part */
function coordinate(part) {
  const why = part.owner.inGame && whyButton(part.owner.entity, part.path, part.label);
  return h("span.coordinate", { title: part.doc }, why || h("span.axis", {}, part.label), control(part));
}

/** @param {Field} field @param {Child} controls @param {Child} label */
function line(field, controls, label = field.label) {
  const { declared, owner } = field;
  const about = [typeName(field.type), declared && declared.on_death !== "keep" && `on_death: ${declared.on_death}`];
  return h(
    "div.field",
    { key: field.path },
    h("span.label", { title: `${field.label}: ${about.filter(Boolean).join(", ")}` }, label),
    h("div.control", {}, controls, declared?.transient && badge("transient", "", "It is not saved or hashed.")),
    h(
      "span.actions",
      {},
      field.remove && iconButton("close", `Remove ${short(field.path)}`, field.remove),
      owner.inGame && whyButton(owner.entity, field.path),
    ),
    field.doc && h("p.doc", {}, field.doc),
  );
}

/** @param {Field} field @param {number} size */
function isOpen({ path, steps }, size) {
  return unfolded.get(path) ?? (size <= MOST_UNFOLDED && steps.length < 2);
}

/** @param {Field} field @param {number} size @param {Child} summary @param {() => Child} parts */
function group(field, size, summary, parts) {
  const open = isOpen(field, size);
  const fold = () => {
    unfolded.set(field.path, !open);
    redraw();
  };
  const label = button([icon("chevron"), field.label], fold, { class: "fold", "aria-expanded": open });
  return h("div.group", { key: field.path }, line(field, summary, label), open && h("div.fields", {}, parts()));
}

/** @param {Field} field @param {Sequence} shape */
function sequence(field, shape) {
  const { owner, path } = field;
  const values = /** @type {Value[] | undefined} */ (field.value);
  const length =
    values?.length ?? (shape.kind === "array" ? shape.count : Number(fetched(owner, `${path}.count`) ?? 0));
  const first = clamp(firstItems.get(path) ?? 0, 0, Math.max(0, length - ITEMS_PER_PAGE));

  /** @param {number} index */
  const item = (index) => {
    const label = itemName(shape, index);
    const rest = () => values?.filter((_, other) => other !== index) ?? [];
    const remove = shape.kind === "list" && values ? () => reported(owner.set(field, rest())) : undefined;
    const steps = [...field.steps, index];
    return row({ owner, path: `${path}[${label}]`, steps, label, type: shape.of, value: values?.[index], remove });
  };
  const append = () => {
    unfolded.set(path, true);
    firstItems.set(path, length);
    return reported(owner.resize(field, length + 1));
  };
  const size = shape.kind === "list" ? counted(length, "item") : typeName(shape);
  const spelt = values && length > 0 && !isOpen(field, length) && capacity(shape.of) === 1;
  const summary = [
    h("span.summary", {}, size, spelt && ` ${brief(values)}`),
    shape.kind === "list" && iconButton("add", `Add to ${short(path)}`, append, { disabled: length === shape.max }),
  ];
  return group(field, length, summary, () => [
    length > ITEMS_PER_PAGE && pager(field, first, length),
    Array.from({ length: Math.min(length, ITEMS_PER_PAGE) }, (_, offset) => item(first + offset)),
  ]);
}

/** @param {Field} field @param {number} first @param {number} length */
function pager({ path }, first, length) {
  const show = async (/** @type {number} */ index) => {
    firstItems.set(path, Math.trunc(index) || 0);
    redraw();
  };
  const start = {
    id: `first ${path}`,
    text: String(first),
    commit: (/** @type {string} */ text) => show(Number(text)),
  };
  return h(
    "div.pager",
    {},
    button("Earlier", () => show(first - ITEMS_PER_PAGE), { disabled: first === 0 }),
    input(start, { "aria-label": `First item shown of ${short(path)}` }),
    h("span", {}, `to ${count(first + ITEMS_PER_PAGE - 1)} of ${count(length)}`),
    button("Later", () => show(first + ITEMS_PER_PAGE), { disabled: first + ITEMS_PER_PAGE >= length }),
  );
}

/** @param {Field} field @returns {Child} */
function control(field) {
  const { value } = field;
  const shape = shapeOf(field.type);
  const label = short(field.path);
  const set = (/** @type {Value} */ next) => reported(field.owner.set(field, next));
  switch (shape.kind) {
    case "bool":
      return toggle(label, value === true, set);
    case "integer":
      return typed(field, String(value ?? ""), (text) => text.trim(), nudgeInteger);
    case "float":
      return typed(field, String(value ?? ""), (text) => text.trim(), nudgeFloat);
    case "string":
      return stringControl(field);
    case "entity":
      return entityControl(field);
    case "enum": {
      const names = [...new Set([...shape.values, String(value ?? "")])];
      return select(label, String(value ?? ""), options(names.map((name) => [name, name || "default"])), set);
    }
    case "flags":
      return flagsControl(label, shape.values, /** @type {string[]} */ (value ?? []), set);
    default:
      return h("span.summary", {}, `${typeName(field.type)}, which is opaque`);
  }
}

/**
 * @param {Field} field @param {string} text @param {(text: string) => Value} parse
 * @param {import("./input.js").Input["nudge"]} [nudge]
 */
function typed(field, text, parse, nudge) {
  const commit = (/** @type {string} */ entered) => field.owner.set(field, parse(entered));
  const placeholder = field.value === undefined ? "default" : field.value === null ? "none" : null;
  return input({ id: idOf(field), text, commit, nudge }, { "aria-label": short(field.path), placeholder });
}

/** @param {Field} field */
function stringControl(field) {
  if (typeof field.value !== "object") {
    return typed(field, String(field.value ?? ""), (text) => text);
  }
  const { text, hex } = /** @type {{ text: string, hex: string }} */ (field.value);
  return [typed(field, text, (entered) => entered), badge("not UTF-8", "warning", `Its bytes are ${hex}.`)];
}

/** @param {Field} field */
function entityControl(field) {
  const entity = /** @type {Handle | null | undefined} */ (field.value);
  const follow = `Go to ${entity}`;
  return [
    typed(field, entity ?? "", (text) => text.trim() || null),
    entity && h("a.plain", { href: entityHref(entity), title: follow, "aria-label": follow }, icon("follow")),
  ];
}

/** @param {string} label @param {string[]} names @param {string[]} raised @param {(raised: string[]) => unknown} set */
function flagsControl(label, names, raised, set) {
  const flags = [...new Set([...names, ...raised])].map((name) => {
    const on = raised.includes(name);
    const flip = () => set(on ? raised.filter((other) => other !== name) : [...raised, name]);
    return button(name, flip, { key: name, class: "chip", "aria-pressed": on });
  });
  return h("span.chips", { role: "group", "aria-label": label }, flags);
}
