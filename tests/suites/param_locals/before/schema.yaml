# An earlier release of ../schema.yaml.
project: before

params:
  camera: {local: {shots: u8 = 20, mood: u8 = 5}}
  rig: {use: camera}
  crane: {local: {height: i32 = 7}}

systems:
  shoot: {use: [camera, rig, crane]}
