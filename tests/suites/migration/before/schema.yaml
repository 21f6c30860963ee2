# A game's first release. ../schema.yaml is its second.
project: before

enums:
  Side: {values: [red, green, blue]}
  Mode: {values: [menu, playing]}
  Trait: {flags: true, values: [swims, flies, digs]}

structs:
  Loot: {fields: {name: string, price: i32}}

components:
  Life: {fields: {hp: i16, armor: u8, side: Side, traits: Trait}}
  Gauge: {fields: {wide: i64, fine: f64, whole: f32, angle: f32, text: i32, on: bool}}
  Pack: {toggle: true, fields: {motto: string, loot: {type: list, of: Loot}, slots: "u8[2]", marks: {type: list, of: u8, max: 4}}}
  Cursed: {storage: table}
  Wings:
  Chart:
  Mana: {storage: sparse, fields: {points: i32}}

resources:
  Flow: {fields: {mode: Mode, volume: f32}}
  Weather: {optional: true, fields: {wind: i32}}
  Cheats: {fields: {used: u8}}

events:
  Knock: {fields: {force: i8}}
  Rumor: {fields: {text: string}}

prefabs:
  Orc: {components: [Life]}

queries:
  living: {read: Life, optional: [Gauge, Pack, Cursed, Wings, Chart, Mana]}

systems:
  watch:
    local: {runs: u8, mood: u8 = 5}
    queries: {touched: {changed: Life}}
    events: {read: [Knock, Rumor], emit: [Knock, Rumor]}
    resources: {read: [Weather, Cheats]}

  begin:
    on_enter: Flow.mode == playing
    resources: {write: Flow}
