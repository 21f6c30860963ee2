// The Entities view: the tree beside the selected entity.

import { h } from "./dom.js";
import { drawEntity } from "./entity.js";
import { filterChips, filterControls } from "./filter.js";
import { change, schema } from "./game.js";
import { redraw } from "./live.js";
import { dialogField, openDialog } from "./overlays.js";
import { go, route } from "./route.js";
import { docOf, short } from "./schema.js";
import { drawTree } from "./tree.js";
import { button, empty, icon, optionGroup, options, select } from "./widgets.js";

/** @import { Option } from "./widgets.js" */

export function drawEntities() {
  const spawn = button([icon("add"), "Spawn"], openSpawnDialog, { title: "Spawn an entity (N)" });
  const advice = ["Click one in the tree, or press ", h("kbd", {}, "/"), " to search."];
  return h(
    "div.split.entities",
    {},
    h("aside.pane", {}, h("div.toolbar", {}, filterControls(), spawn), filterChips(), drawTree()),
    h("div.scrolled", {}, route.entity ? drawEntity(route.entity) : empty("No entity is selected", advice)),
  );
}

export function openSpawnDialog() {
  let source = "empty";
  const choose = (/** @type {string} */ chosen) => {
    source = chosen;
    redraw();
  };
  /** @param {string} kind @param {{ name: string }[]} declared @returns {Option[]} */
  const choices = (kind, declared) => declared.map(({ name }) => [`${kind} ${name}`, short(name)]);
  const sources = [
    options([
      ["empty", "An empty entity"],
      ["template", "A template"],
    ]),
    optionGroup("Prefabs", choices("prefab", schema.prefabs)),
    optionGroup("Pools", choices("pool", schema.pools)),
  ];
  openDialog({
    title: "Spawn an entity",
    confirm: "Spawn",
    body: () => [
      h("label.stacked", {}, "From", select("From", source, sources, choose)),
      h("p.doc", {}, docOf(source.split(" ")[1])),
      source === "template" && dialogField("Template", "template", { required: true }),
      dialogField("Name", "name", { placeholder: "none" }),
      dialogField("Parent", "parent", {
        placeholder: route.entity ? `none, or a handle such as ${route.entity}` : "none",
      }),
    ],
    async submit({ template, name, parent }) {
      const [kind, declared] = source.split(" ");
      const params = { [kind]: declared ?? template, name: name || undefined, parent: parent.trim() || undefined };
      const { entity } = await change("entity.spawn", params);
      go({ entity, view: route.view === "map" ? "map" : "entities" });
    },
  });
}
