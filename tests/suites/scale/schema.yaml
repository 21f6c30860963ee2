project: game
doc: Many prefabs that share one table, and hooks and events in large numbers.

components:
  Item: {fields: {price: u32}}
  Weight: {toggle: true, fields: {grams: u32}}
  Note: {storage: sparse, fields: {number: u32}}
  Unused:
  Map: {fields: {tiles: u32}, hooks: {add: {commands: {spawn: Tile}}}}
  Quad: {fields: {depth: u32}, hooks: {add: {commands: {spawn: Quarter}}}}

prefabs:
  Tile: {components: [Item]}
  Quarter: {components: [Quad]}
  Item0: {components: [Item]}
  Item1: {components: [Item]}
  Item2: {components: [Item]}
  Item3: {components: [Item]}
  Item4: {components: [Item]}
  Item5: {components: [Item]}
  Item6: {components: [Item]}
  Item7: {components: [Item]}
  Item8: {components: [Item]}
  Item9: {components: [Item]}
  Item10: {components: [Item]}
  Item11: {components: [Item]}
  Item12: {components: [Item]}
  Item13: {components: [Item]}
  Item14: {components: [Item]}
  Item15: {components: [Item]}
  Item16: {components: [Item]}
  Item17: {components: [Item]}
  Item18: {components: [Item]}
  Item19: {components: [Item]}
  Item20: {components: [Item]}
  Item21: {components: [Item]}
  Item22: {components: [Item]}
  Item23: {components: [Item]}
  Item24: {components: [Item]}
  Item25: {components: [Item]}
  Item26: {components: [Item]}
  Item27: {components: [Item]}
  Item28: {components: [Item]}
  Item29: {components: [Item]}
  Item30: {components: [Item]}
  Item31: {components: [Item]}
  Item32: {components: [Item]}
  Item33: {components: [Item]}
  Item34: {components: [Item]}
  Item35: {components: [Item]}
  Item36: {components: [Item]}
  Item37: {components: [Item]}
  Item38: {components: [Item]}
  Item39: {components: [Item]}

systems:
  listen:
    queries: {repriced: {changed: Item}}
    events: {added: [Unused, Note], removed: [Unused, Note]}
