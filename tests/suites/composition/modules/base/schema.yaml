project: base
hooks: [build, destroy]

resources:
  Count: {fields: {value: u32}}

systems:
  tick: {resources: {write: Count}}
