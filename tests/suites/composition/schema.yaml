# Imports a diamond of modules, and feeds one blocking and one overlapping sub-app.
project: game
imports: [modules/left, modules/right]
hooks: [build, destroy]

components:
  Sprite: {fields: {x: i32}}

prefabs:
  Figure: {components: [Sprite]}

resources:
  Picture: {fields: {sum: i32, shown: i32, stages: i32}}
  Switches: {fields: {quit: bool, meet: bool}}

subapps:
  audit: {mode: blocking}
  render: {mode: overlap}

systems:
  move: {each: {write: Sprite}}
  tick: {schedule: post_update, run_if: Switches.meet}

  gather:
    app: render
    schedule: extract
    main: {queries: {sprites: {read: Sprite}}, resources: {read: Switches}}
    resources: {write: [Picture, Switches]}
  show: {app: render, resources: {read: Switches, write: Picture}, commands: {exit: true}}
  mark_stage: {app: render, schedule: [startup, cleanup], resources: {write: Picture}}

  copy_all:
    app: audit
    schedule: extract
    main: {queries: {sprites: {read: Sprite}}}
    commands: {spawn: Figure}
