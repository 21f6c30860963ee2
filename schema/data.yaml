# The starter game: goblins are hurled over a castle wall, land, skid, and meet the guards.
# This file says what there is; systems.yaml says what happens. After an edit, `make run`.
project: game

components:
  Position:
    doc: Metres from the wall, and above the ground.
    fields: {x: f32, y: f32}
  Velocity:
    doc: Metres a second.
    fields: {x: f32, y: f32}
  Health:
    fields:
      points: i32 = 10
  Weapon:
    fields:
      reach: {type: f32, default: 4, doc: Metres.}
      damage: i32 = 4
      recovery: {type: f32, default: 0.5, doc: Seconds between blows.}
      ready_at: {type: f64, doc: The clock's time from which it can strike again.}
  Hostile:
    doc: A component with no fields is a tag.

resources:
  Clock:
    fields:
      seconds: f64
      report_due: {type: bool, doc: True on every 60th frame.}
  Physics:
    fields:
      gravity: {type: f32, default: 10, doc: Metres a second squared.}
      friction: {type: f32, default: 4, doc: "Speed lost on the ground, in metres a second squared."}
  Statistics:
    fields: {launched: u32, blows: u32, slain: u32}

events:
  Hit:
    fields: {target: entity, damage: i32}
  Slain:
    fields: {who: entity}

prefabs:
  Goblin:
    components:
      Position: {y: 5}
      Velocity: {y: 4}
      Health:
      Hostile:
  Guard:
    components:
      Position:
      Weapon:
