project: game
doc: Boxes that Chipmunk2D moves. The components hold all that is needed to build its objects again.

externs:
  Space: {header: <chipmunk/chipmunk.h>, type: cpSpace *}
  Shape: {header: <chipmunk/chipmunk.h>, type: cpShape *}
  Vec: {header: <chipmunk/chipmunk.h>, type: cpVect, fields: {x: f64, y: f64}}

resources:
  Physics:
    fields:
      gravity: {type: Vec, default: {y: -10}}
      space: Space
    hooks: [insert, remove, load, unload]
  DrawList:
    fields:
      points: {type: list, of: Vec}

components:
  Motion:
    doc: Copied from the engine after each step. Angles are in radians.
    fields: {position: Vec, velocity: Vec, angle: f64, spin: f64}
  Box:
    requires: Motion
    fields:
      size: {type: Vec, default: {x: 1, y: 1}}
      mass: {type: f64, default: 1, doc: Zero makes it static.}
      shape: Shape
    hooks:
      add: {resources: {write: Physics}, lookups: {read: Motion}}
      load: {resources: {write: Physics}, lookups: {read: Motion}}
      remove: {resources: {write: Physics}}
      unload: {resources: {write: Physics}}

prefabs:
  Crate: {components: [Box]}
  Floor:
    components:
      Box: {size: {x: 40}, mass: 0}
      Motion: {position: {y: -0.5}}

subapps:
  render:

systems:
  step_physics:
    schedule: fixed_update
    resources: {write: Physics}
  follow_boxes:
    schedule: fixed_update
    each: {read: Box, write: Motion, entities: all}
    resources: {read: Physics}

  list_points:
    app: render
    schedule: extract
    resources: {write: DrawList}
    main:
      queries:
        crates: {read: Motion, with: Crate}
  draw:
    app: render
    main_thread: true
    resources: {read: DrawList}
