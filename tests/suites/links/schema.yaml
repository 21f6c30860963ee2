project: game
doc: Links with each policy and shape, indexes with each kind of key, and a body for each way to write them.

enums:
  Side: {type: u8, values: [red, blue]}

structs:
  Cell: {fields: {x: i32, y: i32}}
  Slot: {fields: {weight: u8, item: {type: entity, on_death: clear}}}

components:
  Target: {storage: VARIANT, toggle: true, fields: {who: {type: entity, on_death: clear}, seen: u32}}
  Aim: {storage: VARIANT, fields: {at: {type: entity, on_death: remove}}}
  Carried:
    storage: VARIANT
    fields:
      by: {type: entity, on_death: destroy}
      also: {type: entity, on_death: destroy}
  Squad:
    storage: VARIANT
    fields:
      members: {type: list, of: entity, on_death: clear}
      scouts: {type: list, of: entity, max: 3, on_death: clear}
      flanks: {type: entity, count: 2, on_death: clear}
      slots: {type: list, of: Slot}
      rival: entity
  Tile: {storage: VARIANT, toggle: true, fields: {floor: i8, cell: Cell, heat: i32}}
  Label:
    storage: VARIANT
    fields:
      side: Side
      open: bool
      code: {type: string, max: 7}
      tags: {type: list, of: string}
  Crate:
  Witness:
    storage: sparse
    fields: {order: i32, victim: entity, haunts: bool}
    hooks:
      add: {lookups: {write: Tile}}
      remove: {commands: {destroy: true, spawn: Ghost}}

resources:
  Camera:
    fields:
      follows: {type: entity, on_death: clear}
      shown: {type: list, of: entity, on_death: clear}

prefabs:
  Box: {components: [Tile, Crate]}
  Ghost: {components: [Carried, Witness]}

pools:
  boxes: {prefab: Box, size: 8}

queries:
  tiles: {write: Tile}
  targets: {write: Target}

indexes:
  attackers: {of: Target.who}
  crates: {of: [Tile.cell.x, Tile.cell.y], with: Crate}
  voxels: {of: [Tile.cell.x, Tile.cell.y, Tile.floor], entities: all, components: all}
  squads: {of: Squad.members}
  coded: {of: [Label.side, Label.open, Label.code]}
  tagged: {of: [Label.side, Label.tags]}
  by_heat: {of: Tile.heat}

conditions:
  hunted: {indexes: attackers}

schedules:
  rows: {manual: true}
  acting: {manual: true}

systems:
  shift: {schedule: rows, each: {write: Tile}}
  count_crates: {schedule: rows, each: {write: Tile}, indexes: crates}
  nudge: {schedule: rows, each: {with: Crate}, reduce: {sum: Tile.cell.y}}

  kill: {schedule: acting, commands: {destroy: true, spawn: Box}}
  act:
    schedule: acting
    lookups: {write: [Tile, Target]}
    commands: {add: [Tile, Target, Aim, Carried]}

  retarget: {each: {write: Target}, indexes: attackers, run_if: hunted}
  direct: {exclusive: true, enabled: false, indexes: attackers, lookups: {write: Target}}
  listen:
    schedule: post_update
    queries: {changed: {changed: Target}}
    events: {destroyed: true, removed: Aim}
