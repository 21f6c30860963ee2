# Added after release 1.0.
project: content

components:
  Hull: {fields: {points: i32 = 10}}

prefabs:
  Part: {components: [Hull]}
  Ship:
    extends: Part
    children:
      bow: Part
      stern: {prefab: Part, components: {Hull: {points: 4}}}

queries:
  parts: {with: Part, prefabs: derived}
  plain_parts: {with: Part, prefabs: exact}

indexes:
  parts_by_points: {of: Hull.points, with: Part, prefabs: derived}

conditions:
  has_parts: {queries: {parts: {with: Part, prefabs: derived}}}

systems:
  launch: {run_if: has_parts, queries: {ships: {with: Ship, prefabs: derived}}, commands: {spawn_template: true}}
