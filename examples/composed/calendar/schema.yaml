project: calendar
hooks: [build, destroy]

resources:
  Date: {fields: {day: u32}}

systems:
  dawn: {schedule: pre_update, interval: 1, resources: {write: Date}}
