project: sounds
components:
  Source: {fields: {decibels: f32 = 60}}
