enums:
  Act:
    doc: What the system `act` does on its next run.
    values:
      [rest, spawn, add, remove, store, resources, forget, pool, events, copy, arrange, ask, erase, wipe, finish,
       wobble]

resources:
  Script: {fields: {act: Act, target: entity, other: entity, made: entity, answer: i64}}
  Visits: {fields: {count: i32, last_dt: f32}}
  Seen:
    fields:
      {fresh: u64, hurt: u64, touched: u64, entered: u64, left: u64, created: u64, destroyed: u64, added: u64,
       removed: u64, crowned: u64, toppled: u64, damage: i32, alarms: u64, mail: i32}

params:
  purse: {resources: {read: Game}}
  roster:
    doc: Has every kind of access.
    queries: {foes: foes}
    resources: {write: Script}
    lookups: {read: Health}
    events: {emit: Hit}
    commands: {destroy: true}
    tasks: true
    use: purse
    local: {musters: i32}
    computed: {strength: i32 = 100}

conditions:
  crowded:
    doc: Whether the script's target is one of at least two raiders.
    queries:
      raiders:
        doc: Raiders without a spy.
        read: Health
        optional: Shield
        with: Raider
        without: Spy
        entities: active
        components: enabled
        order: parents_first
    resources: {read: Script}
    lookups: {read: Enemy}

schedules:
  loading: {doc: Before the built-in one., phase: startup, before: startup}
  input: {phase: pre, after: main, executor: caller}
  physics: {phase: fixed, executor: parallel}
  thinking: {phase: update}
  drawing: {phase: post, executor: background}
  unloading: {phase: cleanup}
  ordered: {manual: true}
  tools: {manual: true}

sets:
  everything:
  opening: {before: play}
  play:
    doc: Runs only during a game.
    was: gameplay
    sets: everything
    after: opening
    sequence: true
    enabled: true
    run_if: Game.mode == playing
    run_unless: Game.paused

subapps:
  render: {doc: Runs beside the next frame., mode: overlap}
  audio: {mode: blocking}

systems:
  visit:
    doc: Counts the schedules that run.
    schedule:
      [pre_startup, loading, startup, post_startup, main, input, pre_update, fixed_update, physics, update, thinking,
       post_update, drawing, phase_end, pre_cleanup, cleanup, unloading, post_cleanup]
    resources: {write: Visits}

  finish:
    schedule: ordered
    after: play
    enabled: false
    run_if: [crowded, Boss]
    run_unless: Game.mode != playing
    resources: {write: Log}
  deal: {schedule: ordered, sets: play, serial: true, resources: {write: Log}}
  draw: {schedule: ordered, sets: play, was: pick, main_thread: true, resources: {write: Log}}
  shuffle: {schedule: ordered, sets: opening, before: finish, resources: {write: Log}}
  cut: {parent: shuffle, resources: {write: Log}}
  greet: {schedule: ordered, priority: 5, resources: {write: Log}}

  retune: {on_change: Game.volume, resources: {write: Log}}
  enter: {on_enter: Game.mode == playing, resources: {write: Log}}
  leave: {on_exit: Game.mode == playing, resources: {write: Log}}
  tick: {interval: 10, local: {runs: i32}, events: {read: Hit}, resources: {write: Script}}

  fall:
    schedule: tools
    each:
      doc: Everything that a row can show.
      write: Position
      read: Health
      optional: Enemy
      optional_write: Shield
      with: Unit
      without: Spy
      entities: all
      components: all
      order: parents_first

  watch:
    schedule: post_update
    queries:
      fresh: {added: Health}
      hurt: {changed: Health}
      touched: {any_changed: [Health, Position]}
      foes: {with: Enemy, track: true}
    events:
      read: [Hit, Alarm, Mail]
      created: true
      destroyed: true
      added: Health
      removed: [Health, Boss]
      inserted: Boss
    resources: {write: Seen}

  act:
    resources: {write: Script}
    lookups: {write: Health, read: [Shield, Enemy]}
    events: {emit: [Hit, Alarm]}
    commands:
      spawn: Raider
      add: [Health, Unit]
      remove: [Health, Unit, Boss]
      insert: Boss
      enable: Shield
      acquire: agents
      release: agents
      clear_events: Alarm
      create: true
      clone: true
      destroy: true
      clear: true
      clear_world: true
      activate: true
      rename: true
      reparent: true
      trim: true
      call: true
      exit: true

  muster: {schedule: tools, use: roster}
  direct: {schedule: tools, exclusive: true, tasks: true}

  gather:
    app: render
    schedule: extract
    main: {queries: {foes: foes}, resources: {read: Script}, lookups: {read: Health}}
    resources: {write: Script}

  locate: {schedule: tools, lookups: {read: [World2D, World3D]}, resources: {write: Script}}
  mix: {app: audio, resources: {write: Log}}
