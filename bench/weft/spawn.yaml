systems:
  spawn: {resources: {read: [Trial]}, commands: {spawn: [Mover]}}
