project: game
doc: A small game that holds every kind of state. Its arithmetic is exact, so that its hash is the same on any machine.

enums:
  Mood: {values: [calm, angry]}
  Quirk:
    doc: A way for `misbehave` to depend on a C static.
    values: [none, component, local, command_value, extra_command, name, event, turn, call]

externs:
  Log: {header: <stdio.h>, type: FILE *}

structs:
  Item:
    align: 32
    fields: {weight: u8, note: string}

components:
  Position:
    storage: VARIANT
    fields: {x: f32, y: f32}
  Health:
    storage: VARIANT
    toggle: true
    fields: {points: i32 = 10}
  Padded:
    storage: VARIANT
    fields:
      tiny: u8
      wide: f64
      mood: Mood
      title: {type: string, max: 10}
      marks: {type: list, of: u16, max: 5}
      cache: {type: u32, transient: true}
      log: Log
  Bag:
    storage: VARIANT
    fields:
      owner: entity
      label: string
      items: {type: list, of: Item}
      pockets: {type: list, of: string, max: 3}
  Burning:
  Frozen: {storage: table}
  Guarded:
    hooks:
      add: {resources: {write: Tally}}
      remove: {resources: {write: Tally}}

resources:
  Rules:
    fields:
      level: i32
      mood: Mood
      quirk: Quirk
      births: u32 = 3
      motto: string = onward
      window: {type: u64, transient: true}
  Tally:
    fields: {sum: u64, hooks: u32, pings: u32}
  Boss: {optional: true, fields: {name: string}}

events:
  Hit:
    fields: {tiny: u8, target: entity, cause: string}
  Memo: {clear: manual, fields: {number: i32}}
  Unheard: {fields: {number: i32}}
  Ping: {async: true}

prefabs:
  Walker: {components: [Position, Health]}
  Spark: {components: [Position]}

pools:
  sparks: {prefab: Spark, size: 4}

queries:
  placed: {read: Position}
  wounded: {write: Health}

conditions:
  in_the_mood: {resources: {read: Rules}}

sets:
  play:

subapps:
  render:

systems:
  drift:
    schedule: fixed_update
    each: {write: Position}

  breed:
    sets: play
    local: {seed: u32 = 1}
    resources: {read: Rules}
    commands: {spawn: Walker, acquire: sparks, rename: true}

  age:
    sets: play
    each: {write: Health}
    events: {emit: Hit}
    commands: {destroy: true, add: [Bag, Burning, Frozen], remove: Burning, reparent: true}

  audit:
    doc: Runs seldom, so that events, changes and tracked entities wait for it.
    interval: 0.1
    queries:
      hurt: {changed: Health}
      packed: {added: Bag}
      alight: {with: Burning, track: true}
      repadded: {changed: Padded}
      repacked: {changed: Bag}
    events: {read: [Hit, Memo], destroyed: true}
    resources: {write: Tally}

  count_pings:
    run_unless: Boss
    events: {read: Ping}
    resources: {write: Tally}

  level_up: {on_change: [Rules.level, Rules.window], resources: {write: Tally}}
  rage: {on_enter: Rules.mood == angry, resources: {write: Tally}}

  misbehave:
    run_if: in_the_mood
    each: {write: Padded}
    local: {seen: u32}
    resources: {read: Rules}
    events: {emit: [Unheard, Memo]}
    commands: {add: Health, destroy: true, rename: true, call: true}

  draw:
    app: render
    resources: {write: Tally}
