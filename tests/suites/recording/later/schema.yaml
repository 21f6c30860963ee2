# The same game after some work on its schema.
project: later

enums:
  Mood: {values: [sleepy, happy, calm, angry]}

components:
  Position: {fields: {z: f32 = 7, y: f64, x: f64}}
  Life: {was: Health, fields: {left: {type: i64, default: 10, was: points}}}

resources:
  Input: {fields: {mood: Mood, speed: f64 = 1}}

prefabs:
  Wolf: {components: [Position, Life]}

systems:
  move: {schedule: fixed_update, each: {write: Position, with: Life}, resources: {read: Input}}
