project: colony
doc: A colony that gathers, hauls, builds and fights. Distances are in tiles, and times in seconds.
imports: [weft.math]

constants:
  WIDTH: 52
  HEIGHT: 30
  STEPS_PER_SECOND: 30
  NAME_LENGTH: {value: 23, doc: Of a template or a sprite.}
  NEWS_LENGTH: 47

states:
  Screen: {values: [menu, valley]}
  Play: {values: [running, paused, lost], within: Screen == valley}

enums:
  Button: {values: [new_game, pause, back]}

components:
  Position:
    fields: {at: Vec2}
  Sprite:
    doc: A picture, with a letter for each pixel. It has no scope, so it outlasts every game.
    fields:
      name: {type: string, max: NAME_LENGTH}
      rows: {type: list, of: string}
  Look:
    fields:
      sprite: {type: string, max: NAME_LENGTH, doc: "Its name. A thing without one is not drawn."}
      coat: {type: u32, default: 0xFFFFFF, doc: The colour of the sprite's starred pixels.}
      mirrored: bool
      layer: {type: i8, doc: "Of two things in one place, the higher is in front."}
  Vital:
    doc: The game is lost when nothing has this.
  Herald:
    doc: Makes news when it appears.
    fields:
      text: {type: string, max: NEWS_LENGTH}

resources:
  Rules:
    doc: What the content chooses for every game.
    fields:
      seed: u64
      level: {type: string, max: NAME_LENGTH, names: template, doc: What a new game spawns.}
      plots: {type: list, of: {type: string, max: NAME_LENGTH}, max: 9, names: template, doc: What the player places.}
  Dice:
    scope: Screen == valley
    fields: {generator: Random}
  Chronicle:
    doc: What has happened in this game.
    scope: Screen == valley
    fields:
      steps: u32
      hauled: u32
      raids: u32
      fallen: u32[Side]
      news: {type: string, max: NEWS_LENGTH}
      news_step: u32

events:
  Pressed: {from_host: true, fields: {button: Button}}
  Placed:
    from_host: true
    fields:
      plot: {type: u32, doc: Which of the rules' plots.}
      at: Vec2

prefabs:
  Thing:
    doc: Every other prefab extends this, so leaving the valley or starting again clears it all away.
    scope: Screen == valley
    components: [Position, Look]

queries:
  things:
    doc: From the back of the picture to the front.
    read: [Position, Look]
    optional: [Walker, Health, Maker, Carried, Missile, Fading]
    order_by: [Position.at.y, Look.layer]
  makers: {read: Maker}
  sources: {read: Source}
  cast: {read: [Look, Health], order_by: [Health.side, Health.most]}

indexes:
  sprites: {of: Sprite.name}

sets:
  simulation: {run_if: Play == running, scope: Screen == valley}
  claiming: {sets: simulation, sequence: true}
  working: {sets: simulation, sequence: true, after: claiming}
  fighting: {sets: simulation, sequence: true, after: working}
  walking: {sets: simulation, sequence: true, after: fighting}

systems:
  press_buttons:
    schedule: pre_update
    events: {read: Pressed}
    states: [Screen, Play]
    commands: {enter: [Screen, Play]}
  found_colony:
    on_enter: Screen == valley
    resources: {read: Rules, write: Dice}
    commands: {spawn_template: true}
  place_plots:
    schedule: pre_update
    run_if: Play == running | paused
    events: {read: Placed}
    resources: {read: Rules}
    commands: {run: Produce}
  keep_chronicle:
    doc: Counts the step, takes in the news, and notices the end.
    schedule: fixed_update
    run_if: Play == running
    queries:
      heralds: {read: Herald, added: Herald}
      vitals: {with: Vital}
    resources: {write: Chronicle}
    commands: {enter: Play}
