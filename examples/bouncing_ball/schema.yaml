project: ball
doc: A ball that bounces in fixed steps, paused and resumed through its settings.

components:
  Flight: {fields: {height: f32 = 5, speed: f32}}

prefabs:
  Ball: {components: [Flight]}

resources:
  Settings: {fields: {paused: bool, gravity: f32 = 10}}

events:
  Bounce: {fields: {speed: f32}}

systems:
  announce_pause:
    doc: Runs only in the frames in which `paused` has changed.
    schedule: pre_update
    on_change: Settings.paused
    resources: {read: Settings}
    queries: {balls: {read: Flight}}
    serial: true

  fly:
    schedule: fixed_update
    run_unless: Settings.paused
    each: {write: Flight}
    resources: {read: Settings}
    events: {emit: Bounce}

  announce_bounces:
    events: {read: Bounce}
    serial: true
