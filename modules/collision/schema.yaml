project: weft_collision
doc: Swept boxes in the plane, a solver that keeps solid ones apart, a grid for searches, and the edges of the level.
imports: [weft.motion]

schedules:
  contact_tracking: {phase: fixed, after: detection, before: response, doc: Contacts start and end.}

constants:
  MAX_CELLS: {type: u32, value: 0x1000000, doc: 'Of a grid, so that a float can number its columns and rows.'}

enums:
  First:
    doc: Where a cell lies among those that hold a box.
    flags: true
    type: u8
    values: [column, row]
  Response:
    doc: >
      Two solids collide when each one's mask holds the other's layer, and are pushed apart. A pair with a trigger in
      it collides when either mask does, and is only reported.
    values: [solid, trigger]
    type: u8
  Edge:
    doc: What the edge of the level does to an entity.
    values: [bounce, clamp, wrap, despawn]

structs:
  Proxy:
    doc: Private. A rectangle in one cell of a grid.
    fields: {rect: Rect, cell: u32}
  Entry:
    doc: A collider as it was when the grid was built. Its entity may have died since.
    fields:
      box: Rect
      entity: entity
      layer: u32
      mask: u32
      response: Response
      first: First
      plain: {type: bool, transient: true, doc: 'Private. It is still and on its own, so its Sweep adds nothing.'}
      proxy: {type: Proxy, transient: true, doc: Private. All that the box passed over in the step.}
  Stretch:
    doc: Private. Where the columns or rows of a grid resume after empty space, and the number of the first.
    fields: {from: f32, first: u32}
  Sweep:
    doc: Private. How a box came to where it is in this step.
    fields:
      start: Rect
      target: {type: Rect, doc: Where it would be if no solid were in its way.}
      turn: {type: Vec2, doc: 'The share of the step at which it left the straight way there, on each axis.'}
      body: {type: entity, doc: 'The entity that it is a part of, which may be its own.'}
      movable: {type: bool, doc: Collisions move that body.}
      fresh: {type: bool, doc: It did not start where the last step left it.}
      plain: {type: bool, doc: 'It has not moved, and is no part of another or of a solved body.'}
      solved: {type: bool, doc: The solver has reported its collisions with solids.}
  Correction:
    doc: Private. What the solver does to one body.
    fields:
      entity: entity
      shift: {type: f64, count: 2, doc: Beyond that of its carrier.}
      carried: {type: Vec2, doc: The velocity that its parent gives it.}
      rebound: {type: Vec2, doc: 'What the edge of the level added to its velocity, though it was stopped short of there.'}
      mass: f32
      carrier: {type: u32, doc: 'The correction of the nearest body above it, if there is one.'}
  Constraint:
    doc: Private. Two solids that end the step side by side. A side is a correction, or none for a fixed thing.
    fields:
      low: u32
      high: u32
      speed: {type: f32, doc: Of the fixed side.}
      restitution: f32
      axis: u8
      yields: bool
  Contact:
    doc: Two colliders that collided in the last step.
    fields: {a: entity, b: entity, a_layer: u32, b_layer: u32, response: Response}

components:
  Collider:
    doc: A box along the world's axes. While it is disabled it is left out of the grid, so nothing hits it.
    toggle: true
    requires: [Transform2D, Hitbox]
    fields:
      half_size: {type: Vec2, default: {x: 0.5, y: 0.5}, doc: At scale 1.}
      offset: {type: Vec2, doc: 'Of its centre, in the space of the entity.'}
      layer: {type: u32, default: 1, doc: The bits that say what it is.}
      mask: {type: u32, default: 0xFFFFFFFF, doc: The layers that it wants to meet.}
      restitution: {type: f32, doc: The share of their closing speed with which two solids part. The greater counts.}
      response: Response = solid
      rotates: {type: bool, doc: The box grows to hold itself as the entity turns.}
  Hitbox:
    doc: A Collider's box in the world, as of the last step. Only the module writes it.
    fields:
      box: Rect
      anchor: {type: Vec2, doc: "Private. For a solid part of a body, the body's position from the box's `min`."}
      sweep: {type: Sweep, transient: true}
  Confined:
    doc: Keeps a Transform2D within the Level, by its Collider's box (enabled or not) or else by its position.
    requires: Transform2D
    fields:
      edge: Edge = bounce
      restitution: {type: f32, default: 1, doc: The share of its outward speed that a bounce gives back.}

