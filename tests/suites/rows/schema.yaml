project: game

structs:
  Pair: {fields: {weight: i32, both: "entity[2]"}}

components:
  Place: {fields: {x: f32, y: f32, z: f32}}
  Visits: {fields: {odd: u8, count: i32}}
  Worth: {storage: VARIANT, fields: {low: i32, high: i32}}
  Aim: {fields: {seen: i64, first: entity, pair: Pair}}
  Resting:

prefabs:
  Walker: {components: [Place, Visits]}
  Watcher: {components: [Place, Visits, Aim]}

systems:
  walk: {each: {write: [Place], without: [Resting]}}
  visit: {each: {write: [Visits], read: [Place]}}
  watch: {schedule: post_update, each: {write: [Aim], without: [Resting]}, lookups: {read: [Worth]}}
  doze: {schedule: post_update, queries: {resting: {write: [Aim], with: [Resting]}}}
