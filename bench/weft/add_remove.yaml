systems:
  flip_health: {each: {read: [Key]}, commands: {add: [Health], remove: [Health]}}
