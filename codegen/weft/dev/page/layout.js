// Places the systems of a schedule and routes the edges between them. Waves go from top to bottom. The groups of a
// wave, which may run in parallel, stand side by side, and the systems of a group stand one under another. An edge to
// the system directly below is straight. Any other goes down a lane to the left of its target's column, so that no edge
// crosses a system. The edges from one system to one column share a lane.

/** @import { PlannedSystem, Schedule } from "./protocol.js" */
/** @typedef {{ system: PlannedSystem, row: number, column: number }} Cell */
/** @typedef {[x: number, y: number]} Point */

export const NODE = { width: 208, height: 44 };
const ROW_GAP = 22;
const LANE = 7;
const GUTTER = 18;
const CORNER = 5;

/** @template T, K @param {T[]} items @param {(item: T) => K} keyOf */
function grouped(items, keyOf) {
  return [...Map.groupBy(items, keyOf).values()];
}

/** @param {PlannedSystem[]} systems */
function placeCells(systems) {
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  const waves = [];
  let row = 0;
  for (const wave of grouped(
    systems.toSorted((a, b) => a.wave - b.wave),
    (system) => system.wave,
  )) {
    const groups = grouped(wave, (system) => system.step);
    for (const [column, group] of groups.entries()) {
      group.forEach((system, below) => cells.set(system.name, { system, row: row + below, column }));
    }
    const rows = Math.max(...groups.map((group) => group.length));
    waves.push({ number: wave[0].wave, row, rows });
    row += rows;
  }
  return { cells, waves, rows: row };
}

/**
 * Gives each source the first lane that is free over its rows, in the gutter of each column that it leads to.
 * @param {{ from: Cell, to: Cell }[]} edges @param {number} columns
 */
function assignLanes(edges, columns) {
  return Array.from({ length: columns }, (_, column) => {
    const spans = grouped(
      edges.filter(({ to }) => to.column === column),
      ({ from }) => from,
    ).map((shared) => {
      const rows = [shared[0].from.row + 0.5, ...shared.map(({ to }) => to.row)];
      return { from: shared[0].from, top: Math.min(...rows), bottom: Math.max(...rows) };
    });
    /** @type {(typeof spans)[]} */
    const lanes = [];
    /** @type {Map<Cell, number>} */
    const laneOf = new Map();
    // Short spans get the inner lanes, so that the long ones go round them.
    for (const span of spans.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
      const free = lanes.findIndex((lane) => lane.every(({ top, bottom }) => bottom < span.top || top > span.bottom));
      const lane = free >= 0 ? free : lanes.push([]) - 1;
      lanes[lane].push(span);
      laneOf.set(span.from, lane);
    }
    return { laneOf, width: GUTTER + lanes.length * LANE };
  });
}

/**
 * A path through points whose segments are level or upright, with round corners.
 * @param {Point[]} points
 */
function outline(points) {
  /** @type {(from: Point, to: Point) => string} */
  const towards = ([x, y], [toX, toY]) => {
    const share = Math.min(CORNER / Math.hypot(toX - x, toY - y), 0.5);
    return `${x + (toX - x) * share},${y + (toY - y) * share}`;
  };
  const corners = points
    .slice(1, -1)
    .map((point, index) => `L${towards(point, points[index])}Q${point} ${towards(point, points[index + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

/** @param {Schedule} schedule */
export function layOut({ systems, edges }) {
  const { cells, waves, rows } = placeCells(systems);
  const pairs = grouped(edges, ({ first, then }) => `${first}\n${then}`).flatMap((reasons) => {
    const { first, then } = reasons[0];
    const [from, to] = [cells.get(first), cells.get(then)];
    const straight = from?.column === to?.column && to?.row === Number(from?.row) + 1;
    return from && to ? [{ first, then, reasons, from, to, straight }] : [];
  });
  const columns = 1 + Math.max(...[...cells.values()].map(({ column }) => column));
  const gutters = assignLanes(
    pairs.filter(({ straight }) => !straight),
    columns,
  );
  const leftOf = (/** @type {number} */ column) =>
    gutters.slice(0, column + 1).reduce((sum, { width }) => sum + width, column * NODE.width);
  const topOf = (/** @type {number} */ row) => ROW_GAP / 2 + row * (NODE.height + ROW_GAP);

  const route = (/** @type {(typeof pairs)[number]} */ { from, to, straight }) => {
    const bottom = topOf(from.row) + NODE.height;
    if (straight) {
      const x = leftOf(from.column) + NODE.width / 2;
      return { line: `M${x},${bottom}V${topOf(to.row) - 4}`, head: `M${x},${topOf(to.row)}l-3.5,-6h7z` };
    }
    const exit = leftOf(from.column) + (to.column > from.column ? NODE.width - 24 : 24);
    const level = bottom + 6 + (from.column % 3) * 4;
    const lane = leftOf(to.column) - GUTTER + 4 - Number(gutters[to.column].laneOf.get(from)) * LANE;
    const [x, y] = [leftOf(to.column), topOf(to.row) + NODE.height / 2];
    /** @type {Point[]} */
    const points = [
      [exit, bottom],
      [exit, level],
      [lane, level],
      [lane, y],
      [x - 4, y],
    ];
    return { line: outline(points), head: `M${x},${y}l-6,-3.5v7z` };
  };
  return {
    width: leftOf(columns - 1) + NODE.width,
    height: topOf(rows) - ROW_GAP / 2,
    nodes: [...cells.values()].map(({ system, row, column }) => ({ system, left: leftOf(column), top: topOf(row) })),
    waves: waves.map(({ number, row, rows: tall }) => ({
      number,
      top: topOf(row) - ROW_GAP / 2,
      height: topOf(tall) - ROW_GAP / 2,
    })),
    edges: pairs.map((pair) => ({ first: pair.first, then: pair.then, reasons: pair.reasons, ...route(pair) })),
  };
}
