# Also the game that tests/inspector talks to.
project: game

enums:
  Team: {type: i8, values: {none: -1, red: 0, blue: 5}}
  Coin: {values: [copper, gold]}
  Element: {flags: true, type: u8, values: [fire, ice]}
  Chore:
    doc: What the host does before the next update.
    values: [rest, call, poke, name_in_latin_1, blow, define_template, crash, profile, fail]

externs:
  File: {header: <stdio.h>, type: FILE *}

structs:
  Item: {fields: {label: string = rope, count: u8 = 1, maker: {type: entity, on_death: clear}}}

states:
  Screen: {values: [menu, playing]}
  Phase: {values: [day, night], within: Screen == playing}

components:
  Position: {layout: fields, fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32 = 1}}
  Health: {fields: {points: i32 = 10, cache: {type: i32, transient: true}}}
  Shield: {toggle: true, storage: sparse, requires: Health, fields: {strength: i32 = 5}}
  Enemy:
  Poisoned:
  Cursed: {doc: Its health is set by a command.}
  Blessed: {doc: Its health is set by a hook., hooks: {add: {lookups: {write: Health}}}}
  Target: {fields: {who: {type: entity, on_death: clear}, seen: entity}}
  Squad: {storage: sparse, fields: {members: {type: list, of: entity, on_death: clear}}}
  Follows: {fields: {leader: {type: entity, on_death: remove}, gap: f32}}
  Carried: {fields: {by: {type: entity, on_death: destroy}}}
  Sample:
    fields:
      yes: bool
      tiny: i8
      half: u16
      full: u32
      debt: i64
      serial: u64
      single: f32
      wide: f64
      team: Team
      elements: Element
      note: string
      code: {type: string, max: 4}
      grid: i16[2][2]
      purse: {type: u32, count: Coin}
      items: {type: list, of: Item}
      belt: {type: list, of: u8, max: 2}
      file: File

resources:
  Score: {fields: {points: i32, best: {type: entity, on_death: clear}}}
  Boss: {optional: true, fields: {title: string = Grendel, level: i32 = 1}}
  Terrain: {optional: true, fields: {tiles: "u8[100001]"}}
  Host: {fields: {chore: Chore, entity: entity}}

events:
  Hit: {fields: {damage: i32}}
  Letter: {clear: manual, from_host: true, fields: {text: string}}

prefabs:
  Rock: {components: [Position]}
  Raider: {components: [Position, Velocity, Health, Enemy]}
  Tank: {components: [Position], children: {turret: Rock, hatch: Rock, flag: Rock}}
  Banner: {components: [Position], scope: Screen == playing}

pools:
  raiders: {prefab: Raider, size: 1}

queries:
  foes: {write: Health, with: Enemy}

sets:
  harm:

host:
  commands: {add: Shield, insert: [Boss, Terrain, Host], enter: Phase}

subapps:
  audio:

systems:
  move: {each: {write: Position, read: Velocity}}
  poison: {after: move, sets: harm, each: {write: Health, with: Poisoned}, events: {emit: Hit}}
  curse: {after: poison, sets: harm, each: {with: Cursed}, commands: {add: Health, remove: Cursed}}
  tally: {after: curse, view: true, local: {runs: u32}, events: {read: [Hit, Letter]}, resources: {write: Score}}
  mix: {app: audio, local: {volume: f32}}
