# A hive whose state reaches every kind of storage and value, so that any difference between platforms shows in its hash.
project: hive

enums:
  Mood: {type: u8, values: [calm, hungry, cross]}

structs:
  Visit:
    doc: Its padding, and the alignment of its 64-bit members, differ between platforms.
    fields: {mood: Mood, at: f64, step: i8, tick: u64}

components:
  Place: {layout: fields, fields: {x: f32, y: f32}}
  Flight: {align: 16, fields: {x: f32, y: f32, energy: f64 = 1}}
  Diary:
    fields:
      text: string = born
      visits: {type: list, of: Visit}
      label: {type: string, max: 7, default: bee}
  Load: {storage: sparse, fields: {grams: f32, source: entity}}
  Sting: {toggle: true, fields: {uses: i16 = -3}}
  Tired:

resources:
  Season:
    fields: {seed: u64 = 1, nectar: f64, deliveries: u32, queen: entity}

events:
  Delivered: {visible: next_frame, fields: {bee: entity, grams: f32}}

prefabs:
  Bee: {components: [Place, Flight]}
  Scout: {extends: Bee, components: [Diary, Sting]}

pools:
  drones: {prefab: Bee, size: 64}

systems:
  hatch:
    schedule: pre_update
    local: {brood: u32}
    resources: {write: Season}
    commands: {spawn: [Bee, Scout], acquire: drones, rename: true, reparent: true}

  steer:
    schedule: fixed_update
    each: {write: Flight, read: Place}

  fly:
    schedule: fixed_update
    after: steer
    each: {write: Place, read: Flight, without: Tired}

  forage:
    each: {read: [Place, Flight], optional: Load, optional_write: Diary}
    resources: {read: Season}
    events: {emit: Delivered}
    commands: {add: [Load, Tired], remove: [Load, Tired], enable: Sting, destroy: true}

  weigh:
    schedule: post_update
    queries: {loaded: {read: Load, changed: Load}}
    events: {read: Delivered}
    lookups: {write: Flight}
    resources: {write: Season}
