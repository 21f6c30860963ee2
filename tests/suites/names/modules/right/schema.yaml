project: right

components:
  Body: {fields: {mass: i32 = 3}}
  Lamp: {fields: {mass: i32 = 3}}

schedules:
  tools: {manual: true}

sets:
  extras:
  shared:

systems:
  sweep: {schedule: tools, sets: [extras, shared], local: {runs: i32}}
