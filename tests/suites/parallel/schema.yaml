# The set `life` is a small game that is on from the start. The other systems watch threads, and are off.
project: game

components:
  Life: {fields: {frames: i32, seed: u32}}
  Position: {layout: fields, fields: {x: f32, speed: f32}}
  Poison: {storage: sparse, fields: {dose: i32}}
  Armour: {fields: {plates: i32}}
  Mote: {fields: {value: u32}}

prefabs:
  Critter: {components: [Life, Position]}
  Speck: {components: [Mote]}

resources:
  Tally: {fields: {digest: u64, born: u32, hits: u32}}
  Mail: {fields: {next: "u32[4]", disorder: u32}}
  Sum: {fields: {total: u64}}

events:
  Hit: {fields: {who: entity, note: string}}
  Letter: {async: true, fields: {sender: u32, number: u32}}

queries:
  critters: {read: [Life, Position], optional: [Poison, Armour]}
  motes: {read: Mote}

schedules:
  at_home: {manual: true, executor: caller}
  away: {manual: true, executor: background}

sets:
  life:
  pair: {enabled: false}
  tiles: {enabled: false}

systems:
  breed: {sets: life, resources: {write: Tally}, commands: {spawn: Critter}}
  drift: {sets: life, each: {write: Position}}
  age: {sets: life, each: {write: Life, optional: Poison}, commands: {destroy: true}, events: {emit: Hit}}
  suffer:
    sets: life
    resources: {write: Tally}
    events: {read: Hit, destroyed: true}
    commands: {add: [Poison, Armour], remove: Armour}

  meet_left: {sets: pair}
  meet_right: {sets: pair}
  meet_at_home: {enabled: false, main_thread: true}
  meet_in_rows: {enabled: false, schedule: post_update, each: {write: Mote}}
  double_mote: {sets: tiles, schedule: pre_update, each: {write: Mote}}
  bump_mote: {sets: tiles, schedule: pre_update, each: {write: Mote}}

  home_rows: {schedule: at_home, each: {read: Mote}}
  away_rows: {schedule: away, each: {read: Mote}}
  main_rows: {enabled: false, schedule: main, each: {read: Mote}}

  read_mail: {resources: {write: Mail}, events: {read: Letter}}
  sum_in_tasks: {enabled: false, tasks: true, resources: {write: Sum}}
  sum_in_a_loop: {enabled: false, tasks: true, resources: {write: Sum}}
