# Frozen with the bodies: release_1_1/ was written under this schema, and every later release must open it.
project: fort

enums:
  Good: {values: [wood, stone, gold]}
  Layer: {flags: true, values: {ground: 1, air: 4}}

structs:
  Claim: {fields: {label: string, holder: {type: entity, on_death: clear}}}

states:
  Screen: {values: [menu, siege, over]}
  Pause: {values: [running, paused], within: Screen == siege}

components:
  Place: {layout: fields, fields: {x: f32, y: f32}}
  Health: {toggle: true, fields: {points: i32 = 10}}
  Purse: {storage: sparse, fields: {amounts: "u16[Good]", claims: {type: list, of: Claim}}}
  Target: {fields: {who: {type: entity, on_death: remove}}}
  Carried: {fields: {by: {type: entity, on_death: destroy}}}
  Nest: {fields: {kind: {type: string, names: template}, guard: {type: string, names: prefab}}}
  Sample: {fields: {yes: bool, sure: bool = true, least: i64, most: u64, wide: f64, good: Good, layers: Layer, grid: "u8[3]"}}
  Marked:

resources:
  Court: {fields: {members: {type: list, of: entity, on_death: clear}, mood: Good}}
  Score: {scope: Screen == siege, fields: {points: u32}}
  Tally: {fields: {hurt: u32, born: u32, stirred: u32, left: u32, lifecycle: u32, howls: u32, mail: u32, tools: u32}}
  Boss: {optional: true, fields: {anger: u32}}
  Storm: {optional: true}
  Fog: {optional: true}

events:
  Howl: {from_host: true, fields: {volume: u32}}
  Mail: {async: true, fields: {stamp: u32}}

commands:
  Heal: {fields: {who: entity, points: i32 = 1}}

prefabs:
  Guard: {components: [Place, Health]}
  Raider: {extends: Guard, scope: Screen == siege, storage: table}
  Flag: {components: [Place]}
  Tower: {components: [Place], children: {flag: Flag}}

pools:
  flags: {prefab: Flag, size: 3}

indexes:
  attackers: {of: Target.who}
  nearby: {of: [Place.x, Place.y], radius: 2}

host:
  commands: {spawn: Guard, add: Guard}

params:
  counter: {local: {turns: u32}}

schedules:
  tools: {manual: true}

sets:
  extras:

subapps:
  atlas:

systems:
  audit:
    queries:
      hurt: {changed: Health}
      born: {added: Health}
      stirred: {any_changed: [Health, Sample]}
      marked: {with: Marked, track: true}
    lookups: {read: Nest}
    events: {read: Mail, created: true, destroyed: true, added: Marked, removed: [Marked, Storm], inserted: Storm}
    resources: {write: Tally}
  listen:
    run_if: Pause == running
    scope: Screen == siege
    use: counter
    local: {runs: u32}
    events: {read: Howl, hold: true}
    resources: {write: [Tally, Score]}
  tinker:
    schedule: tools
    sets: extras
    resources: {write: Tally}
  cheer:
    on_change: Boss.anger
    on_enter: Court.mood == gold
    resources: {write: Score}
  survey: {app: atlas, resources: {read: Fog}}
