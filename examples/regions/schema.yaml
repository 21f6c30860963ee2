# The flock of bench/models/flock, whose bodies this example compiles as they are. Two things are new: the key `regions`,
# and a schedule for `steer`, so that regions can exchange birds after they have moved.
project: game

regions: {of: [Position.x, Position.y]}

constants: {RANGE: i32 = 256, CLOSE: i32 = 160, TOP_SPEED: i32 = 32}

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {layout: fields, fields: {x: i32, y: i32}}
  Identity: {fields: {number: u32}}

resources:
  Box: {shared: true, fields: {side: f32}}

prefabs:
  Bird: {components: [Position, Velocity, Identity]}

queries:
  birds: {read: [Position, Velocity, Identity]}

indexes:
  nearby: {of: [Position.x, Position.y], radius: 256, wrap: [Box.side, Box.side], carry: [Velocity], sort: true}

schedules:
  look: {after: fixed_update}

systems:
  move:
    schedule: fixed_update
    each: {write: Position, read: Velocity}
    resources: {read: Box}
  steer:
    schedule: look
    each: {write: Velocity, read: [Position, Identity]}
    indexes: [nearby]
