// The panel of the selected entity: its place in the hierarchy, its components, and its links in both directions.

import { h } from "./dom.js";
import { editor, inGame } from "./editor.js";
import { count } from "./format.js";
import { act, change, revise, schema, status } from "./game.js";
import { input } from "./input.js";
import { live } from "./live.js";
import { openDialog, toast } from "./overlays.js";
import { go, href } from "./route.js";
import { messageOf } from "./rpc.js";
import { docOf, short, titleOf } from "./schema.js";
import { whyButton } from "./watches.js";
import { badge, card, empty, entityLink, iconButton, menu, options, pending, toggle } from "./widgets.js";

/** @import { Entity, Handle, Held, Link, Row } from "./protocol.js" */

/** Each title costs a request. */
const MOST_TITLED = 10;

/** @param {Handle} entity */
export function drawEntity(entity) {
  const { data, error, fresh } = live("entity.get", { entity });
  if (!data) {
    const advice = status.timeline && "If it has died, go back in time to see it.";
    return error && !error.unanswered ? empty(`There is no entity ${entity}`, error.message, advice) : pending(error);
  }
  return h(
    "article.entity",
    { "aria-label": `Entity ${data.entity}`, "aria-busy": !fresh },
    heading(data),
    h(
      "div.cards",
      {},
      data.values.map((held) => component(data.entity, held)),
    ),
    links(data.entity),
  );
}

/** @param {Row} row */
export async function destroy(row) {
  const { entity } = row;
  const called = `${titleOf(row)} ${entity}`;
  try {
    await change("entity.destroy", { entity });
    toast(`Destroyed ${called}.`, { undo: () => revise("undo") });
  } catch (error) {
    if (!messageOf(error).includes("force")) {
      toast(messageOf(error), { failed: true });
      return;
    }
    openDialog({
      title: `Destroy ${called}?`,
      body: () => h("p", {}, "It would touch so many entities that it cannot be undone."),
      confirm: "Destroy",
      submit: () => change("entity.destroy", { entity, force: true }),
    });
  }
}

/** @param {Row} row */
async function clone({ entity, parent }) {
  const copy = await act("entity.spawn", { clone: entity, parent: parent ?? undefined });
  if (copy) {
    go({ entity: copy.entity });
  }
}

/** @param {Entity} shown */
function heading(shown) {
  const { entity, prefab } = shown;
  /** @param {"name" | "parent"} member @param {string} label @param {string} placeholder */
  const edited = (member, label, placeholder) => {
    const commit = (/** @type {string} */ text) => change("entity.set", { entity, [member]: text || null });
    const field = { id: `${entity} ${member}`, text: shown[member] ?? "", commit };
    return input(field, { class: member, "aria-label": label, placeholder });
  };
  const lacking = schema.components.filter(({ name }) => !shown.components.includes(name));
  const add = (/** @type {string} */ name) => act("component.add", { entity, component: name });
  const ancestors = shown.ancestors.map((row) => [entityLink(row.entity, titleOf(row)), h("span.muted", {}, "/")]);
  const ofPrefab = prefab && { href: href({ with: prefab }), title: docOf(prefab) ?? "Show all of this prefab" };
  return h(
    "header.heading",
    {},
    ancestors.length > 0 && h("nav.row", { "aria-label": "Ancestors" }, ancestors),
    h(
      "div.row",
      {},
      edited("name", "Name", titleOf({ ...shown, name: null })),
      lacking.length > 0 && menu("Add component", options(lacking.map(({ name }) => [name, short(name)])), add),
      iconButton("clone", "Clone", () => clone(shown)),
      iconButton("destroy", "Destroy", () => destroy(shown), { class: "danger" }),
    ),
    h(
      "div.row.wrapped",
      {},
      badge(entity, "handle"),
      ofPrefab && h("a.badge.accent", ofPrefab, short(prefab)),
      h(
        "label.row",
        {},
        toggle("Active", shown.active, (active) => act("entity.set", { entity, active })),
        "Active",
      ),
      h("label.row", {}, "Parent", edited("parent", "Parent", "none")),
    ),
  );
}

/** @param {Handle} entity @param {Held} held */
function component(entity, { component: name, value, enabled }) {
  const declared = schema.components.find((each) => each.name === name);
  const enable = (/** @type {boolean} */ on) => act("component.enable", { entity, component: name, enabled: on });
  const remove = async () => {
    if (await act("component.remove", { entity, component: name })) {
      toast(`Removed ${short(name)}.`, { undo: () => revise("undo") });
    }
  };
  const title = [
    h("h3", {}, short(name)),
    !declared?.type && badge("tag"),
    h("span.spacer"),
    declared?.toggle && toggle(`Enable ${short(name)}`, enabled, enable),
    declared?.type && whyButton(entity, name),
    iconButton("close", `Remove ${short(name)}`, remove),
  ];
  return card(
    title,
    { key: name, class: !enabled && "off" },
    docOf(name) && h("p.doc", {}, docOf(name)),
    declared?.type && editor(inGame(entity), name, declared.type, value),
  );
}

/**
 * A link that calls an entity without a name by its prefab.
 * @param {Handle} entity @param {string | null} [name]
 */
export function titledLink(entity, name) {
  const row = name ? undefined : live("entity.get", { entity }, { slot: entity, period: 5000 }).data;
  return entityLink(entity, row ? titleOf(row) : name);
}

/** @param {Link} link @param {number} place */
function linkLine({ path, entity, name, alive }, place) {
  const link = place < MOST_TITLED && alive !== false ? titledLink : entityLink;
  return h(
    "li",
    {},
    h("span.path", {}, short(path)),
    alive === false && badge("dead", "danger"),
    entity ? link(entity, name) : h("a", { href: href({ view: "resources" }) }, "a resource"),
  );
}

/**
 * Links come and go as the game runs, so they stand last, where they move no field.
 * @param {Handle} entity
 */
function links(entity) {
  const { data } = live("entity.links", { entity }, { slot: entity, period: 1000 });
  if (!data) {
    return null;
  }
  const to = data.to.filter((link) => link.entity);
  const more = data.from_total - data.from.length;
  const from = [data.from.map(linkLine), more > 0 && h("li.muted", {}, `and ${count(more)} more`)];
  return h(
    "div.cards",
    {},
    to.length > 0 && card(h("h3", {}, "Links to"), {}, h("ul.list.bounded", {}, to.map(linkLine))),
    data.from_total > 0 &&
      card([h("h3", {}, "Linked from"), badge(count(data.from_total))], {}, h("ul.list.bounded", {}, from)),
  );
}
