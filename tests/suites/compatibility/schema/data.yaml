project: game
doc: Uses every key of the language.
imports:
  - weft.shooter
  - weft.collision
  - {path: ../extras/schema.yaml, stubs: ../extras/bodies}
hooks: [build, destroy]

constants:
  SLOTS: 2
  DRIFT: f32 = 0.5
  PULL: {type: f32, value: 2, doc: Metres a second.}

enums:
  Mode: {doc: What the player sees., was: State, values: [menu, playing]}
  Layer:
    flags: true
    type: u8
    values: {ground: 1, air: {value: 4, doc: Above the ground., was: sky}}

structs:
  Item:
    doc: Goes in a bag.
    was: Thing
    align: 8
    fields:
      label: {type: string, max: 7}
      weight: f32 = 1

externs:
  Point: {doc: Declared in C., header: point.h, type: struct point, fields: {x: f32, y: f32}}
  File: {header: <stdio.h>, type: FILE *}

components:
  Position: {layout: fields, fields: {x: f32, y: f32}}
  Health:
    doc: What is left of a life.
    was: Life
    storage: table
    layout: struct
    align: 16
    fields:
      points: {type: i32, default: 10, doc: Dead at zero., was: hp}
  Shield: {toggle: true, storage: sparse, requires: Health, fields: {strength: i32 = 5}}
  Enemy:
  Bag:
    fields:
      note: string = empty
      items: {type: list, of: Item, max: SLOTS, default: [{label: rope}]}
      numbers: {type: list, of: i32}
      paths: {type: list, of: {type: list, max: 3, of: {type: u8, count: 2}}}
  Sample:
    fields:
      yes: bool = true
      tiny: i8 = -3
      little: short = 0b101
      plain: int = 1_000
      large: i64 = -0o17
      byte: u8 = 0xFF
      half: uint16_t = 16
      full: unsigned = Layer.ground | Layer.air
      huge: u64 = 64
      single: float = -DRIFT
      wide: double = inf
      friend_of: entity
      mode: Mode = playing
      layers: Layer = ground | air
      word: {type: string, max: 3, default: abc}
      pair: {type: f32, count: 2, default: [1, 2]}
      cells: u8[2][2] = 9
      point: {type: Point, default: {y: 4}}
      file: File
      cache: {type: i32, transient: true}
  Spy:
    toggle: true
    fields: {id: i32}
    hooks:
      add:
        doc: Takes its id from the health, and tells of it.
        resources: {write: Log}
        lookups: {read: Health}
        commands: {add: Enemy}
        events: {emit: Alarm}
      remove: {resources: {write: Log}}
      clone: {resources: {write: Log}}
      enable: {resources: {write: Log}}
      disable: {resources: {write: Log}}
      activate: {resources: {write: Log}}
      deactivate: {resources: {write: Log}}
      acquire: {resources: {write: Log}}
      release: {resources: {write: Log}}
  Echo:
    hooks:
      add: {commands: {add: Echo, remove: Echo}}

resources:
  Log: {fields: {text: string}}
  Game:
    doc: What the player has chosen.
    was: Rules
    align: 16
    fields: {mode: Mode, paused: bool, volume: f32 = 1}
  Boss:
    optional: true
    fields: {level: i32 = 1}
    hooks:
      insert: {resources: {write: Log}}
      remove: {resources: {write: Log}}

events:
  Hit:
    doc: Somebody was struck.
    was: Blow
    align: 8
    visible: next_schedule
    clear: auto
    from_host: true
    max_backlog: 2
    fields: {damage: i32}
  Alarm: {visible: next_phase, clear: manual}
  Mail: {visible: next_frame, async: true, fields: {number: i32}}

prefabs:
  Unit: {components: [Position, Health]}
  Raider:
    doc: A weak enemy.
    was: Bandit
    extends: Unit
    components: {Health: {points: 3}, Enemy: }
  Agent: {components: [Spy]}
  Hoarder: {components: [Bag, Sample, Spin]}
  Pellet: {components: [Velocity2D, Collider, weft.motion.Spin]}

pools:
  agents: {doc: Never more than two., was: spies, prefab: Agent, size: SLOTS}

queries:
  units:
    doc: Everything that a row can show.
    write: Position
    read: Health
    optional: Enemy
    optional_write: Shield
    without: Spy
    entities: all
    components: all
    order: parents_first
  foes: {read: [Health, Position], with: Enemy, entities: active, components: enabled}
  dormant: {read: Shield, entities: inactive, components: disabled}