resources:
  Level:
    fields:
      bounds: {type: Rect, default: {min: {x: -10, y: -10}, max: {x: 10, y: 10}}, doc: What holds Confined entities.}
  GridSettings:
    doc: These change the speed of the search and the order of its results, but not what it finds.
    fields:
      area: {type: Rect, doc: 'What the cells cover; boxes outside share the outermost. If empty, the boxes decide.'}
      cell_size: {type: f32, doc: 'Zero picks one. It is doubled while the grid is out of proportion to the boxes.'}
  Grid:
    doc: The enabled colliders of the last step, by cell. Search it with weft_collision_grid.h.
    fields:
      origin: Vec2
      cells_per_metre: f32
      columns: u32
      rows: u32
      starts: {type: list, of: u32, doc: 'Where each cell begins in `entries`, row by row, and where the last ends.'}
      entries: {type: list, of: Entry, doc: 'A box is in the cells that it touched during the step, less `reach`.'}
      reach: {type: u32, doc: 'Private. How many of its last columns and rows a box is left out of, short of its first.'}
      column_stretches: {type: list, of: Stretch, doc: Private. Those after the one at the origin.}
      row_stretches: {type: list, of: Stretch, doc: Private. Those after the one at the origin.}
      built: {type: bool, transient: true, doc: 'Private. The entries have their proxies, which a load leaves out.'}
  Contacts:
    doc: The pairs that have started to collide and not yet ended. Only the module writes it.
    fields:
      pairs: {type: list, of: Contact}
  Solution:
    doc: Private. What `solve` hands to `separate` within a step.
    fields:
      corrections: {type: list, of: Correction, transient: true}
      constraints: {type: list, of: Constraint, transient: true}

events:
  Collision:
    doc: Two boxes overlap at some time in this step, or two solids press together. The mask of `a` holds the layer of `b`.
    fields:
      a: entity
      b: entity
      a_layer: u32
      b_layer: u32
      point: {type: Vec2, doc: 'The centre of the overlap, or where they met if one went further in than that.'}
      normal:
        type: Vec2
        doc: Out of the side of `a` by which `b` came in. If they began the step overlapping, the shortest way out for `b`.
      depth: {type: f32, doc: 'How far `b` went in along the normal, or would have.'}
      response: Response
      time: {type: f32, doc: The share of the step that had passed when they met.}
  CollisionStarted:
    doc: A Collision of a pair that had none in the step before.
    fields:
      a: entity
      b: entity
      a_layer: u32
      b_layer: u32
      point: Vec2
      normal: Vec2
      depth: f32
      response: Response
      time: f32
  CollisionEnded:
    doc: A pair that had a Collision in the step before has none in this one. Either entity may be dead.
    fields: {a: entity, b: entity, a_layer: u32, b_layer: u32, response: Response}
  EdgeReached:
    doc: Private. The edge of the level has bounced or stopped a collider, which a solid may yet stop sooner.
    fields:
      entity: entity
      tick: u64
      shift: {type: Vec2, doc: 'Back inside. Zero for a slow box, whose straight way to the edge is near enough.'}
      rebound: {type: Vec2, doc: What was added to its velocity.}

sets:
  confinement: {after: motion, doc: Applies the edges of the level.}
  collisions: {sequence: true, doc: Builds the grid and reports collisions.}
  separation: {doc: Keeps solids apart.}

# These work from the poses that `placement` left, or from live transforms, so none asks for another placing.
systems:
  confine:
    doc: Bounces, stops, wraps or despawns what reaches the edge of the level.
    schedule: movement
    sets: confinement
    each:
      write: [Transform2D, World2D]
      read: Confined
      optional: Collider
      optional_write: Velocity2D
      components: all
    lookups: {read: Transform2D}
    resources: {read: Level}
    events: {emit: EdgeReached}
    commands: {destroy: true}
    allow_stale: true

  fit_boxes:
    doc: Puts each collider's box where its entity is, and notes where it came from and what it is a part of.
    schedule: detection
    sets: collisions
    each: {write: Hitbox, read: [Collider, World2D], optional: [Velocity2D, RigidBody2D]}
    lookups: {read: [Collider, World2D, Velocity2D, RigidBody2D]}
    allow_stale: true
  solve:
    doc: Works out where solids stop one another, and reports those collisions.
    schedule: detection
    sets: [collisions, separation]
    queries:
      colliders: {read: [Collider, World2D], write: Hitbox}
      movers: {with: Velocity2D, entities: all}
    lookups: {read: [Transform2D, World2D, Velocity2D, RigidBody2D, Confined]}
    resources: {read: Level, write: Solution}
    events: {read: EdgeReached, emit: Collision}
    scratch: true
    allow_stale: true
  build_grid:
    doc: Sorts the boxes into cells.
    schedule: detection
    sets: collisions
    queries:
      colliders: {read: [Collider, Hitbox]}
    resources: {read: GridSettings, write: Grid}
    scratch: true
  find_pairs:
    doc: Reports each of the other pairs whose paths overlap, once.
    schedule: detection
    sets: collisions
    lookups: {read: Hitbox}
    resources: {read: Grid}
    events: {emit: Collision}
  track_contacts:
    doc: Compares this step's collisions with the last one's.
    schedule: contact_tracking
    sets: collisions
    resources: {write: Contacts}
    events: {read: Collision, emit: [CollisionStarted, CollisionEnded]}
    scratch: true

  separate:
    doc: Moves bodies to where the solver left their boxes, and exchanges their momentum.
    priority: 1 # before guns fire, whichever module is imported first
    schedule: response
    sets: separation
    lookups: {read: World2D, write: [Transform2D, Velocity2D]}
    resources: {write: Solution}
    scratch: true
    allow_stale: true
  confine_swept:
    doc: Wraps or despawns a fast box, now that it has met all that lay between it and the edge.
    schedule: response
    sets: confinement
    after: separate
    each: {write: [Transform2D, World2D], read: [Confined, Collider]}
    lookups: {read: Transform2D}
    resources: {read: Level}
    commands: {destroy: true}
    allow_stale: true
