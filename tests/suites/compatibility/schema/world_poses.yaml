# The helpers for world poses came after release 1.0.
schedules:
  leaving: {manual: true}

systems:
  leave_room:
    schedule: leaving
    queries:
      things: {write: [Transform2D, Transform3D]}
    lookups: {read: [Transform2D, World2D, World3D]}
    resources: {write: Script}
    commands: {call: true}
