prefabs:
  # ---- The level, which level.json places ----
  Wall:
    doc: Two metres square at scale 1.
    components:
      Look: {shape: box, size: 1, colour: {red: 60, green: 110, blue: 255}}
      Collider: {half_size: {x: 1, y: 1}, layer: Layer.wall, mask: Layer.ship | Layer.enemy, restitution: 0.2}
  EnemyGate:
    components:
      Look: {shape: gate, size: 0.9, colour: {red: 70, green: 45, blue: 120}}
      Gate:
  Portal:
    doc: Lets one gate's share of a wave in.
    components:
      Look: {shape: portal, size: 1.1, colour: {red: 190, green: 110}, flash: 1}
      Spin: {speed: 200}
      Spawner: {profile: {initialiser: {spread: 360, speed: {min: 3.5, max: 5.5}}}}
      Actor:

  # ---- The player: a ship with a hull and a pivot under it, and a drone under the pivot ----
  Ship:
    components:
      Controlled:
      Move2D: {acceleration: 70, top_speed: 11, damping: 0.002}
      Shoot:
        projectile: {source: bullets, placer: {offset: {x: 0.7}}, initialiser: {spread: 4}}
        speed: 30
        cooldown: {interval: 0.1}
      Collider: {half_size: {x: 0.45, y: 0.45}, layer: Layer.ship, mask: Layer.wall}
      Confined: {edge: clamp}
      Inventory:
      Actor:
  Hull:
    components:
      Look: {shape: ship, size: 0.7, colour: {red: 120}}
      Heading: {turn_rate: 1400}
      Collider: {half_size: {x: 0.3, y: 0.3}, layer: Layer.hull, mask: Layer.enemy | Layer.bolt, response: trigger}
      Health: {points: HULL_POINTS}
  Pivot:
    components:
      Transform2D:
      Spin: {speed: 210}
  Drone:
    components:
      Transform2D: {position: {x: 1.7}}
      Look: {shape: drone, size: 0.28, colour: {red: 120, blue: 200}}
      Collider: {half_size: {x: 0.3, y: 0.3}, layer: Layer.shot, mask: Layer.enemy, response: trigger}
      Harm: {points: 0.5, lasts: true}

  # ---- Things that fly ----
  Projectile:
    components:
      Velocity2D:
      Confined: {edge: despawn}
      Harm:
      Actor:
  Bullet:
    extends: Projectile
    components:
      Look: {shape: bullet, size: 0.35, colour: {green: 225, blue: 110}}
      Collider: {half_size: {x: 0.25, y: 0.25}, layer: Layer.shot, mask: Layer.enemy | Layer.wall, response: trigger}
  Bolt:
    extends: Projectile
    components:
      Look: {shape: bolt, size: 0.24, colour: {green: 70, blue: 60}}
      Collider: {half_size: {x: 0.15, y: 0.15}, layer: Layer.bolt, mask: Layer.wall, response: trigger}
  Spark:
    components:
      Look: {shape: spark, size: 0.2}
      RigidBody2D: {drag: 3.5, gravity_scale: 0}
      Lifetime:
  ShockWave:
    components:
      Look: {shape: ring}
      Lifetime: {duration: 0.45}
  Drop:
    components:
      Look: {size: 0.55, flash: 1}
      Collider: {half_size: {x: 0.8, y: 0.8}, layer: Layer.pickup, mask: Layer.ship, response: trigger}
      Pickup:
      Lifetime: {duration: 12}
      Actor:

  # ---- Enemies, which gates name ----
  Enemy:
    components:
      Look: {flash: 1}
      Velocity2D:
      Collider: {half_size: {x: 0.5, y: 0.5}, layer: Layer.enemy, mask: Layer.enemy | Layer.wall}
      Confined:
      Health:
      Bounty:
      Actor:
  Drifter:
    extends: Enemy
    components:
      Look: {shape: drifter, size: 0.65, colour: {red: 200, green: 90}}
      Collider: {restitution: 1}
      Spin: {speed: 160}
      Bounty: {score: 25}
  Chaser:
    extends: Enemy
    components:
      Look: {shape: chaser, size: 0.65, colour: {red: 70, blue: 130}}
      Move2D: {acceleration: 9, top_speed: 5.2}
      Heading: {follows_direction: true}
      Hunter:
      Health: {points: 2}
      Bounty: {score: 50}
  Splitter:
    extends: Enemy
    components:
      Look: {shape: splitter, size: 1.15, colour: {green: 70, blue: 170}}
      Collider: {half_size: {x: 0.9, y: 0.9}}
      Move2D: {acceleration: 4, top_speed: 2.4}
      Spin: {speed: -50}
      Hunter:
      Health: {points: 9}
      Bounty: {score: 150, drop_chance: 0.4, darts: 5}
  Dart:
    extends: Enemy
    components:
      Look: {shape: dart, size: 0.42, colour: {green: 120, blue: 190}}
      Collider: {half_size: {x: 0.3, y: 0.3}}
      Move2D: {acceleration: 13, top_speed: 8}
      Heading: {follows_direction: true}
      Hunter:
      Bounty: {score: 20, drop_chance: 0}
  Sniper:
    extends: Enemy
    components:
      Look: {shape: sniper, size: 0.75, colour: {green: 140, blue: 40}}
      Move2D: {acceleration: 6, top_speed: 2.6}
      Heading: {turn_rate: 240}
      Hunter: {keep_away: 11}
      Shoot:
        projectile: {source: bolts, placer: {offset: {x: 0.9}}}
        speed: 9
        cooldown: {interval: 1.9}
      Health: {points: 4}
      Bounty: {score: 100, drop_chance: 0.25}

pools:
  bullets: {prefab: Bullet, size: 128}
  bolts: {prefab: Bolt, size: 64}
  sparks: {prefab: Spark, size: 1200}
