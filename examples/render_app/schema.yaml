project: race
doc: A race that a sub-app draws while the main world runs the next frame.

constants:
  TRACK_LENGTH: 24

components:
  Runner: {fields: {place: i32, pace: i32, letter: u8}}

prefabs:
  Entrant: {components: [Runner]}

structs:
  Glyph: {fields: {column: i32, letter: u8}}

resources:
  DrawList:
    doc: All that the renderer knows of the race.
    fields: {glyphs: {type: list, of: Glyph}}

subapps:
  render: {mode: overlap}

systems:
  line_up:
    schedule: startup
    commands: {spawn: Entrant}

  advance:
    doc: Ends the race when somebody reaches the last column.
    each: {write: Runner}
    commands: {exit: true}

  gather:
    doc: Copies what is to be drawn, while the main world stands still.
    app: render
    schedule: extract
    main: {queries: {runners: {read: Runner}}}
    resources: {write: DrawList}

  draw:
    app: render
    resources: {read: DrawList}
    serial: true
