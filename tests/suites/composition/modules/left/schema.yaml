project: left
imports: [../base]
hooks: [build, destroy]

systems:
  scale: {after: base.tick, resources: {write: Count}}
