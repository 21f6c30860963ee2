project: game
doc: Columns that are long enough to be hashed in lanes, and compared, saved and loaded whole.

enums:
  Mood: {values: [calm, angry]}

structs:
  Switch: {fields: {lit: bool, level: u16}}

components:
  Point: {storage: VARIANT, fields: {x: f32, y: i32, z: f32}}
  Wide:
    storage: VARIANT
    fields:
      tiny: u8
      mood: Mood
      cache: {type: u32, transient: true}
      target: entity
      exact: f64
      samples: {type: f32, count: 20}
      switches: {type: Switch, count: 2}
  Diary: {storage: VARIANT, fields: {pages: {type: list, of: u8, max: 65536}}}

resources:
  Map: {fields: {tiles: {type: list, of: u8}, heights: {type: list, of: f32}}}

queries:
  all: {read: [Point, Wide], optional: Diary}

systems:
  look: {resources: {read: Map}}
