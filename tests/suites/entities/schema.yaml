project: game
doc: Every kind of field and every entity feature. The systems lend their handles to the tests.

constants:
  SLOTS: 3

enums:
  Team: {values: [red, blue]}
  Layer: {flags: true, type: u8, values: [ground, air, water]}

structs:
  Item: {fields: {label: string, weight: f32 = 1}}

externs:
  Vector: {header: vector.h, fields: {x: f32, y: f32}}
  Cookie: {header: vector.h}

components:
  Position: {storage: VARIANT, fields: {x: f32, y: f32}}
  Body: {storage: VARIANT, toggle: true, requires: Position, fields: {mass: f32 = 2}}
  Wheel: {requires: Body}
  Shield: {storage: VARIANT, fields: {points: i32}}
  Enemy:
  Kit:
    storage: VARIANT
    fields:
      team: Team = blue
      layers: Layer = ground | water
      grid: {type: i16, count: SLOTS, default: [1, 2, 3]}
      motto: {type: string, max: 7, default: onward}
      belt: {type: list, of: Item, max: SLOTS, default: [{label: rope}]}
      title: string = squire
      pack: {type: list, of: Item}
      aim: Vector
      cookie: Cookie
      scratch: {type: i32, transient: true, default: 9}
  Link:
    storage: VARIANT
    fields: {target: entity, pair: {type: entity, count: 2}, others: {type: list, of: entity}}
  Padded:
    storage: VARIANT
    fields:
      flag: u8
      amount: f64
      word: {type: string, max: 7}
      few: {type: list, of: u8, max: 3}
  Wide32: {storage: VARIANT, align: 32, fields: {value: i32}}
  Wide64: {storage: VARIANT, align: 64, fields: {value: i32}}
  Wide256: {storage: VARIANT, align: 256, fields: {value: i32}}
  Spy:
    storage: VARIANT
    toggle: true
    fields: {code: i32}
    hooks: [add, remove, clone, enable, disable, activate, deactivate, acquire, release]
  Bomb:
    storage: VARIANT
    fields: {bystander: entity, shards: i32}
    hooks: {remove: {commands: {destroy: true, create: true}}}
  Echo:
    hooks:
      add: {commands: {remove: Echo}}
      remove: {commands: {add: Echo}}
  Total: {fields: {sum: i32, previous: entity}}
  SparseTotal: {storage: sparse, fields: {sum: i32, previous: entity}}
  PartA: {storage: VARIANT, fields: {value: i32}}
  PartB: {storage: VARIANT, fields: {value: i32}}
  PartC: {storage: VARIANT, fields: {value: i32}}
  PartD: {storage: VARIANT, fields: {value: i32}}
  PartE: {storage: VARIANT, fields: {value: i32}}
  PartF: {storage: VARIANT, fields: {value: i32}}
  PartG: {storage: VARIANT, fields: {value: i32}}
  PartH: {storage: VARIANT, fields: {value: i32}}
  PartI: {storage: VARIANT, fields: {value: i32}}
  PartJ: {storage: VARIANT, fields: {value: i32}}
  PartK: {storage: VARIANT, fields: {value: i32}}
  PartL: {storage: VARIANT, fields: {value: i32}}

resources:
  Boss: {optional: true, fields: {name: string, ally: entity}, hooks: [insert, remove]}

events:
  Hit: {fields: {amount: i32}}
  Flash: {align: 256, fields: {value: i32}}

prefabs:
  Rock: {components: {Body: {mass: 5}, Position: {x: 1}}}
  Thief: {extends: Rock, components: {Position: {y: 3}, Enemy: , Kit: {title: thief}}}
  Bullet: {components: {Position: , Shield: {points: 4}, Enemy: }}
  Agent: {components: [Spy]}
  Slab: {components: [Wide32, Wide64, Wide256]}

pools:
  bullets: {prefab: Bullet, size: 20}
  agents: {prefab: Agent, size: 2}

queries:
  placed: {write: Position}
  shielded: {read: Shield}
  foes: {read: Position, optional: [Body, Wheel], with: Enemy, without: Shield}
  rocks: {with: Rock}
  loaded: {with: bullets}
  bodies: {read: Body}
  resting: {read: Body, components: disabled}
  asleep: {read: Body, entities: inactive}
  any_body: {read: Body, entities: all, components: all}
  lineage: {order: parents_first}
  slabs: {read: [Wide32, Wide64, Wide256]}
  padded: {write: Padded}
  parts: {with: [PartA, PartB, PartC, PartD, PartE, PartF, PartG, PartH, PartI, PartJ, PartK, PartL]}

params:
  handles:
    queries: {padded: padded}
    lookups: {read: [Link, Body], write: [Kit, Padded]}
    events: {emit: [Flash, Hit]}
    commands:
      spawn: [Rock, Thief, Slab]
      add: [Shield, Kit, Padded, Wheel, Spy, Wide256, Thief]
      remove: [Shield, Kit, Spy, Thief, Boss]
      insert: Boss
      enable: Spy
      acquire: [bullets, agents]
      release: [bullets, agents]
      create: true
      clone: true
      destroy: true
      clear: true
      activate: true
      reparent: true
      clear_world: true
      trim: true
      call: true

schedules:
  by_hand: {manual: true}

systems:
  notice:
    queries: {changed: {changed: Padded}, added: {added: Padded}, kits: {changed: Kit}}
  first: {use: handles}
  second: {use: handles}
  third: {use: handles}
  listen:
    schedule: post_update
    queries: {spies: {with: Spy, track: true}}
    events: {read: [Hit, Flash], created: true, destroyed: true, added: Spy, removed: [Spy, Boss], inserted: Boss}
  settle:
    schedule: by_hand
    each: {write: Padded, changed: Padded}
  inherit:
    schedule: by_hand
    each: {write: Total, order: parents_first}
    lookups: {read: Total}
  sum_table:
    schedule: by_hand
    each: {write: Total}
    lookups: {read: Total}
  sum_sparse:
    schedule: by_hand
    each: {write: SparseTotal}
    lookups: {read: SparseTotal}
