project: weft_spawn
doc: Spawning from the importer's prefabs and pools, on a timer or on request, and despawning.
imports: [weft.motion]
hooks: [build]

enums:
  PlacerKind:
    values:
      at_emitter: {doc: At `offset`.}
      in_bounds: {doc: Anywhere in `bounds`.}
      on_edge: {doc: Anywhere on the edge of `bounds`.}
      along_axis: {doc: 'A batch stands in a row from `offset`, each `axis` beyond the last.'}
      over_points: {doc: At each of `points` in turn.}

structs:
  Placer:
    doc: Where spawns go, in the emitter's space. `offset` shifts every kind.
    fields:
      kind: PlacerKind = at_emitter
      offset: Vec2
      bounds: Rect
      axis: {type: Vec2, default: {x: 1}}
      points: {type: list, of: Vec2}
  Initialiser:
    doc: How spawns start, as far as their prefab has the components. For more, write a system with `added` SpawnedBy.
    fields:
      angle: {type: f32, doc: "Which way they face and fly, from the emitter's rotation."}
      spread: {type: f32, doc: The width in degrees of the arc around `angle` that they scatter over.}
      fan: {type: bool, doc: A batch divides the arc evenly instead of at random.}
      speed: {type: Range, doc: Added to the Velocity2D.}
      lifetime: {type: Range, doc: Replaces the Lifetime's duration unless it is zero.}
      tied: {type: bool, doc: They despawn when their spawner is gone.}
  Profile:
    doc: What to spawn, where and how.
    fields:
      source:
        type: string
        max: 63
        names: prefab
        doc: A prefab or a pool, as `Rock` or `game.Rock`. An empty name spawns nothing.
      placer: Placer
      initialiser: Initialiser
      name: {type: string, max: 63, doc: For SpawnedBy. It tells apart profiles with the same source.}
  Rule:
    doc: When to spawn, and how many.
    fields:
      timer: Timer
      amount: {type: u32, default: 1, doc: 'For each interval, cut to what is free.'}
      min_free: {type: u32, doc: A batch that is due waits until this many are free.}
      max_alive: {type: u32, doc: 'The most entities of the source at one time, whoever spawned them. Zero for any.'}
      total: {type: u32, doc: The spawner stops after this many. Zero for never.}

components:
  Spawner:
    doc: Spawns by a rule. It is the emitter, at its pose or else at the origin. Disable it to pause its timer.
    toggle: true
    fields:
      profile: Profile
      rule: Rule
      spawned: {type: u32, doc: How many so far.}
    hooks:
      add: {commands: {call: true}}
  SpawnedBy:
    doc: On every entity that the module spawns.
    storage: sparse
    fields:
      spawner: {type: entity, doc: 'It may be null, or dead by now.'}
      tied: {type: bool, doc: The entity despawns when the spawner is gone.}
      profile: {type: string, max: 63, doc: "The profile's name, or its source if it has none."}
  Lifetime:
    doc: Despawns an entity when its age reaches the duration, in seconds.
    fields: {duration: f32 = 1, age: f64}
  Despawn:
    doc: Marks an entity to be destroyed, or given back to its pool, at the end of the next `response`.

resources:
  SpawnRandom:
    doc: What placers and initialisers draw from. Set its state to seed a game.
    fields: {random: Random}

events:
  SpawnRequest:
    doc: Asks for one batch, in the next `spawning`. It is cut to what a pool has free.
    fields:
      profile: Profile
      amount: u32 = 1
      position: {type: Vec2, doc: Of the emitter.}
      rotation: {type: f32, doc: Of the emitter.}
      velocity: {type: Vec2, doc: Added to each spawn's Velocity2D.}
      spawner: {type: entity, doc: For SpawnedBy.}
      scale: {type: Vec2, doc: 'Of the emitter. Zero on both axes stands for 1.'}

sets:
  despawns: {doc: 'Runs in `response`, so that what it frees can be spawned in the same step.'}
  spawns: {doc: A system after it in `spawning` already sees the new entities.}

systems:
  expire:
    doc: Ages entities, and despawns those whose time is up.
    schedule: response
    sets: despawns
    each: {write: Lifetime, without: Despawn}
    commands: {destroy: true}
  despawn:
    doc: Despawns what is marked, or tied to a spawner that is gone.
    schedule: response
    sets: despawns
    queries:
      marked: {with: Despawn, entities: all}
      spawned: {read: SpawnedBy, without: Despawn, entities: all}
    commands: {destroy: true}
  spawn:
    doc: Serves the requests, then the spawners that are due.
    schedule: spawning
    sets: spawns
    exclusive: true
    allow_stale: true
    queries:
      spawners: {write: Spawner}
    resources: {write: SpawnRandom}
    events: {read: SpawnRequest}
    local:
      due: {type: list, of: entity, transient: true}
      scratch: {type: list, of: u8, transient: true}
