# One of everything that gets names of its own in release 1.0.0. test_new_names.py counts them, so never change this.
project: game
hooks: [build, destroy]
constants: {LIMIT: 3}
enums: {Team: {values: [red]}}
externs: {File: {header: <stdio.h>, type: FILE *}}
structs:
  Lists:
    fields:
      plain: {type: list, of: u8}
      owning: {type: list, of: string}
      arrays: {type: list, of: "u8[2]"}
      bounded: {type: list, of: u8, max: 2}
      bounded_owning: {type: list, of: string, max: 2}
      text: {type: string, max: 3}
components:
  Tag:
  Shield: {toggle: true, fields: {x: f32}, hooks: [add]}
  Spin: {layout: fields, fields: {x: f32}}
resources:
  Score: {fields: {x: i32}}
  Boss: {optional: true}
events: {Hit: }
prefabs: {Ship: {components: [Spin]}}
pools: {ships: {prefab: Ship, size: 1}}
queries: {spinning: {read: Spin}}
params:
  plain: {queries: {q: spinning}, local: {x: u8}}
  camera: {computed: {x: u8}}
conditions: {ready: }
schedules: {later: {manual: true}}
subapps: {render: }
sets: {physics: }
systems:
  move: {each: {write: Shield}, queries: {q: spinning}, use: plain, local: {x: u8}}
  think:
