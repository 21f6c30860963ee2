project: game
doc: Every built-in module, and a small game on them.
imports: [weft.shooter, weft.collision]

components:
  Dented: {fields: {hits: u32}}
  Landing:
    doc: Where the entity was when its add hook ran.
    fields: {at: Vec2}
    hooks:
      add: {lookups: {read: World2D}}

prefabs:
  Box: {components: [Collider]}
  Ship:
    components:
      Move2D:
      Heading:
      Controlled:
      Smooth2D:
      Collider:
      Confined: {edge: clamp}
      Shoot: {projectile: {source: bullets, placer: {offset: {x: 1}}}}
  Bullet:
    components:
      Velocity2D:
      Lifetime: {duration: 2}
      Collider: {response: trigger, half_size: {x: 0.125, y: 0.125}}
  Rock:
    was: Boulder
    components:
      RigidBody2D: {gravity_scale: 0.1, drag: 0.1}
      Collider: {restitution: 0.5, rotates: true}
      Spin: {speed: 40}
      Confined:
      Dented:
  Mote: {components: [Velocity2D, Lifetime, Landing]}

pools:
  bullets: {prefab: Bullet, size: 64}
  motes: {prefab: Mote, size: 7}

queries:
  spawns: {read: [SpawnedBy, Transform2D], optional: [Velocity2D, Lifetime]}

systems:
  dent:
    doc: A custom initialiser.
    schedule: spawning
    after: spawns
    each: {write: Dented, added: SpawnedBy}
  count_neighbours:
    doc: Reads the last step's grid before this step has built one, as an AI would.
    schedule: fixed_update
    each: {write: Dented, read: World2D}
    resources: {read: Grid}
    enabled: false
  count_new_pads:
    each: {write: Dented, changed: Controlled}
    enabled: false
