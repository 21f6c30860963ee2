# The second release of the game in before/, under another project name.
project: after

enums:
  Team: {was: Side, type: u8, values: {none: , blue: , crimson: {was: red}}}
  Mode: {values: [loading, menu, playing]}
  Trait: {flags: true, values: {soars: {was: flies}, climbs: , swims: }}

structs:
  Loot: {fields: {rarity: u8 = 3, price: i64, title: {type: string, max: 7, was: name}}}

components:
  Vigor:
    was: [Stamina, Life]
    storage: VARIANT
    fields: {traits: Trait, shield: f32 = 2.5, team: {type: Team, was: side, default: none}, points: {type: i64, was: hp}}
  Gauge: {storage: VARIANT, fields: {wide: i8 = 9, fine: f32 = 9, whole: u16 = 9, angle: f32, text: string = new, on: u8}}
  Pack:
    storage: VARIANT
    fields:
      motto: {type: string, max: 4}
      loot: {type: list, of: Loot, max: 2}
      slots: {type: u16, count: 3, default: 7}
      marks: {type: list, of: f32}
  Wings: {storage: table, requires: Lift, fields: {span: f32 = 4}}
  Chart: {fields: {cells: "u8[65536]"}}
  Lift: {storage: VARIANT, fields: {force: i32 = 6}}
  Mana: {storage: table, fields: {points: i32}}

resources:
  Course: {was: Flow, fields: {volume: f64, stage: {type: Mode, was: mode}}}
  Weather: {fields: {wind: i32 = 11}}
  Seen: {fields: {runs: u32, touched: u32, knocks: i32, fresh: u32, overheard: u32, begun: u32}}

events:
  Bang: {was: Knock, fields: {echo: i32 = 100, force: i32}}

prefabs:
  Goblin: {was: Orc, components: [Vigor]}

queries:
  living: {with: Vigor, optional: [Gauge, Pack, Wings, Chart, Mana]}

systems:
  observe:
    was: watch
    local: {runs: u32}
    queries: {touched: {changed: Vigor}}
    events: {read: Bang, emit: Bang}
    resources: {read: Weather, write: Seen}

  greet:
    queries: {fresh: {added: Vigor}}
    events: {read: Bang}
    resources: {write: Seen}

  begin:
    on_enter: Course.stage == playing
    resources: {write: Seen}
