project: finder
doc: Uses the keys of indexes by value, which came after release 1.0.

components:
  Tile: {toggle: true, fields: {x: i32, y: i32}}
  Crate:
  Broken:

resources:
  Found: {fields: {crates: u64}}

indexes:
  crates:
    doc: The whole crates on a tile.
    of: [Tile.x, Tile.y]
    with: Crate
    without: Broken
    entities: active
    components: enabled

params:
  search: {indexes: crates}

conditions:
  stocked: {indexes: crates}

subapps:
  view:

systems:
  count: {run_if: stocked, indexes: crates, use: search, resources: {write: Found}}
  show: {app: view, schedule: extract, main: {indexes: crates}, resources: {write: Found}}
