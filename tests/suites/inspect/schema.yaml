project: game
imports: [modules/lamps.yaml, modules/sounds.yaml]

enums:
  Team: {type: i8, values: {none: -1, red: 0, blue: {value: 5, was: azure}}}
  Layer: {flags: true, type: u8, values: [ground, air, water]}

externs:
  Handle: {header: handle.h}

structs:
  Item:
    was: Thing
    fields:
      label: string = rope
      count: {type: u8, default: 1, was: amount}
  Kit:
    align: 64
    fields:
      items: {type: list, of: Item}
      belt: {type: list, of: Item, max: 2}
      racks: {type: list, of: {type: Item, count: 2}}
      grid: i16[2][3]
      code: {type: string, max: 4}
      team: Team
      layers: Layer
      owner: entity
      open: bool
      serial: u64
      debt: i64
      ratio: f64

components:
  InTable: {fields: {weight: f32, kit: Kit}}
  InSparse: {storage: sparse, fields: {weight: f32, kit: Kit}}
  InFields: {layout: fields, fields: {weight: f32, kit: Kit}}
  Position: {layout: fields, was: Place, fields: {x: f32, y: f32}}
  Link: {toggle: true, was: Shade, fields: {to: entity, handle: Handle}}
  Enemy:

resources:
  Stash: {was: Hoard, fields: {weight: f32, kit: Kit}}
  Boss: {optional: true, fields: {title: string}}
  Seen: {fields: {changes: u32}}

events:
  Hit: {was: Strike, fields: {damage: i32}}

prefabs:
  Raider: {was: Bandit, components: [Position, Enemy]}
  Rock: {components: [Position]}

pools:
  raiders: {was: bandits, prefab: Raider, size: 1}

systems:
  count_changes:
    each: {any_changed: [InTable, InSparse, InFields]}
    resources: {write: [Seen, Stash, Boss]}
    lookups: {read: Link}
    events: {emit: Hit}
