# Every kind of state that a packed world can hold. `stir` changes it at random, and `digest` folds what it sees into a sum.
project: game

states:
  Season: {values: [summer, winter]}

components:
  Place: {layout: fields, fields: {x: f32, y: f32}}
  Health: {toggle: true, fields: {points: i32}}
  Badge: {storage: sparse, fields: {number: u32}}
  Marked: {}
  Follows: {fields: {who: {type: entity, on_death: remove}}}

resources:
  Dice: {fields: {state: u32}}
  Digest: {fields: {sum: u64, health: i32}}
  Bonus: {optional: true, fields: {amount: u32}}

events:
  Shout: {from_host: true, fields: {volume: u32}}

prefabs:
  Walker: {components: [Place, Health]}
  Spark: {scope: Season == summer, components: [Place, Badge]}

pools:
  sparks: {prefab: Spark, size: 4}

indexes:
  badges: {of: Badge.number}
  nearby: {of: [Place.x, Place.y], radius: 3, sort: true}

queries:
  walkers: {write: [Health]}

host:
  commands: {spawn: [Walker]}

systems:
  stir:
    schedule: fixed_update
    queries: {all: {write: [Place], optional_write: [Health], entities: all}}
    resources: {write: [Dice]}
    events: {emit: [Shout]}
    commands:
      spawn: [Walker]
      acquire: [sparks]
      add: [Badge, Marked, Follows]
      remove: [Badge, Marked, Bonus]
      insert: [Bonus]
      enable: [Health]
      enter: [Season]
      destroy: true
      activate: true
      reparent: true
      trim: true
  weigh:
    schedule: fixed_update
    each: {read: [Health]}
    reduce: {sum: [Digest.health]}
  digest:
    schedule: fixed_update
    interval: 0.03
    local: {runs: u32}
    queries:
      hurt: {read: [Health], changed: [Health]}
      ranked: {read: [Badge], order_by: [Badge.number]}
    indexes: [badges, nearby]
    resources: {read: [Bonus], write: [Digest]}
    events: {read: [Shout], destroyed: true}
