# Frozen: version1.save was written under this schema, and every release must open it.
# It has each kind of type and of state.
project: keep

enums:
  Team: {type: i8, values: {wild: -1, red: 0, blue: 1}}
  Layer: {flags: true, type: u16, values: {ground: 1, air: 256}}

structs:
  Item:
    fields:
      label: {type: string, max: 7}
      weight: f64 = 1.5
      owner: entity
      cached: {type: u32, default: 9, transient: true}

externs:
  Quotient: {header: <stdlib.h>, type: div_t, fields: {quot: i32, rem: i32}}
  Stream: {header: <stdio.h>, type: FILE *}

components:
  Position: {layout: fields, fields: {x: f32, y: f32, drawn: {type: bool, transient: true}}}
  Health: {toggle: true, requires: Position, fields: {hurt: bool, points: i64 = 10, team: Team}}
  Numbers:
    align: 16
    fields: {a: i8, b: i16, c: i32, d: u8, e: u16, f: u32, g: u64, layers: Layer, grid: "u8[2][3]", share: Quotient}
  Bag:
    storage: sparse
    fields:
      title: string = sack
      pockets: {type: list, of: Item, max: 3}
      items: {type: list, of: Item}
      notes: {type: list, of: {type: list, of: string}}
  Links: {fields: {next: entity, pair: "entity[2]", all: {type: list, of: entity}}}
  Output: {fields: {stream: Stream}}
  Marked: {toggle: true}
  Heavy: {storage: table}

resources:
  Game: {fields: {leader: entity, team: Team, sum: u64}}
  Boss: {optional: true, fields: {name: string}}
  Storm: {optional: true}

events:
  Hit: {fields: {target: entity, cause: string}}
  Note: {clear: manual, fields: {number: u32}}
  Ping:

prefabs:
  Walker: {components: {Health: {points: 6}, Bag: , Marked: }}
  Spark: {components: [Position]}

pools:
  sparks: {prefab: Spark, size: 4}

queries:
  hoards: {read: [Numbers, Links, Output]}

sets:
  extras:

systems:
  breed:
    local: {seed: u32 = 1, last: entity}
    commands: {spawn: Walker, add: Heavy, reparent: true, rename: true}
    events: {emit: [Hit, Note, Ping]}
    run_unless: Storm

  suffer:
    schedule: fixed_update
    events: {read: Hit}
    lookups: {write: Health}

  walk:
    each: {write: Position, read: Health}
    commands: {destroy: true}

  audit:
    interval: 0.11
    sets: extras
    queries:
      hurt: {changed: Health}
      born: {added: Bag}
      stirred: {any_changed: [Position, Bag]}
      heavy: {with: Heavy, track: true}
    events: {read: [Hit, Note, Ping], created: true, destroyed: true, added: Heavy, removed: [Heavy, Boss], inserted: Boss}
    resources: {write: Game}

  crown:
    on_change: Boss.name
    resources: {write: Game}

  cheer:
    on_enter: Game.team == blue
    resources: {write: Game}

  found:
    schedule: startup
    resources: {write: Game}
