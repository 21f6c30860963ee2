systems:
  flip_mark: {each: {read: [Key]}, commands: {add: [Marked], remove: [Marked]}}
