systems:
  cull: {each: {read: [Key]}, commands: {destroy: true}}
