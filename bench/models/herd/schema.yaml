# Grass, prey and predators on a periodic grid. bench/peers/plain/herd.c has the rules.
project: game

constants: {REGROWTH: 12, GRASS_GAIN: 8, PREY_GAIN: 4, BREEDING: 24, CAUGHT: -100, NOBODY: u32 = 4294967295}

structs:
  Claims: {doc: The least number of each kind in one cell., fields: {prey: u32, predator: u32}}

components:
  Identity: {fields: {number: u32}}
  Place: {fields: {x: u16, y: u16}}
  Energy: {fields: {value: i16, gift: {type: i16, doc: What it gives to a newborn in this step.}}}
  Sight: {doc: What its cell holds in this step., layout: fields, fields: {first: Claims, wait: u8}}

resources:
  Grid: {fields: {side: u32}}
  Meadow:
    doc: Each list has an item for each cell.
    fields:
      wait: {type: list, of: u8}
      first: {type: list, of: Claims}
  Census: {fields: {energy: u32, digest: u32}}

prefabs:
  Prey: {components: [Identity, Place, Energy, Sight]}
  Predator: {components: [Identity, Place, Energy, Sight]}

queries:
  animals: {read: [Identity, Place, Energy]}

systems:
  move_prey:
    schedule: fixed_update
    each: {write: [Place], read: [Identity], with: [Prey]}
    resources: {read: [Grid]}
  move_predators:
    schedule: fixed_update
    each: {write: [Place], read: [Identity], with: [Predator]}
    resources: {read: [Grid]}
  claim_grass:
    schedule: fixed_update
    each: {read: [Place, Identity], with: [Prey]}
    resources: {read: [Grid]}
    reduce: {min: [Meadow.first.prey]}
  claim_prey:
    schedule: fixed_update
    each: {read: [Place, Identity], with: [Predator]}
    resources: {read: [Grid]}
    reduce: {min: [Meadow.first.predator]}

  look:
    schedule: fixed_update
    each: {read: [Place], write: [Sight]}
    resources: {read: [Grid, Meadow]}
  graze:
    schedule: fixed_update
    each: {write: [Energy], read: [Sight, Identity], with: [Prey]}
  hunt:
    schedule: fixed_update
    each: {write: [Energy], read: [Sight, Identity], with: [Predator]}
  die:
    schedule: fixed_update
    each: {read: [Energy]}
    commands: {destroy: true}
  breed_prey:
    schedule: fixed_update
    each: {read: [Energy, Place], with: [Prey]}
    resources: {read: [Grid]}
    commands: {spawn_late: [Prey]}
  breed_predators:
    schedule: fixed_update
    each: {read: [Energy, Place], with: [Predator]}
    resources: {read: [Grid]}
    commands: {spawn_late: [Predator]}

  # These run after the commit, so they see the newborn and not the dead.
  weigh:
    schedule: survey
    each: {read: [Energy]}
    reduce: {sum: [Census.energy]}
  regrow:
    schedule: survey
    queries: {prey: {with: [Prey]}, predators: {with: [Predator]}}
    resources: {write: [Meadow, Census]}
    tasks: true

schedules:
  survey: {phase: fixed, after: fixed_update}
