project: game
doc: Trees of entities that point at one another.

structs:
  Wire: {fields: {label: string, to: entity}}

components:
  Part:
    storage: VARIANT
    toggle: true
    fields: {peer: entity, pair: {type: entity, count: 2}, wires: {type: list, of: Wire}}
    hooks: {add: {resources: {write: Log}}, set: {resources: {write: Log}, lookups: {read: Plate}, commands: {add: Dented}}}
  Plate: {storage: sparse, fields: {grade: u8}}
  Dented:

resources:
  Log: {fields: {peer_at_add: entity, sets: u32, plated_sets: u32, changes: u32, births: u32}}
  Order: {fields: {root: entity, other: entity, copy: entity, queued: "bool[4]"}}

systems:
  watch:
    queries: {changed: {changed: Part}}
    events: {created: true, added: Part}
    resources: {write: Log}
  copy: {enabled: false, resources: {write: Order}, commands: {clone: true, add: Part}}
