# A ship shoots at falling rocks, in each world of a group. bench/peers/plain/arcade.c has the rules.
project: game

constants:
  ROCKS: 16

components:
  Position: {fields: {x: i16, y: i16}}
  Velocity: {fields: {x: i16, y: i16}}
  Identity: {fields: {number: u8}}
  Pilot: {fields: {age: i16, rocks: i16}}

resources:
  Seed: {fields: {value: u32}}
  Action: {fields: {turn: i16, fire: bool}}
  Observation:
    fields: {ship: f32, shots: f32, reward: f32, done: f32, x: "f32[ROCKS]", y: "f32[ROCKS]"}

prefabs:
  Ship: {storage: table, components: [Position, Pilot]}
  Rock: {storage: table, components: [Position, Velocity, Identity]}
  Shot: {storage: table, components: [Position]}

schedules:
  flight: {phase: fixed, after: fixed_update}
  verdict: {phase: fixed, after: flight}
  report: {phase: fixed, after: verdict}

systems:
  launch:
    schedule: startup
    resources: {read: [Seed]}
    commands: {spawn: [Ship, Rock]}

  steer:
    schedule: fixed_update
    each: {write: [Position], read: [Pilot]}
    resources: {read: [Action]}
    commands: {spawn: [Shot]}
  drift:
    schedule: fixed_update
    each: {write: [Position], read: [Velocity]}

  # Each of these runs after a commit, so it sees what came and went before it.
  fly:
    schedule: flight
    queries:
      shots: {write: [Position], with: [Shot]}
      rocks: {read: [Position], with: [Rock]}
    commands: {destroy: true}
  judge:
    schedule: verdict
    each: {write: [Position, Pilot]}
    queries:
      shots: {with: [Shot]}
      rocks: {read: [Position], with: [Rock]}
    resources: {read: [Seed], write: [Observation]}
    commands: {destroy: true, spawn: [Rock]}
  observe:
    schedule: report
    each: {read: [Position], with: [Ship]}
    queries:
      shots: {with: [Shot]}
      rocks: {read: [Position, Identity]}
    resources: {write: [Observation]}
