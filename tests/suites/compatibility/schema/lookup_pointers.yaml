# Added after release 1.0.
schedules:
  siphoning: {manual: true}

systems:
  siphon: {schedule: siphoning, lookups: {write: Health}, resources: {read: Script}}
