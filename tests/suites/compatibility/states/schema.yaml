# Added after release 1.0.
project: stages

states:
  Screen:
    doc: Which part of the game is on.
    was: Stage
    values: {menu: {doc: Before the game.}, playing: {was: level}}
  Pause: {values: [running, paused], within: Screen == playing}

prefabs:
  Wolf: {scope: Screen == playing}

resources:
  Score: {scope: Screen == playing, fields: {points: u32}, hooks: {insert: {states: Screen}}}

events:
  Howl: {from_host: true}

params:
  stage: {states: Screen}

conditions:
  in_play: {states: Screen}

subapps:
  view: {}

sets:
  level: {scope: Screen == playing}

systems:
  count_turns: {sets: level, local: {turns: u32}}
  build_level: {on_enter: Screen == playing, commands: {spawn: Wolf, create: true, scope: Screen}}
  hunt:
    run_if: [Pause == running, in_play]
    scope: Screen == playing
    states: Pause
    resources: {write: Score}
    events: {read: Howl, hold: true}
    commands: {enter: Pause}
  extract_screen: {app: view, schedule: extract, use: stage, main: {states: Screen}, resources: {write: Score}}
