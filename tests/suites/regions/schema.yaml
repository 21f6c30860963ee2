# Agents that affect one another in every way that regions carry. Nothing in model_checksum depends on the order of rows
# or on handles, so a plain world must reach the same. The tests in mpi/ run this model too.
project: game

regions: {of: [Place.x, Place.y, Place.z], reach: 4}

enums:
  Prank: {values: [none, destroy_neighbours, join_neighbours, nearest_one, nearest_many, split_totals]}

components:
  Place: {storage: VARIANT, fields: {x: f64, y: f32, z: i16}}
  Who:
    fields: {id: u32}
    hooks:
      add: {resources: {write: Life}}
      remove: {resources: {write: Life}}
  Wound:
    storage: VARIANT
    fields: {taken: i16, first: u64, worst: f32, heat: f64, kinds: {type: list, of: u8, default: [0, 0, 0]}}
  Vigour: {doc: Both carried by the index and reduced into., fields: {energy: i32 = 60, warmth: f32 = 1, low: i8 = 100}}
  Seen: {fields: {digest: u32, last: {type: entity, transient: true}}}
  Diary: {fields: {lines: {type: list, of: string}}}
  Shield: {toggle: true}

resources:
  Rules:
    shared: true
    fields: {side: i32, period: i32, stride: i32, jump_every: u32, radius: f64 = 4, prank: Prank}
  Totals:
    shared: true
    fields:
      agents: u64
      changed: u32
      greeted: u32
      least: i16
      hottest: f32
      rough: {type: f32, doc: Its value shows the order of its terms.}
      by_kind: {type: list, of: u32, default: [0, 0, 0]}
      digest: u32
  Life: {doc: Each region has its own., fields: {added: u32, removed: u32}}

prefabs:
  Agent: {components: [Place, Who, Wound, Vigour, Seen, Diary]}

indexes:
  nearby: {of: [Place.x, Place.y, Place.z], radius: 4, wrap: Rules.period, carry: [Who, Vigour], sort: true}
  by_id: {of: Who.id}

schedules:
  contact: {after: fixed_update}
  aftermath: {after: contact}
  closing: {after: aftermath}

systems:
  walk:
    schedule: fixed_update
    each: {write: [Place], read: [Who]}
    resources: {read: Rules}
  heal:
    schedule: contact
    each: {write: [Wound], read: [Who]}
  meet:
    schedule: contact
    each: {write: [Seen], read: [Place, Who]}
    resources: {read: Rules}
    indexes: [nearby, by_id]
    lookups: {read: [Shield, Diary]}
    reduce:
      sum: [Wound.taken, Wound.heat, Wound.kinds, Vigour.energy, Vigour.warmth]
      min: [Wound.first, Vigour.low]
      max: [Wound.worst]
    commands: {destroy: true, reparent: true}
  notice:
    schedule: aftermath
    each: {read: [Wound], changed: [Wound]}
    reduce: {sum: [Totals.changed]}
  greet:
    schedule: aftermath
    each: {read: [Who], added: [Who]}
    reduce: {sum: [Totals.greeted]}
  age:
    schedule: aftermath
    each: {write: [Vigour, Diary], read: [Place, Who, Wound]}
    reduce: {sum: [Totals.agents, Totals.rough, Totals.by_kind], min: [Totals.least], max: [Totals.hottest]}
    commands: {destroy: true, spawn_late: [Agent]}
  tally:
    schedule: closing
    resources: {read: [Rules, Life], write: Totals}
