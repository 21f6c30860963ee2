# yaml-language-server: $schema=../weft.schema.json
project: game

components:
  Position:
    doc: Metres; y is up.
    fields: {x: f32, y: f32}
  Velocity:
    doc: Metres a second.
    fields: {x: f32, y: f32}

resources:
  Physics:
    fields:
      gravity: f32 = 10

prefabs:
  Ball:
    components:
      Position: {y: 20}
      Velocity: {x: 1}

queries:
  balls: {read: [Position]}

systems:
  throw_ball:
    schedule: startup
    commands: {spawn: [Ball]}

  fall:
    each: {write: [Velocity]}
    resources: {read: [Physics]}

  move:
    after: [fall]
    each: {write: [Position], read: [Velocity]}
