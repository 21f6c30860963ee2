project: other
doc: Uses the names of the main schema for other things.

resources:
  Tally: {fields: {frames: u64}}

events:
  Hit:

sets:
  life:

systems:
  age: {sets: life, resources: {write: Tally}, events: {emit: Hit}}
