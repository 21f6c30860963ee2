project: game

components:
  Place: {fields: {x: i32}}
  Pushed:

resources:
  Seen: {fields: {before: u32, after: u32}}

schedules:
  turn: {manual: true}

systems:
  push: {schedule: turn, each: {write: [Place], with: [Pushed]}}
  manage:
    exclusive: true
    queries:
      moved: {changed: [Place]}
      still: {write: [Place], without: [Pushed]}
    resources: {write: [Seen]}
