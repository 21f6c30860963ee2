project: platformer
doc: One short level. The built-in modules move things and keep them apart; the game adds running, jumping and grip.
imports: [weft.collision]

enums:
  Layer: {flags: true, values: [ground, hero, crate, sensor]}
  Effect: {values: [coin, lava, goal]}

resources:
  Controls:
    doc: The host fills these in before each update.
    fields:
      run: {type: f32, doc: From -1 for left to 1 for right.}
      jump: {type: bool, doc: 'Held, it jumps once. Letting go early cuts the jump short.'}
  Progress:
    fields:
      coins: u32
      falls: u32
      won_at: {type: f64, doc: 'Seconds into the game, or 0 until then.'}

components:
  Runner:
    requires: Footing
    fields:
      home: {type: Vec2, doc: Where it starts again after a fall.}
      speed: f32 = 7
      jump_speed: f32 = 12.5
      jump_used: {type: bool, doc: This press of the button has jumped already.}
  Footing:
    doc: What a body stands on. The collision module has no friction, so `grip` supplies it.
    fields:
      ground: {type: entity, on_death: clear}
      airborne: {type: f32, default: 1, doc: Seconds since it last stood.}
      pace: {type: f32, doc: The speed that it wants over the ground.}
      grip: {type: f32, default: 25, doc: 'How fast it reaches that, in metres a second squared.'}
  Patrol:
    doc: Turns a velocity round before it passes these places along x.
    fields: {left: f32, right: f32}
  Sensor:
    fields: {effect: Effect}

prefabs:
  Tile:
    components:
      Collider: {layer: Layer.ground, mask: Layer.hero | Layer.crate}
  Hero:
    components:
      Runner:
      Footing: {grip: 60}
      RigidBody2D:
      Collider: {half_size: {x: 0.35, y: 0.45}, layer: Layer.hero}
      Smooth2D:
  Crate:
    components:
      Footing:
      RigidBody2D:
      Collider: {layer: Layer.crate, mask: Layer.ground | Layer.hero | Layer.crate}
      Smooth2D:
  Ferry:
    doc: The moving platform. Without a mass, nothing that hits it changes its course.
    components:
      Patrol:
      RigidBody2D: {mass: 0, gravity_scale: 0}
      Velocity2D: {linear: {x: 3}}
      Collider: {half_size: {x: 1.5, y: 0.25}, layer: Layer.ground, mask: Layer.hero | Layer.crate}
      Smooth2D:
  Coin:
    components:
      Sensor: {effect: coin}
      Collider: {half_size: {x: 0.25, y: 0.25}, layer: Layer.sensor, mask: Layer.hero, response: trigger}
  Lava:
    extends: Coin
    components:
      Sensor: {effect: lava}
      Collider: {half_size: {x: 0.5, y: 0.35}, offset: {y: -0.15}}
  Flag:
    extends: Coin
    components:
      Sensor: {effect: goal}
      Collider: {half_size: {x: 0.2, y: 2}, offset: {y: 1.5}}

queries:
  boxes: {read: [Collider, World2D], optional: Smooth2D}

systems:
  steer:
    doc: Turns the controls into a pace, a facing and jumps.
    schedule: fixed_update
    each: {write: [Runner, Footing, Velocity2D, Transform2D]}
    resources: {read: Controls}
  patrol:
    schedule: fixed_update
    each: {write: Velocity2D, read: [Patrol, Transform2D]}
  grip:
    doc: Brings each body to its pace, on top of the speed of what it stands on.
    schedule: fixed_update
    after: [steer, patrol]
    each: {write: [Footing, Velocity2D]}
    lookups: {read: Velocity2D}

  find_footing:
    doc: Notes what each body has landed on or still stands on.
    schedule: response
    events: {read: Collision}
    lookups: {write: Footing}
  sense:
    doc: Answers the hero's first touch of a coin, lava or the flag.
    schedule: response
    after: separation
    queries:
      runners: {write: [Transform2D, World2D, Velocity2D], read: Runner}
    lookups: {read: Sensor}
    resources: {write: Progress}
    events: {read: CollisionStarted}
    commands: {destroy: true}
