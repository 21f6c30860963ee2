// The hierarchy as one numbered list of lines, of which only those on the screen are fetched. An open entity is known
// by its place among its siblings and the number of its children, so finding a line costs nothing for the closed ones.

import { live, redraw } from "./live.js";
import { call } from "./rpc.js";

/** @import { Entity, Handle, Params, Row } from "./protocol.js" */

/**
 * The children of one entity, or the top level.
 * @typedef {object} Branch
 * @property {Params} params Those of `entities.list`.
 * @property {number} place Of its entity, among that one's siblings.
 * @property {number} total
 * @property {Map<Handle, Branch>} open
 */
/** @typedef {{ index: number, depth: number, row: Row | undefined }} Line The row is undefined until it arrives. */

const PAGE = 100;
const PERIOD_MS = 500;
/** The game cannot tell an entity's place, so `locate` looks for it, among this many siblings at most. */
const MOST_SEARCHED = 5000;

/** @param {Params} params @param {number} place @returns {Branch} */
const newBranch = (params, place) => ({ params, place, total: 0, open: new Map() });
/** @param {Branch} branch */
const openIn = (branch) => [...branch.open.values()].sort((a, b) => a.place - b.place);
/** @param {Branch} branch @returns {number} */
const sizeOf = (branch) => openIn(branch).reduce((sum, child) => sum + sizeOf(child), branch.total);

export class Outline {
  /** @type {Set<Handle>} */
  expanded = new Set();
  /** @type {Error | undefined} */
  error;
  loaded = false;

  /** @param {Params | undefined} filter With one, the outline is a flat list of the matches. */
  constructor(filter) {
    this.flat = Boolean(filter);
    this.top = newBranch(filter ?? { parent: null }, 0);
  }

  get size() {
    return sizeOf(this.top);
  }

  /** @param {number} from @param {number} to @returns {Line[]} */
  lines(from, to) {
    /** @type {Line[]} */
    const lines = [];
    /** @type {Map<Branch, Set<number>>} The first page is fetched even when nothing is known to be on it. */
    const wanted = new Map([[this.top, new Set(this.top.total ? [] : [0])]]);
    /** @type {(branch: Branch, start: number, depth: number) => number} */
    const walk = (branch, start, depth) => {
      let index = start;
      let place = 0;
      const siblings = (/** @type {number} */ end) => {
        for (let at = Math.max(index, from); at < Math.min(index + end - place, to); at++) {
          const own = place + at - index;
          lines.push({ index: at, depth, row: this.#page(branch, Math.floor(own / PAGE)).data?.rows[own % PAGE] });
          wanted.set(branch, (wanted.get(branch) ?? new Set()).add(Math.floor(own / PAGE)));
        }
        index += end - place;
        place = end;
      };
      for (const child of openIn(branch)) {
        siblings(child.place + 1);
        if (child.total === 0) {
          wanted.set(child, new Set([0]));
        }
        index = walk(child, index, depth + 1);
      }
      siblings(branch.total);
      return index;
    };
    walk(this.top, 0, 0);
    for (const [branch, pages] of wanted) {
      pages.forEach((page) => this.#learn(branch, page));
    }
    return lines;
  }

  /** @param {Handle} entity @param {boolean} open */
  setOpen(entity, open) {
    if (open) {
      this.expanded.add(entity);
    } else {
      this.expanded.delete(entity);
    }
    redraw();
  }

  /**
   * Opens an entity's ancestors.
   * @param {Entity} entity @returns {Promise<number | undefined>} Its line, if it could be found.
   */
  async locate({ entity, ancestors }) {
    let branch = this.top;
    let line = -1;
    for (const step of [...(this.flat ? [] : ancestors.map((row) => row.entity)), entity]) {
      const place = await findPlace(branch, step);
      if (place === undefined) {
        return undefined;
      }
      line += openIn(branch).reduce((sum, child) => sum + (child.place < place ? sizeOf(child) : 0), place + 1);
      if (step !== entity) {
        const child = branch.open.get(step) ?? newBranch({ parent: step }, place);
        this.expanded.add(step);
        branch.open.set(step, child);
        branch = child;
      }
    }
    return line;
  }

  /** @param {Branch} branch @param {number} page */
  #page({ params }, page) {
    const slot = `${JSON.stringify(params)} ${page}`;
    return live("entities.list", { ...params, offset: page * PAGE, limit: PAGE }, { slot, period: PERIOD_MS });
  }

  /** @type {WeakSet<object>} */
  #counted = new WeakSet();

  /**
   * Entities come and go, so each page corrects the total and the places of the open entities that it covers.
   * @param {Branch} branch @param {number} page
   */
  #learn(branch, page) {
    const { data, error } = this.#page(branch, page);
    const describe = () => `${this.loaded} ${this.error} ${branch.total} ${openIn(branch).map(({ place }) => place)}`;
    const before = describe();
    if (branch === this.top) {
      this.error = data ? undefined : error;
      this.loaded ||= Boolean(data);
    }
    // Two pages of different ages may disagree about the total, so each reply is believed only once.
    if (data && (!this.#counted.has(data) || branch.total === 0)) {
      this.#counted.add(data);
      branch.total = data.total;
    }
    const rows = this.flat ? [] : (data?.rows ?? []);
    const isOpen = (/** @type {Row | undefined} */ row) => row?.children && this.expanded.has(row.entity);
    for (const [entity, child] of branch.open) {
      const covered = data && Math.floor(child.place / PAGE) === page;
      if (child.place >= branch.total || (covered && !isOpen(rows.find((row) => row.entity === entity)))) {
        branch.open.delete(entity);
      }
    }
    rows.forEach((row, offset) => {
      const place = page * PAGE + offset;
      if (isOpen(row) && place < branch.total) {
        const child = branch.open.get(row.entity) ?? newBranch({ parent: row.entity }, place);
        branch.open.set(row.entity, Object.assign(child, { place }));
      }
    });
    if (describe() !== before) {
      redraw();
    }
  }
}

/** @param {Branch} branch @param {Handle} entity */
async function findPlace(branch, entity) {
  const limit = 1000;
  for (let offset = 0; offset < MOST_SEARCHED; offset += limit) {
    const { rows, total } = await call("entities.list", { ...branch.params, offset, limit });
    branch.total = total;
    const found = rows.findIndex((row) => row.entity === entity);
    if (found >= 0 || offset + limit >= total) {
      return found >= 0 ? offset + found : undefined;
    }
  }
  return undefined;
}
