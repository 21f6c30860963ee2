project: game

components:
  Byte: {storage: VARIANT, fields: {value: u8}}
  Wide: {storage: VARIANT, fields: {a: i32, b: f64, c: "i32[5]"}}
  Place: {fields: {x: f32, y: f32, z: f32}}
  Shield: {toggle: true, fields: {points: i64}}
  Watched: {fields: {level: i32}}
  Mark:
  Rooted: {storage: table}

prefabs:
  Thing: {components: [Place, Shield, Mark]}
  Other: {components: [Place, Byte, Watched]}

pools:
  things: {prefab: Thing, size: 700}

resources:
  Script:
    fields:
      steps: {type: list, of: Step}

structs:
  Step: {fields: {operation: i32, entity: entity, number: i32}}

systems:
  notice: {schedule: pre_update, each: {changed: [Watched]}, enabled: false}
  play:
    resources: {read: [Script]}
    commands:
      spawn: [Thing, Other]
      acquire: [things]
      add: [Byte, Wide, Mark, Rooted]
      remove: [Byte, Wide, Mark, Rooted]
      destroy: true
