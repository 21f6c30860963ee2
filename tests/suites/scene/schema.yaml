project: game
imports: [modules/lamps.yaml, modules/magic.yaml]

enums:
  Team: {values: {red: 0, blue: {value: 1, was: azure}}}
  Layer: {flags: true, type: u64, values: {ground: 1, air: 2, deep: 0x4000000000000000}}

externs:
  LogFile: {header: <stdio.h>, type: FILE *}

structs:
  Item:
    fields:
      label: string = rope
      count: u8 = 1
      giver: entity

components:
  Position: {layout: fields, was: Place, fields: {x: f32, y: {type: f32, default: 2, was: height}}}
  Body: {requires: Position, toggle: true, align: 128, fields: {mass: f32 = 1, team: Team, layers: Layer}}
  Bag:
    storage: sparse
    toggle: true
    fields:
      items: {type: list, of: Item}
      belt: {type: list, of: Item, max: 2}
      code: {type: string, max: 4}
      slots: {type: i16, count: 3, default: 9}
      open: bool
      cache: {type: i32, default: 5, transient: true}
      log: LogFile
  Numbers: {fields: {big: u64, low: i64, singles: {type: f32, count: 8}, doubles: {type: f64, count: 8}}}
  Follower:
    fields: {leader: entity, knew_leader: {type: bool, transient: true}}
    hooks:
      add: {resources: {write: Tally}}
      remove: {resources: {write: Tally}}
      acquire: {resources: {write: Tally}}
  Cub: {requires: Follower}
  Doomed:
    hooks:
      add: {commands: {destroy: true}}
  Enemy:

resources:
  Rules: {was: Laws, fields: {gravity: f32 = 9.8, motto: string, hero: entity, frames: {type: u32, transient: true}}}
  Boss: {optional: true, fields: {title: string}}
  Night: {optional: true}
  Tally:
    fields:
      added: {type: u32, transient: true}
      removed: {type: u32, transient: true}
      acquired: {type: u32, transient: true}
  Request: {fields: {next_level: string, deaths: {type: u32, transient: true}}}

prefabs:
  Wolf:
    was: Dog
    components:
      Body: {mass: 40, team: blue}
      Follower:
      Enemy:
  Rock: {components: [Position]}

pools:
  wolves: {prefab: Wolf, size: 2}

queries:
  peaceful: {without: Enemy}
  anybody: {optional: Bag, entities: all}
  carriers: {with: Bag}

systems:
  count_deaths:
    events: {created: true, destroyed: true, removed: Position}
    resources: {write: [Request, Rules, Boss, Night]}
    lookups: {read: [Bag, Numbers, Doomed]}
  meddle:
    serial: true
    enabled: false
  change_level:
    exclusive: true
