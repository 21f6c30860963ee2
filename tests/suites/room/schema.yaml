project: game
doc: Pools and reserved room. No system reads lifecycle events, whose buffers would grow by themselves.

components:
  Position: {storage: VARIANT, fields: {x: f32, y: f32}}
  Fuse: {storage: VARIANT, toggle: true, fields: {seconds: f32 = 3}}
  Hostile:

prefabs:
  Bullet: {components: [Position, Fuse, Hostile]}

pools:
  bullets: {prefab: Bullet, size: 20}
  flares: {prefab: Bullet, size: 5}

resources:
  Orders: {fields: {spawns: u32, reserve: u32, volley: bool}}

systems:
  fire:
    resources: {read: Orders}
    queries: {moved: {changed: Position, with: bullets}}
    commands: {spawn: Bullet, acquire: bullets, release: bullets}
