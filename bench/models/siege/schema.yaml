# Units strike their targets, leaders sum their squads, and the dead return. bench/peers/plain/siege.c has the rules.
project: game

components:
  Identity: {fields: {number: u32}}
  Health: {fields: {points: i32}}
  Target: {fields: {who: entity}}
  Member: {fields: {leader: entity}}
  Banner: {fields: {number: u32}}
  Strength: {fields: {total: i32}}

resources:
  Army: {fields: {units: u32, leaders: u32}}

prefabs:
  Unit: {components: [Identity, Health, Target, Member]}
  Leader: {components: [Banner, Strength]}

indexes:
  unit: {of: Identity.number}
  leader: {of: Banner.number}

queries:
  units: {read: [Identity, Health, Target, Member]}
  leaders: {read: [Banner, Strength]}

schedules:
  roll_call: {phase: fixed, after: fixed_update}

systems:
  aim:
    schedule: fixed_update
    each: {write: [Target], read: [Identity]}
    resources: {read: [Army]}
    indexes: [unit]
  strike:
    schedule: fixed_update
    each: {read: [Target, Identity, Member]}
    lookups: {read: [Strength]}
    reduce: {sum: [Health.points]}
  bury:
    schedule: fixed_update
    each: {read: [Health]}
    commands: {destroy: true}
  raise:
    schedule: fixed_update
    each: {read: [Health, Identity]}
    resources: {read: [Army]}
    indexes: [leader]
    commands: {spawn_late: [Unit]}

  # These run after the commit, so they see the units that were raised.
  dismiss:
    schedule: roll_call
    each: {write: [Strength]}
  muster:
    schedule: roll_call
    each: {read: [Health, Member]}
    reduce: {sum: [Strength.total]}
