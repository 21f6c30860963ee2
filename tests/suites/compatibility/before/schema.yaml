project: before

enums:
  State: {values: [playing, menu]}

components:
  Life: {toggle: true, fields: {hp: i16, armor: i32, owner: entity}}
  Sample:
    fields: {byte: i32, single: f64, yes: entity, word: string, pair: {type: f32, count: 2}}

resources:
  Rules: {fields: {mode: State}}

events:
  Blow: {from_host: true, fields: {damage: i32}}

prefabs:
  Keeper: {components: [Life, Sample]}

systems:
  tick: {local: {runs: i32 = 4}, resources: {read: Rules}, events: {read: Blow}}
