project: far_left

components:
  Body: {fields: {mass: i32 = 2}}
  Lamp: {fields: {mass: i32 = 2}}

schedules:
  tools: {manual: true}

sets:
  extras:
  shared:

systems:
  sweep: {schedule: tools, sets: [extras, shared], local: {runs: i32}}
