// The small controls that every view uses.

import { h } from "./dom.js";
import { href, route } from "./route.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { Handle } from "./protocol.js" */
/** @typedef {[value: string, label: string]} Option */

/** Outlines on a grid of 16 by 16. */
const ICONS = {
  add: "M8 3v10M3 8h10",
  back: "M4 3v10M12.5 3.5v9L6.5 8z",
  chevron: "M6 4l4 4-4 4",
  clone: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  close: "M4 4l8 8M12 4l-8 8",
  destroy: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  entities: "M2.5 3.5h11M4 3.5v9h2M4 8h2M8.5 8h5M8.5 12.5h5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  follow: "M3 8h10M9 4l4 4-4 4",
  forward: "M12 3v10M3.5 3.5v9l6-4.5z",
  keys: "M1.5 4h13v8.5h-13zM4.5 7h.01M8 7h.01M11.5 7h.01M5.5 10h5",
  map: "M2.5 2.5v11h11M6 10h.5M8 6h.5M11 9h.5M12 4h.5",
  pause: "M5.5 3v10M10.5 3v10",
  play: "M4.5 2.5v11L13 8z",
  present: "M2 4v8l5-4zM7.5 4v8l5-4zM14 3.5v9",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 000 7H9",
  resources: "M2.5 4.5h11M2.5 11.5h11M6 2.5v4M10.5 9.5v4",
  restart: "M13 8a5 5 0 11-1.7-3.8M12 1.5v3.2H8.8",
  step: "M8 2v7M5 6.5l3 3 3-3M4 13h8",
  systems: "M5.5 2h5v4h-5zM1.5 10h5v4h-5zM9.5 10h5v4h-5zM7 6l-3 4M9 6l3 4",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h4.5M8 8h6M8 11h4.5",
  time: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.2l2.2 1.3",
  undo: "M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 010 7H7",
  why: "M1.5 9h3l2-5.5 3 9 2-4.5h3",
};
/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/** @param {Child} label @param {() => unknown} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...props }, label);
}

/** @param {Icon} name @param {string} label @param {() => unknown} onclick @param {Props} props */
export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { title: label, "aria-label": label, ...props, class: ["plain", props.class] });
}

/**
 * A switch that shows the game's state, and so moves only when the game has agreed.
 * @param {string} label @param {boolean} on @param {(on: boolean) => unknown} set @param {Props} props
 */
export function toggle(label, on, set, props = {}) {
  const described = { role: "switch", "aria-checked": on, "aria-label": label, title: label };
  return button(null, () => set(!on), { class: "switch", ...described, ...props });
}

/** @param {Option[]} choices */
export function options(choices) {
  return choices.map(([value, label]) => h("option", { key: value, value }, label));
}

/** @param {string} label @param {Option[]} choices */
export function optionGroup(label, choices) {
  return choices.length > 0 && h("optgroup", { label }, options(choices));
}

/** @param {string} label @param {string} value @param {Child} choices @param {(value: string) => unknown} choose */
export function select(label, value, choices, choose) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ event) => void choose(event.target.value);
  return h("select", { "aria-label": label, value, onchange }, choices);
}

/**
 * A select that does something, and then shows its label again.
 * @param {string} label @param {Child} choices @param {(value: string) => unknown} choose
 */
export function menu(label, choices, choose) {
  const described = select(label, "", [h("option", { value: "", hidden: true }, label), choices], choose);
  // While a select is closed, an arrow or a letter would choose at once.
  const onkeydown = (/** @type {KeyboardEvent & { target: HTMLSelectElement }} */ event) => {
    if (/^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      event.target.showPicker();
    }
  };
  return h("select.menu", { ...described.props, onkeydown }, described.children);
}

/** @param {string} title @param {Child[]} advice */
export function empty(title, ...advice) {
  return h(
    "div.empty",
    {},
    h("h2", {}, title),
    advice.map((line) => line && h("p", {}, line)),
  );
}

/**
 * What stands in for a reply that has not come.
 * @param {Error | undefined} error
 */
export function pending(error) {
  return error ? h("p.error.padded", { role: "alert" }, error.message) : h("p.loading.padded", {}, "Loading…");
}

/** @param {Child} heading @param {Props} props @param {Child[]} children */
export function card(heading, props, ...children) {
  return h("section.card", props, h("header", {}, heading), children);
}

/** @param {Child} text @param {string} [tone] @param {string} [title] */
export function badge(text, tone, title) {
  return h("span.badge", { class: tone, title }, text);
}

/** @param {Child[]} headings @param {Child} rows */
export function table(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/** @param {[string, Child][]} pairs Those without a value are left out. */
export function facts(pairs) {
  return h(
    "dl.facts",
    {},
    pairs.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/**
 * Where an entity is shown. The map has a panel for it, so a link does not leave that view.
 * @param {Handle} entity
 */
export function entityHref(entity) {
  return href({ entity, view: route.view === "map" ? "map" : "entities" });
}

/** @param {Handle} entity @param {string | null} [name] */
export function entityLink(entity, name) {
  return h("a", { href: entityHref(entity) }, name && [h("bdi", {}, name), " "], h("span.handle", {}, entity));
}
