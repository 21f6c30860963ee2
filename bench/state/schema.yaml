project: bench
doc: The worlds whose state is hashed, copied, saved and loaded. A Unit has 40 bytes.

components:
  Position: {fields: {x: f32, y: f32, z: f32}}
  Velocity: {fields: {x: f32, y: f32, z: f32}}
  Health: {fields: {hp: i32, max: i32}}
  Damage: {fields: {attack: i32, defence: i32}}

resources:
  Map: {fields: {tiles: {type: list, of: u8}}}

prefabs:
  Unit: {components: [Position, Velocity, Health, Damage]}

systems:
  move: {each: {write: Position, read: Velocity}, resources: {read: Map}}
