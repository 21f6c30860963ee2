project: game

states:
  Pause: {values: [running, paused], within: Screen == playing}
  Dialog: {values: [closed, open], within: Pause == paused}
  Screen: {values: {menu: {}, playing: {was: level}, over: {}}, was: Stage}
  Ball: {values: [still, ping, pong]}

components:
  Position: {fields: {x: f32, y: f32}, layout: fields}
  Label: {fields: {text: string = grey}, storage: sparse}
  Mortal: {hooks: {remove: {states: [Screen], commands: {spawn: [Corpse], call: true}}}}
  Target: {fields: {who: {type: entity, on_death: clear}}}
  Rider: {fields: {on: {type: entity, on_death: destroy}}}
  Leash: {fields: {to: {type: entity, on_death: remove}}}

resources:
  Score: {scope: Screen == playing | over, fields: {points: u32, title: string = nobody}, hooks: [insert, remove]}
  Boss: {scope: Screen == playing, optional: true, fields: {anger: u32}}
  Seen: {fields: {wolves: u32, turn: u32, steps: u32, howls: u32, heard: u32, deaths: u32, pulses: u32, screen: Screen}}

events:
  Howl: {fields: {pitch: u32}, max_backlog: 4}

prefabs:
  Wolf: {scope: Screen == playing, components: [Position, Label]}
  Cub: {extends: Wolf, storage: table}
  Trophy: {extends: Wolf, scope: Screen == playing | over}
  Corpse: {scope: Screen == playing}
  Cursor: {scope: Pause == paused}

pools:
  pack: {prefab: Wolf, size: 2}

params:
  stride: {local: {steps: u32}}

conditions:
  ball_moves: {states: [Ball]}

subapps:
  mirror: {}

sets:
  level: {scope: Screen == playing}
  beating: {sets: level}

systems:
  enter_dialog: {on_enter: Dialog == closed | open, serial: true}
  enter_pause: {on_enter: Pause == running, serial: true, queries: {wolves: {with: Wolf}}, resources: {write: Seen}}
  greet: {on_enter: Screen == playing, after: build_level, serial: true, states: [Screen]}
  build_level: {on_enter: Screen == playing, serial: true, commands: {spawn: [Wolf]}}
  decorate: {parent: build_level, serial: true}
  exit_level: {on_exit: Screen == playing, serial: true, states: [Screen], queries: {wolves: {with: Wolf}}}
  exit_pause: {on_exit: Pause == running | paused, serial: true}
  music: {on_enter: Screen != playing, on_exit: Screen != playing, serial: true}
  to_ping: {on_enter: Ball == pong, commands: {enter: [Ball]}}
  to_pong: {on_enter: Ball == ping, exclusive: true}
  watch_ball: {on_enter: Ball == ping}

  begin: {schedule: startup, commands: {enter: [Screen, Pause, Ball], scope: [Screen]}, events: {emit: Howl}}
  act: {schedule: fixed_update, commands: {enter: [Screen, Pause, Ball], scope: [Screen]}, events: {emit: Howl}}
  hunt:
    schedule: fixed_update
    run_if: Pause == running
    scope: Screen == playing
    local: {turn: u32}
    use: [stride]
    queries: {wolves: {write: Position}}
    resources: {write: [Score, Seen]}
    events: {read: [Howl], hold: true}
  listen: {run_unless: Pause == paused, resources: {write: Seen}, events: {read: [Howl], destroyed: true, removed: Boss}}
  pulse: {interval: 1, sets: beating, run_unless: ball_moves, resources: {write: Seen}}
  direct: {exclusive: true}
  copy_screen: {app: mirror, schedule: extract, main: {states: [Screen]}, resources: {write: Seen}}
