# What every workload's schema starts from. The `fields` builds replace each `layout: struct`.
project: bench

components:
  Position: {layout: struct, fields: {x: f32, y: f32, z: f32}}
  Velocity: {layout: struct, fields: {x: f32, y: f32, z: f32}}
  Health: {layout: struct, fields: {hp: i32, max: i32}}
  Damage: {layout: struct, fields: {attack: i32, defence: i32}}
  Sprite: {layout: struct, fields: {glyph: i32}}
  Brain: {layout: struct, fields: {rng: u32, timer: f32}}
  Lifetime: {fields: {frames: i32}}
  Key: {fields: {value: u32}}
  Target: {fields: {entity: entity, seen: i32}}
  Marked:
  Fragment0: {fields: {value: i32}}
  Fragment1: {fields: {value: i32}}
  Fragment2: {fields: {value: i32}}
  Fragment3: {fields: {value: i32}}
  Fragment4: {fields: {value: i32}}
  Fragment5: {fields: {value: i32}}
  Fragment6: {fields: {value: i32}}
  Fragment7: {fields: {value: i32}}
  Fragment8: {fields: {value: i32}}
  Fragment9: {fields: {value: i32}}

resources:
  Trial: {fields: {entities: u32}}

prefabs:
  Mover: {components: [Position, Velocity]}
  Mortal: {extends: Mover, components: {Lifetime: {frames: 20}}}
