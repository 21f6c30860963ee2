# An earlier release of ../schema.yaml, whose saves need a migration.
project: before

structs:
  Item: {fields: {label: string, price: u8}}

components:
  Sack: {fields: {owner: string, items: {type: list, of: Item}}}
  Wounds: {toggle: true, fields: {count: i32 = 3}}

prefabs:
  Peddler: {components: [Sack, Wounds]}

pools:
  peddlers: {prefab: Peddler, size: 1}

resources:
  Fair: {optional: true, fields: {stalls: u8}}

events:
  Bell: {from_host: true, fields: {strokes: u8}}

systems:
  trade: {resources: {read: Fair}, events: {read: Bell}}
