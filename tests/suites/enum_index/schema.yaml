project: game
doc: Since before/, iron is new, salt is gone, fur is renamed, and both enums are in another order.

enums:
  Good:
    type: u8
    values: {gold: , iron: , pelt: {was: fur}, wood: }
  Season:
    values: {summer: 1, winter: 0}

structs:
  Offer: {fields: {seller: string = nobody, price: i8 = -1}}
  Halves: {fields: {summer: u8, winter: u8}}

components:
  Purse:
    storage: VARIANT
    fields:
      amounts: {type: u32, count: Good, default: {iron: 7, wood: 1}}
      after: u8
  Market:
    storage: VARIANT
    fields:
      prices: {type: "i32[Season][Good]", default: {iron: 5}}
      offers: Offer[Good]
      history: {type: list, of: {type: u8, count: Good}}
      open: bool[Good] = true
  Ledger:
    fields:
      gains_index: u8[Season]
      gains_index_late: u8[Good]
      loses_index: u8[2]
      loses_index_late: u8[3]
      becomes_list: {type: list, of: u8}
      was_list: u8[Season]
      becomes_struct: Halves

resources:
  Treasury: {fields: {amounts: "u32[Good]"}}

events:
  Trade: {from_host: true, fields: {amounts: "u32[Good]"}}

prefabs:
  Miser: {components: {Purse: {amounts: {gold: 900}}}}
  Smith: {components: {Purse: {amounts: {iron: 50, gold: 60}}, Market: {prices: {winter: {iron: 8}}}}}

systems:
  trade:
    each: {read: [Purse, Market, Ledger]}
    resources: {read: Treasury}
    events: {read: Trade}
