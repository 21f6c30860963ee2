// The six views, in the order of their tabs and keys.

import { drawEntities } from "./entities.js";
import { drawMap } from "./map.js";
import { drawResources } from "./resources.js";
import { drawSystems } from "./systems.js";
import { drawTime } from "./time.js";
import { drawWhy } from "./why.js";

/** @type {{ id: import("./widgets.js").Icon, title: string, draw: () => import("./dom.js").Child }[]} */
export const VIEWS = [
  { id: "entities", title: "Entities", draw: drawEntities },
  { id: "map", title: "Map", draw: drawMap },
  { id: "resources", title: "Resources", draw: drawResources },
  { id: "systems", title: "Systems", draw: drawSystems },
  { id: "time", title: "Time", draw: drawTime },
  { id: "why", title: "Why", draw: drawWhy },
];
