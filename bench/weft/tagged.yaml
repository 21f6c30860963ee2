systems:
  move: {each: {write: [Position], read: [Velocity], with: [Marked]}}
