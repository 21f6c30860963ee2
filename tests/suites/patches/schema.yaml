project: after
doc: The game after a patch that gives knights more.

structs:
  Reach: {fields: {least: i32 = 1, most: i32 = 2}}

components:
  Place: {fields: {x: i32}}
  Guard: {was: Shield, fields: {points: i32 = 5}}
  Horse: {storage: VARIANT, fields: {speed: i32 = 1}}
  Sword: {storage: VARIANT, fields: {edge: i32 = 2, weight: i32 = 3, reach: Reach}}
  Brave: {fields: {nerve: i32 = 1}}
  Stamina: {storage: VARIANT, fields: {left: i32 = 10, motto: string}}
  Sworn:
  Trail: {storage: VARIANT, fields: {points: {type: f32, count: 48}}}

resources:
  Tally: {fields: {starts: u32, frames: u32, stops: u32, newcomers: u32}}

prefabs:
  Fighter: {components: {Place: , Stamina: {left: 50, motto: onward}}}
  Paladin:
    was: Knight
    extends: Fighter
    components:
      Guard:
      Horse: {speed: 7}
      Sword: {edge: 9, weight: 30, reach: {least: 10, most: 20}}
      Brave: {nerve: 4}
      Sworn:
  Peasant: {components: [Place]}
  Particle: {components: [Trail]}

pools:
  guards: {prefab: Paladin, size: 2}
  particles: {prefab: Particle, size: 20000}

subapps:
  atlas: {mode: overlap}
  hud:

systems:
  start: {schedule: startup, resources: {write: Tally}}
  stop: {schedule: cleanup, resources: {write: Tally}}
  count: {queries: {fresh: {added: Stamina}}, resources: {write: Tally}}
  start_atlas: {app: atlas, schedule: startup, resources: {write: Tally}}
  stop_atlas: {app: atlas, schedule: cleanup, resources: {write: Tally}}
  count_hud: {app: hud, resources: {write: Tally}}
  explore: {app: atlas, schedule: extract, main: {queries: {all: {read: Place}}}, resources: {write: Tally}}
