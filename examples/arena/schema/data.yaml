project: arena
doc: A twin-stick shooter. The level is 38 by 20 metres, with +y up.
imports: [weft.collision, weft.shooter]

constants:
  HULL_POINTS: {value: 5, doc: Hits that a new ship can take.}
  SLOTS: {value: 5, doc: Items that a ship can carry.}

enums:
  Mode: {values: [title, playing, over]}
  Button: {values: [confirm, pause, use]}
  Layer:
    doc: What a collider is. The ship is stopped by walls and takes pickups; its hull is what gets hurt.
    flags: true
    values: [wall, ship, hull, shot, enemy, bolt, pickup]
  Shape:
    values: [box, gate, portal, ship, drone, bullet, bolt, spark, ring, drifter, chaser, splitter, dart, sniper, nova,
             repair, overdrive]
  Item:
    values:
      nova: {doc: Hurts everything nearby.}
      repair: {doc: Mends two hits.}
      overdrive: {doc: Triples the guns for a while.}

structs:
  Colour:
    fields: {red: u8 = 255, green: u8 = 255, blue: u8 = 255}

components:
  Look:
    doc: How to draw an entity.
    requires: Smooth2D
    fields:
      shape: Shape
      colour: Colour
      size: {type: f32, default: 0.5, doc: Metres from the middle to the edge.}
      flash: {type: f32, doc: 'How white it is, from 0 to 1. It fades by itself.'}
  Health:
    fields: {points: f32 = 1}
  Harm:
    doc: Hurts what it touches.
    fields:
      points: f32 = 1
      lasts: {type: bool, doc: It is not used up by a hit.}
  Bounty:
    doc: What killing an enemy gives.
    fields:
      score: u32
      drop_chance: f32 = 0.05
      darts: {type: u32, doc: How many burst out of it.}
  Inventory:
    fields:
      items: {type: list, of: Item, max: SLOTS, default: [nova], doc: The first is used next.}
  Pickup:
    fields: {item: Item}
  Shield:
    doc: While a hull has this, its collider is off.
    storage: sparse
    fields: {seconds: f32 = 2}
  Overdrive:
    storage: sparse
    fields: {seconds: f32 = 9}
  Gate:
    doc: A place where a portal opens in each wave from `first_wave` on.
    requires: Transform2D
    fields:
      enemy: {type: string, max: 63, names: prefab, doc: A prefab's name.}
      first_wave: u32 = 1
      count: {type: f32, default: 3, doc: Enemies in its first wave.}
      growth: {type: f32, default: 1, doc: More in each wave after that.}
      interval: {type: f32, default: 1, doc: Seconds between them.}
  Hunter:
    doc: Steers and aims at the ship.
    requires: Direction
    fields:
      keep_away: {type: f32, doc: 'Nearer than this many metres, it circles instead.'}
  Actor:
    doc: Belongs to one game, and goes when the next begins.
    storage: table

resources:
  Session:
    fields:
      mode: Mode = title
      paused: {type: bool, doc: The host stops the clock while this is set.}
      wave: u32
      lull: {type: f32, doc: 'Seconds until the next wave, once this one is beaten.'}
      score: u32
      best: u32
      shake: {type: f32, doc: How hard the picture shakes. It fades by itself.}
  Luck:
    fields: {random: Random}

events:
  Pressed:
    from_host: true
    fields: {button: Button}
  Burst:
    doc: Asks for sparks.
    fields:
      position: Vec2
      colour: Colour
      sparks: u32
      speed: f32
      ring: {type: f32, doc: 'The radius that a shock wave reaches, or 0 for none.'}
