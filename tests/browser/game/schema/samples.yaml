# Added to the project of `weft init`, whose ball falls and moves. It has a field of every kind.

enums:
  Team: {values: {red: 3, blue: 7}}
  Half: {values: [first, second]}
  Element: {flags: true, values: [fire, ice]}

structs:
  Item: {fields: {weight: f32 = 1.5, count: u8}}

externs:
  Stream: {header: <stdio.h>, type: FILE *}

states:
  Mode: {values: [day, night]}

components:
  Sample:
    doc: Has <b>one</b> of each.
    toggle: true
    fields:
      huge: {type: u64, default: 9007199254740993, doc: Past what a double holds.}
      debt: i64
      byte: u8
      ratio: f32
      precise: f64
      lit: bool
      team: Team = red
      elements: Element
      motto: string
      friend_of: {type: entity, on_death: clear}
      bag: {type: list, of: Item, max: 2}
      scores: u32[Half]
      log: Stream
  Marked:

resources:
  Terrain:
    fields:
      tiles: u8[400][400]
  Boss: {optional: true, fields: {health: i32 = 50}}
  Tally: {fields: {cheers: u32}}

events:
  Cheer: {from_host: true, fields: {loudness: u32 = 2, team: Team = red}}

sets:
  audience:

systems:
  listen:
    doc: Adds up the cheers.
    sets: audience
    events: {read: Cheer}
    resources: {write: Tally}
    local: {runs: u32}
