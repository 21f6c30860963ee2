project: weft_shooter
doc: Twin-stick controls, aiming and shooting.
imports: [weft.spawn]

constants:
  PADS: {value: 4, doc: How many players the input has room for.}

structs:
  Pad:
    doc: One player's controls, along the world's axes.
    fields:
      move: {type: Vec2, doc: 'The left stick, or keys. Anything longer than 1 is full throttle.'}
      aim: {type: Vec2, doc: 'The right stick; with `aims_at_point`, a place in the world.'}
      aims_at_point: {type: bool, doc: For a mouse.}
      fire: {type: f32, doc: 'The trigger, from 0 to 1.'}

resources:
  TwinStick:
    doc: The host fills in the pads before each update.
    fields:
      pads: {type: Pad, count: PADS}
      dead_zone: {type: f32, default: 0.15, doc: A stick nearer to its centre than this is at rest.}
      aim_fires: {type: bool, doc: Pushing the right stick also pulls the trigger.}

components:
  Controlled:
    doc: A pad drives the entity's Direction, Aim2D and Shoot, as far as it has them.
    toggle: true
    requires: Transform2D
    fields: {pad: u8}
  Aim2D:
    doc: Where an entity shoots.
    requires: Transform2D
    fields:
      direction: {type: Vec2, default: {x: 1}, doc: 'In the world, of length 1.'}
      turns: {type: bool, default: true, doc: It sets the target of the entity's Heading.}
  Shoot:
    doc: Spawns projectiles along the aim.
    toggle: true
    requires: Aim2D
    fields:
      projectile: {type: Profile, doc: "Its emitter faces the aim, so the placer's `offset` is the muzzle."}
      speed: {type: f32, default: 20, doc: "Along the aim, on top of the shooter's own velocity."}
      cooldown: {type: Timer, default: {interval: 0.25}, doc: 'While the gun holds fire, it runs until one shot is ready.'}
      intensity: {type: f32, doc: 'The rate of fire: 0 holds fire, and 1 is the full rate.'}
      pellets: {type: u32, default: 1, doc: Projectiles in a shot.}
      released: {type: bool, doc: Private. The last step saw its pad's trigger up.}
      tap: {type: f32, doc: Private. The hardest pull of the trigger since then.}
    hooks:
      add: {commands: {call: true}}

events:
  Fired:
    doc: An entity shot in this step, even if the pool then has no projectile for it.
    fields: {shooter: entity, shots: u32}

sets:
  controls: {doc: 'Maps the pads at the start of `fixed_update`, and keeps taps between steps.'}
  shooting: {doc: Turns shooters to their aim and fires.}

systems:
  read_pads:
    doc: Turns sticks into a direction, an aim and an intensity.
    schedule: fixed_update
    sets: controls
    each: {read: Controlled, with: Transform2D, optional_write: [Direction, Aim2D, Shoot]}
    lookups: {read: Transform2D}
    resources: {read: TwinStick}
  keep_taps:
    doc: Keeps a pull of the trigger that no step has seen yet, since it may end before the next one.
    schedule: steps_done
    sets: controls
    each: {write: Shoot, read: Controlled}
    resources: {read: TwinStick}
  face_aim:
    doc: Points the heading along the aim.
    schedule: movement
    sets: shooting
    before: motion
    each: {write: Heading, read: [Aim2D, Transform2D]}
    lookups: {read: Transform2D}
  shoot:
    doc: Fires once for each whole cooldown.
    schedule: response
    sets: shooting
    each: {write: Shoot, read: Aim2D, with: Transform2D, optional: Velocity2D}
    lookups: {read: Transform2D}
    events: {emit: [SpawnRequest, Fired]}
