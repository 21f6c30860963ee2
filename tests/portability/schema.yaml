# A hive whose state reaches every kind of storage and value, so that any difference between platforms shows in its hash.
project: hive
imports: [weft.collision, weft.shooter]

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
  Warmth: {fields: {felt: f32, first: u64 = 1000000}}

resources:
  Season:
    fields: {seed: u64 = 1, nectar: f64, deliveries: u32, queen: entity}
  Survey:
    fields: {energy: f64, spread: "f32[3]", comb: "f32[97]", west: f32, east: f64, turns: i8}

events:
  Delivered: {visible: next_frame, fields: {bee: entity, grams: f32}}

prefabs:
  Bee: {components: [Place, Flight, Warmth]}
  Scout: {extends: Bee, components: [Diary, Sting]}

  # These put the built-in modules to work, with their trigonometry, random numbers and grid.
  Nest:
    components:
      Transform2D: {rotation: 17}
      Spin: {speed: 77}
      Spawner:
        profile:
          source: Wasp
          placer: {kind: in_bounds, bounds: {min: {x: -6, y: -6}, max: {x: 6, y: 6}}}
          initialiser: {spread: 360, speed: {min: 1, max: 9}}
        rule: {timer: {interval: 0.1}, amount: 3}
  Wasp:
    components:
      RigidBody2D: {drag: 0.3}
      Collider: {restitution: 0.7, rotates: true}
      Confined:
      Heading:
      Aim2D: {direction: {x: 0.6, y: -0.8}}
      Shoot: {intensity: 1, projectile: {source: Barb, initialiser: {spread: 20}}}
  Barb:
    components:
      Move2D:
      Lifetime: {duration: 0.4}
  Lookout:
    components:
      Camera:
      Spin: {speed: 31, axis: {x: 1, y: 2, z: 3}}

pools:
  drones: {prefab: Bee, size: 64}

indexes:
  swarm: {of: [Place.x, Place.y], radius: 1.5, wrap: [13.7, 0], carry: Flight, sort: true}
  moods: {of: [Flight.x, Flight.y, Flight.energy], radius: 0.5}

systems:
  hatch:
    schedule: pre_update
    local: {brood: u32}
    resources: {write: Season}
    commands: {spawn: [Bee, Scout], acquire: drones, rename: true, reparent: true}

  steer:
    schedule: fixed_update
    each: {write: Flight, read: Place}

  jostle:
    schedule: fixed_update
    after: steer
    each: {write: Flight, read: Place}
    indexes: [swarm, moods]

  fly:
    schedule: fixed_update
    after: jostle
    each: {write: Place, read: Flight, without: Tired}

  forage:
    each: {read: [Place, Flight], optional: Load, optional_write: Diary}
    resources: {read: Season}
    events: {emit: Delivered}
    commands: {add: [Load, Tired], remove: [Load, Tired], enable: Sting, destroy: true}

  huddle:
    each: {read: [Place, Flight]}
    reduce:
      sum: [Warmth.felt, Survey.energy, Survey.spread, Survey.comb, Survey.turns]
      min: [Warmth.first, Survey.west]
      max: Survey.east
    commands: {spawn_late: Bee}
    scratch: true

  weigh:
    schedule: post_update
    queries: {loaded: {read: Load, changed: Load}}
    events: {read: Delivered}
    lookups: {write: Flight}
    resources: {write: Season}
