# Added after release 1.0.
project: loads

components:
  Sprite: {fields: {image: u32, texture: {type: u32, transient: true}}, hooks: {load: {}, unload: {}}}

resources:
  Atlas: {fields: {size: u32 = 4, pages: {type: u32, transient: true}}, hooks: {load: {}, unload: {}}}
