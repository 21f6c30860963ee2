project: game
imports: [modules/lamps.yaml, modules/magic.yaml]

enums:
  Team: {type: u8, values: {red: 0, blue: {value: 1, was: azure}}}
  Layer: {flags: true, values: [ground, air]}
externs:
  LogFile: {header: <stdio.h>, type: FILE *}
structs:
  Item: {fields: {label: {type: string, max: 4}, count: i8 = 1, giver: entity}}

components:
  Position: {doc: Where it stands., was: Place, fields: {x: f32, y: {type: f64, was: height}}}
  Body: {requires: Position, toggle: true, fields: {team: Team, layers: Layer, solid: bool, seed: u64, log: LogFile}}
  Bag:
    fields:
      items: {type: list, of: Item}
      belt: {type: list, of: i64, max: 2}
      slots: {type: i16, count: 2}
      scores: {type: u32, count: Team}
      cache: {type: i32, transient: true}
  Enemy:
  Nest: {fields: {drops: {type: string, names: prefab}, kinds: {type: list, of: string, names: template}}}
resources:
  Rules: {fields: {motto: string, hero: entity}}
  Night: {optional: true}

prefabs:
  Wolf: {was: Dog, components: [Body, Enemy]}
  Pack: {children: {alpha: {prefab: Wolf, components: {Position: {x: 1}}}}}
pools:
  wolves: {prefab: Wolf, size: 1}
