# One name in several modules, and earlier names, for each function that finds something by name.
project: game
imports: [modules/far_left/schema.yaml, modules/right/schema.yaml]

components:
  Body: {was: Shape, fields: {mass: i32 = 1}}

structs:
  Audio: {fields: {volume: {type: i32, was: loudness}}}

resources:
  Options: {fields: {speed: i32, audio: Audio}}

sets:
  extras:

systems:
  tick: {was: step, sets: extras, resources: {write: Options}, lookups: {read: Body}}
