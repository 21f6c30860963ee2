project: before
doc: An earlier release of the game in ../schema.yaml.

enums:
  Good: {values: [wood, gold, salt, fur]}
  Season: {values: [summer, winter]}

structs:
  Offer: {fields: {price: i32, seller: string}}

components:
  Purse:
    fields:
      amounts: u32[Good]
      after: u8
  Market:
    fields:
      prices: i32[Season][Good]
      offers: Offer[Good]
      history: {type: list, of: {type: u8, count: Good}}
      open: bool[Good]
  Ledger:
    fields:
      gains_index: u8[2]
      gains_index_late: u8[2]
      loses_index: u8[Season]
      loses_index_late: u8[Good]
      becomes_list: u8[Season]
      was_list: {type: list, of: u8}
      becomes_struct: u8[Season]

resources:
  Treasury: {fields: {amounts: "u32[Good]"}}

events:
  Trade: {from_host: true, fields: {amounts: "u32[Good]"}}

prefabs:
  Smith: {components: [Purse, Market]}

systems:
  trade:
    each: {read: [Purse, Market, Ledger]}
    resources: {read: Treasury}
    events: {read: Trade}
