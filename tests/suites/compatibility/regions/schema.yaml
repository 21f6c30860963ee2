project: tide
doc: Uses the keys of regions, which came after release 1.0.

regions: {of: [Spot.x, Spot.y], reach: 2, doc: A shore.}

components:
  Spot: {fields: {x: f32, y: f32}}
  Load: {fields: {grams: {type: i64, was: weight}, wet: bool = true}}

resources:
  Tally: {shared: true, fields: {pairs: u32}}

indexes:
  nearby: {of: [Spot.x, Spot.y], radius: 1, wrap: [20, 0]}

systems:
  count_pairs:
    schedule: fixed_update
    each: {write: [Spot]}
    indexes: [nearby]
    reduce: {sum: [Tally.pairs]}
