project: game
doc: Boids in a periodic box. bench/peers/plain/flock.c has the rules.

constants:
  RANGE: {type: i32, value: 256, doc: A bird sees those that are nearer than this.}
  CLOSE: {type: i32, value: 160, doc: It backs away from those that are nearer than this.}
  TOP_SPEED: i32 = 32

components:
  Position:
    doc: Whole numbers, which a float holds exactly in a box of any size that the rules allow.
    fields: {x: f32, y: f32}
  Velocity: {layout: fields, fields: {x: i32, y: i32}}
  Identity: {fields: {number: u32}}

resources:
  Box: {fields: {side: f32}}

prefabs:
  Bird: {components: [Position, Velocity, Identity]}

queries:
  birds: {read: [Position, Velocity, Identity]}

indexes:
  nearby: {of: [Position.x, Position.y], radius: 256, wrap: [Box.side, Box.side], carry: [Velocity], sort: true}

systems:
  move:
    schedule: fixed_update
    each: {write: Position, read: Velocity}
    resources: {read: Box}
  steer:
    schedule: fixed_update
    after: move
    each: {write: Velocity, read: [Position, Identity]}
    indexes: [nearby]
