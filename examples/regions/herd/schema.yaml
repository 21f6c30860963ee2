# Grass, prey and predators on a periodic grid. bench/peers/plain/herd.c has the rules. Each region holds the grass of its
# own cells, and an animal only touches the cell that it stands in, so there are no ghosts.
project: herd

regions: {of: [Place.x, Place.y]}

constants: {REGROWTH: 12, GRASS_GAIN: 8, PREY_GAIN: 4, BREEDING: 24, NOBODY: u32 = 4294967295}

enums:
  Kind: {type: u8, values: [prey, predator]}

components:
  Identity: {fields: {number: u32, kind: Kind}}
  Place: {fields: {x: u16, y: u16}}
  Energy: {fields: {value: i16}}

structs:
  Cell:
    fields:
      first: {type: u32, count: 2, doc: The least number of each kind that stands here.}
      wait: {type: u8, doc: The grass is ripe at zero.}

resources:
  Plot: {doc: Which cells this region has., fields: {x: u32, y: u32, width: u32, world_side: u32}}
  Meadow: {fields: {cells: {type: list, of: Cell}}}
  Census: {shared: true, fields: {animals: "u32[2]", energy: u32, ripe: u32, digest: u32}}

prefabs:
  Animal: {components: [Identity, Place, Energy]}

queries:
  animals: {read: [Identity, Place, Energy]}

# Animals migrate after the first schedule, and the census is summed over the regions after the second and the third.
schedules:
  feed: {after: fixed_update}
  survey: {after: feed}
  close: {after: survey}

systems:
  wander:
    schedule: fixed_update
    each: {write: Place, read: Identity}
    resources: {read: Plot}
  claim:
    schedule: feed
    each: {read: [Place, Identity]}
    resources: {read: Plot}
    reduce: {min: [Meadow.cells.first]}
  live:
    schedule: feed
    each: {write: Energy, read: [Place, Identity]}
    resources: {read: [Plot, Meadow]}
    commands: {destroy: true, spawn_late: [Animal]}
  regrow:
    schedule: feed
    resources: {write: Meadow}
    reduce: {sum: [Census.ripe]}
  count:
    schedule: survey
    each: {read: [Identity, Energy]}
    reduce: {sum: [Census.animals, Census.energy]}
  digest:
    schedule: close
    resources: {write: Census}
