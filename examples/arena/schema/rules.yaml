queries:
  ships: {read: [World2D, Inventory], with: Ship}
  hulls: {read: Health, with: Hull}

sets:
  rules:
    doc: Answers the collisions of a step.
    sequence: true
    before: [despawns, shooting]

systems:
  # ---- Each frame, also while paused ----
  change_mode:
    doc: Starts and pauses games.
    schedule: pre_update
    events: {read: Pressed}
    resources: {write: Session}
  new_game:
    doc: Clears the last game away, and makes a ship.
    schedule: pre_update
    on_enter: Session.mode == playing
    queries:
      actors: {with: Actor}
    resources: {write: Session}
    events: {emit: Burst}
    commands: {destroy: true, spawn: [Ship, Hull, Pivot, Drone], reparent: true}
  use_item:
    doc: Spends the first item of the inventory.
    schedule: pre_update
    run_unless: Session.paused
    queries:
      ships: {write: Inventory, read: World2D}
      hulls: {write: Health, with: Hull}
    reduce: {sum: Health.points}
    resources: {read: Grid, write: Session}
    events: {read: Pressed, emit: Burst}
    commands: {add: Overdrive, destroy: true}

  # ---- Before things move ----
  send_waves:
    doc: Closes portals that are spent, and opens new ones a little after the last enemy falls.
    schedule: fixed_update
    queries:
      gates: {read: [Gate, Transform2D]}
      portals: {read: Spawner}
      enemies: {with: Bounty}
    resources: {write: Session}
    commands: {spawn: Portal, destroy: true}
  hunt:
    doc: Points hunters at the ship, or at the middle when there is none.
    schedule: fixed_update
    each: {write: Direction, read: [Hunter, World2D], optional_write: [Aim2D, Shoot]}
    queries: {ships: ships}
  turn_hull:
    doc: Turns the hull to the ship's aim. The ship itself never turns, so that its drone circles evenly.
    schedule: fixed_update
    after: controls
    each: {write: Heading, with: Hull}
    lookups: {read: Aim2D}
  burn_overdrive:
    doc: Fires a fan while an overdrive lasts.
    schedule: fixed_update
    each: {write: [Overdrive, Shoot]}
    commands: {remove: Overdrive}
  lower_shield:
    doc: Makes a hull vulnerable again.
    schedule: fixed_update
    each: {write: Shield}
    commands: {remove: Shield, enable: Collider}
  cool_flashes:
    schedule: fixed_update
    each: {write: Look}
  settle_shake:
    schedule: fixed_update
    resources: {write: Session}

  # ---- After collisions are found ----
  land_shots:
    doc: Hurts the enemies that shots touch, and ends shots at enemies and walls.
    schedule: response
    sets: rules
    events: {read: Collision, emit: Burst}
    lookups: {read: [Harm, Look]}
    reduce: {sum: Health.points, max: Look.flash}
    commands: {destroy: true}
  hurt_hull:
    doc: Takes at most one hit in a step, and answers it with a shield or the end of the game.
    schedule: response
    sets: rules
    events: {read: Collision, emit: Burst}
    lookups: {write: Health}
    resources: {write: Session}
    commands: {add: Shield, enable: Collider, destroy: true}
  collect:
    doc: Moves pickups into the inventory while there is room.
    schedule: response
    sets: rules
    events: {read: Collision, emit: Burst}
    lookups: {read: [Pickup, Look], write: Inventory}
    commands: {destroy: true}
  kill:
    doc: Pays out for each enemy that has no health left.
    schedule: response
    sets: rules
    each: {read: [Health, Bounty, Look, World2D]}
    resources: {write: [Session, Luck]}
    events: {emit: Burst}
    commands: {destroy: true, spawn: [Dart, Drop]}
  throw_sparks:
    doc: Serves bursts from the pool of sparks, as far as it goes.
    schedule: spawning
    local: {random: Random}
    events: {read: Burst}
    commands: {acquire: sparks, spawn: ShockWave}
