# Most systems only write to a journal. Each topic is a set that is off until a test turns it on.
project: game

enums:
  Mode: {values: [menu, playing]}

structs:
  Audio: {fields: {volume: f32 = 1, muted: bool}}

components:
  Shield: {fields: {points: i32}}

prefabs:
  Guard: {components: [Shield]}

resources:
  Game: {fields: {mode: Mode, paused: bool, level: i32}}
  Settings: {fields: {audio: Audio, gamma: f32, player: string}}
  Boss: {optional: true, fields: {rage: i32}}
  Script:
    doc: What the test wants of the systems.
    fields: {next: i32, burst: i32 = 1, target: entity, exit_at: u64}

events:
  Ping: {fields: {n: i32}}
  Pong: {fields: {n: i32}}
  ByPhase: {visible: next_phase}
  ByFrame: {visible: next_frame}
  Scarce: {max_backlog: 3, fields: {n: i32}}
  Kept: {clear: manual, fields: {n: i32}}
  Line: {fields: {text: string}}
  Request: {fields: {guards: i32}}

params:
  roster:
    queries: {guards: {read: Shield}}
    computed: {strength: i32 = 100}
  barracks:
    use: roster
    commands: {spawn: Guard}

conditions:
  crowded:
    queries: {guards: {with: Shield}}

schedules:
  collide: {phase: fixed, after: fixed_update}
  forces: {phase: fixed, before: fixed_update}
  late: {phase: update, after: update}
  early: {phase: update, before: update}
  tools: {manual: true}

sets:
  stages: {enabled: false}
  ranks: {enabled: false}
  family: {enabled: false}
  steps: {enabled: false}
  intervals: {enabled: false}
  guarded: {enabled: false}
  play: {sets: guarded, run_if: Game.mode == playing, run_unless: Game.paused}
  reactive: {enabled: false}
  frame_to_step: {enabled: false}
  step_to_frame: {enabled: false}
  visibility: {enabled: false}
  manual_events: {enabled: false}
  managed: {enabled: false}
  orders: {enabled: false, sequence: true}
  chain: {enabled: false}
  fourth: {sets: chain, after: third}
  third: {sets: chain, after: second}
  second: {sets: chain, after: first}
  first: {sets: chain}

systems:
  at_post_cleanup: {sets: stages, schedule: post_cleanup}
  at_cleanup: {sets: stages, schedule: cleanup}
  at_pre_cleanup: {sets: stages, schedule: pre_cleanup}
  at_phase_end: {sets: stages, schedule: phase_end}
  at_post_update: {sets: stages, schedule: post_update}
  at_late: {sets: stages, schedule: late}
  at_update: {sets: stages}
  at_early: {sets: stages, schedule: early}
  at_collide: {sets: stages, schedule: collide}
  at_fixed_update: {sets: stages, schedule: fixed_update}
  at_forces: {sets: stages, schedule: forces}
  at_pre_update: {sets: stages, schedule: pre_update}
  at_main: {sets: stages, schedule: main}
  at_post_startup: {sets: stages, schedule: post_startup}
  at_startup: {sets: stages, schedule: startup}
  at_pre_startup: {sets: stages, schedule: pre_startup}
  at_tools: {schedule: tools}
  everywhere: {enabled: false, schedule: [startup, pre_update, post_update], local: {runs: i32}}

  in_fourth: {sets: fourth}
  in_third: {sets: third}
  in_second: {sets: second}
  in_first: {sets: first}

  low: {sets: ranks, serial: true, priority: -1}
  plain: {sets: ranks, serial: true}
  held_back: {sets: ranks, serial: true, priority: 9, after: plain}
  high: {sets: ranks, serial: true, priority: 5}

  elder: {sets: family, serial: true, run_unless: Game.paused}
  stranger: {sets: family, serial: true}
  child: {parent: elder, serial: true}

  step_clock: {sets: steps, schedule: fixed_update}
  frame_clock: {sets: steps}
  each_second: {sets: intervals, interval: 1}
  with_each_second: {parent: each_second, enabled: false, events: {read: Ping}}
  manage_each_second: {enabled: false, schedule: phase_end, interval: 1}
  quit: {enabled: false, resources: {read: Script}, commands: {exit: true}}

  in_play: {sets: play, serial: true}
  with_boss: {sets: guarded, serial: true, run_if: Boss}
  past_level_one: {sets: guarded, serial: true, run_if: Game.level != 0}
  in_crowd: {sets: guarded, serial: true, run_if: crowded}
  leave_play: {sets: reactive, serial: true, on_exit: Game.mode == playing}
  enter_play: {sets: reactive, serial: true, on_enter: Game.mode == playing}
  apply_volume: {sets: reactive, serial: true, on_change: Settings.audio.volume, resources: {read: Settings}}
  fiddle: {enabled: false, schedule: pre_update, resources: {write: Settings}}

  ping:
    sets: frame_to_step
    resources: {write: Script}
    events: {emit: [Ping, Scarce]}
    commands: {spawn: Guard}
  hear_in_step:
    sets: frame_to_step
    schedule: fixed_update
    events: {read: Ping, added: Shield}
  hear_scarce: {enabled: false, interval: 1, schedule: post_update, events: {read: Scarce}}
  hear_in_play: {schedule: post_update, run_if: Game.mode == playing, enabled: false, events: {read: Ping}}
  pong:
    sets: step_to_frame
    schedule: fixed_update
    resources: {write: Script}
    events: {emit: Pong}
    commands: {spawn: Guard}
  hear_in_frame: {sets: step_to_frame, events: {read: Pong, created: true}}
  announce: {sets: visibility, schedule: early, events: {emit: [Pong, ByPhase, ByFrame]}, local: {done: bool}}
  listen:
    sets: visibility
    schedule: [pre_update, early, update, post_update]
    events: {read: [Pong, ByPhase, ByFrame]}
    local: {turn: i32}
  keep: {sets: manual_events, resources: {write: Script}, events: {emit: Kept}}
  consume: {enabled: false, events: {read: Kept}, commands: {clear_events: Kept}}
  echo: {enabled: false, events: {read: Line, emit: Line}}
  request: {sets: managed, schedule: pre_update, events: {emit: Request}}
  manager: {sets: managed, schedule: phase_end, exclusive: true, events: {read: Request}}

  recruit: {sets: orders, resources: {write: Script}, commands: {spawn: Guard, add: Shield, remove: Shield}}
  inspect: {sets: orders, resources: {read: Script}, commands: {call: true}}
  dismiss: {enabled: false, after: orders, resources: {read: Script}, commands: {destroy: true, add: Shield}}
  reinforce: {enabled: false, use: barracks}

  meddle: {enabled: false, commands: {call: true}}
  meddle_alone: {enabled: false, exclusive: true}
