# Frozen with harbour.json: every release must load that file into this schema. Do not edit either.
project: v1

enums:
  Rig: {type: u8, values: {sloop: 0, brig: {value: 1, was: brigantine}}}
  Signal: {flags: true, values: [pilot, sick, mail]}

structs:
  Crate: {fields: {goods: string = salt, tons: u16 = 1, buyer: entity}}

components:
  Place: {layout: fields, was: Spot, fields: {x: f32, y: {type: f32, was: north}}}
  Hull: {requires: Place, toggle: true, fields: {rig: Rig, signals: Signal, call: {type: string, max: 7}, sound: bool}}
  Hold:
    storage: sparse
    fields:
      crates: {type: list, of: Crate}
      escorts: {type: list, of: entity, max: 2}
      trim: i8[2][2]
  Ledger: {fields: {serial: u64, debt: i64, odds: {type: f64, count: 6}}}
  Moored:

resources:
  Tide: {fields: {level: f32 = 1, rising: bool = true, master: entity}}
  Storm: {optional: true}
  Fog: {optional: true}

prefabs:
  Ship: {components: {Hull: {call: SHIP, sound: true}, Moored: {}}}

pools:
  boats: {prefab: Ship, size: 4}

systems:
  watch:
    lookups: {read: [Hold, Ledger]}
    resources: {read: [Tide, Storm, Fog]}
