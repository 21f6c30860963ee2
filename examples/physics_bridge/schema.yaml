project: game

externs:
  Engine: {header: engine.h, type: engine *}
  Vec: {header: engine.h, type: engine_vec, fields: {x: f32, y: f32}}
  BallId: {header: engine.h, type: engine_ball, fields: {id: u32}}

resources:
  Physics:
    fields: {engine: Engine}
  DrawList:
    fields:
      points: {type: list, of: Vec}

components:
  Position:
    fields: {at: Vec}
  Ball:
    requires: Position
    fields: {launch: Vec, handle: BallId}
    hooks:
      add: {resources: {write: Physics}, lookups: {read: Position}}
      remove: {resources: {write: Physics}}

prefabs:
  Pebble: {components: [Ball]}

subapps:
  render:

systems:
  step_physics:
    schedule: fixed_update
    resources: {write: Physics}
  follow_balls:
    schedule: fixed_update
    each: {read: Ball, write: Position}
    resources: {read: Physics}

  list_points:
    app: render
    schedule: extract
    resources: {write: DrawList}
    main:
      queries:
        placed: {read: Position}
  draw:
    app: render
    main_thread: true
    resources: {read: DrawList}
