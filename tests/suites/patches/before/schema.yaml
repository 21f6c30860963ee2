project: before
doc: A game before a patch. release1.save holds the world of make_old_world, as Weft 1.0.0 wrote it.

structs:
  Reach: {fields: {least: i32 = 1}}

components:
  Place: {fields: {x: i32}}
  Shield: {fields: {points: i32 = 5}}
  Horse: {fields: {speed: i32 = 1}}
  Sword: {fields: {edge: i32 = 2, reach: Reach}}
  Brave:

prefabs:
  Knight: {components: [Place, Shield, Sword, Brave]}
  Peasant: {components: [Place]}

queries:
  riders: {read: Horse}

pools:
  guards: {prefab: Knight, size: 2}
