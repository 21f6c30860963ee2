project: game

components:
  Health: {fields: {points: i32 = 10}}
  Label: {storage: sparse, fields: {text: string}}
  Spin: {layout: fields, fields: {angle: i32, speed: i32}}
  Target: {fields: {who: {type: entity, on_death: clear}}}
  Trap:
    fields: {in_schedule: bool}
    hooks: {add: {commands: {run: Note}, current_schedule: true}}

resources:
  Log: {fields: {text: string, digest: u64, total: i64}}
  Boss: {optional: true, fields: {name: string}}
  Mode: {fields: {menu: bool}}

states:
  Screen: {values: [title, playing]}

events:
  Click: {from_host: true, fields: {on: string}}

commands:
  Hurt: {align: 16, fields: {who: entity, amount: i32 = 1}}
  Note: {fields: {text: string}}
  Breed: {doc: Queues a spawn and then itself for the host., fields: {left: i32, flush: bool}}
  Rest: {doc: Runs a schedule.}

prefabs:
  Unit: {components: [Health, Label, Spin]}
  Hunter: {components: [Target]}
pools:
  reserves: {prefab: Unit, size: 2}

queries:
  units: {read: [Health, Spin]}
  patients: {write: Health}
  weakest: {read: Health, order_by: Health.points}

host:
  commands:
    spawn: [Unit, Hunter]
    acquire: reserves
    add: Trap
    enter: Screen
    scope: Screen
    destroy: true
    run: [Hurt, Note, Breed, Rest]

params:
  counter: {local: {runs: u32}}
  rig: {use: counter}
  clicks: {events: {read: Click}}

conditions:
  anyone_alive: {view: true}

schedules:
  late: {after: update, before: post_update}
  early: {before: [pre_update, late]}
  battle: {manual: true}
  tools: {manual: true}

subapps:
  mirror:

systems:
  where: {schedule: [post_update, late, update, pre_update, early], current_schedule: true, resources: {write: Log}, enabled: false}
  before_menu: {schedule: pre_update, events: {read: Click}, local: {seen: u32}}
  menu: {run_if: Mode.menu, events: {consume: Click}, use: clicks, local: {seen: u32, by_param: u32, last: string}}
  after_menu: {events: {read: Click}, local: {seen: u32}}
  slow_reader: {interval: 1, events: {read: Click}, local: {seen: u32}}
  tick: {use: rig, local: {runs: u32, dt: f32, note: string = "new"}}

  begin: {on_enter: Screen == playing, view: true, current_schedule: true, scope: Screen == playing, local: {units: u64}}

  regenerate: {schedule: battle, each: {write: Health}}
  survey: {schedule: battle, each: {read: Spin}, view: true, reduce: {sum: Log.total}, commands: {run: Hurt}, run_if: anyone_alive}
  turn: {schedule: battle, each: {write: Spin}}

  elect: {schedule: tools, commands: {insert: Boss}}
  misuse: {schedule: tools, view: true, local: {way: u32}}
  edit: {schedule: tools, exclusive: true}
  copy_count: {app: mirror, schedule: extract, main: {view: true}, local: {units: u64}}
