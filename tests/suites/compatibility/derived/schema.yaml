project: derived
doc: Uses the keys for derived components and for names of prefabs, which came after release 1.0.

components:
  Price:
    fields: {net: i32, drops: {type: string, names: prefab}, kinds: {type: list, of: string, names: template}}
  Total: {fields: {gross: i32}}

resources:
  Seen: {fields: {stale: i32, fresh: i32}}

prefabs:
  Coin: {components: [Price, Total]}

pools:
  coins: {prefab: Coin, size: 1}

systems:
  add_tax: {schedule: post_update, each: {write: Total, read: Price}, refreshes: Total}
  glance: {each: {read: Total}, resources: {write: Seen}, allow_stale: true}
  look: {each: {read: Total}, resources: {write: Seen}}
