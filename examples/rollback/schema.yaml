project: duel
doc: Two ships at either end of a lane dodge and shoot. It counts in integers, so any two machines agree.

constants:
  PLAYERS: 2
  LANE_WIDTH: 9
  LANE_LENGTH: 12

enums:
  Buttons: {flags: true, type: u8, values: [left, right, fire]}

components:
  Position:
    fields: {across: i32, along: i32}
  Pilot:
    fields: {player: u32, reload: u32}
  Flight:
    fields: {shooter: u32}

resources:
  Input:
    doc: What each player holds down in this frame. The host fills it in.
    fields:
      buttons: {type: Buttons, count: PLAYERS}
  Score:
    fields:
      hits: {type: u32, count: PLAYERS}

events:
  Hit:
    fields: {shooter: u32}

prefabs:
  Ship: {components: [Position, Pilot]}
  Shot: {components: [Position, Flight]}

systems:
  line_up:
    schedule: startup
    commands: {spawn: Ship}

  steer:
    each: {write: [Position, Pilot]}
    resources: {read: Input}
    commands: {spawn: Shot}

  fly:
    each: {write: Position, read: Flight, without: Pilot}
    queries:
      ships: {read: [Position, Pilot]}
    events: {emit: Hit}
    commands: {destroy: true}

  keep_score:
    schedule: post_update
    events: {read: Hit}
    resources: {write: Score}
