project: radar
doc: Uses the keys of spatial indexes, which came after release 1.0.

components:
  Position: {fields: {x: f32, y: f32}}
  Mass: {fields: {grams: i32}}

resources:
  Box: {fields: {height: f32 = 10}}
  Weighed: {fields: {one_by_one: i32, in_batches: i32}}

indexes:
  nearby: {of: [Position.x, Position.y], radius: 2, wrap: [20, Box.height], carry: [Mass], sort: true}

systems:
  weigh: {indexes: [nearby], resources: {write: Weighed}}
