project: flock
doc: Birds that keep apart, fly alike, stay together and flee hawks. They find one another on the collision grid.
imports: [weft.collision]

constants:
  BIRDS: {type: u32, value: 1, doc: A layer.}
  HAWKS: {type: u32, value: 2, doc: A layer.}
  SIGHT: {type: f32, value: 2, doc: How far a bird sees.}
  TERROR: {type: f32, value: 7, doc: How far a hawk is feared.}
  HAWK_SPEED: f32 = 14

components:
  Steering:
    doc: A bird's acceleration. It is kept apart from the velocity, so that all birds can decide at once.
    fields: {pull: Vec2}
  Whim:
    doc: What keeps a hawk turning.
    fields: {random: Random, turn: f32}

resources:
  Temper:
    doc: How strong each urge is.
    fields:
      separation: f32 = 14
      alignment: f32 = 6
      cohesion: f32 = 3
      fear: f32 = 90
      cruise: {type: f32, default: 9, doc: The speed that a bird returns to.}

# With a mask of zero a collider is in the grid, and causes no Collision events.
prefabs:
  Flier:
    components:
      Velocity2D:
      Confined: {edge: wrap}
  Bird:
    extends: Flier
    components:
      Steering:
      Collider: {half_size: {x: 0, y: 0}, layer: BIRDS, mask: 0}
  Hawk:
    extends: Flier
    components:
      Whim:
      Collider: {half_size: {x: TERROR, y: TERROR}, layer: HAWKS, mask: 0}

queries:
  birds: {read: [Transform2D, Velocity2D], with: Steering}
  hawks: {read: [Transform2D, Velocity2D], with: Whim}

systems:
  steer:
    doc: Each bird weighs up its neighbours.
    schedule: fixed_update
    each: {write: Steering, read: [Transform2D, Velocity2D]}
    resources: {read: [Grid, Temper]}
    lookups: {read: Velocity2D}
  flap:
    doc: Turns steering into velocity.
    schedule: fixed_update
    after: steer
    each: {write: Velocity2D, read: Steering}
    resources: {read: Temper}
  prowl:
    doc: Hawks wander.
    schedule: fixed_update
    after: steer
    each: {write: [Whim, Velocity2D]}
