// The filter that the tree and the map share. It lives in the address.

import { h } from "./dom.js";
import { schema } from "./game.js";
import { adjust, go, route } from "./route.js";
import { short } from "./schema.js";
import { button, icon, menu, optionGroup } from "./widgets.js";

/** @import { Option } from "./widgets.js" */
/** @typedef {"with" | "without" | "query"} Kind */

/** @type {Kind[]} */
const KINDS = ["query", "with", "without"];

/** @param {Kind} kind */
const namesOf = (kind) => route[kind]?.split(",") ?? [];

/** The filter as the params of a request. */
export function filterParams() {
  return { search: route.search, query: route.query, with: route.with?.split(","), without: route.without?.split(",") };
}

export function isFiltered() {
  return Object.values(filterParams()).some(Boolean);
}

export function clearFilterButton() {
  return button("Clear the filter", () => go({ search: null, query: null, with: null, without: null }));
}

/** @param {string} choice */
function add(choice) {
  const [kind, name] = /** @type {[Kind, string]} */ (choice.split(" "));
  go({ [kind]: kind === "query" ? name : [...new Set([...namesOf(kind), name])].join(",") });
}

/** @param {Kind} kind @param {string[]} names @returns {Option[]} */
const choices = (kind, names) => names.map((name) => [`${kind} ${name}`, short(name)]);

/** @param {KeyboardEvent} event */
function leaveSearch(event) {
  if (event.key === "ArrowDown" || event.key === "Enter") {
    /** @type {HTMLElement | null} */ (document.querySelector("[data-results]"))?.focus();
    event.preventDefault();
  }
}

export function filterControls() {
  const components = schema.components.map(({ name }) => name);
  const kinds = [...schema.prefabs, ...schema.pools].map(({ name }) => name);
  return [
    h("input.search", {
      type: "search",
      placeholder: "Name, prefab or handle",
      "aria-label": "Search",
      spellcheck: "false",
      value: route.search ?? "",
      oninput: (/** @type {{ target: HTMLInputElement }} */ event) => adjust({ search: event.target.value }),
      onkeydown: leaveSearch,
    }),
    menu(
      "Filter",
      [
        optionGroup("Matching the query", choices("query", schema.queries)),
        optionGroup("With the component", choices("with", components)),
        optionGroup("Of the prefab or pool", choices("with", kinds)),
        optionGroup("Without", choices("without", [...components, ...kinds])),
      ],
      add,
    ),
  ];
}

export function filterChips() {
  const chips = KINDS.flatMap((kind) =>
    namesOf(kind).map((name) => {
      const rest = namesOf(kind).filter((other) => other !== name);
      const label = [h("span.muted", {}, kind), short(name), icon("close")];
      return button(label, () => go({ [kind]: rest.join(",") }), { class: "chip", title: "Remove this filter" });
    }),
  );
  return chips.length > 0 && h("div.chips.toolbar", {}, chips);
}
