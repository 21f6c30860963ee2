# A prefab's `storage`, which came after release 1.0.
project: kinds

components:
  Age: {fields: {years: i32}}

prefabs:
  Sheep: {components: [Age], storage: table}
  Goat: {components: [Age], storage: sparse}

queries:
  sheep: {read: Age, with: Sheep}
