# Arithmetic, large resources and sorted queries, which came after release 1.0.
project: tiles

constants:
  SIDE: 1 << 10
  CELLS: SIDE * SIDE
  HALF: floor((SIDE + 1) / 2)
  TICK: f32 = 1 / 60

components:
  Sprite: {fields: {layer: i32, y: f32}}

resources:
  Map: {fields: {cells: "u16[SIDE][SIDE] = HALF - 1"}}

queries:
  drawn: {read: Sprite, order_by: [Sprite.layer, Sprite.y desc]}

conditions:
  top_is_raised: {queries: {sprites: {read: Sprite, order_by: Sprite.layer desc}}}

systems:
  stack:
    run_if: top_is_raised
    each: {write: Sprite, order_by: Sprite.y}
    local: {layers: i32}
