project: game

resources:
  Seen: {fields: {own: i32, direct: i32, nested: i32, other: i32, log_length: u32}}

params:
  camera: {local: {frames: {type: i32, was: shots, default: 10}, log: string}, computed: {frame: i32}}
  rig: {use: camera}

systems:
  film: {was: shoot, use: [camera, rig], local: {runs: i32}, resources: {write: Seen}}
  scout: {use: camera, resources: {write: Seen}}
