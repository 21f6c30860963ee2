systems:
  move: {each: {write: [Position], read: [Velocity]}}
  age: {each: {write: [Lifetime]}, commands: {destroy: true}}
  replenish: {resources: {read: [Trial]}, commands: {spawn: [Mortal]}}
