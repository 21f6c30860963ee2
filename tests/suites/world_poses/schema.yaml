project: game
doc: Systems that move things and read their world transforms, in every kind of schedule.
imports: [weft.motion]

states:
  Screen: {values: [menu, level]}

schedules:
  early: {phase: fixed, before: fixed_update}
  late: {phase: fixed, after: spawning}

enums:
  Act: {values: [nothing, slide, teleport, teleport_by_smooth, flip, clone, reparent, reparent_in_place]}

components:
  Restless:

resources:
  Watch: {fields: {seen: u32, wrong: u32, before_transforms: f32}}
  Script: {doc: What `act` does in the next step., fields: {act: Act, who: entity, other: entity}}

params:
  watching:
    queries:
      placed: {read: [World2D, World3D]}
    lookups: {read: [Transform2D, Transform3D]}
    resources: {write: Watch}

systems:
  watch:
    schedule: [startup, pre_update, early, fixed_update, movement, placement, detection, response, spawning, late, update,
               post_update, phase_end]
    use: watching
  fidget:
    doc: Moves things between two readers.
    schedule: [pre_update, early, fixed_update, movement, placement, detection, response, spawning, late, update, post_update]
    each: {write: [Transform2D, Transform3D], with: Restless}
  watch_again:
    schedule: [pre_update, early, fixed_update, movement, placement, detection, response, spawning, late, update, post_update]
    use: watching
  watch_level: {on_enter: Screen == level, use: watching}
  look_back:
    doc: Asks for the old matrix, as a game that smooths in space would.
    schedule: placement
    before: transforms
    priority: 1
    each: {read: World3D}
    resources: {write: Watch}
  act:
    schedule: fixed_update
    lookups: {write: [Transform2D, World2D, Smooth2D]}
    resources: {write: Script}
    commands: {clone: true, reparent: true, call: true}
