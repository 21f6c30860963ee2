project: game
doc: Wolves, and a little of everything that a schema can hold.
imports: [weft.motion]

constants:
  PACK: {value: 12, doc: The wolves in a pack.}
  ENDLESS: f32 = inf

enums:
  Good: {values: [wood, iron, gold]}
  Mood: {type: u8, values: {calm: {value: 1, doc: It rests.}, name: 2, None: 5}}
  Layer: {flags: true, type: u64, values: {ground: 1, air: 2, space: 0x8000000000000000}}

states:
  Screen: {values: [menu, playing]}
  Pause: {values: [running, paused], within: Screen == playing}

externs:
  Spot: {header: spot.h, type: grid_spot, fields: {x: i16, y: i16}}
  Secret: {header: <stdint.h>, type: uintptr_t}

structs:
  Item: {fields: {label: string = plain, weight: f32 = 1.5}}
  Corner: {fields: {x: f32, y: f32 = 2, secret: Secret}}

components:
  Position:
    doc: Where it is, in metres.
    fields: {x: {type: f32, doc: Eastwards.}, y: f32}
  Speed: {layout: fields, fields: {x: f32 = 1, y: f64 = 0.25}}
  Health: {toggle: true, hooks: {set: {resources: {write: [Score]}}}, fields: {points: u8 = 100}}
  Target: {storage: sparse, fields: {who: {type: entity, on_death: clear}}}
  Hungry:
  Group: {doc: 'Quotes """ and \ stay text."', fields: {from: i64, self: u64, str: string}}
  Bag:
    align: 64
    fields:
      owner: {type: string, max: 7, default: bob}
      note: string
      mood: Mood = calm
      layers: Layer
      shut: bool
      spot: Spot
      grid: "u8[2][3]"
      purse: {type: u32, count: Good, default: {gold: 5}}
      corners: {type: Corner, count: 2}
      few: {type: list, of: i16, max: 3}
      many: {type: list, of: f32, default: [1, 2]}
      items: {type: list, of: Item}
      nested: {type: list, of: {type: list, of: u8}}
      secret: Secret

resources:
  Score: {fields: {points: u32, sets: u32, changed: u32, secrets: u32, title: string = none}}
  Boss: {optional: true, fields: {name: string, health: f32 = 9}}
  Meadow: {fields: {cells: {type: list, of: Spot}, tiles: "u16[1024][1024] = 1"}}
  Pad: {fields: {good: Good, goods: "Good[2]", keys: "bool[2]", x: f32}}
  Trouble: {fields: {mistake: bool, exit_at: u32}}
  Gate: {doc: The files through which a test holds a system., fields: {entered: string, opened: string}}

events:
  Howl: {from_host: true, fields: {who: entity, volume: f32 = 1, words: string}}
  Echo: {fields: {volume: f32}}
  Ping: {from_host: true}

commands:
  Award: {fields: {points: u32 = 1}}

prefabs:
  Wolf: {doc: A grey wolf., components: {Position: {y: 5}, Speed: , Health: }}
  Pedlar: {scope: Screen == playing, components: [Position, Bag]}

pools:
  cubs: {prefab: Wolf, size: 1}

queries:
  wolves: {doc: Every wolf that is awake., read: [Position, Speed], with: [Wolf]}
  everyone: {write: [Position], optional: [Health, Target, Hungry]}
  switches: {read: [Health], entities: all, components: all}
  eastmost: {read: [Position], order_by: Position.x desc}
  bags: {read: [Bag]}

indexes:
  hunters: {of: Target.who}
  owned: {of: Bag.owner}

schedules:
  bonus: {manual: true}

systems:
  roam: {each: {write: [Position], read: [Speed]}}
  count_changes: {each: {changed: [Health]}, resources: {write: [Score]}}
  echo: {events: {read: [Howl, Ping], emit: [Echo]}}
  score: {schedule: [fixed_update, bonus, cleanup], resources: {write: [Score]}}
  open_market: {on_enter: Screen == playing, commands: {spawn: [Pedlar]}}
  hide_secrets: {enabled: false, each: {write: [Bag]}}
  count_secrets: {enabled: false, each: {read: [Bag]}, resources: {write: [Score]}}
  make_trouble: {exclusive: true}
  wait_at_gate: {language: c++, resources: {read: [Gate]}}
