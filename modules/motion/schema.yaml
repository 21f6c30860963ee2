project: weft_motion
doc: >
  Steering, turning and free fall, in the schedule `movement`. Velocities, directions and forces are along the world's
  axes, and change local transforms through the inverse of the parent's pose.
imports: [weft.transform]

enums:
  BodyKind:
    doc: Forces and collisions move a dynamic body. Nothing moves a static one.
    values: [dynamic, static]

resources:
  Gravity:
    fields:
      acceleration: {type: Vec3, default: {y: -9.81}, doc: Bodies in the plane feel x and y.}

components:
  Velocity2D:
    doc: Moves an entity along the world's axes, in metres a second, on top of how its parent carries it.
    requires: Transform2D
    fields: {linear: Vec2}
  Velocity3D:
    doc: Moves an entity along the world's axes, in metres a second, on top of how its parent carries it.
    requires: Transform3D
    fields: {linear: Vec3}

  Direction:
    doc: Where a player or an AI wants to go.
    fields:
      vector: {type: Vec2, default: {x: 1}, doc: Of length 1.}
      throttle: {type: f32, doc: 'From 0, to coast, up to 1.'}
  Move2D:
    doc: Speeds up along the Direction under throttle, and slows down without it.
    requires: [Direction, Velocity2D]
    fields:
      acceleration: f32 = 30
      top_speed: f32 = 30
      damping: {type: f32, default: 0.1, doc: The share of the speed that is left after coasting for a second.}

  Heading:
    doc: Turns an entity the short way to an angle.
    requires: Transform2D
    fields:
      target: {type: f32, doc: 'Relative to the parent, as the rotation is.'}
      turn_rate: {type: f32, default: 560, doc: Degrees a second.}
      follows_direction: {type: bool, doc: 'Under throttle, the Direction sets the target.'}
  Spin:
    doc: Turns a Transform2D for ever, or a Transform3D about `axis`.
    fields:
      speed: {type: f32, doc: Degrees a second.}
      axis: {type: Vec3, default: {y: 1}, doc: In the entity's own space.}

  RigidBody2D:
    doc: Lets gravity, drag and forces change a velocity.
    requires: Velocity2D
    fields:
      kind: BodyKind = dynamic
      mass: {type: f32, default: 1, doc: 'Kilograms. At zero, forces and collisions do not move it.'}
      drag: {type: f32, doc: 'Speed decays by e to the power of -drag, each second.'}
      gravity_scale: f32 = 1
      force: {type: Vec2, doc: Newtons. Add to it; the next step uses it up.}
  RigidBody3D:
    doc: Lets gravity, drag and forces change a velocity.
    requires: Velocity3D
    fields:
      kind: BodyKind = dynamic
      mass: {type: f32, default: 1, doc: 'Kilograms. At zero, forces do not move it.'}
      drag: {type: f32, doc: 'Speed decays by e to the power of -drag, each second.'}
      gravity_scale: f32 = 1
      force: {type: Vec3, doc: Newtons. Add to it; the next step uses it up.}

sets:
  motion: {sequence: true, doc: Every system of the module.}

systems:
  accelerate_2d:
    doc: Applies gravity, forces and drag.
    schedule: movement
    sets: motion
    each: {write: [RigidBody2D, Velocity2D]}
    resources: {read: Gravity}
  move_2d:
    doc: Steers and moves.
    schedule: movement
    sets: motion
    each: {write: [Transform2D, Velocity2D], read: [Move2D, Direction]}
    lookups: {read: World2D}
    allow_stale: true
  drift_2d:
    doc: Moves what has a velocity and does not steer.
    schedule: movement
    sets: motion
    each: {write: Transform2D, read: Velocity2D, without: Move2D}
    lookups: {read: World2D}
    allow_stale: true
  turn:
    doc: Turns towards the heading, and never past it.
    schedule: movement
    sets: motion
    each: {write: [Transform2D, Heading], optional: Direction}
    lookups: {read: World2D}
    allow_stale: true
  spin_2d:
    doc: Spins, keeping the angle from 0 up to 360.
    schedule: movement
    sets: motion
    each: {write: Transform2D, read: Spin}

  accelerate_3d:
    doc: Applies gravity, forces and drag.
    schedule: movement
    sets: motion
    each: {write: [RigidBody3D, Velocity3D]}
    resources: {read: Gravity}
  drift_3d:
    doc: Moves what has a velocity.
    schedule: movement
    sets: motion
    each: {write: Transform3D, read: Velocity3D}
    lookups: {read: World3D}
  spin_3d:
    doc: Spins about an axis.
    schedule: movement
    sets: motion
    each: {write: Transform3D, read: Spin}
