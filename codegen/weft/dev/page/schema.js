// Questions about the schema: what a type is made of, and what a declaration is called and documented as.

import { notes, schema } from "./game.js";

/** @import { Declared, Row, Sequence, Type, Value } from "./protocol.js" */
/** @typedef {Declared | Exclude<Type, string> | { kind: "bool" | "integer" | "float" | "entity" }} Shape */

/** The map offers each item of an array that is at most this long. */
const MOST_PLOTTED_ITEMS = 16;

/** @param {Type} type @returns {Shape} */
export function shapeOf(type) {
  if (typeof type !== "string") {
    return type;
  }
  if (type === "bool" || type === "entity") {
    return { kind: type };
  }
  if (/^[iuf]\d+$/.test(type)) {
    return { kind: type.startsWith("f") ? "float" : "integer" };
  }
  return schema.types[type] ?? { kind: "opaque" };
}

/** @type {WeakMap<object, Map<string, string[]>>} */
const declarationsByName = new WeakMap();

/**
 * The different declarations, in any module, that have a name.
 * @param {string} name
 * @returns {string[]}
 */
function namesakes(name) {
  const cached = declarationsByName.get(notes ?? schema);
  if (cached) {
    return cached.get(name) ?? [];
  }
  const { components, resources, events, states, prefabs, pools, queries, types } = schema;
  const planned = notes?.plan.schedules.flatMap((schedule) => [schedule, ...schedule.systems]) ?? [];
  const declared = [components, resources, events, states, prefabs, pools, planned].flat();
  const all = new Set([...declared.map((each) => each.name.split(" ")[0]), ...queries, ...Object.keys(types)]);
  declarationsByName.set(
    notes ?? schema,
    Map.groupBy(all, (full) => full.slice(full.indexOf(".") + 1)),
  );
  return namesakes(name);
}

/**
 * A name or a path without its module, if that is the project's own or no other module has the name.
 * @param {string} path
 */
export function short(path) {
  const [module, name] = path.split(/[.[]/);
  const isPlain = module === schema.project || String(namesakes(name)) === `${module}.${name}`;
  return isPlain && name ? path.slice(module.length + 1) : path;
}

/** @param {string} name */
export function docOf(name) {
  return notes?.docs[name];
}

/** @param {Type} type @returns {string} */
export function typeName(type) {
  if (typeof type === "string") {
    return short(type);
  }
  if (type.kind === "array") {
    return typeName(type.of).replace(/\[|$/, `[${type.index ? short(type.index) : type.count}]$&`);
  }
  const bound = type.max === null ? "" : ` (at most ${type.max})`;
  return type.kind === "list" ? `list of ${typeName(type.of)}${bound}` : `string${bound}`;
}

/**
 * What stands between the brackets of an item's path.
 * @param {Sequence} sequence @param {number} index
 */
export function itemName(sequence, index) {
  const names = sequence.kind === "array" && sequence.index ? shapeOf(sequence.index) : undefined;
  return (names?.kind === "enum" && names.values[index]) || String(index);
}

/**
 * How many numbers and strings a value of the type can hold.
 * @param {Type} type @returns {number}
 */
export function capacity(type) {
  const shape = shapeOf(type);
  switch (shape.kind) {
    case "struct":
      return shape.fields.reduce((sum, field) => sum + capacity(field.type), 0);
    case "array":
      return shape.count * capacity(shape.of);
    case "list":
      return shape.max === null ? Infinity : shape.max * capacity(shape.of);
    default:
      return 1;
  }
}

/**
 * What a new item starts as. The game gives an empty struct its defaults.
 * @param {Type} type @returns {Value}
 */
export function blank(type) {
  const shape = shapeOf(type);
  if (shape.kind === "array") {
    return Array.from({ length: shape.count }, () => blank(shape.of));
  }
  if (shape.kind === "enum") {
    return shape.values[0];
  }
  const blanks = { struct: {}, list: [], flags: [], string: "", bool: false, integer: 0, float: "0" };
  return shape.kind === "entity" || shape.kind === "opaque" ? null : blanks[shape.kind];
}

/**
 * The numbers, bools and enums at or under a path, outside any list.
 * @param {string} path @param {Type} type @returns {{ path: string, shape: Shape }[]}
 */
export function numbersIn(path, type) {
  const shape = shapeOf(type);
  if (shape.kind === "struct") {
    return shape.fields.flatMap((field) => numbersIn(`${path}.${field.name}`, field.type));
  }
  if (shape.kind === "array" && shape.count <= MOST_PLOTTED_ITEMS) {
    const items = Array.from({ length: shape.count }, (_, index) => `${path}[${itemName(shape, index)}]`);
    return items.flatMap((item) => numbersIn(item, shape.of));
  }
  return ["integer", "float", "bool", "enum"].includes(shape.kind) ? [{ path, shape }] : [];
}

/** @param {Row} row */
export function titleOf(row) {
  return row.name || (row.prefab ? short(row.prefab) : "Entity");
}
