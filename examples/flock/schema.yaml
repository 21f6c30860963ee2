project: flock
doc: Birds that keep apart, fly alike, stay together and flee hawks. They find one another through spatial indexes.
imports: [weft.math]

constants:
  SIGHT: {type: f32, value: 2, doc: How far a bird sees.}
  TERROR: {type: f32, value: 7, doc: How far a hawk is feared.}
  HAWK_SPEED: f32 = 14

components:
  Position: {fields: {at: Vec2}}
  Velocity:
    doc: In metres a second. With a column for each field, a batch of neighbours has an array of each.
    layout: fields
    fields: {x: f32, y: f32}
  Whim:
    doc: What keeps a hawk turning.
    fields: {random: Random, turn: f32}

resources:
  Sky:
    doc: It is centred on the origin, and its opposite edges are joined.
    fields: {size: Vec2}
  Temper:
    doc: How strong each urge is.
    fields:
      separation: f32 = 14
      alignment: f32 = 6
      cohesion: f32 = 3
      fear: f32 = 90
      cruise: {type: f32, default: 9, doc: The speed that a bird returns to.}

prefabs:
  Bird: {components: [Position, Velocity]}
  Hawk: {components: [Position, Velocity, Whim]}

queries:
  birds: {read: [Position, Velocity], without: Whim}
  hawks: {read: [Position, Velocity], with: Whim}

indexes:
  mates:
    doc: The birds, with their velocities as they were when the system that searches began.
    of: [Position.at.x, Position.at.y]
    without: Whim
    radius: SIGHT
    wrap: [Sky.size.x, Sky.size.y]
    carry: Velocity
    sort: true
  threats:
    doc: The hawks.
    of: [Position.at.x, Position.at.y]
    with: Whim
    radius: TERROR
    wrap: [Sky.size.x, Sky.size.y]

systems:
  steer:
    doc: Each bird weighs up its neighbours.
    schedule: fixed_update
    each: {write: Velocity, read: Position, without: Whim}
    indexes: [mates, threats]
    resources: {read: Temper}
  prowl:
    doc: Hawks wander.
    schedule: fixed_update
    each: {write: [Whim, Velocity]}
  fly:
    doc: Moves everything, and brings what leaves the sky back in on the other side.
    schedule: fixed_update
    after: [steer, prowl]
    each: {write: Position, read: Velocity}
    resources: {read: Sky}
