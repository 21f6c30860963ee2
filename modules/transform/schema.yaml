project: weft_transform
doc: Where things are, relative to their parents and in the world; cameras; and the stages of a fixed step.
imports: [weft.math]

# The built-in modules run in these. Each commits its commands and events before the next begins.
schedules:
  step_start: {phase: fixed, before: fixed_update, doc: World transforms catch up with all that came before the step.}
  movement_start: {phase: fixed, after: fixed_update, doc: World poses catch up with what is new or teleported.}
  movement: {phase: fixed, after: movement_start, doc: Velocities and local transforms change.}
  placement: {phase: fixed, after: movement, doc: World transforms catch up.}
  detection: {phase: fixed, after: placement, doc: Overlaps are found.}
  response: {phase: fixed, after: detection, doc: 'The game answers collisions, shoots and despawns.'}
  spawning: {phase: fixed, after: response, doc: New entities arrive.}
  step_end: {phase: fixed, after: spawning, doc: World poses catch up with pushes and spawns.}
  steps_done: {phase: update, before: update, doc: World poses catch up with the last step of the frame.}

enums:
  Projection: {values: [perspective, orthographic]}

structs:
  Pose2D:
    doc: A position, rotation and scale in the world.
    fields:
      position: Vec2
      rotation: f32
      scale: {type: Vec2, default: {x: 1, y: 1}}
  Track:
    doc: Private. What placing remembers of an entity, to tell motion from jumps.
    fields:
      space: {type: entity, doc: The ancestor that it was placed under.}
      restarted: {type: bool, doc: The last placing moved its `start` to its pose.}
      turned: {type: bool, doc: The last placing found it turned or scaled between steps.}
      snaps: {type: bool, doc: 'It has jumped or flipped, and no step has begun since that was drawn.'}
      shown: {type: bool, doc: Smoothing has run since then.}
      between_steps: {type: bool, doc: 'The steps of the frame are over, so a new position is a teleport.'}

components:
  Transform2D:
    doc: Where an entity is, relative to its nearest ancestor that has one too, or else to the world.
    requires: World2D
    fields:
      position: Vec2
      rotation: {type: f32, doc: Degrees from +x towards +y.}
      scale: {type: Vec2, default: {x: 1, y: 1}}
  World2D:
    doc: Where a Transform2D and its ancestors put an entity. Only the module writes it, except for `continuous`.
    fields:
      pose: Pose2D
      start:
        type: Pose2D
        transient: true
        doc: Where this step's motion began, which is after the last teleport of the entity or of an ancestor.
      continuous:
        type: bool
        transient: true
        doc: Clear it with a teleport, so that the jump is neither swept nor smoothed. The next placing sets it again.
      track: {type: Track, transient: true}
    hooks: [clone]
  Smooth2D:
    doc: Gives an entity that moves in fixed steps a pose to draw between them. It is neither hashed nor saved.
    requires: Transform2D
    fields:
      pose: {type: Pose2D, transient: true, doc: Where to draw the entity in this frame.}
      previous: {type: Pose2D, transient: true, doc: Where it was before the last step.}
      continuous: {type: bool, transient: true, doc: 'Clearing it marks a teleport, as with World2D.'}

  Transform3D:
    doc: Where an entity is, relative to its nearest ancestor that has one too, or else to the world.
    requires: [Local3D, World3D]
    fields:
      position: Vec3
      rotation: Quat
      scale: {type: Vec3, default: {x: 1, y: 1, z: 1}}
  Local3D:
    doc: A Transform3D as a matrix, composed when it changes. Only the module writes it.
    fields: {matrix: Mat4}
  World3D:
    doc: The matrix from an entity's own space to the world's. Only the module writes it.
    fields: {matrix: Mat4}

  Size:
    doc: Keeps a transform's scale at `wanted` over `model`. An axis on which the model is flat keeps its scale.
    fields:
      wanted: {type: Vec3, default: {x: 1, y: 1, z: 1}, doc: Metres.}
      model: {type: Vec3, default: {x: 1, y: 1, z: 1}, doc: The size of the mesh or sprite at scale 1.}

  Camera:
    doc: Looks along its transform's -z.
    requires: [Transform3D, CameraMatrices]
    fields:
      projection: Projection = perspective
      field_of_view: {type: f32, default: 60, doc: 'Degrees from bottom to top, in perspective.'}
      height: {type: f32, default: 10, doc: 'Metres from bottom to top, if orthographic.'}
      aspect: {type: f32, default: 1, doc: Width over height.}
      near_plane: f32 = 0.1
      far_plane: f32 = 1000
      depth_from_zero: {type: bool, doc: "Depth runs from 0 to 1, instead of OpenGL's -1 to 1."}
  CameraMatrices:
    doc: What a renderer needs of a Camera. Only the module writes it.
    fields: {view: Mat4, projection: Mat4, view_projection: Mat4}

sets:
  transforms: {doc: 'Brings world transforms up to date: after startup, in each step, and at the end of each frame.'}
  presentation: {after: transforms, doc: Smooths poses and aims cameras at the end of each frame.}

params:
  placing:
    doc: What it takes to hand poses down the hierarchy.
    queries:
      poses: {write: World2D, optional: Transform2D, optional_write: Smooth2D, entities: all, order: parents_first}
    lookups: {read: World2D}

systems:
  remember_2d:
    doc: Notes where smoothed entities were before this step.
    schedule: placement
    before: transforms
    each: {write: Smooth2D, read: World2D, entities: all}

  resize_2d:
    doc: Turns a Size into a scale.
    schedule: [post_startup, step_start, placement, post_update]
    sets: transforms
    each: {write: Transform2D, read: Size, entities: all}
  start_step_2d:
    doc: Places everything, and notes that its motion starts there.
    schedule: step_start
    sets: transforms
    after: resize_2d
    allow_stale: true
    use: placing
  place_2d:
    doc: Hands poses down the hierarchy.
    schedule: [post_startup, movement_start, placement, step_end, post_update]
    sets: transforms
    after: resize_2d
    refreshes: World2D
    use: placing
  end_steps_2d:
    doc: Places everything, and notes that what moves it from now on is a teleport.
    schedule: steps_done
    sets: transforms
    allow_stale: true
    use: placing

  resize_3d:
    doc: Turns a Size into a scale.
    schedule: [post_startup, step_start, placement, post_update]
    sets: transforms
    each: {write: Transform3D, read: Size, entities: all}
  compose_3d:
    doc: Composes the transforms that changed into matrices.
    schedule: [post_startup, placement, post_update]
    sets: transforms
    after: resize_3d
    refreshes: Local3D
    each: {write: Local3D, read: Transform3D, changed: Transform3D, entities: all}
  place_3d:
    doc: Hands matrices down the hierarchy.
    schedule: [post_startup, placement, post_update]
    sets: transforms
    after: compose_3d
    refreshes: World3D
    each: {write: World3D, read: Local3D, optional: Transform3D, entities: all, order: parents_first}
    lookups: {read: World3D}

  smooth_2d:
    doc: Blends the last two steps' poses by how far the frame is into the next.
    schedule: [post_startup, post_update]
    sets: presentation
    each: {write: [Smooth2D, World2D], entities: all}
  aim_cameras:
    doc: Works out each camera's matrices.
    schedule: [post_startup, post_update]
    sets: presentation
    refreshes: CameraMatrices
    each: {write: CameraMatrices, read: [Camera, World3D]}
