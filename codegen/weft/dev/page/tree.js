// The tree of entities. Only the lines on the screen are elements. Browsers limit an element's height, so past that
// limit the scroll bar stands for a proportion of the list, and the wheel and the keys still move by whole lines.

import { h } from "./dom.js";
import { destroy } from "./entity.js";
import { clearFilterButton, filterParams, isFiltered } from "./filter.js";
import { clamp, counted } from "./format.js";
import { status } from "./game.js";
import { live, redraw } from "./live.js";
import { Outline } from "./outline.js";
import { adjust, go, route } from "./route.js";
import { short, titleOf } from "./schema.js";
import { empty, icon, pending } from "./widgets.js";

/** @import { Line } from "./outline.js" */
/** @import { Handle } from "./protocol.js" */

const LINE_PX = 26;
const TALLEST_PX = 4_000_000;

const hierarchy = new Outline(undefined);
let outline = hierarchy;
let filter = "";
/** The line at the top of the screen, with a fraction. */
let top = 0;
let screenLines = 40;
/** Where the scroll bar was last seen or put. */
let scrollTop = 0;
/** @type {Line[]} */
let lines = [];
/** @type {number | undefined} A line that the keys have chosen, to be selected when its row arrives. */
let chosen;
/** @type {Handle | undefined} The selection that has been scrolled to. */
let revealed;

const lastTop = () => Math.max(0, outline.size - screenLines);
/** Lines are placed from here, so that a scroll moves only their parent and they need no new layout. */
const origin = () => top - (top % 1000);
const isSelected = (/** @type {Line} */ line) => line.row !== undefined && line.row.entity === route.entity;

export function drawTree() {
  followFilter();
  top = clamp(top, 0, lastTop());
  lines = outline.lines(Math.max(0, Math.floor(top) - 1), Math.ceil(top + screenLines) + 1);
  followSelection();
  const selected = lines.find(isSelected);
  const tree = h(
    "div.tree",
    {
      role: "tree",
      tabindex: 0,
      "aria-label": "Entities",
      "aria-activedescendant": selected && `line-${selected.index}`,
      "data-results": true,
      onscroll: scroll,
      onwheel: wheel,
      onkeydown: press,
      ref: placeScrollBar,
    },
    h(
      "div.extent",
      { style: { height: `${Math.min(outline.size * LINE_PX, TALLEST_PX)}px` } },
      h(
        "div.screen",
        { style: { height: `${Math.min(outline.size, screenLines) * LINE_PX}px` } },
        h("div.lines", { style: { translate: `0 ${(origin() - top) * LINE_PX}px` } }, lines.map(drawLine)),
      ),
    ),
    outline.size === 0 && drawNothing(),
  );
  const all = counted(status.entities, "entity", "entities");
  const footer = outline.flat ? `${counted(outline.size, "match", "matches")} among ${all}` : all;
  return [tree, h("footer.tally", {}, footer)];
}

function drawNothing() {
  const clear = outline.flat && clearFilterButton();
  if (!outline.loaded || outline.error) {
    return [pending(outline.error), outline.error && h("p.padded", {}, clear)];
  }
  return outline.flat ? empty("Nothing matches", clear) : empty("The world has no entities", "Spawn one, or play on.");
}

/** @param {Line} line */
function drawLine(line) {
  const { index, depth, row } = line;
  const style = { top: `${(index - origin()) * LINE_PX}px`, "--depth": depth };
  if (!row) {
    return h("div.line.absent", { key: index, style });
  }
  const open = row.children && !outline.flat ? outline.expanded.has(row.entity) : undefined;
  const fold = (/** @type {Event} */ event) => {
    event.stopPropagation();
    outline.setOpen(row.entity, !open);
  };
  return h(
    "div.line",
    {
      key: index,
      id: `line-${index}`,
      role: "treeitem",
      class: !row.active && "inactive",
      "aria-level": depth + 1,
      "aria-selected": isSelected(line),
      "aria-expanded": open,
      style,
      // Lines move as entities come and go, so the press selects, not the release.
      onmousedown: () => isSelected(line) || go({ entity: row.entity }),
    },
    h("span.twisty", { onmousedown: open !== undefined ? fold : null }, open !== undefined && icon("chevron")),
    h("bdi.name", {}, titleOf(row)),
    h("span.components", {}, row.components.map(short).join(" ")),
    h("span.handle", {}, row.entity),
  );
}

