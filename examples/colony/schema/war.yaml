# Guards and raiders follow the same rules. A squad is a banner, and its soldiers are the banner's children.

enums:
  Side: {values: [colony, raiders]}

components:
  Health:
    fields:
      side: Side
      most: f32 = 10
      wounds: f32
      flash: {type: f32, doc: How much longer the last hit shows.}
      remains: {type: string, max: NAME_LENGTH, doc: The sprite that it leaves.}
  Fighter:
    fields:
      damage: f32 = 2
      reach: f32 = 1.2
      sight: f32 = 5
      seconds: {type: f32, default: 1, doc: Between strikes.}
      missile: {type: string, max: NAME_LENGTH, doc: The sprite of a strike.}
      wait: f32
      target: {type: entity, on_death: clear}
  Missile:
    fields:
      target: {type: entity, on_death: destroy}
      damage: f32
  Soldier:
    fields:
      post: {type: Vec2, doc: Its place beside the banner.}
  Squad:
    fields:
      side: Side
      sight: f32 = 100
      nerve: {type: f32, default: 0.3, doc: With no more than this share of its soldiers it goes home and disbands.}
      mustered: u32
      soldiers: {type: u32, doc: As they last reported.}
      pace: {type: f32, default: inf, doc: The speed of the slowest that reported.}
  Fading:
    fields: {seconds: f32 = 20}

prefabs:
  Building: {extends: Thing, components: [Health]}
  Warrior: {extends: Creature, components: [Fighter, Soldier]}
  Banner: {extends: Thing, components: [Squad, Walker, Belongs]}
  Strike: {extends: Thing, components: [Missile]}
  Remains: {extends: Thing, components: [Fading]}

indexes:
  living: {of: [Position.at.x, Position.at.y], radius: 4, carry: Health}

schedules:
  arrivals: {phase: fixed, after: fixed_update}

systems:
  muster:
    doc: Draws up a new squad round its banner, in the step that made it.
    schedule: arrivals
    each: {write: Squad, with: Position, added: Squad}
    lookups: {write: [Soldier, Position]}
    reduce: {sum: Chronicle.raids}
  follow_banner:
    schedule: fixed_update
    sets: fighting
    each: {write: Walker, read: [Soldier, Position]}
    lookups: {read: Position}
    reduce: {sum: Squad.soldiers, min: Squad.pace}
  lead:
    doc: Takes a banner towards the nearest foe, or else home.
    schedule: fixed_update
    sets: fighting
    each: {write: [Squad, Walker], read: [Position, Belongs]}
    indexes: living
    lookups: {read: Position}
    commands: {destroy: true}
  aim:
    schedule: fixed_update
    sets: fighting
    interval: 0.3
    each: {write: Fighter, read: [Position, Health]}
    indexes: living
  fight:
    schedule: fixed_update
    sets: fighting
    each: {write: Fighter, read: Position, optional_write: Walker}
    lookups: {read: Position}
    commands: {spawn_late: Strike}
  flee:
    schedule: fixed_update
    sets: fighting
    each: {write: Walker, read: [Position, Health], without: Fighter}
    indexes: living
  fly:
    schedule: fixed_update
    sets: fighting
    each: {write: [Position, Look], read: Missile}
    lookups: {read: Position}
    reduce: {sum: Health.wounds, max: Health.flash}
    commands: {destroy: true}
  heal_or_fall:
    schedule: fixed_update
    sets: fighting
    each: {write: Health, read: Position}
    reduce: {sum: Chronicle.fallen}
    commands: {spawn_late: Remains, destroy: true}
  fade:
    schedule: fixed_update
    sets: fighting
    each: {write: Fading}
    commands: {destroy: true}
