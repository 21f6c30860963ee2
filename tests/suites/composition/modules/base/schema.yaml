project: base
hooks: [build, destroy]

resources:
  Count: {fields: {value: i32}}

systems:
  tick: {resources: {write: Count}}
