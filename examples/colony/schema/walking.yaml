# Other systems set a walker's goal. Feet wear paths into the grass, and a path is quicker to walk on.

constants:
  CELLS_PER_TILE: 4
  COLUMNS: WIDTH * CELLS_PER_TILE
  ROWS: HEIGHT * CELLS_PER_TILE
  WORN: {value: 60, doc: The wear of a cell that is bare earth.}

components:
  Walker:
    fields:
      speed: f32 = 2
      goal: Vec2
      walked: {type: f32, doc: Since it last stood still.}

resources:
  Ground:
    scope: Screen == valley
    fields:
      wear: u16[ROWS][COLUMNS]

prefabs:
  Creature: {extends: Thing, components: [Walker, Health]}

systems:
  walk:
    schedule: fixed_update
    sets: walking
    each: {write: [Position, Walker, Look]}
    resources: {read: Ground}
    reduce: {sum: Ground.wear}
  jostle:
    schedule: fixed_update
    sets: walking
    each: {write: Position, with: [Walker, Health]}
    indexes: living
  carry:
    schedule: fixed_update
    sets: walking
    each: {write: Position, read: Carried}
    lookups: {read: Position}
  grow_grass:
    schedule: fixed_update
    sets: walking
    interval: 10
    resources: {write: Ground}
