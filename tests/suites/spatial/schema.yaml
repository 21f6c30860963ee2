project: space

structs:
  Triple: {fields: {x: f32, y: f32, z: f32}}

components:
  Place: {storage: VARIANT, toggle: true, fields: {mark: u8, at: Triple}}
  Site: {storage: VARIANT, fields: {x: i32, y: f64, z: i16}}
  Load: {storage: VARIANT, align: 16, fields: {number: u32, label: {type: string, max: 5}}}
  Hidden: {storage: sparse}
  Extra: {fields: {text: string}}
  Spot: {storage: VARIANT, fields: {x: f32, y: f32}}
  Drift: {storage: VARIANT, fields: {x: f32, y: f32}}

resources:
  Box: {fields: {x: f32, y: f64, z: u16}}
  Tally: {fields: {pairs: u64, moved: u64}}

prefabs:
  Point: {components: [Place, Site, Load]}
  Fish: {components: [Spot, Drift]}

queries:
  points: {read: [Place, Site, Load], without: Hidden}
  fish: {with: Spot, entities: all}

indexes:
  flat: {of: [Place.at.x, Place.at.y], radius: 2, wrap: [Box.x, Box.y], carry: Load, without: Hidden}
  solid: {of: [Place.at.x, Place.at.y, Place.at.z], radius: 2, wrap: [Box.x, Box.y, Box.z], carry: Load, without: Hidden}
  wide_flat: {of: [Site.x, Site.y], radius: 2, wrap: [Box.x, Box.y], carry: Load, with: Place, without: Hidden}
  wide_solid: {of: [Site.x, Site.y, Site.z], radius: 2, wrap: [Box.x, Box.y, Box.z], carry: Load, with: Place, without: Hidden}
  shoal: {of: [Spot.x, Spot.y], radius: 2, wrap: [128, 128], carry: Drift, sort: true}
  numbered: {of: Load.number}

systems:
  count_pairs:
    each: {read: Place, without: Hidden}
    indexes: flat
    resources: {write: Tally}
  steer:
    doc: Sums floats in the index's order, and writes what the index carries.
    schedule: fixed_update
    each: {write: Drift, read: Spot}
    indexes: shoal
  swim:
    schedule: fixed_update
    after: steer
    each: {write: Spot, read: Drift}
  count_moved:
    schedule: fixed_update
    after: swim
    each: {changed: Extra}
    resources: {write: Tally}
