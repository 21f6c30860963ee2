# Every system starts switched off, and each test turns on those that it needs.
project: game
imports: [weft.math]

structs:
  Cell: {fields: {claim: u32 = 4000000000, mass: f32}}

components:
  Source: {storage: VARIANT, fields: {amount: f32, who: entity, slot: u32}}
  Wound:
    storage: VARIANT
    fields: {taken: f32, hits: u8, least: i64 = 5000, parts: "i32[3]", seen: f32}
  Scars: {storage: VARIANT, fields: {depths: {type: list, of: u16, default: [1, 2]}}}
  Quiet:
  Glow: {fields: {id: u32, note: string}}
  Fuse: {hooks: {add: {commands: {spawn_late: [Spark]}}}}

resources:
  Total: {fields: {value: f32}}
  Census:
    fields:
      wide: f64
      count: i8
      low: f32
      high: f64
      bins: f32[2][4]
      grid: f32[200]
      cells: {type: list, of: Cell}
  Bonus: {optional: true, fields: {points: u32, many: "u32[100]"}}
  Seen: {fields: {changed: u32, before: f32, rubbish: u32, draws: u64}}

prefabs:
  Unit: {components: [Source, Wound]}
  Spark: {components: [Glow]}
  Bomb: {components: [Glow, Fuse]}

queries:
  sources: {read: [Source], entities: all}
  glows: {read: [Glow]}
  sparks: {read: [Glow], with: [Spark]}  # so Spark, which is spawned late, has tables of its own

pools:
  embers: {prefab: Spark, size: 4}

indexes:
  by_depth: {of: Scars.depths}

params:
  adding: {reduce: {sum: [Total.value]}}
  room: {scratch: true}
  opening: {computed: {amount: f32}, reduce: {sum: [Wound.taken, Total.value, Bonus.many]}}

systems:
  # `add_tiled` shares its tiles with `idle`, and `add_whole` with nothing.
  idle: {enabled: false, each: {read: [Source]}}
  add_tiled: {enabled: false, each: {read: [Source], without: [Quiet]}, use: [adding]}
  add_whole:
    enabled: false
    schedule: post_update
    each: {read: [Source], without: [Quiet]}
    reduce: {sum: [Total.value]}
    resources: {read: [Total]}
    use: [adding]

  count:
    enabled: false
    schedule: pre_update
    each: {read: [Source]}
    reduce:
      sum: [Census.wide, Census.count, Census.bins, Census.grid, Census.cells.mass, Bonus.points, Bonus.many]
      min: [Census.low, Census.cells.claim]
      max: [Census.high]

  strike:
    enabled: false
    each: {read: [Source]}
    reduce: {sum: [Wound.taken, Wound.hits, Wound.parts], min: [Wound.least], max: [Scars.depths]}
  brawl:
    enabled: false
    each: {read: [Source], write: [Wound]}
    reduce: {sum: [Wound.taken]}
  follow_up: {enabled: false, each: {read: [Source]}, use: [opening]}
  nudge:
    enabled: false
    each: {read: [Source]}
    reduce: {sum: [Source.slot]}
  watch:
    enabled: false
    schedule: post_update
    queries: {changed: {changed: [Source]}}
    resources: {read: [Seen]}
    reduce: {sum: [Seen.changed], max: [Seen.before]}

  early: {enabled: false, commands: {spawn: [Spark]}}
  breed: {enabled: false, each: {read: [Source]}, commands: {spawn_late: [Spark, Bomb], destroy: true}}
  early_again: {enabled: false, commands: {spawn: [Spark]}}

  sort:
    enabled: false
    each: {read: [Source]}
    use: [room]
    reduce: {sum: [Seen.rubbish, Seen.draws]}
