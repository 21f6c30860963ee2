project: game
imports: [modules/beasts.yaml]

components:
  Position: {fields: {x: f32, y: f32}}
  Health:
    was: Life
    storage: VARIANT
    toggle: true
    fields: {points: i32 = 10, armour: i32, title: string}
    hooks:
      add: {resources: {write: Tally}}
      clone: {resources: {write: Tally}}
  Crew:
    storage: VARIANT
    requires: Position
    fields: {leader: {type: entity, on_death: clear}, members: {type: list, of: entity}}

resources:
  Tally: {fields: {added: u32, cloned: u32, created: u32}}
  Order: {fields: {kind: string, spawned: entity}}

prefabs:
  Monster: {components: {Position: , Health: {armour: 2}}}
  Boss: {extends: Monster, storage: table}
  Dragon: {extends: [Boss, Beast]}
  Imp: {extends: Monster}
  Barrel: {components: {Health: {title: barrel}}}
  Turret: {components: [Position], children: {barrel: Barrel}}
  Tank:
    components: [Health]
    children:
      turret: {prefab: Turret, components: {Position: {y: 1}}}
      driver: Imp
  HeavyTank:
    extends: Tank
    children:
      turret: {components: {Position: {x: 5}}}
      driver: Boss
      spare: Barrel

queries:
  everything: {entities: all, components: all}
  monsters: {with: Monster, prefabs: derived}
  plain_monsters: {with: Monster}
  minions: {with: Monster, without: Boss, prefabs: derived}
  harmless: {read: Health, without: Monster, prefabs: derived}

indexes:
  by_points: {of: Health.points, entities: all, components: all}
  bosses_by_armour: {of: Health.armour, with: Boss, prefabs: derived}

schedules:
  building: {manual: true}
  breeding: {manual: true}

systems:
  summon: {resources: {write: Order}, commands: {spawn_template: true}}
  count_created: {schedule: post_update, events: {created: true}, resources: {write: Tally}, lookups: {read: Crew}}
  build_tanks: {schedule: building, resources: {write: Order}, commands: {spawn: Tank}}
  breed_turrets: {schedule: breeding, each: {with: Monster, prefabs: derived}, commands: {spawn_late: Turret}}