function followFilter() {
  const wanted = isFiltered() ? JSON.stringify(filterParams()) : "";
  if (wanted !== filter) {
    filter = wanted;
    outline = wanted ? new Outline(filterParams()) : hierarchy;
    top = 0;
    chosen = undefined;
    revealed = wanted ? route.entity : undefined;
  }
}

/** Selects the line that the keys chose, or scrolls to a selection that was made elsewhere. */
function followSelection() {
  const arrived = lines.find((line) => line.index === chosen)?.row;
  if (arrived) {
    chosen = undefined;
    adjust({ entity: arrived.entity });
  }
  if (lines.some(isSelected)) {
    revealed = route.entity;
  }
  if (!route.entity || route.entity === revealed || !outline.loaded) {
    return;
  }
  const { data, fresh } = live("entity.get", { entity: route.entity });
  if (data && fresh) {
    revealed = route.entity;
    const asked = outline;
    const centre = (/** @type {number | undefined} */ line) => {
      if (line !== undefined && asked === outline && route.entity === data.entity) {
        top = line - screenLines / 2;
      }
    };
    // If the entity dies meanwhile, its panel says so.
    void asked.locate(data).then(centre, redraw).then(redraw);
  }
}

/** @param {HTMLElement} element */
function placeScrollBar(element) {
  if (element.clientHeight / LINE_PX !== screenLines) {
    screenLines = element.clientHeight / LINE_PX;
    redraw();
  }
  const wanted = (top / lastTop() || 0) * (element.scrollHeight - element.clientHeight);
  const userIsScrolling = element.scrollTop !== scrollTop && element.dataset.placed;
  if (!userIsScrolling && Math.abs(element.scrollTop - wanted) >= 1) {
    element.scrollTop = wanted;
    scrollTop = element.scrollTop;
  }
  element.dataset.placed = "true";
}

/** @param {{ target: HTMLElement }} event */
function scroll({ target }) {
  if (target.scrollTop !== scrollTop) {
    scrollTop = target.scrollTop;
    top = (scrollTop / (target.scrollHeight - target.clientHeight) || 0) * lastTop();
    redraw();
  }
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (outline.size * LINE_PX > TALLEST_PX && !event.ctrlKey) {
    event.preventDefault();
    top += event.deltaY * [1 / LINE_PX, 1, screenLines][event.deltaMode];
    redraw();
  }
}

/** @param {number} index */
function choose(index) {
  chosen = clamp(index, 0, outline.size - 1);
  top = clamp(top, chosen + 1 - screenLines, chosen);
  redraw();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const line = lines.find(isSelected);
  const row = line?.row;
  const at = chosen ?? line?.index;
  const move = (/** @type {number} */ by) => choose(at === undefined ? Math.ceil(top) : at + by);
  const isOpen = row?.children && outline.expanded.has(row.entity);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    PageDown: () => move(Math.floor(screenLines)),
    PageUp: () => move(-Math.floor(screenLines)),
    Home: () => choose(0),
    End: () => choose(Infinity),
    ArrowRight: () => (isOpen ? move(1) : row?.children && !outline.flat && outline.setOpen(row.entity, true)),
    ArrowLeft: () => (isOpen ? outline.setOpen(row.entity, false) : row?.parent && adjust({ entity: row.parent })),
    Enter: () =>
      /** @type {HTMLElement | null} */ (document.querySelector(".entity .control :is(input, select)"))?.focus(),
    Delete: () => row && destroy(row),
  };
  const plain = !event.altKey && !event.ctrlKey && !event.metaKey;
  if (plain && event.target === event.currentTarget && Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
}
