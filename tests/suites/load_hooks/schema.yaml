project: game

externs:
  Object: {header: engine.h, type: struct object *}

structs:
  Layer: {fields: {depth: i32, texture: Object}}

states:
  Screen: {values: [menu, playing]}

resources:
  Space:
    fields: {gravity: f32 = 10, object: Object, note: {type: string, transient: true, default: none}}
    hooks: [insert, remove, load, unload]
  Music: {optional: true, fields: {object: Object}, hooks: [insert, unload]}
  Diary: {fields: {title: string = new}, hooks: {insert: {commands: {create: true}}, remove: {commands: {create: true}}}}

components:
  Body:
    toggle: true
    fields: {mass: f32, object: Object, label: string}
    hooks: {add: {}, remove: {}, load: {resources: {read: Space}}, unload: {resources: {read: Space}}}
  Joint:
    layout: fields
    fields: {to: entity, object: Object, cache: {type: list, of: u32, transient: true, default: [7]}}
    hooks: {load: {lookups: {read: Body}}, unload: {lookups: {read: Body}}}
  Sprite:
    storage: sparse
    fields: {layers: {type: list, of: Layer}, pair: {type: Layer, count: 2}}
    hooks: [unload]
  Voice: {fields: {object: Object}, hooks: {add: {}, release: {}, remove: {events: {emit: Rang}, commands: {create: true}}}}

events:
  Rang: {clear: manual}
  Key: {async: true}

prefabs:
  Bell: {components: [Voice]}

pools:
  bells: {prefab: Bell, size: 2}

systems:
  ring:
    schedule: [startup, fixed_update]
    local: {turn: u32}
    queries: {heavier: {changed: Body}}
    events: {read: [Key, Rang], emit: Rang}
    resources: {write: Space}
    states: Screen
