systems:
  move: {each: {write: [Position], read: [Velocity]}}
