# Added after release 1.0.
project: trees

components:
  Gauge: {fields: {level: i32, doubled: i32}, hooks: {set: {doc: Keeps the double up to date.}}}

schedules:
  copying: {manual: true}

systems:
  copy_tank: {schedule: copying, commands: {clone: true, rename: true}}
