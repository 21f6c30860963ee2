# version1.rec plays under this schema and these bodies. Add to them, but keep what they do.
project: game

enums:
  Mood: {values: [calm, angry, sleepy]}
  Layer: {flags: true, values: {ground: 1, air: 4}}

structs:
  Item: {fields: {label: string, weight: f32 = 1}}

states:
  Screen: {values: [menu, playing]}

components:
  Position: {storage: VARIANT, fields: {x: f32, y: f32}}
  Health:
    storage: VARIANT
    toggle: true
    fields: {points: i32 = 10}
    hooks: {add: {resources: {write: Tally}}}
  Bag:
    storage: VARIANT
    fields:
      note: string = empty
      items: {type: list, of: Item}
      numbers: {type: list, of: i32, max: 3}
  Sample:
    fields:
      yes: bool
      tiny: i8
      least: i64
      most: u64
      single: f32
      wide: f64
      mood: Mood
      layers: Layer
      by_mood: u8[Mood]
      word: {type: string, max: 7}
      pair: {type: Item, count: 2}
      cache: {type: u32, transient: true}
  Target: {fields: {who: {type: entity, on_death: clear}}}
  Marked:

resources:
  Input: {fields: {speed: f32 = 1, mood: Mood, name: string}}
  Tally: {fields: {moved: u32, healed: u32, damage: i32, mail: u32, tools: u32, levels: u32}}
  Map: {fields: {cells: "u16[20][15]"}}
  Boss: {optional: true, fields: {anger: u32}}

events:
  Hit: {from_host: true, fields: {damage: i32}}
  Mail: {async: true, fields: {stamp: u32}}

commands:
  Pay: {fields: {to: entity, points: i32 = 1}}

prefabs:
  Wolf: {components: [Position, Health, Bag]}

pools:
  pack: {prefab: Wolf, size: 4}

host:
  commands:
    {spawn: Wolf, acquire: pack, add: Health, insert: Boss, run: Pay, enter: Screen, create: true, clone: true,
     destroy: true, rename: true, call: true}

queries:
  placed: {write: Position}
  bags: {write: Bag}

schedules:
  tools: {manual: true}

sets:
  motion:

subapps:
  mirror:

systems:
  move: {schedule: fixed_update, sets: motion, each: {write: Position, with: Health}, resources: {read: Input}}
  count:
    queries: {moved: {changed: Position}}
    events: {read: [Hit, Mail]}
    resources: {write: Tally}
    local: {runs: u32}
  build_level: {on_enter: Screen == playing, commands: {spawn: Wolf}, resources: {write: Tally}}
  tinker: {schedule: tools, resources: {write: Tally}}
  reflect: {app: mirror, schedule: extract, main: {resources: {read: Tally}}, resources: {write: Tally}}
