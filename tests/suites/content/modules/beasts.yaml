project: beasts
components:
  Fur: {fields: {length: i32 = 1}}
prefabs:
  Beast: {components: [Fur]}
queries:
  all: {read: Fur, with: Beast, prefabs: derived}
