project: old
components:
  Life: {fields: {points: u8, luck: i32}}
  Mana: {fields: {points: i32}}
prefabs:
  Monster: {components: [Life]}
queries:
  casters: {read: [Life, Mana]}
