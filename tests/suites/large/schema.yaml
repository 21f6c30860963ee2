project: game

constants: {SIDE: 1024}

enums:
  Layer: {values: [ground, air]}

states:
  Level: {values: [first]}

structs:
  Camp: {fields: {size: i32 = 3, label: {type: string, max: 7, default: camp}}}
  Chunk: {fields: {cells: "u8[4096]", mesh: {type: i32, default: -1, transient: true}}}

resources:
  Map:
    scope: Level == first
    fields:
      seed: u32 = 5
      name: string = valley
      tiles: u16[SIDE][SIDE] = 7
      home: {type: Camp, default: {size: 4}}
      edges: u8[2][3] = [[1, 0, 2], 9]
      camps: {type: Camp, count: Layer, default: {air: {size: 0}}}
      visits: {type: list, of: Camp, max: 4, default: [{size: 8}]}
  Notes:
    optional: true
    fields:
      title: string = untitled
      marks: {type: list, of: i32, default: [1, 2]}
      bytes: u8[SIDE * SIDE + 3] = 1
  Heights: {fields: {cells: "i16[SIDE][SIDE] = -1"}}
  Chunks:
    hooks: [load]
    fields:
      all: Chunk[16][32]
      dirty: {type: "u8[3]", default: 1, transient: true}
  Calls: {fields: {home: u32, notes: u32, visited: u32}}

systems:
  watch_home: {on_change: Map.home, resources: {write: Calls}}
  watch_notes: {on_change: Notes, resources: {write: Calls}}
  take_notes: {enabled: false, commands: {insert: [Notes, Heights, Chunks]}}
  visit:
    enabled: false
    local: {visited: "u32[SIDE / 2][SIDE] = 10"}
    resources: {write: Calls}
