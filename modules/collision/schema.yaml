project: weft_collision
doc: Boxes in the plane, a grid that finds their overlaps, and the edges of the level.
imports: [weft.motion]

constants:
  MAX_CELLS: {type: u32, value: 0x1000000, doc: 'Of a grid, so that a float can number its columns and rows.'}

enums:
  First:
    doc: Where a cell lies among those that a box touches.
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
  Entry:
    doc: A collider as it was when the grid was built. Its entity may have died since.
    fields: {box: Rect, entity: entity, layer: u32, mask: u32, response: Response, first: First}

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
    fields: {box: Rect}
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
      area: {type: Rect, doc: 'What the cells cover; boxes outside share the outermost. If empty, all the boxes.'}
      cell_size: {type: f32, doc: 'Zero picks one. It is doubled while the grid is out of proportion to the boxes.'}
  Grid:
    doc: The enabled colliders of the last step, by cell. Search it with weft_collision_grid.h.
    fields:
      origin: Vec2
      cells_per_metre: f32
      columns: u32
      rows: u32
      starts: {type: list, of: u32, doc: 'Where each cell begins in `entries`, row by row, and where the last ends.'}
      entries: {type: list, of: Entry, doc: A box is in every cell that it touches.}

events:
  Collision:
    doc: Two boxes overlap in this step. The mask of `a` holds the layer of `b`.
    fields:
      a: entity
      b: entity
      a_layer: u32
      b_layer: u32
      point: {type: Vec2, doc: The centre of the overlap.}
      normal: {type: Vec2, doc: 'The shortest way out for `b`, along one axis.'}
      depth: {type: f32, doc: How far that is.}
      response: Response

sets:
  confinement: {after: motion, doc: Applies the edges of the level.}
  collisions: {sequence: true, doc: Builds the grid and reports overlaps.}
  separation: {doc: Pushes solids apart.}

systems:
  confine:
    doc: Bounces, stops, wraps or despawns what reaches the edge of the level.
    schedule: movement
    sets: confinement
    each:
      write: Transform2D
      read: Confined
      optional: Collider
      optional_write: [Velocity2D, Smooth2D]
      components: all
    resources: {read: Level}
    commands: {destroy: true}

  fit_boxes:
    doc: Puts each collider's box where its entity is.
    schedule: detection
    sets: collisions
    each: {write: Hitbox, read: [Collider, World2D]}
  build_grid:
    doc: Sorts the boxes into cells.
    schedule: detection
    sets: collisions
    queries:
      colliders: {read: [Collider, Hitbox]}
    resources: {read: GridSettings, write: Grid}
  find_pairs:
    doc: Reports each overlapping pair once.
    schedule: detection
    sets: collisions
    each: {read: [Collider, Hitbox]}
    resources: {read: Grid}
    events: {emit: Collision}

  separate:
    doc: Moves solids out of one another, if they have a velocity and no parent to follow, the lighter one further.
    schedule: response
    sets: separation
    queries:
      solids: {read: Collider, write: [Transform2D, Hitbox], optional: RigidBody2D, optional_write: Velocity2D}
    lookups: {read: World2D}
    events: {read: Collision}
