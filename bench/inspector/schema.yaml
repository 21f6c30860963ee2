project: bench

components:
  Position: {layout: fields, fields: {x: f32, y: f32}}
  Velocity: {layout: fields, fields: {x: f32 = 1, y: f32 = 1}}
  Follows: {fields: {leader: {type: entity, on_death: clear}}}
  Hungry: {storage: sparse, fields: {level: u8}}

prefabs:
  Bird: {components: [Position, Velocity, Follows]}

queries:
  hungry: {read: [Position, Hungry]}

systems:
  fly: {each: {write: Position, read: Velocity}}
